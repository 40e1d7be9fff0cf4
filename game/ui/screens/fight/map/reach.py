"""Shows how far the active character can move: a lit area for a walk, and a dashed outline for a run."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface, Vector2

from game.base.memory import for_screen
from game.ui import kit
from game.ui.map_scene import Scene
from game.ui.render.maps.pen import SHADE, Pen

_FINE = 6  # pixels to a tile, below which single tiles are not marked
_RUN, _LIT = "#ffd98a", (6, 26, 26)
_Points = NDArray[np.intp]


@for_screen
@lru_cache(maxsize=2)
def _outline(scene: Scene, metres: int, walking: bool) -> tuple[_Points, _Points, _Points]:
    """Returns the tiles within reach, and the corners where the outline's east and south segments start."""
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
    return (
        np.argwhere(inside) + window.corner,
        np.argwhere(east) + window.corner,
        np.argwhere(south) + window.corner,
    )


def _edge(length: float, width: int, colour: kit.Colour, solid: bool) -> Surface:
    """Returns the image of one horizontal tile edge, solid or dashed, with a shadow."""
    edge = Surface((round(length) + width + 1, width + 1), pygame.SRCALPHA)
    count = 1 if length < 3 * _FINE else 3
    dashes = (
        [(0, length + width)]
        if solid
        else [((n + 0.2) * length / count, max(1, 0.6 * length / count)) for n in range(count)]
    )
    for drop, paint in ((1, SHADE), (0, colour)):
        for start, size in dashes:
            edge.fill(kit.rgb(paint), (start + drop, drop, size, width))
    return edge


def _trace(pen: Pen, scene: Scene, metres: int, colour: kit.Colour, walking: bool) -> NDArray[np.float64]:
    """Draws the outline of a range, and returns where on the screen its eastward segments start."""
    size, origin = pen.camera.tile_px, np.array(pen.camera.corner((0, 0)))
    east, south = (corners * size + origin for corners in _outline(scene, metres, walking)[1:])
    width = pen.width(2 if size >= 2 * _FINE else 1)
    across = _edge(size, width, colour, walking)
    down = pygame.transform.flip(pygame.transform.rotate(across, 90), False, True)
    for edge, corners in ((across, east), (down, south)):
        pen.surface.fblits([(edge, place) for place in (corners.round() - width // 2).tolist()])
    return np.asarray(east)


def retrace_walk(pen: Pen, scene: Scene) -> None:
    """Draws the walk's outline again, over figures that are shown so large that they would hide it."""
    field = scene.field
    if field.walk >= field.tile_metres and pen.width(12) <= pen.camera.tile_px < pen.width(24):
        _trace(pen, scene, field.walk, "teal", True)


def draw_reach(pen: Pen, scene: Scene) -> list[tuple[str, Vector2, kit.Colour]]:
    """Draws the walking and running ranges. Returns their labels, for the caller to place last."""
    field, size, origin = scene.field, pen.camera.tile_px, np.array(pen.camera.corner((0, 0)))
    labels: list[tuple[str, Vector2, kit.Colour]] = []
    for name, metres, colour in (("run", field.run, _RUN), ("walk", field.walk, "teal")):
        walking = name == "walk"
        if metres < field.tile_metres or metres * pen.metre < 14 or (not walking and metres <= field.walk):
            continue
        if walking and size >= _FINE:
            inside = _outline(scene, metres, walking)[0] * size + origin
            lit = Surface((size, size), depth=32)
            lit.fill(_LIT)
            pen.surface.fblits([(lit, place) for place in inside.round().tolist()], pygame.BLEND_RGB_ADD)
        east = _trace(pen, scene, metres, colour, walking)
        room, rim = pen.camera.area.scale_by(0.9, 0.78), east + np.array((size / 2, 0))
        rim = rim[((rim >= room.topleft) & (rim < room.bottomright)).all(axis=1)]
        if len(rim) and size >= _FINE:
            x, y = rim[np.argmax(rim[:, 1] - 0.1 * abs(rim[:, 0] - pen.camera.point(scene.here).x))]
            labels.insert(0, (f"{name} {metres} m", Vector2(x, y + pen.width(13)), colour))
    return labels
