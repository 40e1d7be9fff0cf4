"""The icons of cities, settlements, sites and graves on the overworld map."""

from collections.abc import Mapping
from functools import lru_cache

import pygame
from pygame import Surface

from game.ui.render.atlas.looks import AtlasLooks

_DIMMED = (150, 145, 165)


def grid_to_image(grid: str, inks: Mapping[str, str | tuple[int, int, int]]) -> Surface:
    """Turns a text grid into a picture. Dots and the missing ends of short rows are transparent."""
    rows = grid.split()
    image = Surface((max(map(len, rows)), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                image.set_at((x, y), inks[letter])
    return image


@lru_cache(maxsize=128)
def place_icon(looks: AtlasLooks, kind: str, origin: str, dark: bool = False) -> Surface:
    """Returns a place's icon, sized for a 16-pixel cell. It is cached, so do not draw on it.

    `kind` is "city", "settlement", "site" or "grave". A `dark` place has its lights out.
    """
    art = looks.tables
    family = {"city": art.city, "settlement": art.settlement, "site": art.site, "grave": art.grave}[kind]
    image = grid_to_image(family.get(origin, family["default"]), art.ink | art.unlit if dark else art.ink)
    if dark:
        image.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
    edge = pygame.mask.from_surface(image).to_surface(setcolor=looks.chart.outline, unsetcolor=(0, 0, 0, 0))
    icon = Surface((image.width + 2, image.height + 2), pygame.SRCALPHA)
    icon.fblits([(edge, offset) for offset in ((0, 1), (2, 1), (1, 0), (1, 2))])
    icon.blit(image, (1, 1))
    return icon
