"""The main loop: runs steps until the player must decide, and passes commands to the step that asked."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from game.base.errors import Refusal
from game.flow import questions
from game.flow.campaign import (
    battles,
    command_handlers,
    companions,
    exploration,
    handling,
    narrator,
    overworld,
    shops,
    succession,
)
from game.flow.characters import creation
from game.flow.combat import (
    aftermath,
    attack_steps,
    defence_steps,
    encounters,
    moves,
    parley,
    rounds,
    spoils,
    turns,
)
from game.flow.modes import camp, long_road
from game.flow.stealth import deeds, level_fights
from game.protocol.commands import Choose, Command, StartSuccessor
from game.protocol.prompts import Choice, Over, Prompt
from game.rules import camp_legality, clock
from game.rules.combat import legality
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.items import fallen_gear, inventory_actions
from game.rules.substances import knowledge
from game.state import steps
from game.state.steps import Step

# An effect can trigger an attack, so these steps do not reset the count of chained effects.
_ATTACK_STEPS = (steps.AttackStep, steps.RerollStep, steps.DefenceStep, steps.StuntStep, steps.ReleaseStep)


def run(ctx: GameContext) -> None:
    """Runs steps from the top of the stack until one returns a prompt, and leaves that in `ctx.prompt`."""
    prompt = None
    while prompt is None:
        verbs.run_triggers(ctx)
        companions.review(ctx)
        prompt = advance(ctx, ctx.world.stack[-1])
    knowledge.look(ctx)
    ctx.prompt = prompt


def advance(ctx: GameContext, step: Step) -> Prompt | None:
    """Runs one step. Returns a prompt if the step needs the player."""
    if not isinstance(step, _ATTACK_STEPS):
        ctx.chain = 0
    match step:
        case steps.RoundsStep():
            level_fights.review(ctx)
            if ctx.world.stack[-1] is step and not command_handlers.interrupt_for_story(ctx):
                rounds.advance(ctx, step)
        case steps.PhaseStep() if level_fights.is_due(ctx):
            level_fights.review(ctx)
        case steps.PhaseStep():
            return None if command_handlers.interrupt_for_story(ctx) else turns.advance(ctx, step)
        case steps.InterruptStep():
            return rounds.ask_interrupt(ctx, step)
        case steps.MoveStep():
            moves.advance(ctx, step)
            if step.actor in ctx.world.party:
                knowledge.look(ctx)
        case steps.AttackStep():
            attack_steps.attack(ctx, step)
        case steps.DefenceStep():
            return defence_steps.ask_defence(ctx, step)
        case steps.RerollStep():
            return attack_steps.ask_reroll(ctx, step)
        case steps.StuntStep():
            return defence_steps.ask_stunt(ctx, step)
        case steps.ReleaseStep():
            attack_steps.release(ctx, step)
        case steps.ContactStep():
            return encounters.ask(ctx, step)
        case steps.TollStep():
            return parley.ask_toll(ctx, step)
        case steps.AftermathStep():
            return aftermath.advance(ctx, step)
        case steps.CreationStep():
            return creation.ask()
        case steps.CampStep():
            return long_road.advance(ctx, step)
        case steps.OverStep():
            return Over()
        case steps.RoamStep():
            return overworld.advance(ctx, step)
        case steps.TrekStep():
            overworld.trek(ctx, step)
        case steps.DelayStep():
            ctx.finish(step)
            clock.pass_time(ctx, step.minutes)
        case steps.RelocateStep():
            overworld.relocate(ctx, step)
        case steps.SceneStep():
            return narrator.advance(ctx, step)
        case steps.BattleStep():
            battles.advance(ctx, step)
        case steps.VisitStep():
            overworld.visit(ctx, step)
        case steps.WalkStep():
            exploration.advance(ctx, step)
        case steps.HandleStep():
            return handling.advance(ctx, step)
        case steps.DeedStep():
            return deeds.advance(ctx, step)
        case steps.CounterStep():
            return shops.advance(ctx, step)
        case _:
            assert_never(step)
    return None


def answer(ctx: GameContext, command: Command) -> None:
    """Carries out the player's command. If it is not allowed, raises Refusal before anything changes."""
    carry_out = prepare(ctx, command)
    ctx.chain = 0
    ctx.feed.happenings.clear()
    carry_out()


def prepare(ctx: GameContext, command: Command) -> Callable[[], object]:
    """Checks the command, and returns what carries it out. It may raise Refusal, and changes nothing.

    The making of a hero and the choice of a successor are checked further as they are carried out.
    """
    step, prompt = ctx.world.stack[-1], ctx.prompt or questions.current(ctx)
    if isinstance(command, fallen_gear.COMMANDS) and inventory_actions.searching(ctx):
        fallen_gear.check(ctx, command)
        return partial(spoils.search, ctx, command)
    if isinstance(prompt, Choice):
        return partial(_choose, ctx, step, _chosen_option(prompt, command))
    if isinstance(step, steps.OverStep):
        if not isinstance(command, StartSuccessor):
            raise Refusal("This game is over.")
        return partial(succession.start_successor, ctx, step)
    if isinstance(step, steps.CreationStep):
        return partial(creation.answer, ctx, step, command)
    if carry_out := command_handlers.prepare(ctx, step, command):
        return carry_out
    if isinstance(step, steps.PhaseStep):
        legality.check(ctx, step, command)
        return partial(turns.answer, ctx, step, command)
    camp_legality.check(ctx, command)
    return partial(long_road.answer if isinstance(step, steps.CampStep) else camp.answer, ctx, command)


def _chosen_option(prompt: Choice, command: Command) -> str:
    chosen = next((o for o in prompt.options if isinstance(command, Choose) and o.id == command.option), None)
    if chosen is None:
        raise Refusal(f"Choose one of: {', '.join(option.id for option in prompt.options)}.")
    if chosen.reason:
        raise Refusal(chosen.reason)
    return chosen.id


def _choose(ctx: GameContext, step: Step, option: str) -> None:
    match step:
        case steps.ContactStep():
            encounters.choose(ctx, step, option)
        case steps.DefenceStep():
            defence_steps.defend(ctx, step, option)
        case steps.RerollStep():
            attack_steps.reroll(ctx, step, option)
        case steps.StuntStep():
            defence_steps.stunt(ctx, step, option)
        case steps.InterruptStep():
            rounds.interrupt(ctx, step, option == "cut_in")
        case steps.TollStep():
            parley.pay(ctx, step, option == "pay")
        case steps.AftermathStep():
            spoils.leave_on_level(ctx)
            aftermath.leave(ctx, step, option)
        case steps.SceneStep():
            narrator.choose(ctx, step, option)
        case steps.HandleStep():
            handling.choose(ctx, step, option)
        case steps.DeedStep():
            deeds.choose(ctx, step, option)
