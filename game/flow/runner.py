"""Takes steps from the stack until the player must decide, and hands a command to the step that asked."""

from typing import assert_never

from game.base.errors import Refusal
from game.flow import aftermath, blows, camp, contact, creation, moves, parley, phases, rounds, strikes
from game.flow.campaign import battles, counters, narrator, orders, overworld, succession, visits, walks
from game.protocol.commands import Choose, Command, StartSuccessor
from game.protocol.prompts import Choice, Over, Prompt
from game.rules import clock, verbs
from game.rules.table import Table
from game.state import steps
from game.state.steps import Step

# An effect can make an attack, so a chain of effects runs on through these.
_OF_AN_ATTACK = (steps.AttackStep, steps.RerollStep, steps.DefenceStep, steps.StuntStep, steps.ReleaseStep)


def run(table: Table) -> None:
    prompt = None
    while prompt is None:
        verbs.settle(table)
        prompt = advance(table, table.world.stack[-1])
    table.world.prompt = prompt


def advance(table: Table, step: Step) -> Prompt | None:
    """Takes one step, and gives the prompt if it needs the player."""
    if not isinstance(step, _OF_AN_ATTACK):
        table.chain = 0
    match step:
        case steps.RoundsStep():
            visits.watch(table)
            if table.world.stack[-1] is step and not orders.intervene(table):
                rounds.advance(table, step)
        case steps.PhaseStep():
            return None if orders.intervene(table) else phases.advance(table, step)
        case steps.InterruptStep():
            return rounds.ask_interrupt(table, step)
        case steps.MoveStep():
            moves.advance(table, step)
        case steps.AttackStep():
            strikes.attack(table, step)
        case steps.DefenceStep():
            return blows.ask_defence(table, step)
        case steps.RerollStep():
            return strikes.ask_reroll(table, step)
        case steps.StuntStep():
            return blows.ask_stunt(table, step)
        case steps.ReleaseStep():
            strikes.release(table, step)
        case steps.ContactStep():
            return contact.ask(table, step)
        case steps.TollStep():
            return parley.ask_toll(table, step)
        case steps.AftermathStep():
            return aftermath.advance(table, step)
        case steps.CreationStep():
            return creation.ask()
        case steps.CampStep():
            return camp.advance(table, step)
        case steps.OverStep():
            return Over()
        case steps.RoamStep():
            return overworld.advance(table, step)
        case steps.TrekStep():
            overworld.trek(table, step)
        case steps.DelayStep():
            table.finish(step)
            clock.pass_time(table, step.minutes)
        case steps.RelocateStep():
            overworld.relocate(table, step)
        case steps.SceneStep():
            return narrator.advance(table, step)
        case steps.BattleStep():
            battles.advance(table, step)
        case steps.VisitStep():
            overworld.visit(table, step)
        case steps.WalkStep():
            walks.advance(table, step)
        case steps.CounterStep():
            return counters.advance(table, step)
        case _:
            assert_never(step)
    return None


def answer(table: Table, command: Command) -> None:
    """Raises Refusal before anything has changed."""
    step, prompt = table.world.stack[-1], table.world.prompt
    table.chain = 0
    if isinstance(prompt, Choice):
        _choose(table, step, _option(prompt, command))
    elif isinstance(step, steps.OverStep):
        if not isinstance(command, StartSuccessor):
            raise Refusal("This game is over.")
        succession.succeed(table, step)
    elif isinstance(step, steps.CreationStep):
        creation.answer(table, step, command)
    elif orders.answer(table, step, command):
        return
    elif isinstance(step, steps.PhaseStep):
        phases.answer(table, step, command)
    else:
        camp.answer(table, command)


def _option(prompt: Choice, command: Command) -> str:
    chosen = next((o for o in prompt.options if isinstance(command, Choose) and o.id == command.option), None)
    if chosen is None:
        raise Refusal(f"Choose one of: {', '.join(option.id for option in prompt.options)}.")
    if chosen.reason:
        raise Refusal(chosen.reason)
    return chosen.id


def _choose(table: Table, step: Step, option: str) -> None:
    match step:
        case steps.ContactStep():
            contact.choose(table, step, option)
        case steps.DefenceStep():
            blows.defend(table, step, option)
        case steps.RerollStep():
            strikes.reroll(table, step, option)
        case steps.StuntStep():
            blows.stunt(table, step, option)
        case steps.InterruptStep():
            rounds.interrupt(table, step, option == "cut_in")
        case steps.TollStep():
            parley.pay(table, step, option == "pay")
        case steps.AftermathStep():
            aftermath.leave(table, step)
        case steps.SceneStep():
            narrator.choose(table, step, option)
