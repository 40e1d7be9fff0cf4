"""Draws terrain as it breaks: flying pieces and dust, and stones that come down in a collapse.

`progress` runs from 0 to 1.
"""

import math
from collections.abc import Sequence

import pygame
from pygame import Color, Rect, Vector2

from game.base.geometry import Tile
from game.ui.render.effects.bursts import Break
from game.ui.render.effects.primitives import art_pixel, hash_noise, palette_colour, pixel_overlay, speck
from game.ui.render.ground.effects import BlastLook
from game.ui.render.maps.pen import SHADE, Pen

_PIECES, _STONES = 14, 22


def _lump(pen: Pen, centre: Vector2, colour: Color, dots: float) -> None:
    side = max(2, round(art_pixel(pen) * dots))
    box = Rect(0, 0, side + side // 3, side).move_to(center=centre)
    pygame.draw.rect(pen.surface, SHADE, box.inflate(2, 2).move(0, 1))
    pygame.draw.rect(pen.surface, colour, box)


def draw_debris(pen: Pen, broken: Break, progress: float) -> None:
    """Throws the pieces of a tile, which rise, land and bounce once. One that did not burst raises dust."""
    _, tile, ramp, burst, metal = broken
    centre, dot, salt = pen.camera.point(tile), art_pixel(pen), tile[0] * 7 + tile[1]
    far = max(1.2 * pen.camera.tile_px + burst * pen.metre, dot * 8)
    if not burst:
        with pixel_overlay(pen, centre, dot * 24, 0.7 * (1 - progress)) as sheet:
            for n in range(6):
                puff = Vector2(dot * 9 * progress**0.5, 0).rotate(n * 60 + salt) - Vector2(
                    0, dot * 7 * progress
                )
                sheet.disc(centre + puff, dot * (3 + 4 * progress**0.5), Color(ramp[6 + n % 3]))
    for n in range(_PIECES):
        own = min(1, progress / (0.6 + 0.4 * hash_noise(n, salt + 3)))
        out = Vector2(far * (0.3 + 0.7 * hash_noise(n, salt)), 0).rotate(n * 137.5 + salt) * (
            1 - (1 - own) ** 2
        )
        height = (
            abs(math.sin(own**1.4 * 2 * math.pi)) * (1 - own) * far * (0.3 + 0.7 * hash_noise(n, salt + 1))
        )
        if (burst or metal) and n % 2:
            speck(pen, centre + out * 1.5 - Vector2(0, height), Color("#ffe9a0"), 1.4 * (1 - own))
        else:
            size = (1 + 1.8 * hash_noise(n, salt + 2)) * min(1, 5 * (1 - progress))
            _lump(pen, centre + out - Vector2(0, height), Color(ramp[3 + n % 6]), size)


def _billow(pen: Pen, centre: Vector2, radius: float, colours: Sequence[str], progress: float) -> None:
    """Draws a ring of dust that rolls outwards and thins."""
    grown = 1 - (1 - progress) ** 3
    with pixel_overlay(pen, centre, radius * 1.7, 1.3 * (1 - progress)) as sheet:
        for layer in range(2):
            for n in range(16):
                puff = Vector2(radius * grown * (0.6 + 0.4 * hash_noise(n)), 0).rotate(n * 22.5)
                size = radius * (0.14 + 0.2 * grown) * (1 - 0.35 * layer)
                colour = palette_colour(colours, 0.5 - 0.5 * layer)
                sheet.disc(centre + puff - Vector2(size * 0.25 * layer), size, colour)


def draw_collapse(pen: Pen, tile: Tile, metres: float, look: BlastLook, progress: float) -> None:
    centre, radius = pen.camera.point(tile), max(art_pixel(pen) * 6, metres * pen.metre)
    if progress > 0.12:
        _billow(pen, centre, radius, look.colours, (progress - 0.12) / 0.88)
    for n in range(_STONES):
        fall = (progress - 0.3 * hash_noise(n, 5)) / 0.14
        if fall >= 0:
            ground = centre + Vector2(radius * 0.9 * math.sqrt(n / _STONES), 0).rotate(n * 137.5)
            place = ground - Vector2(0, art_pixel(pen) * 44 * max(0, 1 - fall**2))
            size = (2.5 + 3.5 * hash_noise(n, 6)) * min(1, 5 * (1 - progress))
            _lump(pen, place, palette_colour(look.colours, 0.3 + 0.7 * hash_noise(n, 7)), size)
