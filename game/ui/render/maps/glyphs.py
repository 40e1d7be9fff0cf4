"""Draws the small signs on the map, such as what a foe is about to do. Their art is in assets/ground."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.base.memory import for_screen
from game.ui import kit
from game.ui.kit.theme import for_palette
from game.ui.render.maps.pen import SHADE, Pen


@for_screen
@for_palette
@lru_cache(maxsize=64)
def _sign(grid: str, dot: int, ink: kit.Colour, paper: kit.Colour) -> Surface:
    rows = grid.split()
    sign = Surface(((len(rows[0]) + 3) * dot, (len(rows) + 3) * dot), pygame.SRCALPHA)
    pygame.draw.rect(sign, kit.rgb(ink), sign.get_rect(), border_radius=2 * dot)
    pygame.draw.rect(sign, kit.rgb(paper), sign.get_rect().inflate(-2, -2), border_radius=2 * dot)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark != ".":
                sign.fill(kit.rgb(ink), ((x + 1.5) * dot, (y + 1.5) * dot, dot, dot))
    return sign


def draw_sign(pen: Pen, grid: str, centre: Vector2, colour: kit.Colour, *, urgent: bool = False) -> Rect:
    """Draws a glyph on a plate, and returns its pixels. An `urgent` one is dark on bright."""
    sign = _sign(grid, pen.width(2), *((SHADE, colour) if urgent else (colour, SHADE)))
    box = sign.get_rect(center=centre)
    pen.surface.blit(sign, box)
    pen.keep_clear(box)
    return box
