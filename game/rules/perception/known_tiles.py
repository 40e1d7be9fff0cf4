"""Holds a side's sightings as arrays, to sort its known foes by distance without a loop over them.

`senses.py`, which writes every sighting, adds the foe's id to `changed`. The arrays are never saved.
"""

from collections.abc import Mapping

import numpy as np

from game.base.geometry import Tile
from game.state.map.local_map import Sighting

# A foe's sort key holds its id in this many low bits, below the square of its distance.
ID_BITS = 32


class KnownTiles:
    def __init__(self, sightings: Mapping[int, Sighting]) -> None:
        self.sightings = sightings
        self.changed: set[int] = set()
        self._rebuild()

    def _rebuild(self) -> None:
        sightings = self.sightings
        self._rows = {foe: row for row, foe in enumerate(sightings)}
        self._ids = np.array(list(sightings), np.int64)
        self._x = np.array([sighting.tile[0] for sighting in sightings.values()], np.int64)
        self._y = np.array([sighting.tile[1] for sighting in sightings.values()], np.int64)
        self._seen = np.array([sighting.seen for sighting in sightings.values()], np.bool_)

    def _update(self) -> None:
        if len(self.sightings) != len(self._rows):
            self._rebuild()
        for foe in self.changed:
            row, sighting = self._rows.get(foe), self.sightings.get(foe)
            if row is not None and sighting is not None:
                self._x[row], self._y[row] = sighting.tile
                self._seen[row] = sighting.seen
            elif row is not None or sighting is not None:
                self._rebuild()
        self.changed.clear()

    def nearest_first(self, tile: Tile, seen: bool) -> list[int]:
        """The foes' ids, by distance from a tile and then by id. With `seen`, only those in sight."""
        self._update()
        dx, dy = self._x - tile[0], self._y - tile[1]
        keys = (dx * dx + dy * dy) << ID_BITS | self._ids
        if seen:
            keys = keys[self._seen]
        keys.sort()
        ids: list[int] = (keys & (2**ID_BITS - 1)).tolist()
        return ids
