"""Draws tongues of flame. A few short loops of pictures are made once, and each burning tile shows one."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Surface

from game.base.geometry import Tile
from game.base.memory import for_screen
from game.base.noise import Field, tiling_noise
from game.base.streams import derive_seed
from game.ui.render.ground.looks import TILE
from game.ui.render.maps.pen import Pen
from game.ui.render.substances.coverage import FULL, Coverage
from game.ui.render.substances.motes import stamp

_FRAMES, _RATE = 8, 10  # pictures in a loop, and how many are shown in a second
_SIZES = ((14, 10), (19, 15), (23, 21), (26, 29), (28, 40))  # art pixels
_LOOP = 32  # art pixels that the flames rise before they repeat
_MOST_FIGURES = 12
_GREAT = 150  # a fire with this many flames in view feels the gusts in full
_SMALLEST = 0.6  # the least scale, so that a fire still has tongues from afar


@cache
def _turbulence(size: int) -> Field:
    return tiling_noise(derive_seed(f"flame {size}"), _LOOP, 6, step=2)


@cache
def _heat(size: int, frame: int) -> NDArray[np.float64]:
    """Returns a flame's heat at each pixel: 1 at its heart, and under 0 outside it."""
    width, height = _SIZES[size]
    x, y = np.indices((width, height))
    noise = _turbulence(size)
    rising = (y + frame * _LOOP // _FRAMES) % _LOOP
    up = 1 - (y + 0.5) / height
    sway = np.sin(rising * 2 * np.pi / _LOOP + size) * up * 0.3
    across = abs((x + 0.5) / width * 2 - 1 + sway)
    girth = np.sqrt(np.minimum(1, up * 6)) * (1 - up) ** 0.5
    body = 0.86 - (across / girth) ** 1.7 * 0.95 - up * 0.8
    return np.asarray(body + noise[x * 7 // 4 % _LOOP, rising] * (0.2 + up * 0.85))


@for_screen
@lru_cache(maxsize=4)
def _pictures(colours: tuple[str, ...], scale: float) -> list[Surface]:
    """Returns every frame of every size. A colour key is far quicker to draw than alpha."""
    table, pictures = np.array([(0, 0, 0), *(Color(code)[:3] for code in colours)], np.uint8), []
    for size in range(len(_SIZES)):
        for frame in range(_FRAMES):
            steps = np.clip(np.ceil(_heat(size, frame) * len(colours)), 0, len(colours)).astype(np.intp)
            picture = Surface(steps.shape, depth=32)
            pygame.surfarray.blit_array(picture, table[steps])
            pictures.append(pygame.transform.scale_by(picture, scale))
            pictures[-1].set_colorkey("black", pygame.RLEACCEL)
    return pictures


def draw_flames(
    pen: Pen, coverage: Coverage, colours: list[str], figures: Sequence[Tile], time: float
) -> None:
    """Flames differ in height, and sink in their last rounds. They are low round figures, to show them."""
    scale = max(_SMALLEST * pen.canvas.scale, pen.camera.tile_px / TILE)
    pixels, luck, levels = coverage.spots(pen.camera, round(scale * 11))
    # Slow gusts pass through a fire, so that a large one has walls of flame and hollows.
    x, y = ((pixels - np.array(pen.camera.corner((0, 0)))) / (scale * TILE)).T
    gust = np.sin(x * 0.5 + np.sin(y * 0.37) * 2 - time * 0.5) + np.sin(
        y * 0.61 + np.sin(x * 0.23) * 3 + time * 0.3
    )
    tall = 1.3 + luck // 13 % 9 * 0.3 + gust * min(1, len(luck) / _GREAT) - (FULL - levels) * 0.4
    sizes = np.clip(tall, 0, len(_SIZES) - 1).astype(np.intp)
    if figures and len(pixels):
        offsets = pixels[:, None] - np.array(
            [pen.camera.point(tile) for tile in figures[:_MOST_FIGURES]], np.intp
        )
        near = np.any((abs(offsets) < pen.camera.tile_px * 0.8).all(axis=2), axis=1)
        sizes[near] = np.minimum(sizes[near], 1)
    corners = pixels - (np.array(_SIZES)[sizes] * (0.5, 1) * scale - (0, 4 * scale)).astype(np.intp)
    stamp(
        pen, _pictures(tuple(colours), scale), sizes * _FRAMES + (luck + int(time * _RATE)) % _FRAMES, corners
    )
