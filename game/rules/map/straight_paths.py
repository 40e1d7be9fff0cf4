"""Finding the way to one goal with as little searching as possible.

Most ways are nearly straight, so `Walker` first follows the straight line and steps round small obstacles.
If that fails, it walks down a distance field around the goal, which everyone who makes for that goal shares.
If the goal is too far off for that, it tries lines a little to either side. Only when these fail too does it
search all around the actor with `Routes`.
"""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import tcod.path

from game.base.distances import FAR, cached_distance_map
from game.base.geometry import Tile, adjacent, along, span, steps
from game.rules.context import GameContext
from game.rules.map.pathfinding import (
    LOOKAHEAD,
    KnownOccupants,
    Routes,
    Shunned,
    airborne,
    least_metres,
    warded,
)
from game.rules.perception import charting
from game.rules.substances import hazards
from game.state.characters.actor import Actor

# How many tiles a way may stray to either side of the straight line.
HALF_WIDTH = 4
# If a way is this many times as long as the line, a search may find a better one.
DETOUR = 1.4
# How many tiles to one side a walker aims, in turn, when the line to a far goal is blocked.
VEERS = (6, -6, 12, -12)
# A shared distance field reaches this many tiles from its goal.
FIELD_TILES = 40
# The field serves only those who are this many tiles inside its edge, since a way round needs room.
FIELD_MARGIN = 10


@dataclass(slots=True)
class Way:
    """The tiles that a move enters, and the metres spent on reaching each. It is empty for staying put."""

    tiles: list[Tile]
    spent: list[int]

    @property
    def metres(self) -> int:
        return self.spent[-1] if self.spent else 0

    def first(self, count: int) -> "Way":
        return Way(self.tiles[:count], self.spent[:count])


STAY = Way([], [])


