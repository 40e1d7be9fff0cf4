"""Which tiles the weather does not reach: all of an indoor map, and the roofed rooms of an open site."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import DIRECTIONS, Tile
from game.base.memory import for_place
from game.rules.campaign import facts
from game.rules.lines import Relief
from game.rules.table import Table


def rooms(table: Table, relief: Relief) -> NDArray[np.bool_] | None:
    """The roofed tiles of a site that is otherwise under the sky, or None if it has none."""
    site = facts.site_inside(table)
    return _rooms(relief, tuple(site.roofed)) if site and site.roofed else None


@for_place
@lru_cache(maxsize=2)
def _rooms(relief: Relief, floors: tuple[str, ...]) -> NDArray[np.bool_]:
    ground = relief.ground
    floor: NDArray[np.bool_] = np.isin(ground.palette, floors)[ground.terrain]
    # Whatever stands on the floor or round it, such as crates, doors and walls, is under the same roof.
    wide, (width, height) = np.pad(floor, 1), ground.size
    beside = np.any(
        [wide[1 + dx : 1 + dx + width, 1 + dy : 1 + dy + height] for dx, dy in DIRECTIONS], axis=0
    )
    return np.asarray(floor | (beside & (relief.top > ground.elevation)))


def sheltered(table: Table, tile: Tile | None) -> bool:
    """Whether there is a roof over the tile, or with no tile, over the whole map."""
    if table.content.biome[table.fight.ground.biome].indoors:
        return True
    roofed = rooms(table, table.relief) if tile else None
    return roofed is not None and bool(roofed[tile])


def weather_tags(table: Table, tile: Tile | None) -> list[str]:
    """The tags of the weather at a tile."""
    tags = table.content.weather[table.fight.weather].tags
    return [] if tags and sheltered(table, tile) else list(tags)
