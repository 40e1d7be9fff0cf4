"""Least effort across a grid of costs."""

from typing import Any

import numpy as np
import tcod.path
from numpy.typing import NDArray

FAR = 10**8


def spread(starts: Any, cost: NDArray[Any], straight: int, diagonal: int) -> NDArray[np.int32]:
    """From the nearest of `cost[starts]` to each tile, or FAR. A cost of 0 bars a tile, or all diagonals."""
    # tcod queues every tile that is below the type's maximum, and never frees its queue.
    distance: NDArray[np.int32] = tcod.path.maxarray(cost.shape, np.int32)
    distance[starts] = 0
    tcod.path.dijkstra2d(distance, cost, straight, diagonal, out=distance)
    np.minimum(distance, FAR, out=distance)
    return distance
