"""A picture of where the party stands, to go behind a scene or a counter."""

import pygame
from pygame import Rect, Surface

from game.ui import kit
from game.ui.app import App
from game.ui.camp.landscape import HORIZON, landscape, skyline_of
from game.ui.camp.scene import art_size, show

_BAY = 26


def interior(size: tuple[int, int]) -> Surface:
    """A ribbed wall with a lamp in every other bay."""
    art, floor = Surface(size), int(size[1] * HORIZON) + size[1] // 8
    art.fill("#2a2530")
    art.fill("#3b3338", (0, floor, *size))
    art.fill("#17131b", (0, floor, size[0], 1))
    for pipe in (3, 5):
        art.fill("#453c48", (0, pipe, size[0], 1))
    for bay, x in enumerate(range(4, size[0], _BAY)):
        art.fill("#1d1922", (x, 0, 4, floor))
        art.fill("#4a4150", (x, 0, 1, floor))
        if bay % 2:
            lamp = (x + _BAY // 2 + 2, floor // 2)
            for reach in (17, 11, 6):
                glow = Surface((2 * reach, 2 * reach))
                pygame.draw.circle(glow, (13, 8, 2), (reach, reach), reach)
                art.blit(glow, glow.get_rect(center=lamp), special_flags=pygame.BLEND_RGB_ADD)
            art.fill("#ffd98a", (lamp[0] - 1, lamp[1] - 1, 3, 2))
    return art


def draw_vista(canvas: kit.Canvas, box: Rect, app: App, rows: int) -> None:
    """`rows` is roughly its height in art pixels."""
    saga, field, size = app.campaign, app.game.view().field, art_size(canvas, box, rows)
    town = app.content.town[saga.here.origin] if saga.here and saga.here.kind != "site" else None
    biome = field.ground.biome if field else app.content.site[town.district].biome if town else None
    if biome and app.content.biome[biome].indoors:
        show(canvas, box, interior(size))
    else:
        skyline = "streets" if town else skyline_of(app.content, saga.biome)
        show(canvas, box, landscape(size, saga.biome, skyline, saga.brightness))
