"""Draws the roads as tracks that wind through their cells."""

import math

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.base.geometry import Tile, neighbours
from game.ui.render.atlas.looks import CELL, AtlasLike, ChartLook

_SWAY = 3  # pixels by which a track misses the middle of a cell
_PIECES = 8


def draw_tracks(picture: Surface, atlas: AtlasLike, chart: ChartLook) -> None:
    cells = {(int(x), int(y)) for x, y in np.argwhere(atlas.roads)}
    curves = []
    for cell in sorted(cells):
        middle = _middle(cell)
        ends = [(middle + _middle(other)) / 2 for other in neighbours(cell) if _joined(cell, other, cells)]
        if len(ends) == 2:
            steps = (piece / _PIECES for piece in range(_PIECES + 1))
            curves.append([ends[0].lerp(middle, t).lerp(middle.lerp(ends[1], t), t) for t in steps])
        else:
            curves += [[middle.lerp(end, piece / _PIECES) for piece in range(_PIECES + 1)] for end in ends]
    verges = Surface(picture.size, pygame.SRCALPHA)
    for curve in curves:
        for point in curve:
            pygame.draw.circle(verges, f"{chart.verge}a8", point + Vector2(1, 1), 2.5)
    picture.blit(verges)
    for curve in curves:
        pygame.draw.lines(picture, chart.track, False, curve, 2)


def _middle(cell: Tile) -> Vector2:
    x, y = cell
    sway = Vector2(math.sin(y * 1.3 + x * 0.4), math.sin(x * 1.1 - y * 0.5)) * _SWAY
    return Vector2(x + 0.5, y + 0.5) * CELL + sway


def _joined(a: Tile, b: Tile, cells: set[Tile]) -> bool:
    """Whether a track links two neighbouring cells. It never cuts a corner that the road goes round."""
    if b not in cells:
        return False
    return a[0] == b[0] or a[1] == b[1] or cells.isdisjoint({(a[0], b[1]), (b[0], a[1])})
