"""The pictures of places."""

from functools import cache

import pygame
from pygame import Surface

from game.ui.atlas.looks import inked, load_atlas_looks

_DIMMED = (150, 145, 165)


@cache
def place_icon(kind: str, origin: str, dark: bool = False) -> Surface:
    """At the scale of a 16-pixel cell, and shared: do not draw on it.

    `kind` is "city", "settlement", "site" or "grave". A `dark` place has its lights out.
    """
    art = load_atlas_looks()
    family = art.icon.get(kind, art.icon["site"])
    image = inked(family.get(origin, family["default"]), art.ink | art.unlit if dark else art.ink)
    if dark:
        image.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
    edge = pygame.mask.from_surface(image).to_surface(setcolor=art.chart["outline"], unsetcolor=(0, 0, 0, 0))
    icon = Surface((image.width + 2, image.height + 2), pygame.SRCALPHA)
    icon.fblits([(edge, offset) for offset in ((0, 1), (2, 1), (1, 0), (1, 2))])
    icon.blit(image, (1, 1))
    return icon
