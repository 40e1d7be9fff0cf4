"""Small things that show a value: bars, tags and dice."""

from functools import lru_cache
from math import cos, sin, tau

import pygame
from pygame import Rect
from pygame.typing import RectLike

from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.hotspots import Tooltip
from game.ui.kit.theme import Colour, for_palette, rgb

_OVERSAMPLE = 4
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""The cells of a 3 x 3 grid that each face marks."""


def bar(
    canvas: Canvas, rect: RectLike, fraction: float, colour: Colour = "teal", tip: Tooltip | str | None = None
) -> None:
    box = Rect(rect)
    canvas.fill(box, "track", 3)
    if fraction > 0:
        canvas.fill((box.x, box.y, max(2, box.w * min(1, fraction)), box.h), colour, 3)
    canvas.hotspot(box.inflate(0, 8), tip=tip)


def tag(
    canvas: Canvas,
    text: str,
    pos: Point,
    colour: Colour = "ink",
    *,
    anchor: str = "topleft",
    tip: Tooltip | str | None = None,
) -> Rect:
    box = Rect(0, 0, canvas.text_width(text, "small") + 16, 22)
    setattr(box, anchor, (round(pos[0]), round(pos[1])))
    canvas.fill(box, "raised", 6)
    canvas.outline(box, "line", 6)
    canvas.text(text, box.center, "small", colour, anchor="center")
    canvas.hotspot(box, tip=tip)
    return box


def d20(
    canvas: Canvas, value: int, centre: Point, size: int = 26, colour: Colour = "die", ink: Colour = "ink"
) -> Rect:
    box = _blit_centred(canvas, _hexagon(canvas.px(size), colour), centre, size)
    style = "title" if size >= 64 else "heading" if size >= 40 else "small_bold"
    canvas.text(str(value), box.center, style, ink, anchor="center")
    return box


def d6(
    canvas: Canvas, value: int, centre: Point, size: int = 20, colour: Colour = "ink", ink: Colour = "ground"
) -> Rect:
    return _blit_centred(canvas, _cube(canvas.px(size), value, colour, ink), centre, size)


def _blit_centred(canvas: Canvas, face: pygame.Surface, centre: Point, size: int) -> Rect:
    box = Rect(0, 0, size, size).move_to(center=(round(centre[0]), round(centre[1])))
    canvas.surface.blit(face, canvas.pixels(box))
    return box


def _blank(pixels: int, colour: Colour) -> pygame.Surface:
    """Returns an oversized transparent surface.

    It has the die's colour, so that shrinking leaves no dark fringe.
    """
    face = pygame.Surface((pixels * _OVERSAMPLE,) * 2, pygame.SRCALPHA)
    paint = rgb(colour)
    face.fill((paint.r, paint.g, paint.b, 0))
    return face


@for_palette
@lru_cache(maxsize=64)
def _hexagon(pixels: int, colour: Colour) -> pygame.Surface:
    face = _blank(pixels, colour)
    r = face.width / 2
    corners = [(r + r * sin(n * tau / 6), r - r * cos(n * tau / 6)) for n in range(6)]
    pygame.draw.polygon(face, rgb(colour), corners)
    pygame.draw.polygon(face, rgb(colour).lerp("white", 0.1), corners[::2])
    return pygame.transform.smoothscale(face, (pixels, pixels))


@for_palette
@lru_cache(maxsize=128)
def _cube(pixels: int, value: int, colour: Colour, ink: Colour) -> pygame.Surface:
    face = _blank(pixels, colour)
    side = face.width
    pygame.draw.rect(face, rgb(colour), face.get_rect(), border_radius=side // 5)
    for cell in _PIPS.get(value, ""):
        row, column = divmod(int(cell), 3)
        pygame.draw.circle(face, rgb(ink), ((column + 1) * side / 4, (row + 1) * side / 4), side / 10)
    return pygame.transform.smoothscale(face, (pixels, pixels))
