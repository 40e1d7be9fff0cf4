"""Seeded noise, for generating maps and for painting them.

Smooth noise comes from tcod. Sampling it at every point of a large grid is slow, so it is sampled
every `step` points and interpolated between them.
"""

import numpy as np
import tcod.noise
from numpy.typing import NDArray

Field = NDArray[np.floating]  # a number for each tile or pixel

_PERLIN_CONTRAST = 3.75  # stretches four-dimensional Perlin noise to run from about -1 to 1


def smooth_noise(
    seed: int, size: tuple[int, int], across: float, *, step: int, octaves: int = 1, left: int = 0
) -> Field:
    """Returns values from about -1 to 1, in blobs `across` points wide.

    The grid starts at column `left` of an endless field, so a large picture can be made in strips.
    """
    first, skipped = divmod(left, step)
    width, height = size[0] + skipped, size[1]
    # Simplex noise is always zero at its origin, so the grid starts somewhere else.
    xs = (first + np.arange(width // step + 4)) * step / across + (seed >> 32) % 997 / 10
    ys = np.arange(height // step + 4) * step / across + (seed >> 48) % 997 / 10
    noise = tcod.noise.Noise(
        2, implementation=tcod.noise.Implementation.FBM, octaves=octaves, seed=seed & 0x7FFFFFFF
    )
    return _interpolated(noise.sample_ogrid([xs, ys]), step, (width, height))[skipped:]


def tiling_noise(seed: int, side: int, across: float, *, step: int) -> Field:
    """Returns a square of smooth noise whose opposite edges join. `step` must divide `side`."""
    # Each axis is bent into a circle, which takes two dimensions, so the noise has four.
    angles = np.arange(side // step) * (2 * np.pi * step / side)
    x, y = np.meshgrid(angles, angles, indexing="ij")
    points = np.array([np.cos(x), np.sin(x), np.cos(y), np.sin(y)]) * (side / across / (2 * np.pi))
    # In four dimensions, the contrast of simplex noise varies with the scale. Perlin noise is steady.
    noise = tcod.noise.Noise(4, tcod.noise.Algorithm.PERLIN, seed=seed & 0x7FFFFFFF)
    samples = noise.sample_mgrid(points) * _PERLIN_CONTRAST
    return _interpolated(np.pad(samples, (0, 2), "wrap"), step, (side, side))


def white_noise(seed: int, size: tuple[int, int]) -> Field:
    """Returns an independent value from 0 up to 1 for each point."""
    # Each point's index is hashed, because NumPy's `Generator` may give other numbers in another version.
    mixed = np.arange(size[0] * size[1], dtype=np.uint32).reshape(size)
    mixed *= np.uint32(0x9E3779B1)
    mixed += np.uint32(seed & 0xFFFFFFFF)
    for multiplier in (0x85EBCA6B, 0xC2B2AE35):
        mixed ^= mixed >> 15
        mixed *= np.uint32(multiplier)
    mixed >>= 8
    return np.divide(mixed, np.float32(1 << 24), dtype=np.float32)


def _interpolated(samples: Field, step: int, size: tuple[int, int]) -> Field:
    return np.ascontiguousarray(_stretched(_stretched(samples.T, step, size[1]).T, step, size[0]))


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
