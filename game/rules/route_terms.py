"""What a route of the Long Road holds, for both its card and its fight, so that the two cannot differ."""

from collections import Counter
from itertools import cycle, islice
from typing import NamedTuple

from game.base.formula import Formula
from game.base.words import counted, mid_sentence
from game.content.schema.modes.routes import Cache, Crossing
from game.rules.context import GameContext
from game.rules.journey import road_of
from game.state.modes.long_road import Route


class RouteTerms(NamedTuple):
    range: Formula  # in metres
    crossing: Crossing | None
    objective: str | None
    scenery: str | None
    cache: Cache | None
    scouted: bool = False  # a known place, where the party sees the foes first


class CacheContents(NamedTuple):
    credits: int
    xp: int
    items: list[str]
    goods: int


def route_terms(ctx: GameContext, route: Route) -> RouteTerms:
    """A crossing, cache or set piece that has gone from the content since the route was drawn is left out."""
    content, scale = ctx.content, ctx.rules.scale
    encounter, crossing = content.encounter[route.encounter], content.road.crossings.get(route.crossing)
    usual = scale.enclosed_range if content.biome[route.biome].enclosed else scale.open_range
    if piece := content.road.set_pieces.get(route.piece):
        metres = content.scenery[piece.scenery].drawn_range(scale.tile)
        dice = usual if metres is None else Formula.parse(metres)
        return RouteTerms(dice, None, piece.objective, piece.scenery, piece.cache, scouted=True)
    dice = crossing.range if crossing and crossing.range else usual
    cache = content.road.caches.get(route.cache)
    return RouteTerms(dice, crossing, encounter.objective, encounter.staging, cache)


def contents(ctx: GameContext, cache: Cache, danger: int) -> CacheContents:
    """What a cache holds on the leg that lies ahead, or is being travelled."""
    credits, xp, count, goods = (
        max(0, formula.given(danger=danger, leg=road_of(ctx).leg + 1))
        for formula in (cache.credits, cache.xp, cache.count, cache.goods)
    )
    return CacheContents(credits, xp, list(islice(cycle(cache.items), count)), goods)


def describe(ctx: GameContext, cache: Cache, danger: int) -> str:
    held = contents(ctx, cache, danger)
    parts = [
        f"{held.credits}C" if held.credits else "",
        f"{held.xp} more XP" if held.xp else "",
        *(f"{n} × {mid_sentence(ctx.content.item[kind].name)}" for kind, n in Counter(held.items).items()),
        f"{counted(held.goods, 'piece')} of gear" if held.goods else "",
        "a caravan at the next camp" if cache.caravan else "",
    ]
    return ", ".join(filter(None, parts)) or "nothing"
