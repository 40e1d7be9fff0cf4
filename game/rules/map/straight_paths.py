"""Finding a way along the straight line to a goal, which is far less work than searching all around."""

import numpy as np

from game.base.distances import FAR
from game.base.geometry import Tile, along, neighbours, span
from game.rules.context import GameContext
from game.rules.map.pathfinding import LOOKAHEAD, Routes
from game.state.characters.actor import Actor

# Tiles to either side of the line.
HALF_WIDTH = 4
# If the path is this many times as long as the line, a full search may find a better one.
DETOUR = 1.4


class StraightPath(Routes):
    """Routes that search only a narrow lane along the line from the actor to a goal."""

    def __init__(self, ctx: GameContext, actor: Actor, goal: Tile, metres: int, lookahead: int = 0) -> None:
        tiles = metres // ctx.rules.scale.tile + lookahead + 1
        self._goal = goal
        self._end = goal if span(actor.tile, goal) <= tiles else along(actor.tile, goal, tiles)
        super().__init__(ctx, actor, metres, LOOKAHEAD)
        if not self._unhindered:
            across, down = self.offsets(self.start)
            dx, dy = self._end[0] - self.start[0], self._end[1] - self.start[1]
            self._cost[np.abs(across * dy - down * dx) > HALF_WIDTH * max(1, span(self.start, self._end))] = 0

    def _corners(self, radius: int) -> tuple[Tile, Tile]:
        (left, right), (top, bottom) = map(sorted, zip(self.start, self._end, strict=True))
        return (left - HALF_WIDTH, top - HALF_WIDTH), (right + HALF_WIDTH, bottom + HALF_WIDTH)

    def _onward(self, goal: Tile) -> Tile:
        ends = (self._end, *neighbours(self._end))
        return min(ends, key=lambda tile: self.to(tile) + DETOUR * self._straight * span(tile, goal))

    def direct(self) -> bool:
        """Whether it leads to its end with no great detour."""
        metres = self.to(self._onward(self._goal))
        return metres < FAR and metres <= DETOUR * self._straight * (span(self.start, self._end) + 1)


def routes_for(ctx: GameContext, actor: Actor, goal: Tile, metres: int) -> Routes:
    """Returns routes towards one goal: a straight lane if that is direct enough, or else a full search."""
    lane = StraightPath(ctx, actor, goal, metres, LOOKAHEAD)
    return lane if lane.direct() else Routes(ctx, actor, metres, LOOKAHEAD)
