"""Building a barricade on a closed level: a line of cover across the way in, with a gap to pass through."""

import numpy as np
from numpy.typing import NDArray

from game.base.distances import FAR, distance_map, path_downhill
from game.base.geometry import DIRECTIONS, Tile, bearing, shifted
from game.content.schema.places.routines import Barricade
from game.rules.context import GameContext
from game.rules.map import changes
from game.rules.map.breakage import Breakage, NewTerrain
from game.rules.map.line_of_sight import TerrainGrid
from game.state.characters.actor import Stop
from game.state.map.level import Level


def build(ctx: GameContext, level: Level, barricade: Barricade) -> list[Stop]:
    """Returns the posts behind the barricade, or none if there was no room for it anywhere on the way."""
    ways_in = _tiles_of(ctx, level, "exit", "up")
    if not ways_in:
        return []
    grid, scale = TerrainGrid(level.ground, ctx.content.terrain), ctx.rules.scale
    costs = np.where(grid.hazard, 0, grid.cost)
    field = distance_map(ways_in[0], costs, scale.tile, scale.diagonal)
    way = _way_in(field, _tiles_of(ctx, level, "heart", "down"))
    in_use = {thing.tile for things in (level.fixtures, level.piles, level.people) for thing in things}
    in_use |= {*way, *(spot.tile for room in level.rooms for spot in room.spots)}
    in_use |= {stop.tile for a in level.people if a.schedule for stops in a.schedule.stops for stop in stops}
    # It stands as near to the planned place as there is room, and as long as it can be.
    steps = sorted(range(3, len(way)), key=lambda step: abs(step - barricade.steps_in))
    for least in (barricade.length, 2, 1):
        for step in steps:
            # It runs straight across the way, so its heading is rounded to one of the four sides.
            outward = bearing(way[step], way[step - 3]) // 2 * 2
            line = _line_across(costs, way[step], outward, in_use)[: barricade.length]
            if len(line) < least:
                continue
            built = costs.copy()
            built[tuple(np.transpose(line))] = 0
            reached = distance_map(ways_in[0], built, scale.tile, scale.diagonal) < FAR
            if reached.sum() == (field < FAR).sum() - len(line):
                terrain = NewTerrain(barricade.terrain, "changed")
                level.ground = changes.ground_after(level.ground, Breakage(dict.fromkeys(line, terrain)))
                return [Stop(shifted(tile, outward, -1), outward) for tile in line]
    return []


def _tiles_of(ctx: GameContext, level: Level, *roles: str) -> list[Tile]:
    return [each.tile for each in level.fixtures if ctx.content.feature[each.kind].role in roles]


def _way_in(field: NDArray[np.int32], goals: list[Tile]) -> list[Tile]:
    """The tiles from the entrance to the level's goal, or to the farthest open ground if that is shut off."""
    x, y = np.unravel_index(int(np.where(field < FAR, field, 0).argmax()), field.shape)
    end = next((goal for goal in goals if field[goal] < FAR), (int(x), int(y)))
    return [(x, y) for x, y in reversed(path_downhill(field, end, diagonal=True).tolist())]


def _line_across(costs: NDArray[np.int8], gap: Tile, outward: int, in_use: set[Tile]) -> list[Tile]:
    """The free tiles in a row to each side of the gap that have room for a guard behind, nearest first."""
    width, height = costs.shape
    across, line, open_sides = (outward + 2) % len(DIRECTIONS), [], [1, -1]
    for distance in range(1, 5):
        for side in list(open_sides):
            tile = shifted(gap, across, side * distance)
            both = tile, shifted(tile, outward, -1)
            if tile not in in_use and all(
                0 <= x < width and 0 <= y < height and costs[x, y] for x, y in both
            ):
                line.append(tile)
            else:
                open_sides.remove(side)
    return line
