"""Ends one phase of a long run in cover or in dead ground, where that gives up little distance."""

from collections.abc import Sequence

from game.base.geometry import Tile, span
from game.rules.context import GameContext
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.map.pathfinding import Routes
from game.rules.perception import charting

# Shelter may cost this share of the ground that the phase would have gained.
MOST_GIVEN_UP = 0.3
# It is looked for within this many tiles of where the phase would have ended.
SEARCH_TILES = 6
_EXPOSURE = {"hard": 1, "soft": 2, "none": 3}


def _exposure(grid: TerrainGrid, tile: Tile, guns: Sequence[Tile]) -> int:
    """Ranks how open a tile is to fire from those places. 0 is out of sight of them all."""
    return sum(_EXPOSURE[grid.cover(gun, tile)] for gun in guns if grid.clear(gun, tile))


def sheltered(
    ctx: GameContext, routes: Routes, path: list[Tile], goal: Tile, metres: int, guns: Sequence[Tile]
) -> list[Tile]:
    """Returns the path, or one of at most `metres` that ends a little short of it and better sheltered."""
    if not path or not guns or path[-1] == goal:
        return path
    grid, end = charting.known_grid(ctx), path[-1]
    best, least = end, _exposure(grid, end, guns)
    gained = span(routes.start, goal) - span(end, goal)
    offsets = range(-SEARCH_TILES, SEARCH_TILES + 1)
    losses = [
        (span(tile, goal) - span(end, goal), tile)
        for tile in ((end[0] + dx, end[1] + dy) for dx in offsets for dy in offsets)
        if routes.free(tile, metres) and not routes.hazardous(tile)
    ]
    for loss, tile in sorted(losses):
        if not least or loss > MOST_GIVEN_UP * gained:
            break
        # Going farther than the path does might bring the runner within a charge.
        if loss >= 0 and tile != routes.start and (exposure := _exposure(grid, tile, guns)) < least:
            best, least = tile, exposure
    return path if best == end else routes.path(best)
