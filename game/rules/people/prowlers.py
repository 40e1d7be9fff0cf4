"""Which of a site's people may come upon a party that is resting there."""

from collections.abc import Iterable

from game.base.geometry import span
from game.rules.combat import sides
from game.rules.context import GameContext
from game.state.characters.actor import Actor

_MOST = 3
_NEAR_TILES = 8


def among(ctx: GameContext, people: Iterable[Actor]) -> list[Actor]:
    """Those who are up, able to go about, and would attack."""
    return [
        actor
        for actor in people
        if not actor.peaceful and sides.standing(ctx, actor) and not ctx.content.profile[actor.profile].stands
    ]


def pick(ctx: GameContext) -> list[Actor]:
    """One prowler on the open map, at random, and any friends who are close by."""
    able = among(ctx, ctx.index.group("bystanders"))
    first = ctx.stream("raids").pick(able)
    near = [
        actor for actor in able if actor.side == first.side and span(actor.tile, first.tile) <= _NEAR_TILES
    ]
    return sorted(near, key=lambda actor: span(actor.tile, first.tile))[:_MOST]
