"""The ground of one encounter."""

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.content.schema.fields import BiomeId, TerrainId
from game.state.record import StateRecord


class Ground(StateRecord, eq=False):
    """Grids are indexed [x, y], and do not change once generated."""

    biome: BiomeId
    seed: int
    palette: list[TerrainId]  # terrain ids, indexed by `terrain`
    terrain: NDArray[np.uint8]
    elevation: NDArray[np.int16]  # decimetres

    @property
    def size(self) -> Tile:
        return self.terrain.shape[0], self.terrain.shape[1]

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.terrain.shape[0] and 0 <= tile[1] < self.terrain.shape[1]

    def terrain_at(self, tile: Tile) -> str:
        return self.palette[self.terrain.item(tile)]
