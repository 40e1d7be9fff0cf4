"""Draws the small moving shapes that tell substances apart without colour: ripples, bubbles, glints, arcs."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.base.memory import for_screen
from game.ui.render.ground.effects import MoteLook
from game.ui.render.ground.looks import TILE
from game.ui.render.maps.pen import Pen
from game.ui.render.substances.coverage import Coverage

_GAP = 11  # art pixels between motes, when tiles are smaller than that
_FEW = 6  # up to this many places each get a mote, so that a small patch is never without


def stamp(
    pen: Pen, pictures: Sequence[Surface], which: NDArray[np.integer], corners: NDArray[np.intp]
) -> None:
    """Draws one of the pictures at each corner."""
    xs, ys = corners.T.tolist()
    pen.surface.fblits(zip(map(pictures.__getitem__, which.tolist()), zip(xs, ys, strict=True), strict=True))


@for_screen
@lru_cache(maxsize=24)
def _pictures(look: MoteLook, scale: int) -> list[Surface]:
    pictures = []
    for rows in map(str.split, look.frames):
        picture = Surface((len(rows[0]), len(rows)), depth=32)
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark != ".":
                    picture.set_at((x, y), look.colours[min(int(mark), len(look.colours) - 1)])
        pictures.append(pygame.transform.scale_by(picture, scale))
        pictures[-1].set_colorkey("black", pygame.RLEACCEL)
    return pictures


def draw_motes(pen: Pen, coverage: Coverage, look: MoteLook, time: float) -> None:
    scale = max(pen.width(1), round(pen.camera.tile_px / TILE))
    pixels, luck, _ = coverage.spots(pen.camera, _GAP * scale)
    if len(luck) > _FEW:
        chosen = luck // 5 % look.one_in == 0
        pixels, luck = pixels[chosen], luck[chosen]
    pictures = _pictures(look, scale)
    age = (luck % 97 / 97 + time / look.seconds) % 1
    corners = pixels - np.array(pictures[0].size) // 2
    corners[:, 1] -= (age * look.rises).astype(np.intp) * scale
    stamp(pen, pictures, (age * len(pictures)).astype(np.intp), corners)
