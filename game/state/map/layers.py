"""What lies on the open map's tiles for a while, such as fire, smoke and oil.

A layer holds only the tiles that it covers, so its size does not depend on the map's. A tile is stored as one
number, its key, which makes a set of tiles a sorted array.
"""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.content.schema.fields import StatusId
from game.state.record import FrozenRecord

Keys = NDArray[np.int32]
Rounds = NDArray[np.uint16]

# A key is x times this, plus y. It is more than any map's side, so a step off the edge is never another tile.
STRIDE = 8192


def key_of(tile: Tile) -> int:
    return tile[0] * STRIDE + tile[1]


def coordinates(keys: Keys) -> tuple[Keys, Keys]:
    """The x and the y of each key."""
    return keys // STRIDE, keys & (STRIDE - 1)


def tiles_of(keys: Keys) -> list[Tile]:
    xs, ys = coordinates(keys)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


class Cloud(FrozenRecord, frozen=True):
    """Where part of a layer was laid, and the metres that it reached."""

    tile: Tile
    radius: int


class TileLayer(FrozenRecord, frozen=True, eq=False):
    """All the tiles that give one status to whoever is in them. A substance is known by its status."""

    status: StatusId
    keys: Keys  # ascending, and never empty
    rounds: Rounds  # how many are left, for each key
    clouds: tuple[Cloud, ...] = ()

    def rounds_at(self, tile: Tile) -> int:
        """The rounds left on a tile, or 0 if the layer does not cover it."""
        key, keys = key_of(tile), self.keys.data
        place = bisect_left(keys, key)
        return int(self.rounds.item(place)) if place < len(keys) and keys[place] == key else 0


Layers = tuple[TileLayer, ...]
