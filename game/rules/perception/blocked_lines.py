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
# More than any rounding error, and less than any true distance from a sample to an edge that it misses.
NUDGE = 1e-7


def maybe_clear(grid: TerrainGrid, origin: Tile, tiles: Collection[Tile]) -> list[int]:
    """Returns the positions in `tiles` of those that the origin might have a clear line to."""
    ends = np.fromiter(chain.from_iterable(tiles), np.int32, 2 * len(tiles))
    x, y = ends[0::2], ends[1::2]
    dx, dy = x - origin[0], y - origin[1]
    count = np.maximum(np.maximum(abs(dx), abs(dy)), 1)
    # Reading a flattened array by one index is several times quicker than reading it by two.
    height, floor = grid.top.shape[1], grid.floor(origin)
    at = x * height + y
    rise = np.where(grid.cost.take(at), grid.ground.elevation[x, y], grid.top.take(at)) - floor

    # What last hid either end of a line usually hides it again, so those two points are sampled too.
    part = np.empty((len(SAMPLES) + 2, len(tiles)), np.int32)
    part[:-2] = SAMPLES * count >> 8
    part[-2] = (count - grid.blocked_after.take(at)) % count
    part[-1] = grid.blocked_after[origin] % count
    share = part / count
    across, down = share * dx + (origin[0] + 0.5 + NUDGE), share * dy + (origin[1] + 0.5 + NUDGE)
    column, row = across.astype(np.int32), down.astype(np.int32)
    above_line = grid.top.take(column * height + row) > share * rise + (floor + EYE + NUDGE)
    # A sample counts only if it is past the origin, and inside one tile rather than between two.
    blocked = above_line & (part > 0) & (np.minimum(across - column, down - row) > 2 * NUDGE)
    found: list[int] = (~blocked.any(axis=0)).nonzero()[0].tolist()
    return found
