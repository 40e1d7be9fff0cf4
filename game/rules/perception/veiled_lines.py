"""Rules out, all at once, the sight lines that run through too much smoke or the like.

Each line is sampled where it passes the middle of a layer, by the rule of `rules/substances/sight.py`. A line
whose samples alone hold too much of the layer is surely veiled. The others may still be, so the caller asks
about them in full.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.masks import Mask
from game.base.memory import for_place
from game.content.library import Content
from game.rules.substances import table
from game.state.map.layers import Layers, TileLayer, coordinates

MOST_SAMPLES = 18
# More than any rounding error, and less than any true distance from a sample to an edge that it misses.
NUDGE = 1e-7


class Veil:
    """A layer that stops sight after some tiles of it."""

    def __init__(self, layer: TileLayer, tiles: float) -> None:
        xs, ys = coordinates(layer.keys)
        # The mask has an empty border, on which every sample from outside it falls.
        left, top = int(xs[0]) - 1, int(ys.min()) - 1
        self._mask = np.zeros((xs[-1] - left + 2, ys.max() - top + 2), np.int8)
        self._mask[xs - left, ys - top] = 1
        self._corner, self._tiles = complex(left - 0.5 - NUDGE, top - 0.5 - NUDGE), tiles
        self._middle = complex(xs.mean(), ys.mean())
        stride = max(1, max(self._mask.shape) // MOST_SAMPLES)
        self._offsets = ((np.arange(MOST_SAMPLES) - MOST_SAMPLES // 2) * stride).reshape(-1, 1, 1)

    def parts(self, starts: NDArray[np.complex128], ends: NDArray[np.complex128]) -> Mask:
        """For each start and each end, whether the layer surely hides one from the other."""
        line = ends - starts
        count = np.maximum(np.maximum(abs(line.real), abs(line.imag)), 1)
        step = line / count
        length = np.maximum(abs(step), 1)
        part = np.rint(((self._middle - starts) * step.conj()).real / length**2) + self._offsets
        samples = part * step + (starts - self._corner)
        cells = np.ravel_multi_index(
            (samples.real.astype(np.intp), samples.imag.astype(np.intp)), self._mask.shape, "clip"
        )
        depth = (self._mask.take(cells) * ((part > 0) & (part < count))).sum(axis=0)
        parted: Mask = depth * length > self._tiles + NUDGE
        return parted


@for_place
@lru_cache(maxsize=2)
def veils(content: Content, layers: Layers) -> list[Veil]:
    return [Veil(layer, tiles) for layer, _, tiles in table.stopping_sight(content, layers)]


def _points(tiles: Collection[Tile]) -> NDArray[np.complex128]:
    """The tiles as complex numbers, so that one operation serves both x and y."""
    return np.fromiter(chain.from_iterable(tiles), float, 2 * len(tiles)).view(complex)


def surely_veiled(found: list[Veil], origins: Collection[Tile], tiles: Collection[Tile]) -> Mask:
    """Marks the lines that are surely veiled, with a row for each origin and a column for each tile."""
    starts, ends = _points(origins)[:, None], _points(tiles)
    parted = np.zeros((len(origins), len(tiles)), bool)
    for veil in found:
        parted |= veil.parts(starts, ends)
    return parted