class Walker:
    """Finds ways for an actor that may move `metres` in this phase. It lasts until anybody moves.

    Friends can be passed; foes cannot. The player's own characters keep to explored ground. No way
    enters `shunned` ground, unless the actor is on it already. `leash` is a tile, and the metres from it
    within which the actor wants to stay.
    """

    def __init__(
        self,
        ctx: GameContext,
        actor: Actor,
        metres: int,
        shunned: Shunned | None = None,
        leash: tuple[Tile, int] | None = None,
    ) -> None:
        self.ctx, self.actor, self.start, self.metres = ctx, actor, actor.tile, metres
        self.shunned, self.leash = shunned, leash
        self.on_shunned_ground = shunned is not None and shunned.covers(self.start)
        self._avoided = None if self.on_shunned_ground else shunned
        self._scale = ctx.rules.scale
        self._aloft = airborne(ctx, actor)
        self._sure_footed = ctx.has(actor, "sure_footed")
        self._unexplored = charting.unexplored(ctx) if actor.commanded else None

    @cached_property
    def taken(self) -> KnownOccupants:
        """Who is known to stand where, within this phase's move."""
        return KnownOccupants(self.ctx, self.actor, self.metres // self._scale.tile)

    @cached_property
    def _barred(self) -> set[Tile]:
        barred = warded(self.ctx, self.actor)
        if not self._aloft:
            barred.update(self.taken.foes_in_the_way())
        return barred

    @cached_property
    def routes(self) -> Routes:
        """The shortest paths to everywhere within this phase's move."""
        return Routes(self.ctx, self.actor, self.metres, shunned=self._avoided)

    @cached_property
    def _wide_routes(self) -> Routes:
        return Routes(self.ctx, self.actor, self.metres, LOOKAHEAD, self._avoided)

    def welcomes(self, tile: Tile) -> bool:
        """Whether the actor is willing to end a move on the tile."""
        if self.leash and self.ctx.metres(self.leash[0], tile) > self.leash[1]:
            return False
        return self.shunned is None or not self.shunned.covers(tile)

    def way_out(self) -> Way:
        """Returns the shortest way off shunned ground."""
        return self._measured(self._wide_routes.out_of(self.shunned, self.metres)) if self.shunned else STAY

    def leashed(self, way: Way) -> Way:
        """Returns as much of a way as ends where the actor is willing to be."""
        for count in range(len(way.tiles), 0, -1):
            if self.welcomes(tile := way.tiles[count - 1]) and tile not in self.taken:
                return way.first(count)
        return STAY

    def least_metres(self, tile: Tile) -> int:
        """The metres to a tile over open ground. No way there is shorter."""
        return least_metres(self._scale, self.start, tile)

    def to(self, tile: Tile, metres: int) -> Way | None:
        """Returns a way that ends on the tile within those metres, or None if there is none."""
        if tile in self.taken or self.least_metres(tile) > metres:
            return None
        if tile == self.start:
            return STAY
        way = self._along_line(tile, steps(self.start, tile))
        if way and way.tiles[-1] == tile and way.metres <= metres:
            return way
        routes = self.routes.narrowed(tile)
        return self._measured(routes.path(tile)) if routes.free(tile, metres) else None

    def towards(self, goal: Tile) -> Way:
        """Returns this phase's part of the way to a goal, or to as near it as the ground allows."""
        width, height = self.ctx.map.ground.size
        goal = min(max(goal[0], 0), width - 1), min(max(goal[1], 0), height - 1)
        if goal == self.start:
            return STAY
        # Looking beyond this phase's move keeps the actor out of dead ends.
        tiles = self.metres // self._scale.tile + (1 if self._aloft else LOOKAHEAD)
        way = self._along_line(goal, tiles) or self._down_field(goal) or self._veering(goal, tiles)
        if way is None or self._ends_in_crowd(way, goal) or self._endangers_player(way):
            return self._measured(self._wide_routes.towards(goal, self.metres))
        return self.clipped(way, self.metres, goal)

    def away(self, threats: list[Tile]) -> Way:
        """Returns a way that ends far from the nearest of the threats."""
        tiles = self.metres // self._scale.tile
        if len(threats) == 1 and tiles:
            goal = along(self.start, threats[0], -tiles)
            if goal != self.start and (way := self._along_line(goal, tiles)):
                return self.clipped(way, self.metres)
        return self._measured(self.routes.away(threats, self.metres))

    def clipped(self, way: Way, metres: int, goal: Tile | None = None) -> Way:
        """Returns as much of a way as the metres allow, ending on an unoccupied tile.

        It stops a little short rather than on a hazard, unless the hazard is the goal.
        """
        hazard, on_hazard = self.ctx.grid.hazard, 0
        for count in range(bisect_right(way.spent, metres), 0, -1):
            tile = way.tiles[count - 1]
            if tile not in self.taken:
                if self._aloft or tile == goal or not hazard[tile]:
                    return way.first(count)
                on_hazard = on_hazard or count
        return way.first(on_hazard)

    def _endangers_player(self, way: Way) -> bool:
        """Whether a way takes one of the player's own through danger, which `Routes` would go round."""
        layers = hazards.dangerous_layers(self.ctx, self.actor) if self.actor.commanded else []
        return any(layer.rounds_at(tile) for layer, _ in layers for tile in way.tiles)

    def _ends_in_crowd(self, way: Way, goal: Tile) -> bool:
        """Whether the way leads to an occupied place beside the goal, so that another side may be better."""
        return any(
            tile != goal and tile in self.taken and adjacent(tile, goal) for tile in way.tiles[-2:]
        ) and (goal in self.taken or way.tiles[-1] != goal)

    def _roughness(self, tile: Tile) -> int:
        """How many times its length a step onto the tile costs this actor, or 0 if it cannot go there."""
        if not self.ctx.map.ground.holds(tile) or tile in self._barred:
            return 0
        if self._unexplored is not None and self._unexplored[tile]:
            return 0
        if self._avoided and self._avoided.covers(tile):
            return 0
        if self._aloft:
            return 1
        cost = int(self.ctx.grid.cost.item(tile))
        return min(cost, 1) if self._sure_footed else cost

    def _measured(self, tiles: list[Tile]) -> Way:
        spent, metres, (x, y) = [], 0, self.start
        for tile in tiles:
            length = self._scale.diagonal if tile[0] != x and tile[1] != y else self._scale.tile
            metres += length * self._roughness(tile)
            spent.append(metres)
            x, y = tile
        return Way(tiles, spent)

    def _along_line(self, goal: Tile, most: int) -> Way | None:
        """Follows the straight line for up to `most` steps. Returns None if that is blocked or roundabout.

        The way may end beside the goal instead of on it.
        """
        if not self.ctx.map.ground.holds(goal):
            return None
        (start_x, start_y), count = self.start, steps(self.start, goal)
        dx, dy, half = goal[0] - start_x, goal[1] - start_y, count // 2
        costs, barred, aloft, explored = (
            self.ctx.grid.cost.data,
            self._barred,
            self._aloft,
            self._unexplored is None,
        )
        straight, diagonal, avoided = self._scale.tile, self._scale.diagonal, self._avoided
        tiles: list[Tile] = []
        spent: list[int] = []
        x, y, metres, on_line = start_x, start_y, 0, True
        for step in range(1, min(count, most) + 1):
            ideal = start_x + (dx * step + half) // count, start_y + (dy * step + half) // count
            smooth = on_line and explored and (aloft or costs[ideal] == 1)
            if smooth and ideal not in barred and not (avoided and avoided.covers(ideal)):
                tile, roughness = ideal, 1
            elif ideal == goal and not self._roughness(goal) and adjacent((x, y), goal):
                break
            elif found := self._sidestep((x, y), ideal, abs(dx) >= abs(dy), ideal == goal):
                tile, roughness = found
                on_line = tile == ideal
            else:
                return None
            metres += roughness * (diagonal if tile[0] != x and tile[1] != y else straight)
            tiles.append(tile)
            spent.append(metres)
            x, y = tile
        if not tiles or (count <= most and not adjacent(tiles[-1], goal)):
            return None
        return Way(tiles, spent) if metres <= DETOUR * straight * (span(self.start, tiles[-1]) + 1) else None

    def _sidestep(self, here: Tile, ideal: Tile, level: bool, last: bool) -> tuple[Tile, int] | None:
        """Returns the best of the three tiles ahead and its roughness, or None if all are blocked.

        `level` says that the line runs more east to west than north to south. Smooth ground comes before
        keeping to the line, except on the `last` step.
        """
        choices = []
        for aside in (-1, 0, 1):
            tile = (ideal[0], here[1] + aside) if level else (here[0] + aside, ideal[1])
            drift = abs(tile[0] - ideal[0]) + abs(tile[1] - ideal[1])
            if drift <= HALF_WIDTH and (roughness := self._roughness(tile)):
                choices.append((drift if last else roughness, drift, tile, roughness))
        return min(choices)[2:] if choices else None

    def _veering(self, goal: Tile, tiles: int) -> Way | None:
        """Tries lines of that many tiles a little to either side of a goal that lies well beyond them."""
        if steps(self.start, goal) < 2 * tiles:
            return None
        (x, y), length = along(self.start, goal, tiles), span(self.start, goal)
        east, south = (goal[0] - self.start[0]) / length, (goal[1] - self.start[1]) / length
        for aside in VEERS:
            if way := self._along_line((round(x - south * aside), round(y + east * aside)), tiles):
                return way
        return None

    def _down_field(self, goal: Tile) -> Way | None:
        """Walks down the distance field around the goal. Returns None if that gives no way.

        The field depends only on the ground and the goal, so a squad that hunts one foe floods it once.
        """
        if (
            self._aloft
            or self._unexplored is not None
            or steps(self.start, goal) > FIELD_TILES - FIELD_MARGIN
        ):
            return None
        left, top = max(0, goal[0] - FIELD_TILES), max(0, goal[1] - FIELD_TILES)
        cost = self.ctx.grid.cost[left : goal[0] + FIELD_TILES + 1, top : goal[1] + FIELD_TILES + 1]
        if self._sure_footed:
            cost = np.minimum(cost, 1)
        field = cached_distance_map(
            cost, (goal[0] - left, goal[1] - top), self._scale.tile, self._scale.diagonal
        )
        here = self.start[0] - left, self.start[1] - top
        if field[here] >= FAR:
            return None
        descent = tcod.path.hillclimb2d(field, here, cardinal=True, diagonal=True)
        tiles = [(x + left, y + top) for x, y in descent[1:].tolist()]
        if not self._roughness(goal):
            tiles.pop()
        # The field knows nothing of who stands in the way, or of what this actor shuns.
        if self._avoided and any(map(self._avoided.covers, tiles)):
            return None
        return self._measured(tiles) if self._barred.isdisjoint(tiles) else None
