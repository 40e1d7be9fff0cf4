"""Finds the ground that a habit cares about, such as fire, water or a running engine."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.masks import Mask
from game.content.library import Content
from game.rules.context import GameContext
from game.rules.map import materials
from game.rules.substances import table
from game.state.map.layers import coordinates

Window = tuple[slice, slice]


def window_around(ctx: GameContext, centre: Tile, tiles: int) -> Window:
    (x, y), (width, height) = centre, ctx.map.ground.size
    return np.s_[
        max(0, x - tiles) : min(width, x + tiles + 1), max(0, y - tiles) : min(height, y + tiles + 1)
    ]


@lru_cache(maxsize=64)
def _matching_terrain(content: Content, palette: tuple[str, ...], words: tuple[str, ...]) -> Mask | None:
    """For each terrain of a palette, whether it has one of the words. None if none has."""
    kinds = (content.terrain[name] for name in palette)
    has = [not {*kind.marks, *materials.material_of(content, kind).tags}.isdisjoint(words) for kind in kinds]
    return np.array(has) if any(has) else None


def find(ctx: GameContext, window: Window, words: list[str]) -> NDArray[np.bool_] | None:
    """Marks the tiles of a window whose terrain or substance has one of the words. None if there are none."""
    ground = ctx.map.ground
    matching = _matching_terrain(ctx.content, tuple(ground.palette), tuple(words))
    found = None if matching is None else matching.take(ground.terrain[window])
    across, down = window
    for layer in ctx.map.layers:
        substance = table.substance_of(ctx.content, layer.status)
        if substance and not set(substance.tags).isdisjoint(words):
            xs, ys = coordinates(layer.keys)
            inside = (xs >= across.start) & (xs < across.stop) & (ys >= down.start) & (ys < down.stop)
            if found is None:
                found = np.zeros(ground.terrain[window].shape, bool)
            found[xs[inside] - across.start, ys[inside] - down.start] = True
    return found if found is not None and found.any() else None


def nearest(ctx: GameContext, start: Tile, words: list[str], metres: int) -> Tile | None:
    window = window_around(ctx, start, metres // ctx.rules.scale.tile)
    found = find(ctx, window, words)
    if found is None:
        return None
    xs, ys = found.nonzero()
    xs, ys = xs + window[0].start, ys + window[1].start
    best = int(((xs - start[0]) ** 2 + (ys - start[1]) ** 2).argmin())
    tile = int(xs[best]), int(ys[best])
    return tile if ctx.metres(start, tile) <= metres else None
