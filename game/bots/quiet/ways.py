"""The ground that the quiet bot can reach on a level without being seen, as far as it can tell."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.base.distances import FAR, distance_map
from game.base.geometry import Tile, neighbours, span
from game.bots.situation import Situation
from game.view.campaign.records import LevelView
from game.view.records import FieldView

# A step on which it is noticed less often than this counts as unwatched.
UNWATCHED = 0.02
# A step on which it is sure to be noticed is worth this many steps of going round.
WATCHED_STEPS = 20


class Ways:
    def __init__(self, situation: Situation, field: FieldView, level: LevelView, here: Tile) -> None:
        self.situation, self.field, self.level, self.here = situation, field, level, here
        self.chances = situation.look.watch().chances

    @cached_property
    def _open(self) -> NDArray[np.int32]:
        """1 on each explored tile that it can step on, and 0 on the rest."""
        ground, terrain = self.field.ground, self.situation.content.terrain
        passable = np.array([terrain[name].move_cost > 0 for name in ground.palette])[ground.terrain]
        cost: NDArray[np.int32] = (passable & (self.level.seen > 0)).astype(np.int32)
        for token in self.field.tokens:
            if token.side and token.state == "active":
                cost[token.tile] = 0
        for fixture in self.level.fixtures:
            if fixture.role == "trap":
                cost[fixture.tile] = 0
        cost[self.here] = 1
        return cost

    @cached_property
    def _steps(self) -> NDArray[np.int32]:
        """The steps to each tile over explored, unwatched ground, or FAR."""
        cost = self._open.copy()
        for tile, chance in self.chances.items():
            if chance > UNWATCHED and tile != self.here:
                cost[tile] = 0
        return distance_map(self.here, cost, 1, 1)

    def way_out_of_sight(self) -> Tile | None:
        """The unwatched tile that is reached with the least risk."""
        cost = self._open.copy()
        for tile, chance in self.chances.items():
            cost[tile] *= 1 + round(chance * WATCHED_STEPS)
        distance = distance_map(self.here, cost, 1, 1)
        for tile in (self.here, *self.chances):
            distance[tile] = FAR
        x, y = np.unravel_index(int(distance.argmin()), distance.shape)
        return (int(x), int(y)) if distance[x, y] < FAR else None

    def beside(self, tile: Tile) -> Tile | None:
        """The nearest tile beside this one that can be reached unseen."""
        around = [t for t in neighbours(tile) if self.field.ground.holds(t) and self._steps[t] < FAR]
        return min(around, key=self._steps.__getitem__, default=None)

    def steps_to(self, tile: Tile) -> int:
        return int(self._steps[tile])

    def risk(self, tile: Tile) -> float:
        """The chance of being noticed on the way to a tile, as the map shows it."""
        risk = self.situation.look.risk(tile) if self.chances else None
        return risk.chance if risk else 0.0

    def _within(self, steps: int) -> list[Tile]:
        return [(int(x), int(y)) for x, y in np.argwhere((self._steps > 0) & (self._steps <= steps))]

    def edges(self) -> list[Tile]:
        """The tiles at the edge of the explored ground that can be reached unseen, the nearest first."""
        unseen = np.pad(self.level.seen == 0, 1)
        edge = unseen[:-2, 1:-1] | unseen[2:, 1:-1] | unseen[1:-1, :-2] | unseen[1:-1, 2:]
        tiles = [(int(x), int(y)) for x, y in np.argwhere(edge & (self._steps > 0) & (self._steps < FAR))]
        return sorted(tiles, key=self.steps_to)

    def hiding_place(self, seekers: list[Tile], steps: int) -> Tile | None:
        """A tile within so many steps that is far from the seekers, and out of their line if it can be."""
        in_line = self.situation.look.watched()

        def safety(tile: Tile) -> float:
            return min(span(tile, each) for each in seekers) + (0 if in_line[tile] else steps)

        best = max([self.here, *self._within(steps)], key=safety)
        return None if best == self.here else best
