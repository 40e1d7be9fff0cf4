"""A sprite's pixels, from its grid or its PNG."""

import io
from dataclasses import dataclass

import pygame

from game.ui.render.sprites.definitions import Point, SpriteDefinition
from game.ui.render.sprites.palette import CLEAR, MARK, Colour

Pixels = dict[Point, Colour]

_OPAQUE = 128


@dataclass(frozen=True)
class Drawing:
    pixels: Pixels
    mark: Point | None
    collar: Point | None
    stain: Colour | None
    enclosed: bool


def to_drawing(definition: SpriteDefinition) -> Drawing | None:
    """Turns a definition into pixels. Returns None for a PNG that is blank or cannot be decoded."""
    pixels = _decoded(definition.png) if definition.png else _inked(definition)
    pixels = {point: definition.swaps.get(colour, colour) for point, colour in pixels.items()}
    return (
        Drawing(pixels, definition.mark, definition.collar, definition.stain, definition.enclosed)
        if pixels
        else None
    )


def _inked(definition: SpriteDefinition) -> Pixels:
    """Returns a grid's pixels. The pixel under the mark takes a neighbour's colour."""
    keys = {(x, y): key for y, row in enumerate(definition.rows) for x, key in enumerate(row) if key != CLEAR}
    pixels = {point: definition.colours[key] for point, key in keys.items() if key != MARK}
    for x, y in keys.keys() - pixels.keys():
        if beside := pixels.get((x - 1, y)) or pixels.get((x + 1, y)) or pixels.get((x, y - 1)):
            pixels[x, y] = beside
    return pixels


def _decoded(png: bytes) -> Pixels:
    try:
        image = pygame.image.load(io.BytesIO(png), "sprite.png")
    except pygame.error:
        return {}
    # Blitting turns a colour key or a palette's transparency into alpha, and needs no display.
    clear = pygame.Surface(image.size, pygame.SRCALPHA)
    clear.blit(image, (0, 0))
    found = {(x, y): clear.get_at((x, y)) for x in range(clear.width) for y in range(clear.height)}
    return {point: (c.r, c.g, c.b) for point, c in found.items() if c.a >= _OPAQUE}
