"""`MapDraft`, a map while it is being generated."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GameError, UnknownId, suggestion
from game.base.geometry import Tile
from game.base.masks import Mask
from game.base.noise import Field
from game.base.streams import Stream
from game.content.schema.combat.ground import Terrain
from game.mapgen.noise import NoiseFields

TILE_METRES = 2


class MapDraft:
    """Grids of terrain and height, and the palette that grows as terrain is laid."""

    def __init__(self, terrains: Mapping[str, Terrain], floor: str, size: Tile, key: str) -> None:
        self._terrains = terrains
        self._key = key
        self.size = size
        self.noise = NoiseFields(key, size)
        self.palette: list[str] = []  # terrain ids; `terrain` holds an index into this for each tile
        self.terrain: NDArray[np.uint8] = np.full(size, self.code(floor), np.uint8)
        self.metres: Field = np.zeros(size, np.float32)  # the height of each tile

    def stream(self, name: str) -> Stream:
        return Stream(self._key, name)

    def code(self, terrain_id: str) -> int:
        """The terrain's index in the palette. A terrain is added to the palette on first use."""
        if terrain_id not in self.palette:
            if terrain_id not in self._terrains:
                raise UnknownId(
                    f"There is no terrain '{terrain_id}'.{suggestion(terrain_id, self._terrains)}"
                )
            if len(self.palette) > np.iinfo(np.uint8).max:
                raise GameError("A biome can use at most 256 kinds of terrain.")
            self.palette.append(terrain_id)
        return self.palette.index(terrain_id)

    def is_blocking(self, terrain_id: str) -> bool:
        """Whether this terrain cannot be walked on."""
        return self._terrains[terrain_id].move_cost == 0

    def blocked(self) -> Mask:
        """The tiles that cannot be walked on."""
        return np.array([self.is_blocking(terrain_id) for terrain_id in self.palette]).take(self.terrain)
