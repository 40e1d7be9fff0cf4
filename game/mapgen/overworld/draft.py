"""The overworld while it is being generated, with helpers that choose cells for new places."""

from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Literal

import numpy as np

from game.base.errors import GameError
from game.base.geometry import Tile, span
from game.base.masks import Mask
from game.base.noise import Field
from game.base.streams import Stream
from game.content.library import Content
from game.content.schema.places.lands import Land
from game.content.schema.places.sites import Band
from game.mapgen.noise import NoiseFields
from game.rules import wording
from game.state.campaign.atlas import Place

SIZE = (80, 56)
HOME = 12  # cells around the hub in which no place is worse than danger 2

# The coordinates of every cell.
X, Y = np.indices(SIZE)
EDGE_DISTANCE = np.minimum(
    np.minimum(X, SIZE[0] - 1 - X), np.minimum(Y, SIZE[1] - 1 - Y)
)  # cells to the edge

_CELLS_PER_DANGER = 8
_MARGIN = 2
_MOST_LANDS = 255


def distances(cell: Tile) -> Field:
    """The straight-line distance from this cell to every cell."""
    return np.asarray(np.sqrt((X - cell[0]) ** 2 + (Y - cell[1]) ** 2))


def cell_at(index: int | np.integer) -> Tile:
    """The cell at an index into the flattened map."""
    return divmod(int(index), SIZE[1])


class OverworldDraft:
    def __init__(self, content: Content, seed: int) -> None:
        if not 0 < len(content.land) <= _MOST_LANDS:
            raise GameError(f"A world needs 1 to {_MOST_LANDS} kinds of land, not {len(content.land)}.")
        self.content = content
        self.rng = Stream(str(seed), "overworld")
        self.noise = NoiseFields(f"overworld {seed}", SIZE)
        self.palette = sorted(content.land)  # land ids; `lands` holds an index into this for each cell
        self.lands = np.zeros(SIZE, np.uint8)
        self.roads = np.zeros(SIZE, np.bool_)
        self.places: list[Place] = []
        self.hub = (SIZE[0] // 2 + self.rng.between(-2, 2), SIZE[1] // 2 + self.rng.between(-1, 1))
        self.hub_distance = distances(self.hub)  # cells to the hub
        self.clearance: Field = np.full(SIZE, np.inf)  # cells to the nearest place or orbit

    def within(self, band: Band) -> Mask:
        """The cells whose distance from the hub is in this band."""
        return (self.hub_distance >= band.least) & (self.hub_distance <= band.most)

    def made_of(self, lands: Iterable[str]) -> Mask:
        """The cells of these lands; every cell if there are none."""
        wanted = set(lands)
        return np.array([not wanted or land in wanted for land in self.palette])[self.lands]

    def wild(self) -> Mask:
        """The cells of lands that have `claims`. Settlements and roads avoid them."""
        return np.array([bool(self.content.land[land].claims) for land in self.palette])[self.lands]

    def free(self) -> Mask:
        """The cells that can take a new place: not taken, not on a road and not at the map's edge."""
        return (self.clearance > 0) & (EDGE_DISTANCE >= _MARGIN) & ~self.roads

    def choose(self, what: str, preferences: Sequence[Mask], score: Field) -> Tile:
        """The free cell with the highest score among those that meet the preferences.

        Preferences are applied in order, and one that would leave no cell is skipped. `what` names the place
        in the error if no cell is free.
        """
        fit = self.free()
        if not fit.any():
            raise GameError(f"The world has no room left for {what}.")
        for preference in preferences:
            if (fit & preference).any():
                fit = fit & preference
        return cell_at(np.where(fit, score, -np.inf).argmax())

    def random_field(self) -> Field:
        """A new random value from 0 to 1 for each cell."""
        return self.noise.white(str(self.rng.below(1 << 32)))

    def clearance_score(self, enough: float) -> Field:
        """A score that grows with the space around a cell, up to `enough`, plus a little randomness."""
        return np.asarray(
            np.minimum(np.minimum(self.clearance, EDGE_DISTANCE * 2), enough) + self.random_field() * 1.5
        )

    def land_at(self, cell: Tile) -> Land:
        return self.content.land[self.palette[self.lands[cell]]]

    def danger_at(self, cell: Tile) -> int:
        """The danger, from 1 to 5. It is low near the hub, and elsewhere depends on land and distance."""
        distance = span(cell, self.hub)
        if distance <= HOME:
            return 1 if distance <= HOME * 2 / 3 else 2
        land = self.land_at(cell)
        return min(5, max(2, land.danger - 1, int((land.danger + distance / _CELLS_PER_DANGER + 1) / 2)))

    def add(
        self,
        kind: Literal["city", "settlement", "site"],
        origin: str,
        name: str,
        cells: list[Tile],
    ) -> Place:
        """Adds a place. Given several cells, the place drifts round them as its orbit."""
        orbit = cells if len(cells) > 1 else []
        called = wording.place_name(self.content, "site" if kind == "site" else "town", origin, name)
        place = Place(len(self.places) + 1, kind, origin, called, cells[0], orbit=orbit, known=kind == "city")
        place.name = name
        if kind != "city":
            place.danger = self.danger_at(place.cell)
        self.places.append(place)
        for cell in cells:
            self.clearance = np.minimum(self.clearance, distances(cell))
        return place

    def name(self, pool: Sequence[str], plain: str) -> str:
        """An unused name from the pool. Once the pool runs out it is `plain`, with a number if need be."""
        taken = {place.name for place in self.places}
        if fresh := [name for name in pool if name not in taken]:
            return self.rng.pick(fresh)
        return next(name for name in chain([plain], (f"{plain} {n}" for n in count(2))) if name not in taken)
