"""Which ground is in sight."""

from functools import cache, lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import DIRECTIONS, Tile
from game.rules.lines import EYE, Relief

# Within this many tiles every tile is put to the line rule itself. Beyond, a fan of rays stands in for it.
EXACT = 36
RAYS = 1440

_Window = tuple[slice, slice]
_T = TypeVar("_T", bound=np.generic)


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


def _around(origin: Tile, radius: int, size: tuple[int, ...]) -> tuple[_Window, _Window]:
    """The part of a grid within a radius of a tile, and where that lies in the square around the tile."""
    (left, right), (top, bottom) = (
        (max(0, at - radius), min(side, at + radius + 1)) for at, side in zip(origin, size, strict=True)
    )
    x, y = origin[0] - radius, origin[1] - radius
    return np.s_[left:right, top:bottom], np.s_[left - x : right - x, top - y : bottom - y]


def _square(grid: NDArray[_T], origin: Tile, radius: int) -> NDArray[_T]:
    square = np.zeros((2 * radius + 1,) * 2, grid.dtype)
    there, here = _around(origin, radius, grid.shape)
    square[here] = grid[there]
    return square


def _near(relief: Relief, origin: Tile, radius: int) -> NDArray[np.bool_]:
    """The square around the origin."""
    grids = (relief.top, relief.cost, relief.ground.elevation)
    tops, eyes = _heights(*(_square(grid, origin, radius) for grid in grids))
    start = eyes[radius, radius]
    top, eye = (tops - start).ravel(), (eyes - start).reshape(-1, 1)
    count, part, lower, upper = _lines(radius)
    blocked = (np.minimum(top.take(lower), top.take(upper)) * count > eye * part) & (part > 0)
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


def _heights(
    top: NDArray[Any], cost: NDArray[Any], elevation: NDArray[Any]
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    return top.astype(np.int32), np.where(cost > 0, elevation, top).astype(np.int32) + EYE


def near_viewshed(relief: Relief, origin: Tile, radius: int) -> NDArray[np.uint8]:
    """The ground in sight within a radius, and the walls that border it."""
    x, y = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    side = 2 * radius + 3
    cost = _square(relief.cost, origin, radius + 1)
    seen, floor = np.zeros((side, side), bool), np.zeros((side + 2, side + 2), bool)
    seen[1:-1, 1:-1] = _near(relief, origin, radius) & (x * x + y * y <= radius * radius)
    floor[1:-1, 1:-1] = seen & (cost > 0)
    walls = cost == 0
    for dx, dy in DIRECTIONS:
        seen |= floor[1 + dx : 1 + dx + side, 1 + dy : 1 + dy + side] & walls
    whole = np.zeros(relief.ground.size, np.uint8)
    there, here = _around(origin, radius + 1, whole.shape)
    whole[there] = seen[here]
    return whole


def viewshed(relief: Relief, origin: Tile) -> NDArray[np.bool_]:
    """Where someone standing would have a clear line to the origin."""
    seen = _far(*_heights(relief.top, relief.cost, relief.ground.elevation), origin)
    there, here = _around(origin, EXACT, seen.shape)
    seen[there] = _near(relief, origin, EXACT)[here]
    return seen
