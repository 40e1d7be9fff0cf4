"""Draws smoke, steam and gas.

They are worked out together on one coarse sheet, where each point takes its colour from how thick the vapour
is and from a texture that drifts with the wind. So the cost follows the area on screen, not the tiles
covered.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface, Vector2

from game.base.geometry import Tile
from game.base.memory import for_screen
from game.ui.render.dither import DITHER_OFFSETS
from game.ui.render.ground.effects import CloudLook
from game.ui.render.ground.textures import SIDE, blobs, cells
from game.ui.render.maps.pen import Pen
from game.ui.render.substances.coverage import FULL, Coverage

_GRAIN = 3.4  # logical units to a point of the sheet
_SHADES, _DEPTHS = 8, 32  # steps of light, and of thickness
_THICKNESS = np.array([0, 175, 215, 255], np.uint8)  # by level, up to FULL
_DIMMEST = 104, 108, 140  # vapour is never lit less than this, or gas could not be seen by night
_ARGB = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
_Points = NDArray[np.uint8]


@cache
def texture_of(form: str) -> tuple[_Points, _Points]:
    """Returns how far a form bulges at each point (0 to 127), and its step of light."""
    x, y = np.indices((SIDE, SIDE))
    if form == "puffs":
        # Each billow is a dome. Softening the creases between them keeps smoke from looking like rock.
        large, small = cells("billows", 13), cells("curls", 29)
        bulge = 1 - (large.radius / 15) ** 2 * 0.6 - (small.radius / 7) ** 2 * 0.3 + blobs("soot", 16) * 0.2
        for axis in (0, 1, 0, 1):
            bulge = (np.roll(bulge, 1, axis) + 2 * bulge + np.roll(bulge, -1, axis)) / 4
        light = 0.12 + bulge * 0.55 + (np.roll(bulge, (-1, -2), (0, 1)) - bulge) * 1.1
    elif form == "wisps":
        strands = np.sin((x + blobs("strands", 16) * 7 + np.sin(y * np.pi / 8) * 1.5) * np.pi / 4)
        bulge = light = 0.6 + strands * 0.25 + blobs("breaks", 8) * 0.3
    else:
        swirl = np.sin(blobs("swirls", 8) * 4.5 + y * np.pi / 4)
        bulge, light = 0.62 + swirl * 0.24, 0.5 + swirl * 0.4 + blobs("eddies", 8) * 0.15
    dither = np.array(DITHER_OFFSETS)[x % 4, y % 4]
    heights = (np.clip(bulge + dither * 0.06, 0, 1) * 127).astype(np.uint8)
    return heights, np.clip(light * _SHADES + dither * 0.7, 0, _SHADES - 1).astype(np.uint8)


@lru_cache(maxsize=16)
def _colours(codes: tuple[str, ...], opacity: int) -> NDArray[np.uint32]:
    """Returns the pixel for each step of thickness and of light. Thin vapour comes in paler fringes."""
    table = []
    for depth in range(_DEPTHS):
        alpha = opacity * (
            0 if depth < 16 else 0.35 if depth < 18 else 0.6 if depth < 21 else 0.82 if depth < 25 else 1
        )
        for shade in range(_SHADES):
            place, part = divmod(shade / _SHADES * (len(codes) - 1), 1)
            colour = Color(codes[int(place)]).lerp(codes[min(int(place) + 1, len(codes) - 1)], part)
            table.append(int(Color(int(alpha), *colour[:3])) if alpha else 0)
    return np.array(table, np.uint32)


@for_screen
@lru_cache(maxsize=8)
def _thickness(coverage: Coverage, tiles: tuple[int, ...], detail: int) -> _Points:
    """Returns how thick a layer is, from 0 to 127, at `detail` points to a tile."""
    area = Rect(tiles)
    coarse = Surface((area.w + 1, area.h + 1), depth=32)
    levels = coverage.levels(Rect(area.topleft, coarse.size))
    pygame.surfarray.blit_array(coarse, _THICKNESS.take(np.minimum(levels, FULL)).astype(np.uint32))
    fine = pygame.transform.smoothscale(coarse, (area.w * detail, area.h * detail))
    return np.asarray(pygame.surfarray.array2d(fine).T.astype(np.uint8) >> 1)


@for_screen
@lru_cache(maxsize=1)
def _light(light: Surface, tiles: tuple[int, ...], detail: int) -> Surface:
    area = Rect(tiles)
    part = Surface((area.w + 1, area.h + 1), depth=32)
    part.fill(light.get_at((0, 0)))
    part.blit(light, (-area.x - 1, -area.y - 1))
    part.fill(_DIMMEST, special_flags=pygame.BLEND_RGB_MAX)
    return pygame.transform.smoothscale(part, (area.w * detail, area.h * detail))


def _drifted(sheet: _Points, corner: Vector2, size: tuple[int, int]) -> _Points:
    """Returns part of a repeating texture, indexed [y, x] as a picture's memory is."""
    rows = sheet.T.take(np.arange(size[1]) + math.floor(corner.y) % SIDE, 0, mode="wrap")
    left = math.floor(corner.x) % SIDE
    return np.tile(rows, (1, (left + size[0]) // SIDE + 1))[:, left : left + size[0]]


def draw_vapour(
    pen: Pen, clouds: Sequence[tuple[Coverage, CloudLook]], light: Surface, wind: Tile, time: float
) -> None:
    """`light` is the map's, at a pixel a tile with a border of one."""
    camera = pen.camera
    view = Rect(camera.tile_at(camera.area.topleft), Vector2(camera.area.size) / camera.tile_px).inflate(4, 4)
    shown = [(coverage, look) for coverage, look in clouds if coverage.tiles.colliderect(view)]
    if not shown:
        return
    boxes = [coverage.tiles.inflate(2, 2) for coverage, _ in shown]
    tiles, detail = (
        boxes[0].unionall(boxes).clip(view),
        max(1, round(camera.tile_px / pen.canvas.scale / _GRAIN)),
    )
    sheet = Surface((tiles.w * detail, tiles.h * detail), pygame.SRCALPHA, 32, _ARGB)
    for (coverage, look), box in zip(shown, boxes, strict=True):
        area = box.clip(tiles)
        thickness, (bulge, shade) = _thickness(coverage, tuple(area), detail), texture_of(look.form)
        size, corner = (area.w * detail, area.h * detail), Vector2(area.topleft) * detail
        corner -= (Vector2(wind) * 3 + Vector2(0.8, -look.rises)) * time
        codes = (thickness + _drifted(bulge, corner, size)) & 0xF8 | _drifted(shade, corner, size)
        pixels = _colours(tuple(look.colours), look.opacity).take(codes)
        place = (Vector2(area.topleft) - tiles.topleft) * detail
        sheet.blit(pygame.image.frombuffer(pixels.data, size, "BGRA"), place)
    sheet.blit(_light(light, tuple(tiles), detail), (0, 0), None, pygame.BLEND_RGB_MULT)
    grown = _canvas(round(tiles.w * camera.tile_px), round(tiles.h * camera.tile_px))
    pen.surface.blit(pygame.transform.scale(sheet, grown.size, grown), camera.point(tiles.topleft))


@for_screen
@lru_cache(maxsize=1)
def _canvas(width: int, height: int) -> Surface:
    """Returns a surface to enlarge the sheet onto. It is kept, because fresh memory is slow to touch."""
    return Surface((width, height), pygame.SRCALPHA, 32, _ARGB)
