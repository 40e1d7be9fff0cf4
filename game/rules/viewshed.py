"""Which ground is in sight."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import DIRECTIONS, Tile
from game.rules.lines import EYE, Relief

# Within this many tiles every tile is put to the line rule itself. Beyond, a fan of rays stands in for it.
EXACT = 36
RAYS = 1440


@cache
def _lines(radius: int) -> tuple[NDArray[np.int32], ...]:
    """For each tile of the near square: its step count, and the tiles that its line crosses."""
    side = 2 * radius + 1
    dx, dy = np.indices((side, side), np.int32).reshape(2, -1, 1) - radius
    count = np.maximum(np.maximum(abs(dx), abs(dy)), 1)
    part = np.minimum(np.arange(1, radius, dtype=np.int32), count - 1)
    across, down = 2 * dx * part + count, 2 * dy * part + count
    lower = ((across - 1) // (2 * count) + radius) * side + (down - 1) // (2 * count) + radius
    upper = (across // (2 * count) + radius) * side + down // (2 * count) + radius
    return count, part, lower, upper


def _near(
    tops: NDArray[np.int32], eyes: NDArray[np.int32], origin: Tile, radius: int = EXACT
) -> NDArray[np.bool_]:
    window = np.s_[origin[0] : origin[0] + 2 * radius + 1, origin[1] : origin[1] + 2 * radius + 1]
    top, eye = np.pad(tops, radius)[window].ravel(), np.pad(eyes, radius)[window].reshape(-1, 1)
    count, part, lower, upper = _lines(radius)
    start = eyes[origin]
    blocked = (np.minimum(top[lower], top[upper]) * count > start * count + (eye - start) * part) & (part > 0)
    seen: NDArray[np.bool_] = ~blocked.any(axis=1).reshape(2 * radius + 1, -1)
    return seen


@lru_cache(maxsize=1)
def _fan(
    width: int, height: int
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]:
    """Each ray's steps; and for each offset on such a map, the step before it and its distance."""
    dx = np.arange(-width, width, dtype=np.float32)[:, None]
    dy = np.arange(-height, height, dtype=np.float32)[None, :]
    distance = np.hypot(dx, dy)
    radii = np.arange(1, int(distance.max()) + 2, dtype=np.float32)
    turns = np.arange(RAYS, dtype=np.float32) * np.float32(2 * np.pi / RAYS)
    x, y = (np.floor(0.5 + part(turns) * radii[:, None]).astype(np.int32) for part in (np.cos, np.sin))
    ray = np.rint(np.arctan2(dy, dx) * (RAYS / 2 / np.pi)).astype(np.int32) % RAYS
    return x, y, np.maximum(distance.astype(np.int32) - 2, 0) * RAYS + ray, distance


def _far(tops: NDArray[np.int32], eyes: NDArray[np.int32], origin: Tile) -> NDArray[np.bool_]:
    (width, height), (left, top) = tops.shape, origin
    across, down, before, distance = _fan(width, height)
    window = np.s_[width - left : 2 * width - left, height - top : 2 * height - top]
    steps = int(np.hypot(max(left, width - left), max(top, height - top))) + 1
    x, y = np.clip(left + across[:steps], 0, width - 1), np.clip(top + down[:steps], 0, height - 1)
    rises = (tops - eyes[origin]).astype(np.float32).take(x * height + y)
    horizon = np.maximum.accumulate(rises / np.arange(1, steps + 1, dtype=np.float32)[:, None])
    seen: NDArray[np.bool_] = eyes - eyes[origin] >= horizon.take(before[window]) * distance[window]
    return seen


def _heights(relief: Relief) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    floors = np.where(relief.cost > 0, relief.ground.elevation, relief.top)
    return relief.top.astype(np.int32), floors.astype(np.int32) + EYE


def near_viewshed(relief: Relief, origin: Tile, radius: int) -> NDArray[np.uint8]:
    """The ground in sight within a radius, and the walls that border it."""
    side = 2 * radius + 1
    x, y = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    seen = np.zeros([size + 2 * radius for size in relief.ground.size], bool)
    window = np.s_[origin[0] : origin[0] + side, origin[1] : origin[1] + side]
    seen[window] = _near(*_heights(relief), origin, radius) & (x * x + y * y <= radius * radius)
    floor = seen & np.pad(relief.cost > 0, radius)
    for shift in DIRECTIONS:
        seen |= np.roll(floor, shift, (0, 1)) & np.pad(relief.cost == 0, radius)
    return seen[radius:-radius, radius:-radius].astype(np.uint8)


def viewshed(relief: Relief, origin: Tile) -> NDArray[np.bool_]:
    """Where someone standing would have a clear line to the origin."""
    tops, eyes = _heights(relief)
    seen = np.pad(_far(tops, eyes, origin), EXACT)
    seen[origin[0] : origin[0] + 2 * EXACT + 1, origin[1] : origin[1] + 2 * EXACT + 1] = _near(
        tops, eyes, origin
    )
    return seen[EXACT:-EXACT, EXACT:-EXACT]
