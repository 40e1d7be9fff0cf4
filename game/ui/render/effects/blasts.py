"""Draws an explosion: a ball of billows that swells, cools from its rim inwards, and comes apart.

An electrical one is drawn as lightning instead.
"""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Surface, Vector2

from game.base.geometry import Tile
from game.ui.render.effects.primitives import art_pixel, hash_noise, palette_colour, speck
from game.ui.render.ground.effects import BlastLook
from game.ui.render.ground.textures import SIDE
from game.ui.render.maps.pen import Pen
from game.ui.render.substances.vapour import texture_of

_FINEST = 56  # the most points to its radius; a larger blast has larger points
_SHADES = 3  # colours from one of the palette's to the next
_LEAST_BILLOWS, _MOST_BILLOWS = 16, 26  # points of the texture to its radius


def _table(look: BlastLook) -> NDArray[np.uint8]:
    codes = look.colours
    shades = [
        Color(code).lerp(codes[min(n + 1, len(codes) - 1)], step / _SHADES)[:3]
        for n, code in enumerate(codes)
        for step in range(_SHADES if n + 1 < len(codes) else 1)
    ]
    return np.array(shades, np.uint8)


def _ball(look: BlastLook, points: int, salt: int, progress: float) -> Surface:
    """Returns the ball at a radius of `points`, on a square that is half as wide again."""
    grown = 0.3 + 0.75 * (1 - (1 - progress) ** 5)
    along = np.arange(-points * 3 // 2, points * 3 // 2, dtype=np.float32) / points / grown
    xs, ys = along, along + progress * 0.3
    # The texture swells with the ball, and rolls upwards.
    billows = min(_MOST_BILLOWS, max(_LEAST_BILLOWS, points))
    places = np.ix_(*(((way * billows).astype(np.intp) + salt) % SIDE for way in (xs, ys + progress * 0.35)))
    bulge, light = (sheet[places].astype(np.float32) for sheet in texture_of("puffs"))
    out = np.hypot(xs[:, None], ys[None])
    body = 1 - out + (bulge / 127 - 0.65) * 0.7
    table = _table(look)
    cooled = progress * 1.1 - 0.14 + out**2 * 0.55 + (0.48 - light / 7) * 1.25
    ball = Surface(body.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(ball)[:] = table[
        np.clip(cooled * len(table), 0, len(table) - 1).astype(np.intp)
    ]
    whole = (body > 0) & (bulge / 127 > progress * 2.2 - 1.2)
    pygame.surfarray.pixels_alpha(ball)[:] = whole * round(255 * min(1, 2.4 - 2.3 * progress))
    return ball


def draw_blast(pen: Pen, tile: Tile, metres: float, look: BlastLook, progress: float) -> None:
    """Draws one frame. `progress` runs from 0 to 1."""
    centre, dot = pen.camera.point(tile), art_pixel(pen)
    radius = min(pen.camera.area.w, max(dot * 6, metres * pen.metre + pen.camera.tile_px / 3))
    if not pen.camera.area.inflate(3 * radius, 3 * radius).collidepoint(centre):
        return
    if progress < 0.25:
        shock = radius * (0.6 + 1.3 * (progress * 4) ** 0.6)
        pygame.draw.circle(
            pen.surface, look.colours[0], centre, shock, max(1, round(dot * (2 - progress * 8)))
        )
    points = min(_FINEST, round(radius / dot))
    ball = _ball(look, points, tile[0] * 37 + tile[1] * 11, progress)
    ball = pygame.transform.scale_by(ball, radius / points)
    pen.surface.blit(ball, ball.get_rect(center=centre))
    for n in range(22):
        flung = Vector2(radius * (0.9 + hash_noise(n, 2)) * (1 - (1 - progress) ** 3), 0).rotate(n * 137.5)
        place = centre + flung + Vector2(0, radius * 0.3 * progress**2)
        speck(pen, place, palette_colour(look.colours, progress * 0.6), 1.8 * (1 - progress))


def draw_arcs(pen: Pen, tile: Tile, metres: float, look: BlastLook, progress: float) -> None:
    """Draws one frame of a discharge: forks of lightning that leap to new places, and grow fewer."""
    centre, dot, leap = pen.camera.point(tile), art_pixel(pen), int(progress * 7)
    radius = max(dot * 10, metres * pen.metre + pen.camera.tile_px / 2)
    for fork in range(round(9 * (1 - progress))):
        way = Vector2(radius * (0.6 + 0.4 * hash_noise(fork, leap)), 0).rotate(
            fork * 137.5 + leap * 53 + tile[0] * 29
        )
        points = [
            centre + way * n / 7 + way.rotate(90) * (hash_noise(n + fork * 9, leap) - 0.5) * 0.3 * min(1, n)
            for n in range(8)
        ]
        for colour, width in ((look.colours[-1], 2 * dot), (look.colours[0], max(1, dot * 3 // 4))):
            pygame.draw.lines(pen.surface, colour, False, points, width)
