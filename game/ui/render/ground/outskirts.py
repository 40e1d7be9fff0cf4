"""Fills the space around an open field with its own ground, mirrored and dimmed, in place of a void."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface

_DIM = 104, 100, 112  # dark enough that nobody takes it for ground to walk on


def _mirrored(first: int, count: int, tiles: int) -> NDArray[np.intp]:
    along = np.arange(first, first + count) % (2 * tiles)
    return np.minimum(along, 2 * tiles - 1 - along)


def outskirts(sketch: Surface, tiles: Rect, sky: Color) -> Surface:
    """Returns that rectangle of tiles at one pixel a tile. `sketch` is the field at the same scale."""
    xs, ys = _mirrored(tiles.x, tiles.w, sketch.width), _mirrored(tiles.y, tiles.h, sketch.height)
    picture = Surface(tiles.size, 0, sketch)
    pygame.surfarray.blit_array(picture, pygame.surfarray.pixels2d(sketch)[np.ix_(xs, ys)])
    shade = [dim * light // 255 for dim, light in zip(_DIM, sky[:3], strict=True)]
    picture.fill(shade, special_flags=pygame.BLEND_RGB_MULT)
    return picture
