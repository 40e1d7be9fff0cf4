"""Where an actor can go, and by which tiles."""

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.base.geometry import Tile, adjacent, along, neighbours, span, steps
from game.rules import sides
from game.rules.table import Table
from game.state.actor import Actor

UNREACHED = 10**8
# How far beyond a phase's reach a route looks, in tiles, to find its way round things.
LOOKAHEAD = 26


def airborne(table: Table, actor: Actor) -> bool:
    """Whether the ground is no obstacle to it."""
    return not table.traits(actor).words.isdisjoint(("flying", "phasing", "underground"))


def warded(table: Table, actor: Actor) -> set[Tile]:
    """The tiles that a bodiless thing cannot enter: those of and around a foe that bars it."""
    if not table.has(actor, "phasing"):
        return set()
    foes = [other for other in sides.active(table) if sides.hostile(actor, other)]
    wards = [foe.tile for foe in foes if table.has(foe, "bars_demons")]
    return {tile for ward in wards for tile in (ward, *neighbours(ward))}


def step_cost(table: Table, actor: Actor, start: Tile, end: Tile) -> int | None:
    """Metres for one step, or None if the ground bars it."""
    if not table.fight.ground.holds(end):
        return None
    scale = table.rules.scale
    metres = scale.diagonal if start[0] != end[0] and start[1] != end[1] else scale.tile
    if airborne(table, actor):
        return metres
    rough = int(table.relief.cost[end])
    return metres * (1 if table.has(actor, "sure_footed") else rough) if rough else None


def _known_at(table: Table, actor: Actor) -> dict[Tile, Actor]:
    """Who stands where, as far as the actor can tell."""
    if table.has(actor, "underground"):
        return {}
    known = {}
    for other in table.world.actors.values():
        if (
            other is not actor
            and other.conscious
            and table.traits(other).words.isdisjoint(("absent", "underground"))
        ):
            sighting = sides.sighting_of(table, actor, other)
            if not sides.hostile(actor, other) or (sighting and sighting.seen):
                known[other.tile] = other
    return known


