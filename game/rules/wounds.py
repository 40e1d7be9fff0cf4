"""Losing and regaining life force."""

from collections.abc import Collection

from game.base.words import common
from game.protocol.events import Fell, Healed
from game.rules import statuses
from game.rules.checks import contest
from game.rules.modifiers import Scope, max_lf
from game.rules.moments import happen
from game.rules.table import Table
from game.state.actor import Actor


def immune(table: Table, actor: Actor, tags: Collection[str]) -> bool:
    traits = table.traits(actor)
    if not traits.immune.isdisjoint(tags):
        return True
    return bool(traits.harmed_only_by) and traits.harmed_only_by.isdisjoint(tags)


def wound(table: Table, actor: Actor, damage: int, cause: str, by: Actor | None = None) -> None:
    if damage <= 0 or not actor.conscious:
        return
    actor.lf = max(0, actor.lf - damage)
    if fight := table.world.fight:
        fight.eventful_round = fight.round
    statuses.remove_granting(table, actor, "asleep")
    if actor.lf:
        if fight and fight.outcome is None:
            happen(table, actor, "wounded", by)
        return
    actor.felled_by = cause
    table.tell(Fell(table.who(actor), "unconscious"), actor)
    happen(table, actor, "downed", by)
    statuses.release(table, actor)


def kill(table: Table, actor: Actor, cause: str = "") -> None:
    table.tell(Fell(table.who(actor), "dead"), actor)
    actor.lf, actor.gone = 0, "dead"
    actor.felled_by = cause or actor.felled_by
    statuses.release(table, actor)


def heal(table: Table, actor: Actor, amount: int) -> None:
    gained = min(amount, max_lf(table, actor) - actor.lf)
    if gained <= 0 or actor.gone:
        return
    actor.lf += gained
    table.tell(Healed(table.who(actor), gained), actor)
    if actor.lf == gained:
        table.tell(Fell(table.who(actor), "woke"), actor)


def death_roll(table: Table, actor: Actor, *, wakes: bool = True) -> None:
    successes = contest(Scope(table, actor), table.rules.checks.death_roll).resolve(table, "Death roll")
    if successes <= 0:
        kill(table, actor)
    elif wakes:
        heal(table, actor, successes)


def blame(by: Actor | None, means: str) -> str:
    """A cause of death, for the obituary."""
    return f"{by.name} ({common(means)})" if by else means
