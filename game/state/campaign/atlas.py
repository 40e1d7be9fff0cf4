"""The overworld map and the places on it."""

from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.content.schema.places.lands import LandId
from game.state.record import RefBy, StateRecord
from game.state.words import Words


class Place(StateRecord, eq=False, dict=True):
    """A town or site on the overworld."""

    id: int
    kind: Literal["city", "settlement", "site"]
    # A town's id, or a site's.
    origin: Annotated[str, RefBy(lambda place: "site" if place.kind == "site" else "town")]
    called: Words
    cell: Tile
    danger: int = 1
    orbit: list[Tile] = []  # a drifting city's cell on each day, as a repeating cycle
    known: bool = False
    visited: bool = False
    greeted: int = 0  # the last day on which the party walked in
    dark: bool = False  # a settlement that has run out of Drakonium
    reserve_days: int = 0  # fuel that it has been given, which it burns once its own has run out

    # `called` as text. It is not a field, so it is never saved: see `wording.fill_in_names`.
    name = ""


class Atlas(StateRecord, eq=False):
    """The overworld map. Its grids are indexed [x, y], and every cell can be crossed."""

    seed: int
    palette: list[LandId]  # land ids, indexed by `lands`
    lands: NDArray[np.uint8]
    roads: NDArray[np.uint8]  # 1 where a road runs
    seen: NDArray[np.uint8]
    places: dict[int, Place]

    @property
    def size(self) -> Tile:
        return self.lands.shape[0], self.lands.shape[1]

    def holds(self, cell: Tile) -> bool:
        return 0 <= cell[0] < self.lands.shape[0] and 0 <= cell[1] < self.lands.shape[1]

    def land_at(self, cell: Tile) -> str:
        return self.palette[int(self.lands[cell])]