class Routes:
    """Least metres from an actor to each tile in a window around it. Friends can be passed; foes cannot."""

    def __init__(self, table: Table, actor: Actor, metres: int, lookahead: int = 0) -> None:
        scale = table.rules.scale
        self.start = actor.tile
        self.taken = _known_at(table, actor)
        self._straight, self._diagonal = scale.tile, scale.diagonal
        radius = metres // scale.tile + lookahead + 1
        width, height = table.fight.ground.size
        self.left, self.top = max(0, self.start[0] - radius), max(0, self.start[1] - radius)
        window = np.s_[
            self.left : min(width, self.start[0] + radius + 1),
            self.top : min(height, self.start[1] + radius + 1),
        ]
        self._size = (width, height)
        self._hazard = None if airborne(table, actor) else table.relief.hazard
        self._cost = table.relief.cost[window].copy()
        self.metres: NDArray[np.int32]
        barred = [tile for tile in warded(table, actor) if self._inside(tile)]
        if airborne(table, actor):
            self._cost[:] = 1
        if airborne(table, actor) and not barred:
            across, down = np.abs(self.offsets(self.start))
            lesser = np.minimum(across, down)
            self.metres = ((np.maximum(across, down) - lesser) * scale.tile + lesser * scale.diagonal).astype(
                np.int32
            )
            return
        if table.has(actor, "sure_footed"):
            self._cost = np.minimum(self._cost, 1)
        for tile, other in self.taken.items():
            blocks = sides.hostile(actor, other) and sides.within_reach(table, actor, other)
            if blocks and self._inside(tile) and not airborne(table, actor):
                barred.append(tile)
        for tile in barred:
            self._cost[self._local(tile)] = 0
        self.metres = np.full(self._cost.shape, UNREACHED, np.int32)
        self.metres[self._local(self.start)] = 0
        tcod.path.dijkstra2d(self.metres, self._cost, scale.tile, scale.diagonal, out=self.metres)

    def _local(self, tile: Tile) -> Tile:
        return tile[0] - self.left, tile[1] - self.top

    def _inside(self, tile: Tile) -> bool:
        x, y = self._local(tile)
        return bool(0 <= x < self._cost.shape[0] and 0 <= y < self._cost.shape[1])

    def offsets(self, tile: Tile) -> NDArray[np.int64]:
        """For each tile of the window, how far east and south of a tile it lies."""
        origin: NDArray[np.int64] = np.array(self._local(tile)).reshape(2, 1, 1)
        return np.indices(self._cost.shape, np.int64) - origin

    def tile_at(self, flat_index: int) -> Tile:
        x, y = divmod(int(flat_index), self._cost.shape[1])
        return x + self.left, y + self.top

    def to(self, tile: Tile) -> int:
        return int(self.metres[self._local(tile)]) if self._inside(tile) else UNREACHED

    def free(self, tile: Tile, metres: int) -> bool:
        """Whether a move of that many metres can end on the tile."""
        return self.to(tile) <= metres and tile not in self.taken

    def path(self, end: Tile) -> list[Tile]:
        """The tiles after the start, up to a reachable end; of equal paths, the straightest."""
        path = []
        here = end
        while here != self.start:
            path.append(here)
            left, rough = self.to(here), int(self._cost[self._local(here)])
            ideal = along(self.start, end, span(self.start, here) - 1)
            earlier = [
                tile
                for tile in neighbours(here)
                if self.to(tile)
                + rough * (self._straight if tile[0] == here[0] or tile[1] == here[1] else self._diagonal)
                == left
            ]
            here = min(earlier, key=lambda tile: span(tile, ideal))
        return path[::-1]

    def beside(self, tile: Tile, metres: int) -> list[Tile]:
        """Free tiles next to a tile that a move can end on, nearest first."""
        return sorted((near for near in neighbours(tile) if self.free(near, metres)), key=self.to)

    def clipped(self, end: Tile, metres: int) -> list[Tile]:
        path = [tile for tile in self.path(end) if self.to(tile) <= metres]
        while path and path[-1] in self.taken:
            path.pop()
        # Stopping a little short is better than stopping in embers, unless that is where it was sent.
        safe = [
            i
            for i, tile in enumerate(path)
            if tile == end or not (self.hazardous(tile) or tile in self.taken)
        ]
        return path[: safe[-1] + 1] if safe else path

    def hazardous(self, tile: Tile) -> bool:
        return self._hazard is not None and bool(self._hazard[tile])

    def towards(self, goal: Tile, metres: int) -> list[Tile]:
        """This phase's part of the way to a goal, or to as near it as the ground allows."""
        if self.free(goal, UNREACHED - 1):
            return self.clipped(goal, metres)
        if adjacent(self.start, goal):
            return []
        if near := self.beside(goal, UNREACHED - 1):
            return self.clipped(near[0], metres)
        rest = np.hypot(*self.offsets(goal)) * self._straight
        reached = self.metres < UNREACHED
        # The way on leaves by the window's rim, except where that is the edge of the map.
        rim = np.zeros_like(reached)
        rim[0] |= self.left > 0
        rim[-1] |= self.left + rim.shape[0] < self._size[0]
        rim[:, 0] |= self.top > 0
        rim[:, -1] |= self.top + rim.shape[1] < self._size[1]
        if self._inside(goal) or not (rim & reached).any():
            scores = np.where(reached, rest + self.metres / 100, np.inf)
        else:
            scores = np.where(rim & reached, rest * 1.3 + self.metres, np.inf)
        return self.clipped(self.tile_at(int(scores.argmin())), metres)

    def away(self, threats: list[Tile], metres: int) -> list[Tile]:
        """The path that ends farthest from the nearest threat."""
        gaps = np.min([np.hypot(*self.offsets(threat)) for threat in threats], axis=0)
        return self.clipped(self.tile_at(int(np.where(self.metres <= metres, gaps, -1).argmax())), metres)


def free_tile(table: Table, near: Tile, seen_from: Tile | None = None) -> Tile:
    """The nearest unoccupied walkable tile; if one is close by, one that can be seen from somewhere."""
    width, height = table.fight.ground.size
    near = min(max(near[0], 0), width - 1), min(max(near[1], 0), height - 1)
    for radius in range(max(width, height)):
        square = [
            (near[0] + x, near[1] + y) for x in range(-radius, radius + 1) for y in range(-radius, radius + 1)
        ]
        for tile in sorted((t for t in square if steps(t, near) == radius), key=lambda t: span(t, near)):
            free = (
                table.relief.walkable(tile)
                and not table.relief.hazard[tile]
                and sides.occupant(table, tile) is None
            )
            if free and (seen_from is None or table.relief.clear(seen_from, tile)):
                return tile
        if seen_from is not None and radius >= 6:
            return free_tile(table, near)
    return near
