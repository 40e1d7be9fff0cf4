"""Which ground is in sight: the line rule of `rules/map/line_of_sight.py`, applied to many tiles at once.

A whole field has too many lines to trace one by one. So directions are grouped into thin wedges, and for each
wedge the horizon is bounded from below and from above. That settles nearly every tile, and the few that lie
between the bounds are traced exactly.
"""

from functools import cache
from itertools import pairwise, product
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.masks import grown
from game.base.memory import for_place
from game.rules.map.line_of_sight import EYE, TerrainGrid

# Cells that are worked on at once: few enough for their arrays to stay in the processor's cache.
BAND_CELLS = 40_000
REMEMBERED = 64
# After more changes to the ground than this, it is quicker to work a viewshed out afresh than to mend it.
MOST_MENDED = 2

Window = tuple[slice, slice]
_T = TypeVar("_T", bound=np.generic)


@cache
def _lines(radius: int) -> tuple[NDArray[Any], ...]:
    """Precomputes every step of every line from the centre of a square.

    Returns parallel arrays: the line's end tile, its length in steps, the step's number, and the two tiles
    that the step touches. Tiles are flat indices into the square.
    """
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


def _around(origin: Tile, radius: int, size: tuple[int, ...]) -> tuple[Window, Window]:
    """The part of a grid within a radius of a tile, and where that lies in the square around the tile."""
    (left, right), (top, bottom) = (
        (max(0, at - radius), max(0, min(side, at + radius + 1)))
        for at, side in zip(origin, size, strict=True)
    )
    x, y = origin[0] - radius, origin[1] - radius
    return np.s_[left:right, top:bottom], np.s_[left - x : right - x, top - y : bottom - y]


def _square(grid: NDArray[_T], origin: Tile, radius: int) -> NDArray[_T]:
    square = np.zeros((2 * radius + 1,) * 2, grid.dtype)
    there, here = _around(origin, radius, grid.shape)
    square[here] = grid[there]
    return square


def near_viewshed(grid: TerrainGrid, origin: Tile, radius: int) -> NDArray[np.uint8]:
    """The ground in sight within a radius, and the walls that border it.

    A wall counts when its foot is in sight. Going by its top would show the walls of rooms behind this one.
    """
    top, elevation, cost = (
        _square(array, origin, radius).astype(np.int32)
        for array in (grid.top, grid.ground.elevation, grid.cost)
    )
    start = grid.floor(origin) + EYE
    tops, eyes = (top - start).ravel(), (elevation + EYE - start).ravel()
    end, count, part, lower, upper = _lines(radius)
    x, y = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    seen = x * x + y * y <= radius * radius
    seen.flat[end[np.minimum(tops.take(lower), tops.take(upper)) * count > eyes.take(end) * part]] = False
    # A closed door can be walked through, but it shows nothing of what borders its far side.
    floor = seen & (cost > 0) & (top - elevation <= EYE)
    seen |= grown(floor) & (cost == 0)
    whole = np.zeros(grid.ground.size, np.uint8)
    there, here = _around(origin, radius, whole.shape)
    whole[there] = seen[here]
    return whole


