"""Marks out a set of tiles on the map, with an outline and hatching."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.base.geometry import Tile
from game.base.memory import for_screen
from game.ui import kit
from game.ui.render.maps.pen import SHADE, Pen
from game.view.records import LayerView

FINE = 6  # pixels to a tile, below which single tiles are not marked
_Points = NDArray[np.intp]


class Area(NamedTuple):
    """Tiles, and the corners where the eastward and the southward pieces of their outline start."""

    tiles: _Points
    east: _Points
    south: _Points


def _area(tiles: _Points) -> Area:
    if not len(tiles):
        return Area(tiles, tiles, tiles)
    corner = tiles.min(axis=0)
    inside = np.zeros(tiles.max(axis=0) - corner + 3, np.bool_)
    inside[tuple((tiles - corner + 1).T)] = True
    east, south = np.diff(inside, axis=1)[1:-1], np.diff(inside, axis=0)[:, 1:-1]
    return Area(tiles, np.argwhere(east) + corner, np.argwhere(south) + corner)


@lru_cache(maxsize=8)
def of_tiles(tiles: Collection[Tile]) -> Area:
    return _area(np.array(list(tiles), np.intp).reshape(-1, 2))


@for_screen
@lru_cache(maxsize=16)
def of_layer(layer: LayerView) -> Area:
    return _area(np.stack([layer.xs, layer.ys], axis=1).astype(np.intp))


def _edge(length: float, width: int, colour: kit.Colour, solid: bool) -> Surface:
    """Returns the image of one horizontal tile edge, solid or dashed, with a shadow."""
    edge = Surface((round(length) + width + 1, width + 1), pygame.SRCALPHA)
    count = 1 if length < 3 * FINE else 3
    dashes = (
        [(0, length + width)]
        if solid
        else [((n + 0.2) * length / count, max(1, 0.6 * length / count)) for n in range(count)]
    )
    for drop, paint in ((1, SHADE), (0, colour)):
        for start, size in dashes:
            edge.fill(kit.rgb(paint), (start + drop, drop, size, width))
    return edge


def on_screen(pen: Pen, corners: _Points) -> NDArray[np.float64]:
    """Returns the pixels of those tile corners that are in view."""
    places = corners * pen.camera.tile_px + np.array(pen.camera.corner((0, 0)))
    view = pen.camera.area.inflate(2 * pen.camera.tile_px, 2 * pen.camera.tile_px)
    return np.asarray(places[((places >= view.topleft) & (places < view.bottomright)).all(axis=1)])


def outline(pen: Pen, area: Area, colour: kit.Colour, *, solid: bool = True) -> None:
    size = pen.camera.tile_px
    width = pen.width(2 if size >= 2 * FINE else 1)
    across = _edge(size, width, colour, solid)
    down = pygame.transform.flip(pygame.transform.rotate(across, 90), False, True)
    for edge, corners in ((across, area.east), (down, area.south)):
        pen.surface.fblits(
            [(edge, place) for place in (on_screen(pen, corners).round() - width // 2).tolist()]
        )


def hatch(pen: Pen, area: Area, colour: kit.Colour, *, rising: bool = True, wash: int = 36) -> None:
    """Covers an area with a wash and slanting lines. Two areas can be told apart by the slant."""
    side = max(1, round(pen.camera.tile_px))
    tile = Surface((side, side), pygame.SRCALPHA)
    tile.fill(kit.rgb(colour))
    x, y = np.indices(tile.size)
    stripes = (x + y if rising else x - y) % (side if side < 3 * FINE else side // 2) < pen.width(1.5)
    pygame.surfarray.pixels_alpha(tile)[:] = np.where(stripes, 150, wash) if side >= FINE else 90
    pen.surface.fblits([(tile, place) for place in on_screen(pen, area.tiles).round().tolist()])
