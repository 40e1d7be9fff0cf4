"""Which tiles the weather does not reach: all of an indoor map, and the roofed rooms of an open site."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.masks import grown
from game.base.memory import for_place
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.map.line_of_sight import TerrainGrid


def rooms(ctx: GameContext, grid: TerrainGrid) -> NDArray[np.bool_] | None:
    """The roofed tiles of a site that is otherwise under the sky, or None if it has none."""
    site = facts.site_inside(ctx)
    return _rooms(grid, grid.revision, tuple(site.roofed)) if site and site.roofed else None


@for_place
@lru_cache(maxsize=2)
def _rooms(grid: TerrainGrid, revision: int, floors: tuple[str, ...]) -> NDArray[np.bool_]:
    ground = grid.ground
    floor: NDArray[np.bool_] = np.isin(ground.palette, floors)[ground.terrain]
    # Whatever stands on the floor or round it, such as crates, doors and walls, is under the same roof.
    return np.asarray(floor | (grown(floor) & (grid.top > ground.elevation)))


def sheltered(ctx: GameContext, tile: Tile | None) -> bool:
    """Whether there is a roof over the tile, or with no tile, over the whole map."""
    if ctx.content.biome[ctx.map.ground.biome].indoors:
        return True
    roofed = rooms(ctx, ctx.grid) if tile else None
    return roofed is not None and bool(roofed[tile])


def weather_tags(ctx: GameContext, tile: Tile | None) -> list[str]:
    """The tags of the weather at a tile."""
    tags = ctx.content.weather[ctx.map.weather].tags
    return [] if tags and sheltered(ctx, tile) else list(tags)
