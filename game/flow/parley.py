"""Ending a fight without winning it: talk, a toll, or getting away."""

from game.protocol.events import Noted
from game.protocol.prompts import Choice, Option
from game.rules import nerve, senses, sides, slipping, statuses
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY
from game.state.steps import TollStep


def break_off(table: Table, actor: Actor) -> bool:
    """The player rolls to get away. Anyone else simply runs."""
    if not actor.commanded:
        table.tell(Noted(f"{actor.name} gives up the fight."), actor)
        statuses.apply(table, actor, table.rules.roles.routed)
        if (
            (journey := table.world.journey)
            and table.has(actor, "tracker")
            and actor.origin not in journey.trackers
        ):
            journey.trackers.append(actor.origin)
        return False
    hunted = sides.hunted(table)
    if not nerve.willing(table, actor, "break_off"):
        return False
    away = (
        nerve.break_off(table, actor).resolve(table, "Break off") > 0 if hunted else slipping.attempt(table)
    )
    if away:
        table.fight.outcome = "escaped" if hunted else "avoided"
        if journey := table.world.journey:
            journey.detour = True
    return table.fight.outcome is not None


def give_up(table: Table, actor: Actor) -> None:
    if nerve.willing(table, actor, "surrender"):
        table.fight.outcome, table.fight.captors = "surrendered", nerve.opposition(table, actor)


def show_party(table: Table, side: int) -> None:
    for member in sides.members(table, PARTY):
        senses.place(table, side, member, "sight", notice=True)
    nerve.meet(table)


def hail(table: Table, speaker: Actor) -> None:
    side, contest = nerve.parley(table, speaker)
    rules, chief = table.rules.combat, nerve.spokesman(table, side)
    successes = contest.resolve(table, "Parley")
    table.fight.sides[side].parleyed_at = sides.side_lf(table, side)
    show_party(table, side)
    if successes >= rules.demand_surrender and nerve.is_hurt(table, side):
        for actor in sides.members(table, side):
            statuses.apply(table, actor, table.rules.roles.surrendered)
    elif successes >= rules.free_passage:
        table.tell(Noted(f"{chief.name} waves you on."))
        _part(table, side)
    elif successes > 0:
        demand(table, side)
    else:
        table.tell(Noted(f"{chief.name} will not deal."))


def demand(table: Table, side: int) -> None:
    faction = nerve.faction(table, side)
    toll = table.roll(faction.toll)[0] if faction else 0
    if toll > 0:
        table.push(TollStep(side, toll))
    else:
        table.tell(Noted(f"{nerve.spokesman(table, side).name} lets you pass."))
        _part(table, side)


def _part(table: Table, side: int) -> None:
    """A group follows its leader away."""
    for actor in table.world.actors.values():
        if actor.side == side and actor.conscious:
            actor.gone = "fled"
            statuses.release(table, actor)
    if all(actor.side == PARTY for actor in sides.active(table)):
        table.fight.outcome = "parleyed"
    else:
        senses.refresh(table)


def ask_toll(table: Table, step: TollStep) -> Choice:
    purse = table.hero.credits
    short = f"You have only {purse}C." if purse < step.credits else ""
    options = (
        Option("pay", f"Pay {step.credits}C", f"You have {purse}C. They let you pass.", reason=short),
        Option("refuse", "Refuse", "It comes to a fight."),
    )
    return Choice(
        "toll",
        f"{nerve.spokesman(table, step.side).name} names a price",
        "Safe passage is for sale.",
        options,
    )


def pay(table: Table, step: TollStep, pays: bool) -> None:
    table.finish(step)
    if pays:
        table.hero.credits -= step.credits
        table.tell(Noted(f"You pay {step.credits}C, and they go."))
        _part(table, step.side)
