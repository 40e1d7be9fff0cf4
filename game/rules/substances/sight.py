"""What substances do to sight: smoke and steam stop it, and fire gives light."""

from functools import lru_cache
from math import dist

import numpy as np

from game.base.geometry import Tile
from game.base.memory import for_place
from game.content.library import Content
from game.content.schema.combat.substances import Substance
from game.rules.context import GameContext
from game.rules.substances import table
from game.state.characters.actor import Actor
from game.state.map.layers import STRIDE, Layers, TileLayer, coordinates, key_of


class _Outline:
    """A layer arranged for asking about single tiles and lines."""

    def __init__(self, layer: TileLayer) -> None:
        xs, ys = coordinates(layer.keys)
        self.keys = frozenset(layer.keys.tolist())
        self._box = int(xs[0]), int(xs[-1]), int(ys.min()), int(ys.max())

    def is_deeper(self, a: Tile, b: Tile, tiles: float) -> bool:
        """Whether the line between two tiles runs further than that through the layer, its ends aside."""
        # The line is walked along its longer axis, `u`, from its lower end, so it is the same both ways.
        if abs(a[0] - b[0]) >= abs(a[1] - b[1]):
            (u, v), (end_u, end_v) = (a, b) if a[0] < b[0] else (b, a)
            (low_u, high_u, low_v, high_v), ahead, aside = self._box, STRIDE, 1
        else:
            (v, u), (end_v, end_u) = (a, b) if a[1] < b[1] else (b, a)
            (low_v, high_v, low_u, high_u), ahead, aside = self._box, 1, STRIDE
        if end_u <= low_u or u >= high_u or (v < low_v > end_v) or (v > high_v < end_v) or u == end_u:
            return False
        count, slope, keys = end_u - u, 2 * (end_v - v), self.keys
        allowed, start, whole = tiles * count / dist(a, b), u * ahead + v * aside, 2 * count
        for step in range(max(1, low_u - u), min(count, high_u - u + 1)):
            if start + step * ahead + (slope * step + count) // whole * aside in keys:
                allowed -= 1
                if allowed < 0:
                    return True
        return False


_outline = for_place(lru_cache(maxsize=8)(_Outline))


@for_place
@lru_cache(maxsize=2)
def _veils(content: Content, layers: Layers) -> list[tuple[Substance, _Outline, float]]:
    return [
        (substance, _outline(layer), tiles)
        for layer, substance, tiles in table.stopping_sight(content, layers)
    ]


def veil_between(ctx: GameContext, observer: Actor, tile: Tile) -> Substance | None:
    """The substance that hides a tile from the observer, if any does."""
    for substance, outline, tiles in _veils(ctx.content, ctx.map.layers):
        if outline.is_deeper(observer.tile, tile, tiles) and ctx.traits(observer).words.isdisjoint(
            substance.seen_through_by
        ):
            return substance
    return None


def veils_for(ctx: GameContext, observer: Actor, layers: Layers) -> Layers:
    """Those of the layers that stop the observer's sight."""
    words = ctx.traits(observer).words
    veils = table.stopping_sight(ctx.content, layers)
    return tuple(layer for layer, substance, _ in veils if words.isdisjoint(substance.seen_through_by))


@lru_cache(maxsize=8)
def _disc(radius: int) -> list[int]:
    """What to add to a tile's key to get the keys within that many tiles of it."""
    xs, ys = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    return [int(step) for step in (xs * STRIDE + ys)[xs * xs + ys * ys <= radius * radius]]


def lights(ctx: GameContext, tile: Tile) -> bool:
    """Whether a substance lights the tile. Its light does not pass through walls."""
    for layer in table.affecting_sight(ctx.content, ctx.map.layers):
        substance = table.substance_of(ctx.content, layer.status)
        if substance and substance.glow:
            around = map(key_of(tile).__add__, _disc(substance.glow // ctx.rules.scale.tile))
            flames = _outline(layer).keys.intersection(around)
            if any(ctx.grid.clear(divmod(key, STRIDE), tile) for key in flames):
                return True
    return False
