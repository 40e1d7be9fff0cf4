"""Carrying out the campaign's own commands."""

from game.flow import camp, parley
from game.flow.campaign import counters, narrator, overworld, visits, walks
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Noted
from game.rules import camping, legality, slipping
from game.rules.campaign import facts, levels, quests
from game.rules.campaign import legality as campaign_legality
from game.rules.table import Table
from game.state.campaign import Cast, Spot
from game.state.level import Fixture
from game.state.steps import CounterStep, PhaseStep, Step, WalkStep


def answer(table: Table, step: Step, command: Command) -> bool:
    """False if the command is for the camp or the phase to answer."""
    if isinstance(command, campaign_legality.COMMANDS):
        campaign_legality.check(table, command)
        _carry_out(table, step, command)
        return True
    if table.world.saga is None:
        return False
    if isinstance(command, do.Rest) and not isinstance(step, PhaseStep):
        camping.check(table, command)
        overworld.rest(table, command.hours)
        return True
    if isinstance(step, PhaseStep) and isinstance(command, do.Step | do.Move) and levels.exploring(table):
        return _walk(table, step, command)
    return False


def _walk(table: Table, step: PhaseStep, command: do.Step | do.Move) -> bool:
    move = legality.meaning(table, step, command) if isinstance(command, do.Step) else command
    level = levels.current(table)
    if step.actor != table.hero.id or level is None or not isinstance(move, do.Move):
        return False
    # Walking into something is using it. Stairs and doors must be meant.
    for fixture in levels.known(level):
        role = levels.feature_of(table, fixture).role
        if fixture.tile == move.to and (role not in levels.WAYS_OUT or isinstance(command, do.Move)):
            walks.head_for(table, levels.check_use(table, fixture.id))
            return True
    legality.check(table, step, move)
    table.push(WalkStep(move.to))
    return True


def _interact(table: Table, step: Step, fixture: Fixture) -> None:
    past_foes = not levels.exploring(table) and levels.closes_map(table, fixture)
    if past_foes and isinstance(step, PhaseStep) and not slipping.attempt(table):
        step.stage = "done"
    else:
        walks.head_for(table, fixture)


def _carry_out(table: Table, step: Step, command: Command) -> None:
    saga = facts.saga_of(table)
    match command:
        case do.Go():
            place = facts.place_at(table, command.cell)
            overworld.set_off(
                table, Spot(command.cell, place.id if place and place.known else None), command.by_night
            )
        case do.Enter():
            overworld.enter(table, command.way)
        case do.Leave() if isinstance(step, CounterStep):
            counters.close(table, step)
        case do.Leave() if isinstance(step, PhaseStep) and not levels.exploring(table):
            parley.break_off(table, table.world.actors[step.actor])
            step.stage = "done"
        case do.Leave():
            walks.leave(table)
        case do.Interact():
            _interact(table, step, levels.check_use(table, command.fixture))
        case do.Explore():
            table.push(WalkStep(None))
        case do.Halt():
            visits.close(table)
            table.push(CounterStep())
        case do.Talk() if stall := campaign_legality.open_stall(table):
            counters.step_back(table)
            if not narrator.deal(table, "feature", feature=stall.feature):
                table.tell(Noted("There is nothing new here today."))
        case do.Pursue():
            counters.step_back(table)
            narrator.play_stage(table, saga.tasks[command.quest])
        case do.Accept() if stall := campaign_legality.open_stall(table):
            task = next(task for task in stall.contracts if task.id == command.contract)
            stall.contracts.remove(task)
            quests.take_on(table, task)
            saga.tracked = None  # the newest contract leads
        case do.Abandon():
            quests.finish(table, saga.tasks[command.contract], "dropped")
        case do.Track():
            saga.tracked = command.quest
        case do.CallFavour():
            counters.step_back(table)
            contact = saga.people[command.role]
            narrator.play(
                table, contact.favour or "", Cast(person=contact.name, role=command.role, art=contact.art)
            )


def intervene(table: Table) -> bool:
    """While a level is quiet the story comes first: its end, a death roll, or a scene that is due."""
    if not levels.exploring(table):
        return False
    if facts.saga_of(table).ending or not all(actor.conscious for actor in table.party):
        visits.close(table)
        camp.bury(table)
        return True
    return narrator.what_is_due(table, appointments=facts.in_town(table))
