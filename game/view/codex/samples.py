"""Small sample maps that illustrate the codex pages of biomes and terrain."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.content.library import Content
from game.content.validation.references import references
from game.mapgen.terrain.ground import generate
from game.state.map.ground import Ground

_REGION_SIDE, _PATCH_SIDE = 96, 8


class Sample(NamedTuple):
    """A sample map. `corner` and `size` give the part worth showing, in tiles."""

    ground: Ground
    corner: tuple[int, int]
    size: tuple[int, int]


def region_sample(content: Content, key: str, size: tuple[int, int]) -> Sample:
    """The stretch of a generated map that has the most kinds of terrain."""
    ground = generate(key, content.biome[key], content.terrain, (_REGION_SIDE, _REGION_SIDE), seed=1)
    windows = sliding_window_view(ground.terrain, size)[::2, ::2]
    variety = np.sum(
        [np.sqrt((windows == code).sum(axis=(2, 3)).clip(0, 16)) for code in range(len(ground.palette))],
        axis=0,
    )
    x, y = np.unravel_index(variety.argmax(), variety.shape)
    return Sample(ground, (2 * int(x), 2 * int(y)), size)


def terrain_sample(content: Content, key: str) -> Sample:
    """A patch of the terrain, or one tile if it has height, on the floor of a biome where it is found."""
    homes = [name for name, biome in content.biome.items() if any(r.id == key for r in references(biome))]
    home = (homes or list(content.biome))[0]
    tiles = np.zeros((_PATCH_SIDE, _PATCH_SIDE), np.uint8)
    if content.terrain[key].height:
        tiles[3, 4] = 1
    else:
        tiles[1:6, 2:7] = 1
    ground = Ground(home, 1, [content.biome[home].floor, key], tiles, np.zeros(tiles.shape, np.int16))
    return Sample(ground, (2, 3), (3, 3))
