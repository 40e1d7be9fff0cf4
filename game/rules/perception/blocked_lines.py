"""Rules out most of many long sight lines from one tile, all at once.

Each line is sampled at a few points by the rule of `rules/map/line_of_sight.py`. A line that is blocked at
one of them is surely blocked. The others may still be, so the caller traces them in full.
"""

from collections.abc import Collection
from itertools import chain

import numpy as np

from game.base.geometry import Tile
from game.rules.map.line_of_sight import EYE, TerrainGrid

# Where a line is sampled, in 256ths of its length. It runs lowest near its ends, so the samples are there.
SAMPLES = np.array([[6, 12, 18, 25, 33, 43, 56, 200, 213, 223, 231, 238, 244, 250]], np.int32).T


def maybe_clear(grid: TerrainGrid, origin: Tile, tiles: Collection[Tile]) -> list[int]:
    """Returns the positions in `tiles` of those that the origin might have a clear line to."""
    ends = np.fromiter(chain.from_iterable(tiles), np.int32, 2 * len(tiles))
    x, y = ends[0::2], ends[1::2]
    dx, dy = x - origin[0], y - origin[1]
    count = np.maximum(np.maximum(abs(dx), abs(dy)), 1)
    floor = grid.floor(origin)
    rise = np.where(grid.cost[x, y], grid.ground.elevation[x, y], grid.top[x, y]) - floor

    # What last hid either end of a line usually hides it again, so those two points are sampled too.
    part = np.empty((len(SAMPLES) + 2, len(tiles)), np.int32)
    part[:-2] = SAMPLES * count >> 8
    part[-2] = (count - grid.blocked_after[x, y]) % count
    part[-1] = grid.blocked_after[origin] % count
    across, down = origin[0] + 0.5 + dx * part / count, origin[1] + 0.5 + dy * part / count
    column, row = across.astype(np.intp), down.astype(np.intp)
    above_line = (grid.top[column, row] - (floor + EYE)) * count > rise * part
    # A sample counts only if it is past the origin, and inside one tile rather than between two.
    blocked = above_line & (part > 0) & (column != across) & (row != down)
    found: list[int] = np.flatnonzero(~blocked.any(axis=0)).tolist()
    return found