class _Quarter:
    """The tiles that lie within 45 degrees of straight ahead.

    The grids are turned so that the origin is at [0, middle] and each row is one step farther off. Heights
    are measured from the eye at the origin. Rounding never reverses the order of two slopes, and slopes that
    round to the same number are left to the exact trace.
    """

    def __init__(self, tops: NDArray[Any], eyes: NDArray[Any], middle: int, seen: NDArray[np.bool_]) -> None:
        self._tops, self._eyes, self._middle, self._seen = tops, eyes, middle, seen
        self._rows, self._width = tops.shape

    def shade(self, nearest: int, columns: slice) -> None:
        """Clears `seen` for each hidden tile. Only the rows from `nearest` on, in those columns, matter."""
        # There are twice as many wedges as rows, so even in the last row a wedge crosses at most two tiles.
        horizon = np.full((2, 2 * self._rows + 1), -np.inf, np.float32)
        bands, doubts, last = [], [], 1
        while last < self._rows:
            first = last
            begin, end = self._wedges(max(first, nearest), columns)
            last = min(nearest if first < nearest else self._rows, first + 1 + BAND_CELLS // (end - begin))
            steps = np.arange(first, last, dtype=np.int32)[:, None]
            slopes = self._slopes_at_edges(steps, begin, end)
            lowest, highest = (
                np.minimum(slopes[:, :-1], slopes[:, 1:]),
                np.maximum(slopes[:, :-1], slopes[:, 1:]),
            )
            bands.append((first, begin, highest))
            if first < nearest:
                # These rows matter only for the horizon that they leave.
                tallest = lowest.max(axis=0), highest.max(axis=0)
                horizon[:, begin:end] = np.maximum(horizon[:, begin:end], tallest)
                continue
            # Row n holds the least and the most that the horizon can be, just before the band's row n.
            bounds = np.empty((len(steps) + 1, 2, end - begin), np.float32)
            bounds[0], bounds[1:, 0], bounds[1:, 1] = horizon[:, begin:end], lowest, highest
            for nearer, row in pairwise(bounds):
                np.maximum(nearer, row, out=row)
            horizon[:, begin:end] = bounds[-1]
            doubts.append(self._apply_bounds(steps, columns, begin, bounds))
        if doubts:
            x, y, wedge, needed = map(np.concatenate, zip(*doubts, strict=True))
            for first, begin, highest in bands:
                # Only a row whose upper bound reaches a tile's slope can hide it.
                places = wedge - begin
                near = np.flatnonzero((highest.max(axis=0).take(places, mode="clip") >= needed) & (x > first))
                part, which = np.nonzero(highest.take(places[near], axis=1) >= needed[near])
                self._trace(x[near[which]], y[near[which]], part + first)

    def _wedges(self, row: int, columns: slice) -> tuple[int, int]:
        """The range of wedges that cross those columns, in that row or beyond it."""
        rows = self._rows
        sides = columns.start - self._middle, columns.stop - 1 - self._middle
        corners = [
            min(max(rows + aside * rows // step, 0), 2 * rows) for aside in sides for step in (row, rows - 1)
        ]
        return min(corners), max(corners) + 1

    def _slopes_at_edges(self, steps: NDArray[Any], begin: int, end: int) -> NDArray[Any]:
        """The slope up to each row along the edges of a range of wedges."""
        rows, width, middle = self._rows, self._width, self._middle
        edges = 2 * (np.arange(begin, end + 1, dtype=np.int32) - rows)
        columns = ((steps * edges + (rows - 1)) // (2 * rows) + middle).clip(0, width - 1)
        slopes: NDArray[Any] = self._tops.take(columns + steps * width) / steps.astype(np.float32)
        return slopes

    def _apply_bounds(
        self, steps: NDArray[Any], columns: slice, begin: int, bounds: NDArray[Any]
    ) -> tuple[NDArray[Any], ...]:
        """Hides tiles below the lower bound. Returns the x, y, wedge and slope of those still in doubt."""
        first, last, count = int(steps[0, 0]), int(steps[-1, 0]) + 1, bounds.shape[2]
        left = max(columns.start, self._middle - last)
        right = max(left + 1, min(columns.stop, self._middle + last))
        aside = np.arange(left, right, dtype=np.int32) - self._middle
        ahead = (np.abs(aside) <= steps) & self._seen[first:last, left:right]
        wedges = np.floor(aside * float(self._rows) / steps).astype(np.intp) + self._rows
        places = wedges + ((steps - first) * 2 * count - begin)
        needed = self._eyes[first:last, left:right] / steps.astype(np.float32)
        hidden = ahead & (bounds.take(places, mode="clip") > needed)
        self._seen[first:last, left:right] &= ~hidden
        unsure = np.flatnonzero(ahead & ~hidden & (bounds.take(places + count, mode="clip") >= needed))
        x, y = np.divmod(unsure, right - left)
        return x + first, y + left, wedges.take(unsure), needed.take(unsure)

    def _trace(self, x: NDArray[Any], y: NDArray[Any], part: NDArray[Any]) -> None:
        """Hides each tile whose line is blocked after that many steps, by the rule itself."""
        column, rest = np.divmod(2 * (y - self._middle) * part + x, 2 * x)
        crossed = part * self._width + column + self._middle
        # Where the line runs between two tiles, the lower counts.
        height = np.minimum(*(self._tops.take(at, mode="clip") for at in (crossed, crossed - (rest == 0))))
        blocked = (part < x) & (height * x > self._eyes[x, y] * part)
        self._seen[x[blocked], y[blocked]] = False


def _bounding_box(mask: NDArray[np.bool_]) -> Window:
    across, down = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return np.s_[int(across[0]) : int(across[-1]) + 1, int(down[0]) : int(down[-1]) + 1]


def in_line(grid: TerrainGrid, origin: Tile, asked: NDArray[np.bool_], corner: Tile) -> NDArray[np.bool_]:
    """Returns those of the asked tiles that have a clear line to the origin.

    `asked` is a mask over a part of the map that starts at `corner`. The work grows with the area between the
    origin and those tiles, not with the map.
    """
    answer = np.zeros_like(asked)
    if not asked.any():
        return answer
    box = _bounding_box(asked)
    # Crop the map to the origin and the asked tiles, and measure everything from the crop's corner.
    wanted = _shifted(box, corner)
    crop = tuple(
        slice(min(part.start, at), max(part.stop, at + 1)) for part, at in zip(wanted, origin, strict=True)
    )
    wanted = _shifted(wanted, (-crop[0].start, -crop[1].start))
    centre = origin[0] - crop[0].start, origin[1] - crop[1].start
    start = grid.floor(origin) + EYE
    tops = grid.top[crop] - np.float32(start)
    eyes, seen = np.zeros_like(tops), np.zeros(tops.shape, bool)
    there = _shifted(box, corner)
    eyes[wanted] = np.where(grid.cost[there] > 0, grid.ground.elevation[there], grid.top[there]) + np.float32(
        EYE - start
    )
    seen[wanted] = asked[box]
    for axis, way in product((0, 1), (1, -1)):
        rows, columns, middle = wanted[axis], wanted[1 - axis], centre[1 - axis]
        nearest, farthest = sorted(way * (row - centre[axis]) for row in (rows.start, rows.stop - 1))
        if farthest >= max(1, columns.start - middle, middle - columns.stop + 1):
            outward = np.s_[centre[axis] :: way]
            top, eye = tops.swapaxes(0, axis)[outward], eyes.swapaxes(0, axis)[outward]
            part = seen.swapaxes(0, axis)[outward]
            _Quarter(np.ascontiguousarray(top), eye, middle, part).shade(max(1, nearest), columns)
    answer[box] = seen[wanted]
    return answer


def _shifted(window: Window, by: Tile) -> Window:
    across, down = window
    return np.s_[across.start + by[0] : across.stop + by[0], down.start + by[1] : down.stop + by[1]]


# The last few viewsheds across each grid, at eight tiles to a byte, with the revision that each holds for.
_known: WeakKeyDictionary[TerrainGrid, dict[Tile, tuple[int, NDArray[np.uint8]]]] = WeakKeyDictionary()
for_place.forgetters.append(_known.clear)


def viewshed(grid: TerrainGrid, origin: Tile) -> NDArray[np.bool_]:
    """Returns a mask of the tiles from which someone standing has a clear line to the origin."""
    known = _known.setdefault(grid, {})
    revision, packed = known.pop(origin, (0, None))
    changes = [change for change in grid.changes[revision:] if change.heights]
    if packed is None or len(changes) > MOST_MENDED:
        seen = in_line(grid, origin, np.ones(grid.top.shape, bool), (0, 0))
    else:
        seen = np.unpackbits(packed, count=grid.top.size).view(bool).reshape(grid.top.shape)
        for change in changes:
            # Only the tiles behind the change can have come into sight or gone out of it.
            x, y = (np.arange(side, dtype=np.float32) for side in seen.shape)
            behind = change.crosses(origin, (x[:, None], y))
            seen = (seen & ~behind) | in_line(grid, origin, behind, (0, 0))
    if len(known) >= REMEMBERED:
        del known[next(iter(known))]
    known[origin] = grid.revision, np.packbits(seen) if packed is None or changes else packed
    return seen


def add_disc(grid: NDArray[np.bool_], centre: Tile, tiles: float) -> NDArray[np.bool_]:
    """Marks everything within that many tiles of a centre, and gives the grid back."""
    (across, down), _ = _around(centre, int(tiles), grid.shape)
    x, y = np.ogrid[across, down]
    grid[across, down] |= (y - centre[1]) ** 2 <= tiles**2 - (x - centre[0]) ** 2
    return grid
