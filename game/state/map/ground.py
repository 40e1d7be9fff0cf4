"""The ground of one encounter."""

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.content.schema.combat.scenery import SceneryId
from game.content.schema.fields import BiomeId, TerrainId
from game.state.record import FrozenRecord, StateRecord


class NamedPlace(FrozenRecord, frozen=True):
    """A landmark of a battlefield."""

    scenery: SceneryId
    tile: Tile  # where a walk to it ends


class Ground(StateRecord, eq=False):
    """Grids are indexed [x, y]. A ground is never edited: `rules/map/changes.py` replaces it."""

    biome: BiomeId
    seed: int
    palette: list[TerrainId]  # terrain ids, indexed by `terrain`
    terrain: NDArray[np.uint8]
    elevation: NDArray[np.int16]  # decimetres
    landmarks: tuple[NamedPlace, ...] = ()
    damage: dict[int, int] = {}  # what tiles have taken without breaking, by `number`

    @property
    def size(self) -> Tile:
        return self.terrain.shape[0], self.terrain.shape[1]

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.terrain.shape[0] and 0 <= tile[1] < self.terrain.shape[1]

    def terrain_at(self, tile: Tile) -> str:
        return self.palette[self.terrain.item(tile)]

    def number(self, tile: Tile) -> int:
        """The tile's place in the flattened grid."""
        return tile[0] * self.size[1] + tile[1]

    def damage_at(self, tile: Tile) -> int:
        return self.damage.get(self.number(tile), 0)
