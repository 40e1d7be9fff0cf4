"""Paints what lies flat on the ground: liquids, ice and the embers under a fire."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface

from game.base.noise import Field
from game.ui.render.ground.effects import PoolLook
from game.ui.render.ground.looks import TILE
from game.ui.render.ground.textures import SIDE, blobs
from game.ui.render.interpolation import blend_weights
from game.ui.render.substances.coverage import Coverage

Puddle = tuple[PoolLook, bytes]
"""A look, and a byte for each tile of a patch and its border that says whether the pool is there."""

_RIM, _LIP = 1, -1  # places in the table of colours: after "none", the darkest and the lightest


@cache
def _shore() -> Field:
    return np.asarray(0.44 + blobs("shore", 8) * 0.13, np.float32)


@lru_cache(maxsize=8)
def _weights(tiles: int, detail: int) -> Field:
    """The blend for a patch, which runs from the middle of its first tile to the middle of its last."""
    return blend_weights(tiles, detail, 0.62, 1)[detail // 2 :][: (tiles - 1) * detail]


@lru_cache(maxsize=16)
def _pattern(grid: str) -> NDArray[np.uint8]:
    return np.array([[int(mark) + 1 for mark in row] for row in grid.split()], np.uint8).T


def _wrapped(sheet: NDArray[np.generic], corner: tuple[int, int], side: int) -> NDArray[np.generic]:
    return sheet.take(np.arange(side) + corner[0], 0, mode="wrap").take(
        np.arange(side) + corner[1], 1, mode="wrap"
    )


def puddles(pools: Sequence[tuple[Coverage, PoolLook]], tiles: Rect) -> list[Puddle]:
    """Returns all that `paint` needs for a square of tiles. It can be compared, to tell if they changed."""
    around = tiles.inflate(2, 2)
    near = [
        (look, coverage.levels(around) > 0) for coverage, look in pools if coverage.tiles.colliderect(around)
    ]
    return [(look, wet.tobytes()) for look, wet in near if wet.any()]


def paint(patch: Surface, tiles: Rect, puddle: Puddle) -> None:
    """Paints one pool on a patch of ground, whose corners are the middles of the corner tiles."""
    look, wet = puddle
    detail = max(1, min(TILE, round(patch.width / (tiles.w - 1))))
    weights, corner = _weights(tiles.w, detail), (tiles.x * detail, tiles.y * detail)
    depth = weights @ np.frombuffer(wet, np.uint8).reshape(tiles.w + 2, -1).astype(np.float32) @ weights.T
    above = depth - _wrapped(_shore(), (corner[0] % SIDE, corner[1] % SIDE), len(depth)).astype(np.float32)
    colours = [0, *(int(Color(look.opacity, *Color(code)[:3])) for code in look.colours)]
    codes = np.minimum(
        _wrapped(_pattern(look.pattern), corner, len(depth)).astype(np.uint8), len(colours) - 1
    )
    if detail > 2:
        # The north bank is in shadow, and the south one catches the light.
        edge, deepening = above < 1.5 / detail, np.gradient(depth, axis=1) >= 0
        codes[edge] = np.where(deepening[edge] | (not look.shines), _RIM, len(colours) + _LIP)
    codes[above < 0] = 0
    picture = Surface(codes.shape, pygame.SRCALPHA, 32, (0xFF0000, 0xFF00, 0xFF, 0xFF000000))
    pygame.surfarray.blit_array(picture, np.array(colours, np.uint32).take(codes))
    patch.blit(pygame.transform.scale(picture, patch.size))
