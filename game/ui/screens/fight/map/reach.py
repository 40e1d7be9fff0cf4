"""Shows how far the active character can move: a lit area for a walk, and a dashed outline for a run."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.base.memory import for_screen
from game.ui import kit
from game.ui.map_scene import Scene
from game.ui.render.maps import areas
from game.ui.render.maps.pen import Pen

_RUN, _LIT = "#ffd98a", (6, 26, 26)


@for_screen
@lru_cache(maxsize=2)
def _outline(scene: Scene, metres: int, walking: bool) -> areas.Area:
    """Returns the tiles within reach. A run's outline leaves out walls and people."""
    window = scene.reach
    inside = window.metres <= metres
    beyond = ~inside if walking else ~inside & ~window.blocked
    for token in () if walking else scene.field.tokens:
        x, y = token.tile[0] - window.corner[0], token.tile[1] - window.corner[1]
        if 0 <= x < beyond.shape[0] and 0 <= y < beyond.shape[1]:
            beyond[x, y] = False
    near, far = np.pad(inside, 1), np.pad(beyond, 1, constant_values=True)
    east = (near[:, 1:] & far[:, :-1] | far[:, 1:] & near[:, :-1])[1:-1]
    south = (near[1:] & far[:-1] | far[1:] & near[:-1])[:, 1:-1]
    return areas.Area(
        np.argwhere(inside) + window.corner,
        np.argwhere(east) + window.corner,
        np.argwhere(south) + window.corner,
    )


def retrace_walk(pen: Pen, scene: Scene) -> None:
    """Draws the walk's outline again, over figures that are shown so large that they would hide it."""
    field = scene.field
    if field.walk >= field.tile_metres and pen.width(12) <= pen.camera.tile_px < pen.width(24):
        areas.outline(pen, _outline(scene, field.walk, True), "teal")


def draw_reach(pen: Pen, scene: Scene) -> list[tuple[str, Vector2, kit.Colour]]:
    """Draws the walking and running ranges. Returns their labels, for the caller to place last."""
    field, size = scene.field, pen.camera.tile_px
    labels: list[tuple[str, Vector2, kit.Colour]] = []
    for name, metres, colour in (("run", field.run, _RUN), ("walk", field.walk, "teal")):
        walking = name == "walk"
        if metres < field.tile_metres or metres * pen.metre < 14 or (not walking and metres <= field.walk):
            continue
        area = _outline(scene, metres, walking)
        if walking and size >= areas.FINE:
            inside = areas.on_screen(pen, area.tiles)
            lit = Surface((size, size), depth=32)
            lit.fill(_LIT)
            pen.surface.fblits([(lit, place) for place in inside.round().tolist()], pygame.BLEND_RGB_ADD)
        areas.outline(pen, area, colour, solid=walking)
        room, rim = (
            pen.camera.area.scale_by(0.9, 0.78),
            areas.on_screen(pen, area.east) + np.array((size / 2, 0)),
        )
        rim = rim[((rim >= room.topleft) & (rim < room.bottomright)).all(axis=1)]
        if len(rim) and size >= areas.FINE:
            x, y = rim[np.argmax(rim[:, 1] - 0.1 * abs(rim[:, 0] - pen.camera.point(scene.here).x))]
            labels.insert(0, (f"{name} {metres} m", Vector2(x, y + pen.width(13)), colour))
    return labels
