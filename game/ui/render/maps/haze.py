"""Haze, and the banks of dust or mist that drift over a map."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Color, Surface, Vector2

from game.base.memory import for_screen
from game.ui.render.ground.effects import WeatherLook
from game.ui.render.ground.textures import SIDE, blobs
from game.ui.render.maps.camera import Camera

_STRETCH = (5, 2)  # screen pixels per pixel of noise, across and down


@for_screen
@lru_cache(maxsize=2)
def _banks(colour: tuple[int, ...], haze: int, banks: int) -> Surface:
    depth = np.clip(blobs("banks", 32) * 0.75 + blobs("wisps", 8) * 0.2 + 0.3, 0, 1)
    sheet = Surface((SIDE, SIDE), pygame.SRCALPHA)
    sheet.fill(colour)
    pygame.surfarray.pixels_alpha(sheet)[:] = np.minimum(haze + np.round(depth * 12) / 12 * banks, 255)
    return pygame.transform.scale_by(sheet.premul_alpha(), _STRETCH)


def lit_by(sky: Color, colour: str) -> tuple[int, ...]:
    """Returns a colour under the sky's light, rounded so that cached pictures last as the minutes pass."""
    return tuple(own * (light | 15) // 255 for own, light in zip(Color(colour)[:3], sky[:3], strict=True))


def tile_over(surface: Surface, sheet: Surface, corner: Vector2, blend: int = 0) -> None:
    """Tiles `sheet` over the surface's clip area, with one of its copies at `corner`."""
    area, (width, height) = surface.get_clip(), sheet.size
    xs = range(area.x - (area.x - int(corner.x)) % width, area.right, width)
    ys = range(area.y - (area.y - int(corner.y)) % height, area.bottom, height)
    surface.fblits([(sheet, (x, y)) for y in ys for x in xs], blend)


def draw_banks(
    surface: Surface, air: WeatherLook, camera: Camera, sky: Color, time: float, density: float = 1
) -> None:
    sheet = _banks(lit_by(sky, air.colours[0]), round(air.haze * density), round(air.banks * density))
    drift = Vector2(air.wind) * time * camera.scale * 0.7 + camera.corner((0, 0))
    tile_over(surface, sheet, drift, pygame.BLEND_PREMULTIPLIED)
