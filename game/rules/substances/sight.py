"""What substances do to sight: smoke and steam stop it, and fire gives light."""

from functools import lru_cache
from math import dist

import numpy as np

from game.base.geometry import Tile, steps
from game.base.memory import for_place
from game.content.schema.substances import Substance
from game.rules.context import GameContext
from game.rules.substances import table
from game.state.characters.actor import Actor
from game.state.map.layers import STRIDE, TileLayer, coordinates, key_of


class _Outline:
    """A layer arranged for asking about single tiles and lines."""

    def __init__(self, layer: TileLayer) -> None:
        xs, ys = coordinates(layer.keys)
        self.keys = frozenset(layer.keys.tolist())
        self.low, self.high = (int(xs[0]), int(ys.min())), (int(xs[-1]), int(ys.max()))

    def is_deeper(self, a: Tile, b: Tile, tiles: float) -> bool:
        """Whether the line between two tiles runs further than that through the layer, its ends aside."""
        (left, top), (right, bottom) = self.low, self.high
        if (
            max(a[0], b[0]) < left
            or min(a[0], b[0]) > right
            or max(a[1], b[1]) < top
            or min(a[1], b[1]) > bottom
        ):
            return False
        count = steps(a, b)
        # The line is walked along its longer axis, from its lower end, so it is the same in both directions.
        axis = 0 if abs(a[0] - b[0]) == count else 1
        if a[axis] > b[axis]:
            a, b = b, a
        allowed = tiles * count / (dist(a, b) or 1)
        ahead, aside = (STRIDE, 1) if axis == 0 else (1, STRIDE)
        start, slope, keys = key_of(a), 2 * (b[1 - axis] - a[1 - axis]), self.keys
        for step in range(max(1, self.low[axis] - a[axis]), min(count, self.high[axis] - a[axis] + 1)):
            if start + step * ahead + (slope * step + count) // (2 * count) * aside in keys:
                allowed -= 1
                if allowed < 0:
                    return True
        return False


_outline = for_place(lru_cache(maxsize=8)(_Outline))


def veil_between(ctx: GameContext, observer: Actor, tile: Tile) -> Substance | None:
    """The substance that hides a tile from the observer, if any does."""
    for layer in table.affecting_sight(ctx.content, ctx.map.layers):
        substance = table.substance_of(ctx.content, layer.status)
        if (
            substance
            and substance.sight is not None
            and _outline(layer).is_deeper(observer.tile, tile, substance.sight / ctx.rules.scale.tile)
            and ctx.traits(observer).words.isdisjoint(substance.seen_through_by)
        ):
            return substance
    return None


@lru_cache(maxsize=8)
def _disc(radius: int) -> list[int]:
    """What to add to a tile's key to get the keys within that many tiles of it."""
    xs, ys = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    return [int(step) for step in (xs * STRIDE + ys)[xs * xs + ys * ys <= radius * radius]]


def lights(ctx: GameContext, tile: Tile) -> bool:
    """Whether a substance lights the tile."""
    for layer in table.affecting_sight(ctx.content, ctx.map.layers):
        substance = table.substance_of(ctx.content, layer.status)
        if substance and substance.glow:
            around = map(key_of(tile).__add__, _disc(substance.glow // ctx.rules.scale.tile))
            if not _outline(layer).keys.isdisjoint(around):
                return True
    return False
