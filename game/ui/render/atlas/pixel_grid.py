"""The overworld's pixels as numpy arrays: smooth noise, dither, and cell values interpolated to pixels."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from game.base.masks import Mask
from game.base.noise import Field, smooth_noise
from game.base.streams import derive_seed
from game.ui.render.atlas.looks import CELL
from game.ui.render.dither import DITHER_OFFSETS
from game.ui.render.interpolation import blend_weights

_STRIP, _OVERLAP = 12 * CELL, 2 * CELL  # pixels
_BLUR = 0.79  # cells
_WAVE = 2  # the length of a wave of noise, in blobs: one high and one low


class PixelGrid:
    """The whole map, or its pixel columns from `left` to `right`. `x` always counts from the map's edge."""

    def __init__(self, cells: tuple[int, int], seed: int, left: int = 0, right: int | None = None) -> None:
        self._cells, self._seed = cells, seed
        self._noises: dict[tuple[int, int], Field] = {}
        self._whole = cells[0] * CELL, cells[1] * CELL
        self.columns = slice(left, right or self._whole[0])
        self.size = self.columns.stop - left, self._whole[1]
        x, self.y = (axis.astype(np.float32) for axis in np.indices(self._whole, sparse=True))
        self.x = x[self.columns]
        east, self._south = (blend_weights(count, CELL, _BLUR) for count in cells)
        self._east = east[self.columns]

    @cached_property
    def dither(self) -> Field:
        """An ordered-dither offset for each pixel, from -0.5 to 0.5."""
        return np.tile(np.array(DITHER_OFFSETS, np.float32), (self.size[0] // 4, self.size[1] // 4))

    def strips(self) -> Iterator[tuple["PixelGrid", slice, slice]]:
        """Splits the map into vertical strips, because painting one at a time takes far less memory.

        Strips overlap so that no seam shows. Yields each strip, the columns of the map to fill from it, and
        where those columns lie within the strip.
        """
        width = self._whole[0]
        for start in range(0, width, _STRIP):
            end, left = min(start + _STRIP, width), max(0, start - _OVERLAP)
            strip = PixelGrid(self._cells, self._seed, left, min(end + _OVERLAP, width))
            yield strip, slice(start, end), slice(start - left, end - left)

    def spread(self, cells: Field | Mask, part: tuple[slice, slice] = (slice(None), slice(None))) -> Field:
        """Smoothly interpolates one value per cell into one value per pixel of `part`."""
        return np.asarray(self._east[part[0]] @ cells.astype(np.float32) @ self._south[part[1]].T)

    def noise(self, across: int, variant: int = 0) -> Field:
        """Returns smooth noise from about -1 to 1, in blobs `across` pixels wide."""
        if (across, variant) not in self._noises:
            seed = derive_seed(self._seed, across, variant)
            self._noises[across, variant] = smooth_noise(
                seed, self.size, across * _WAVE, step=across // 2, left=self.columns.start
            )
        return self._noises[across, variant]

    def forget(self) -> None:
        """Frees the cached noise."""
        self._noises.clear()


def towards_sun(values: Field, pixels: int = 1) -> Field:
    """Returns, for each pixel, the value that many pixels to its north-west, where the sun is."""
    return np.pad(values, ((pixels, 0), (pixels, 0)), "edge")[:-pixels, :-pixels]


def sunlit(height: Field) -> Field:
    """Returns the slope towards the sun: positive where the ground faces it, negative where it faces away."""
    return np.asarray(height - towards_sun(height))
