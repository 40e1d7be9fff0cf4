"""The pixel grid that the map is painted on: noise that covers it, and cell values spread over it."""

from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from game.ui.atlas.looks import CELL

Field = NDArray[np.floating]
Mask = NDArray[np.bool_]

_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.float32) - 7.5) / 16


class Paper:
    def __init__(self, cells: tuple[int, int], seed: int) -> None:
        self._seed = seed
        self._noises: dict[tuple[int, int], Field] = {}
        self.size = cells[0] * CELL, cells[1] * CELL
        self.x, self.y = (axis.astype(np.float32) for axis in np.indices(self.size, sparse=True))
        self.dither: Field = np.tile(_BAYER, (self.size[0] // 4, self.size[1] // 4))  # -0.5 to 0.5
        self._east, self._south = (_blend(count * CELL, count, CELL) for count in cells)

    def spread(self, cells: Field | Mask, part: tuple[slice, slice] = (slice(None), slice(None))) -> Field:
        """A value for each cell, blurred into one for each pixel of that part."""
        return np.asarray(self._east[part[0]] @ cells.astype(np.float32) @ self._south[part[1]].T)

    def noise(self, across: int, variant: int = 0) -> Field:
        """Smooth values from about -1 to 1, in blobs that many pixels wide."""
        if (across, variant) not in self._noises:
            columns, rows = (side // across + 2 for side in self.size)
            raw = shake_128(f"{self._seed} {across} {variant}".encode()).digest(columns * rows)
            knots = np.frombuffer(raw, np.uint8).reshape(columns, rows).astype(np.float32) / 85 - 1.5
            east, south = _blend(self.size[0], columns, across), _blend(self.size[1], rows, across)
            self._noises[across, variant] = east @ knots @ south.T
        return self._noises[across, variant]

    def forget(self) -> None:
        """Frees the noise that has been kept."""
        self._noises.clear()


def _blend(pixels: int, knots: int, across: int) -> Field:
    apart = (np.arange(pixels)[:, None] + 0.5) / across - (np.arange(knots) + 0.5)
    weights = np.exp(-1.6 * np.minimum(apart**2, 20)) * (np.abs(apart) < 3)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def behind(values: Field, pixels: int = 1) -> Field:
    """For each pixel, the value that far towards the sun in the north-west."""
    return np.pad(values, ((pixels, 0), (pixels, 0)), "edge")[:-pixels, :-pixels]


def sunlit(height: Field) -> Field:
    """Above zero on slopes that face the sun."""
    return np.asarray(height - behind(height))
