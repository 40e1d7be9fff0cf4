"""Saying why an attacker cannot see a target, for the refusal that follows."""

from game.rules import senses
from game.rules.table import Table
from game.state.actor import Actor


def why_unseen(table: Table, actor: Actor, target: Actor) -> str:
    """Call it only when `senses.can_see` is false."""
    for either in (actor, target):
        if table.has(either, "underground"):
            return f"{either.name} is underground."
    if table.has(target, "absent"):
        return f"{target.name} is not on the field."
    if table.has(target, "invisible") and not table.has(actor, "sees_invisible"):
        return f"{target.name} is invisible to {actor.name}."
    metres, limit = table.metres(actor.tile, target.tile), senses.sight_limit(table, actor, target.tile)
    if metres > limit:
        return f"{target.name} is {metres} m away, and {actor.name} can see only {limit} m."
    return f"There is no clear line to {target.name}."
