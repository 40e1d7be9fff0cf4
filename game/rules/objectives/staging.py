"""Draws a `[staging]` on freshly made ground, between the places where the two sides will start."""

from collections.abc import Mapping

import numpy as np

from game.base.geometry import Tile, along, span
from game.content.schema.ground import Terrain
from game.content.schema.objectives import Staging
from game.state.map.ground import Ground

ROAD_HALF_WIDTH = 1.6  # tiles


def _code(ground: Ground, terrain: str) -> int:
    if terrain not in ground.palette:
        ground.palette.append(terrain)
    return ground.palette.index(terrain)


def stage(
    ground: Ground,
    terrains: Mapping[str, Terrain],
    staging: Staging,
    floor: str,
    ends: tuple[Tile, Tile],
    tile_metres: int,
) -> None:
    """Changes the ground in place, so call it before anything else reads the ground.

    Obstacles under the drawing and for a tile around it are cleared to `floor`, so that there is always a way
    round. The drawing is turned by quarters, which keeps its shapes whole.
    """
    here, there = ends
    if staging.road:
        _lay_road(ground, terrains, _code(ground, staging.road), here, there)
    drawing = np.array([list(row) for row in staging.rows])
    east, south = there[0] - here[0], there[1] - here[1]
    turns = (3 if east > 0 else 1) if abs(east) > abs(south) else (2 if south > 0 else 0)
    drawing = np.pad(np.rot90(drawing, turns).T, 1, constant_values=".")
    middle = along(here, there, span(here, there) * staging.along / 100 + staging.beyond / tile_metres)
    for (x, y), mark in np.ndenumerate(drawing):
        tile = middle[0] + x - drawing.shape[0] // 2, middle[1] + y - drawing.shape[1] // 2
        if not ground.holds(tile) or tile in ends:
            continue
        if mark != ".":
            ground.terrain[tile] = _code(ground, staging.legend[mark])
        elif not terrains[ground.terrain_at(tile)].move_cost:
            ground.terrain[tile] = _code(ground, floor)


def _lay_road(ground: Ground, terrains: Mapping[str, Terrain], code: int, here: Tile, there: Tile) -> None:
    """Paves the flat, walkable tiles along the line through both sides, right across the map."""
    x, y = np.indices(ground.size, sparse=True)
    east, south = there[0] - here[0], there[1] - here[1]
    aside = np.abs((x - here[0]) * south - (y - here[1]) * east)
    walkable = np.array(
        [terrains[name].move_cost > 0 and not terrains[name].height for name in ground.palette]
    )[ground.terrain]
    ground.terrain[walkable & (aside <= ROAD_HALF_WIDTH * span(here, there))] = code
