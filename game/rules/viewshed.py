"""Which ground is in sight."""

from functools import cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import DIRECTIONS, Tile
from game.base.memory import for_place
from game.rules.lines import EYE, Relief

# Within this many tiles every tile is put to the line rule itself. Beyond, a fan of rays stands in for it.
EXACT = 36
RAYS = 1440
# The fan is cast in parts, each only as far as the map goes that way.
SECTORS = 24
# Tiles by which the map is widened, since the ray of a tile on its edge may run just outside.
RIM = 4
REMEMBERED = 12

_Window = tuple[slice, slice]
_T = TypeVar("_T", bound=np.generic)


@cache
def _lines(radius: int) -> tuple[NDArray[Any], ...]:
    """Each step of each line across the near square: whose it is, how far along, and the tiles crossed."""
    side = 2 * radius + 1
    dx, dy = np.indices((side, side), np.int32).reshape(2, -1) - radius
    counts = np.maximum(abs(dx), abs(dy))
    end, part = np.nonzero(np.arange(1, radius) < counts[:, None])
    count, part = counts[end], part + 1
    across, down = 2 * dx[end] * part + count, 2 * dy[end] * part + count
    lower = ((across - 1) // (2 * count) + radius) * side + (down - 1) // (2 * count) + radius
    upper = (across // (2 * count) + radius) * side + down // (2 * count) + radius
    small = np.min_scalar_type(-side * side)
    return tuple(each.astype(small) for each in (end, count, part, lower, upper))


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
    top, eye = (tops - start).ravel(), (eyes - start).ravel()
    end, count, part, lower, upper = _lines(radius)
    seen = np.ones(tops.shape, bool)
    seen.flat[end[np.minimum(top.take(lower), top.take(upper)) * count > eye.take(end) * part]] = False
    return seen


def _quartered(*quarters: NDArray[_T]) -> NDArray[_T]:
    """One grid from four that each run outward from its centre: the south-east first, then clockwise."""
    south_east, south_west, north_west, north_east = quarters
    return np.block([[north_west[:0:-1, :0:-1], south_west[:0:-1]], [north_east[:, :0:-1], south_east]])


class _Fan:
    """The rays across one ground, and the last few viewsheds that were cast with them."""

    def __init__(self, relief: Relief) -> None:
        self.known: dict[Tile, NDArray[np.bool_]] = {}
        tops, eyes = _heights(relief.top, relief.cost, relief.ground.elevation)
        self._tops, self._eyes = np.pad(tops.astype(np.float32), RIM, "edge"), eyes.astype(np.float32)
        width, height = relief.ground.size
        dx = np.arange(width + 1, dtype=np.float32)[:, None]
        dy = np.arange(height + 1, dtype=np.float32)[None, :]
        # For each offset from the origin: its distance, and the step before it on its ray.
        distance = np.sqrt(dx * dx + dy * dy)
        ray = np.rint(np.arctan2(dy, dx) * (RAYS / 2 / np.pi)).astype(np.int32)
        ring = np.maximum(distance.astype(np.int32) - 2, 0) * RAYS
        self._distance = _quartered(distance, distance, distance, distance)
        west = RAYS // 2
        self._before = _quartered(
            ring + ray, ring + west - ray, ring + west + ray, ring + (RAYS - ray) % RAYS
        )
        self._radii = np.arange(1, int(distance.max()) + 2, dtype=np.float32)[:, None]
        turns = np.arange(RAYS, dtype=np.float32).reshape(SECTORS, 1, -1) * np.float32(2 * np.pi / RAYS)
        self._east, self._south = np.cos(turns), np.sin(turns)
        x, y = (np.floor(0.5 + part * self._radii).astype(np.int32) for part in (self._east, self._south))
        self._steps = x * np.int32(height + 2 * RIM) + y
        self._horizon = np.zeros((len(self._radii), SECTORS, RAYS // SECTORS), np.float32)

    def cast(self, origin: Tile) -> NDArray[np.bool_]:
        (width, height), (left, top), eye = self._eyes.shape, origin, self._eyes[origin]
        room = [
            (np.where(way > 0, side - at, at) + RIM) / np.maximum(np.abs(way), 1e-6)
            for way, side, at in ((self._east, width, left), (self._south, height, top))
        ]
        start = (left + RIM) * self._tops.shape[1] + top + RIM
        for sector, steps in enumerate(np.minimum(*room).max(axis=(1, 2)).astype(int).tolist()):
            rises = self._tops.take(self._steps[sector, :steps] + start, mode="clip")
            rises -= eye
            rises /= self._radii[:steps]
            self._horizon[:steps, sector] = np.maximum.accumulate(rises, out=rises)
        window = np.s_[width - left : 2 * width - left, height - top : 2 * height - top]
        needed = self._horizon.take(self._before[window], mode="clip")
        needed *= self._distance[window]
        seen: NDArray[np.bool_] = self._eyes - eye >= needed
        return seen


_fans: WeakKeyDictionary[Relief, _Fan] = WeakKeyDictionary()
for_place.forgetters.append(_fans.clear)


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
    """Where someone standing would have a clear line to the origin. Read-only."""
    if relief not in _fans:
        _fans[relief] = _Fan(relief)
    fan = _fans[relief]
    seen = fan.known.pop(origin, None)
    if seen is None:
        seen = fan.cast(origin)
        there, here = _around(origin, EXACT, seen.shape)
        seen[there] = _near(relief, origin, EXACT)[here]
        seen.flags.writeable = False
    if len(fan.known) >= REMEMBERED:
        del fan.known[next(iter(fan.known))]
    fan.known[origin] = seen
    return seen


def add_disc(grid: NDArray[np.bool_], centre: Tile, tiles: float) -> NDArray[np.bool_]:
    """Marks everything within that many tiles of a centre, and gives the grid back."""
    (across, down), _ = _around(centre, int(tiles), grid.shape)
    x, y = np.ogrid[across, down]
    grid[across, down] |= (y - centre[1]) ** 2 <= tiles**2 - (x - centre[0]) ** 2
    return grid
