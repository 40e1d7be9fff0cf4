"""Seeded noise over a whole map, and helpers for the arrays that the generators work on."""

import numpy as np
import tcod.noise
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.streams import derive_seed

Field = NDArray[np.floating]  # a number for each tile
Mask = NDArray[np.bool_]  # a set of tiles

_SAMPLES_PER_WAVE = 10


class NoiseFields:
    """Named fields of noise. The same key and name always give the same field."""

    def __init__(self, key: str, size: Tile) -> None:
        self._key = key
        self._size = size

    def smooth(self, name: str, across: float, octaves: int = 1) -> Field:
        """Values from about -1 to 1, in blobs `across` tiles wide."""
        # Broad noise is sampled sparsely and stretched, which is most of the saving on a large map.
        step = max(1, int(across / 2 ** (octaves - 1) / _SAMPLES_PER_WAVE))
        seed = derive_seed(self._key, name)
        noise = tcod.noise.Noise(
            2, implementation=tcod.noise.Implementation.FBM, octaves=octaves, seed=seed & 0x7FFFFFFF
        )
        # Simplex noise is always zero at its origin, so the map starts somewhere else.
        xs = np.arange(self._size[0] // step + 4) * step / across + (seed >> 32) % 997 / 10
        ys = np.arange(self._size[1] // step + 4) * step / across + (seed >> 48) % 997 / 10
        coarse = noise.sample_ogrid([xs, ys])
        return np.ascontiguousarray(
            _stretched(_stretched(coarse.T, step, self._size[1]).T, step, self._size[0])
        )

    def white(self, name: str) -> Field:
        """White noise: an independent value from 0 up to 1 for each tile."""
        mixed = np.arange(self._size[0] * self._size[1], dtype=np.uint32).reshape(self._size)
        mixed *= np.uint32(0x9E3779B1)
        mixed += np.uint32(derive_seed(self._key, name) & 0xFFFFFFFF)
        for multiplier in (0x85EBCA6B, 0xC2B2AE35):
            mixed ^= mixed >> 15
            mixed *= np.uint32(multiplier)
        mixed >>= 8
        return np.divide(mixed, np.float32(1 << 24), dtype=np.float32)


def _stretched(rows: Field, step: int, count: int) -> Field:
    """Rows interpolated by a quadratic spline, so that slopes have no creases."""
    if step == 1:
        return rows[:count]
    t = (np.arange(step) / step).astype(np.float32)[:, None]
    before, after = (1 - t) * (1 - t) / 2, t * t / 2
    rows = np.ascontiguousarray(rows)[:, None]
    blend = rows[:-2] * before
    blend += rows[1:-1] * (1 - before - after)
    blend += rows[2:] * after
    return np.asarray(blend.reshape(-1, rows.shape[2])[:count], np.float32)


def smoothstep(values: Field) -> Field:
    """0 below 0, 1 above 1, and an S-curve between."""
    t = np.clip(values, 0, 1)
    return np.asarray(t * t * (3 - 2 * t), np.float32)


def steepness(values: Field) -> Field:
    """Change per tile, in the steepest direction."""
    east, south = np.gradient(values)
    return np.asarray(np.sqrt(east * east + south * south), np.float32)


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    """The mask shifted by (dx, dy). Tiles that come in from beyond the edge are false."""
    width, height = mask.shape
    slid = np.zeros_like(mask)
    if abs(dx) < width and abs(dy) < height:
        slid[max(dx, 0) : width + min(dx, 0), max(dy, 0) : height + min(dy, 0)] = mask[
            max(-dx, 0) : width - max(dx, 0), max(-dy, 0) : height - max(dy, 0)
        ]
    return slid


def grown(mask: Mask, tiles: int = 1) -> Mask:
    """The mask dilated: every tile within that many steps of it, diagonal steps included."""
    for _ in range(tiles):
        wide = mask.copy()
        wide[1:] |= mask[:-1]
        wide[:-1] |= mask[1:]
        mask = wide.copy()
        mask[:, 1:] |= wide[:, :-1]
        mask[:, :-1] |= wide[:, 1:]
    return mask
