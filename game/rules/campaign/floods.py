"""Effort from one tile to every other. The view, the check and the walk all ask, so answers are kept."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.base.distances import spread
from game.base.geometry import Tile


def flood(cost: NDArray[np.int32], start: Tile, straight: int, diagonal: int) -> NDArray[np.int32]:
    """Read-only, and FAR where there is no way."""
    return _flood(cost.astype(np.int32).tobytes(), cost.shape, start, straight, diagonal)


@lru_cache(maxsize=4)
def _flood(
    cost: bytes, size: tuple[int, ...], start: Tile, straight: int, diagonal: int
) -> NDArray[np.int32]:
    distance = spread(start, np.frombuffer(cost, np.int32).reshape(size).copy(), straight, diagonal)
    distance.flags.writeable = False
    return distance
