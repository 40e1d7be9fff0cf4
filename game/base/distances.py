"""Dijkstra distance maps over a grid of movement costs."""

from functools import lru_cache
from typing import Any

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.base.geometry import Tile

FAR = 10**8


def distance_map(starts: Any, cost: NDArray[Any], straight: int, diagonal: int) -> NDArray[np.int32]:
    """Returns the cost of reaching each tile from the nearest start, or FAR if it is unreachable.

    `starts` is any NumPy index into the grid. A tile whose cost is 0 is blocked, and a `diagonal` of 0
    forbids diagonal moves.
    """
    # tcod queues every tile that is below the type's maximum, and never frees its queue.
    distance: NDArray[np.int32] = tcod.path.maxarray(cost.shape, np.int32)
    distance[starts] = 0
    tcod.path.dijkstra2d(distance, cost, straight, diagonal, out=distance)
    np.minimum(distance, FAR, out=distance)
    return distance


def path_downhill(distance: NDArray[np.int32], start: Tile, *, diagonal: bool) -> NDArray[np.intc]:
    """Returns the steepest way down a distance map as rows of (x, y), from `start` to the lowest tile."""
    return tcod.path.hillclimb2d(distance, start, cardinal=True, diagonal=diagonal)


def cached_distance_map(cost: NDArray[Any], start: Tile, straight: int, diagonal: int) -> NDArray[np.int32]:
    """A read-only distance map from one tile.

    The last few are cached, because the view, the legality check and the move itself all ask for the same
    map.
    """
    return _flood(cost.tobytes(), cost.dtype, cost.shape, start, straight, diagonal)


@lru_cache(maxsize=6)
def _flood(
    cost: bytes, kind: np.dtype[Any], size: tuple[int, ...], start: Tile, straight: int, diagonal: int
) -> NDArray[np.int32]:
    distance = distance_map(start, np.frombuffer(cost, kind).reshape(size).copy(), straight, diagonal)
    distance.flags.writeable = False
    return distance
