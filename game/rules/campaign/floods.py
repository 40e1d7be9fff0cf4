"""Effort from one tile to every other. The view, the check and the walk all ask, so answers are kept."""

from functools import lru_cache

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.base.geometry import Tile

FAR = 10**8


def flood(cost: NDArray[np.int32], start: Tile, straight: int, diagonal: int) -> NDArray[np.int32]:
    """Read-only, and FAR where there is no way."""
    return _flood(cost.astype(np.int32).tobytes(), cost.shape, start, straight, diagonal)


@lru_cache(maxsize=4)
def _flood(
    cost: bytes, size: tuple[int, ...], start: Tile, straight: int, diagonal: int
) -> NDArray[np.int32]:
    distance = np.full(size, FAR, np.int32)
    distance[start] = 0
    grid = np.frombuffer(cost, np.int32).reshape(size).copy()
    tcod.path.dijkstra2d(distance, grid, straight, diagonal, out=distance)
    distance.flags.writeable = False
    return distance
