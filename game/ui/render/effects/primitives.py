"""Drawing helpers for effects: soft glows, pixelated overlays and repeatable random numbers."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import Color, Rect, Surface, Vector2

from game.base.memory import for_screen
from game.ui import kit
from game.ui.kit.theme import for_palette
from game.ui.render.ground.looks import TILE
from game.ui.render.maps.pen import Pen

_WIDEST_GLOW = 320  # pixels of radius


def hash_noise(n: float, salt: float = 0) -> float:
    """Hashes its arguments to a number from 0 to 1, so that a particle needs no stored state."""
    return math.sin(n * 12.9898 + salt * 78.233 + 1) * 43758.5453 % 1


def art_pixel(pen: Pen) -> int:
    """Returns the size of an art pixel on screen, with a minimum so that effects stay visible."""
    return max(pen.width(2), round(pen.camera.tile_px / TILE))


def palette_colour(colours: Sequence[str], part: float) -> Color:
    """Returns the colour at `part`, from 0 to 1, of the way through a palette."""
    return kit.rgb(colours[max(0, min(len(colours) - 1, int(part * len(colours))))])


@cache
def _falloff() -> Surface:
    x, y = np.indices((64, 64)) - 31.5
    level = np.clip(1 - np.hypot(x, y) / 31, 0, 1) ** 1.6 * 255
    picture = Surface((64, 64), depth=32)
    pygame.surfarray.blit_array(picture, np.dstack([level.astype(np.uint8)] * 3))
    return picture


@for_screen
@for_palette
@lru_cache(maxsize=48)
def _glow(radius: int, colour: str, tenths: int) -> Surface:
    small = _falloff().copy()
    small.fill(Color(0, 0, 0).lerp(kit.rgb(colour), tenths / 10), special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale(small, (2 * radius, 2 * radius))


def glow(radius: float, colour: str, strength: float) -> Surface:
    """Returns a disc of light that fades to black, for additive blending."""
    return _glow(min(_WIDEST_GLOW, 4 * math.ceil(radius / 4)), colour, round(10 * max(0, min(1, strength))))


def bloom(surface: Surface, centre: Vector2, radius: float, colour: str, strength: float) -> None:
    """Adds a glow to the surface."""
    light = glow(radius, colour, strength)
    surface.blit(light, light.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)


def speck(pen: Pen, centre: Vector2, colour: Color, dots: float = 1) -> None:
    """Draws a square particle, `dots` art pixels wide."""
    side = max(1, round(art_pixel(pen) * dots))
    pygame.draw.rect(pen.surface, colour, Rect(0, 0, side, side).move_to(center=centre))


class PixelOverlay:
    """A transparent layer at the art's low resolution. Its methods take positions in screen pixels."""

    def __init__(self, box: Rect, grain: int) -> None:
        self._corner, self._grain = Vector2(box.topleft), grain
        self.sheet = Surface((box.w // grain + 1, box.h // grain + 1), pygame.SRCALPHA)

    def disc(self, centre: Vector2, radius: float, colour: Color, alpha: float = 255, rim: int = 0) -> None:
        paint = (colour.r, colour.g, colour.b, max(0, min(255, int(alpha))))
        pygame.draw.circle(
            self.sheet, paint, (centre - self._corner) / self._grain, radius / self._grain, rim
        )

    def shape(self, corners: Sequence[Vector2], colour: Color) -> None:
        pygame.draw.polygon(self.sheet, colour, [(each - self._corner) / self._grain for each in corners])


@contextmanager
def pixel_overlay(pen: Pen, centre: Vector2, radius: float, opacity: float = 1) -> Iterator[PixelOverlay]:
    """Yields an overlay reaching `radius` from the centre, and draws it on the map when the block ends."""
    box = Rect(0, 0, 2 * radius, 2 * radius).move_to(center=centre).clip(pen.camera.area)
    made = PixelOverlay(box, art_pixel(pen))
    yield made
    if box:
        made.sheet.fill((255, 255, 255, int(255 * max(0, min(1, opacity)))), None, pygame.BLEND_RGBA_MULT)
        pen.surface.blit(pygame.transform.scale_by(made.sheet, art_pixel(pen)), box)
