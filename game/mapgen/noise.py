"""Named fields of noise over a whole map, and helpers for shaping heights from them."""

import numpy as np

from game.base.geometry import Tile
from game.base.noise import Field, smooth_noise, white_noise
from game.base.streams import derive_seed

_SAMPLES_PER_WAVE = 10


class NoiseFields:
    """Named fields of noise. The same key and name always give the same field."""

    def __init__(self, key: str, size: Tile) -> None:
        self._key = key
        self._size = size

    def smooth(self, name: str, across: float, octaves: int = 1) -> Field:
        """Values from about -1 to 1, in blobs `across` tiles wide."""
        step = max(1, int(across / 2 ** (octaves - 1) / _SAMPLES_PER_WAVE))
        return smooth_noise(derive_seed(self._key, name), self._size, across, step=step, octaves=octaves)

    def white(self, name: str) -> Field:
        """White noise: an independent value from 0 up to 1 for each tile."""
        return white_noise(derive_seed(self._key, name), self._size)


def smoothstep(values: Field) -> Field:
    """0 below 0, 1 above 1, and an S-curve between."""
    t = np.clip(values, 0, 1)
    return np.asarray(t * t * (3 - 2 * t), np.float32)


def steepness(values: Field) -> Field:
    """Change per tile, in the steepest direction."""
    east, south = np.gradient(values)
    return np.asarray(np.sqrt(east * east + south * south), np.float32)
