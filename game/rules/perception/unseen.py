"""Why one actor cannot see another."""

from game.rules.context import GameContext
from game.rules.perception import senses
from game.rules.substances import sight
from game.state.characters.actor import Actor


def is_invisible_to(ctx: GameContext, target: Actor, observer: Actor) -> bool:
    return ctx.has(target, "invisible") and not ctx.has(observer, "sees_invisible")


def why_unseen(ctx: GameContext, actor: Actor, target: Actor) -> str:
    """Words the refusal of an attack. Call it only when `senses.can_see` is false."""
    for either in (actor, target):
        if ctx.has(either, "underground"):
            return f"{either.name} is underground."
    if ctx.has(target, "absent"):
        return f"{target.name} is not on the field."
    if is_invisible_to(ctx, target, actor):
        return f"{target.name} is invisible to {actor.name}."
    metres, limit = ctx.metres(actor.tile, target.tile), senses.sight_limit(ctx, actor, target.tile)
    if metres > limit:
        return f"{target.name} is {metres} m away, and {actor.name} can see only {limit} m."
    if veil := sight.veil_between(ctx, actor, target.tile):
        return f"{veil.name} hides {target.name}."
    return f"There is no clear line to {target.name}."
