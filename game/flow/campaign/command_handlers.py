"""Carrying out the campaign's own commands."""

from collections.abc import Callable
from functools import partial

from game.flow.campaign import (
    enter_leave,
    exploration,
    handling,
    narrator,
    overworld,
    setting_out,
    shops,
    streets,
)
from game.flow.combat import parley
from game.flow.modes import camp
from game.flow.stealth import deeds
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Noted
from game.rules import camp_legality
from game.rules.campaign import facts, levels
from game.rules.campaign import legality as campaign_legality
from game.rules.campaign.story import quests
from game.rules.combat import legality, slipping_away
from game.rules.companions import limits
from game.rules.context import GameContext
from game.rules.deeds import plans
from game.rules.legwork import errands, rivals
from game.state.campaign.records import SceneCast, Spot
from game.state.map.level import MapObject
from game.state.steps import CounterStep, PhaseStep, Step, WalkStep


def prepare(ctx: GameContext, step: Step, command: Command) -> Callable[[], object] | None:
    """Checks a campaign command, and returns what carries it out. None if it is the camp's or the phase's."""
    if isinstance(command, campaign_legality.COMMANDS):
        campaign_legality.check(ctx, command)
        return partial(_carry_out, ctx, step, command)
    if ctx.world.campaign is None:
        return None
    if isinstance(command, do.Rest) and not isinstance(step, PhaseStep):
        camp_legality.check(ctx, command)
        return partial(overworld.rest, ctx, command.hours)
    if isinstance(step, PhaseStep) and isinstance(command, do.Step | do.Move) and levels.exploring(ctx):
        return _prepare_walk(ctx, step, command)
    return None


def _hero_move(ctx: GameContext, step: PhaseStep, command: do.Step | do.Move) -> do.Move | None:
    """The move that the command stands for, if it is the hero's and the party is on a level."""
    move = legality.interpret_step(ctx, step, command) if isinstance(command, do.Step) else command
    return move if step.actor == ctx.hero.id and levels.current(ctx) and isinstance(move, do.Move) else None


def _object_walked_into(ctx: GameContext, command: do.Step | do.Move, move: do.Move) -> MapObject | None:
    """The object that the move would use, if any. Raises Refusal if it cannot be used."""
    level = levels.current(ctx)
    # Stairs and exits need a Move, so a stray step does not take them.
    for fixture in levels.known(level) if level else ():
        role = levels.feature_of(ctx, fixture).role
        if fixture.tile == move.to and (role not in levels.WAYS_OUT or isinstance(command, do.Move)):
            return levels.check_use(ctx, fixture.id)
    return None


def _prepare_walk(
    ctx: GameContext, step: PhaseStep, command: do.Step | do.Move
) -> Callable[[], object] | None:
    """Turns the hero's move on a quiet level into a walk. Returns None for any other move."""
    move = _hero_move(ctx, step, command)
    if move is None:
        return None
    if fixture := _object_walked_into(ctx, command, move):
        return partial(exploration.walk_to_and_use, ctx, fixture)
    if handling.bars_the_way(ctx, move.to):
        return prepare(ctx, step, do.Handle(move.to))
    legality.check(ctx, step, move)
    return partial(ctx.push, WalkStep(move.to))


def _interact(ctx: GameContext, step: Step, fixture: MapObject) -> None:
    """Heads for an object. Leaving the map with foes about first takes a roll to slip away."""
    past_foes = not levels.exploring(ctx) and levels.closes_map(ctx, fixture)
    if past_foes and isinstance(step, PhaseStep) and not slipping_away.attempt(ctx):
        step.stage = "done"
    else:
        exploration.walk_to_and_use(ctx, fixture)


def _carry_out(ctx: GameContext, step: Step, command: Command) -> None:
    campaign = facts.campaign_state(ctx)
    match command:
        case do.Go():
            errands.keep_if_bound_for(ctx, command.cell)
            place = facts.place_at(ctx, command.cell)
            overworld.start_journey(
                ctx, Spot(command.cell, place.id if place and place.known else None), command.by_night
            )
        case do.Enter():
            overworld.enter(ctx, command.way)
        case do.Leave() if isinstance(step, CounterStep):
            shops.close(ctx, step)
        case do.Leave() if isinstance(step, PhaseStep) and not levels.exploring(ctx):
            parley.break_off(ctx, ctx.world.actors[step.actor])
            step.stage = "done"
        case do.Leave():
            exploration.leave(ctx)
        case do.Interact():
            _interact(ctx, step, levels.check_use(ctx, command.fixture))
        case do.Handle():
            handling.begin(ctx, command.tile)
        case do.Approach():
            deeds.begin(ctx, command)
        case do.Sneak():
            deeds.do(ctx, plans.check(ctx, command))
        case do.Explore(unseen=unseen):
            ctx.push(WalkStep(None, unseen=unseen))
        case do.Halt():
            enter_leave.close(ctx)
            ctx.push(CounterStep())
        case do.Talk() if command.person is not None:
            streets.speak_to(ctx, ctx.world.actors[command.person])
        case do.Talk() if stall := campaign_legality.open_stall(ctx):
            shops.step_away(ctx)
            if not narrator.play_random_scene(ctx, "feature", feature=stall.feature):
                ctx.tell(Noted("There is nothing new here today."))
        case do.Pursue():
            shops.step_away(ctx)
            narrator.play_stage(ctx, campaign.tasks[command.quest])
        case do.Accept() if stall := campaign_legality.open_stall(ctx):
            task = next(task for task in stall.contracts if task.id == command.contract)
            stall.contracts.remove(task)
            quests.take_on(ctx, task)
            rivals.join_race(ctx, task)
            campaign.tracked = None  # the newest contract leads
        case do.Abandon():
            limits.cross(ctx, limits.against_giving_up(ctx))
            quests.finish(ctx, campaign.tasks[command.contract], "dropped")
        case do.Track():
            campaign.tracked = command.quest
        case do.Investigate():
            setting_out.investigate(ctx, command)
        case do.LieInWait():
            setting_out.lie_in_wait(ctx, command)
        case do.CallFavour():
            shops.step_away(ctx)
            contact = campaign.people[command.role]
            narrator.play(
                ctx, contact.favour or "", SceneCast("", contact.person, command.role, task=contact.task)
            )


def interrupt_for_story(ctx: GameContext) -> bool:
    """Lets the ending, a death roll or a due scene interrupt a quiet level. Returns whether one did."""
    if not levels.exploring(ctx):
        return False
    if facts.campaign_state(ctx).ending or not all(actor.conscious for actor in ctx.party):
        enter_leave.close(ctx)
        camp.resolve_deaths(ctx)
        return True
    return streets.interrupt(ctx) or narrator.play_due_scene(ctx, appointments=facts.in_town(ctx))
