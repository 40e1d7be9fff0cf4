"""Pathfinding on the tactical map.

`Routes` floods a window around an actor to find the cost of reaching each tile, and reads paths back from
those costs. For a single goal, `Walker` in `straight_paths.py` is usually faster.
"""

from bisect import bisect_right
from copy import copy
from functools import cached_property, partial
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.distances import FAR, cached_distance_map
from game.base.geometry import DIRECTIONS, Tile, adjacent, along, neighbours, steps
from game.content.schema.ruleset import Scale
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.perception import charting
from game.rules.substances import hazards
from game.state.characters.actor import Actor

# How far beyond a phase's reach a route looks, in tiles, to find its way round things.
LOOKAHEAD = 26
# A way to one goal is first looked for among those at most this many tiles longer than the straight line.
SLACK = 2
# A substance is worth going round if a phase in it costs this many LF.
LEAST_DANGER = 1.0


def airborne(ctx: GameContext, actor: Actor) -> bool:
    """Whether the actor ignores terrain, because it is flying, phasing or underground."""
    return not ctx.traits(actor).words.isdisjoint(("flying", "phasing", "underground"))


def warded(ctx: GameContext, actor: Actor) -> set[Tile]:
    """Returns the tiles that a phasing actor cannot enter: those on and around a foe that bars demons."""
    if not ctx.has(actor, "phasing"):
        return set()
    wards = [other.tile for other in ctx.index.group("bars_demons") if sides.hostile(actor, other)]
    return {tile for ward in wards for tile in (ward, *neighbours(ward))}


def step_cost(ctx: GameContext, actor: Actor, start: Tile, end: Tile) -> int | None:
    """Metres for one step, or None if the ground bars it."""
    if not ctx.map.ground.holds(end):
        return None
    scale = ctx.rules.scale
    metres = scale.diagonal if start[0] != end[0] and start[1] != end[1] else scale.tile
    rough = int(ctx.grid.cost.item(end))
    if rough == 1 or airborne(ctx, actor):
        return metres
    return metres * (1 if ctx.has(actor, "sure_footed") else rough) if rough else None


def least_metres(scale: Scale, a: Tile, b: Tile) -> int:
    """The metres between two tiles over open ground. No way is shorter."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    saved = max(0, 2 * scale.tile - scale.diagonal)  # by a diagonal step
    return (across + down) * scale.tile - min(across, down) * saved


class Shunned(NamedTuple):
    """Ground that an actor could cross but will not, as a mask over a rectangle of the map."""

    left: int
    top: int
    mask: NDArray[np.bool_]

    def covers(self, tile: Tile) -> bool:
        x, y = tile[0] - self.left, tile[1] - self.top
        width, height = self.mask.shape
        return 0 <= x < width and 0 <= y < height and self.mask.item(x, y)

    def over(self, window: tuple[slice, slice]) -> NDArray[np.bool_]:
        """The mask over a window of the map, which must lie inside the rectangle."""
        across, down = window
        return self.mask[
            across.start - self.left : across.stop - self.left, down.start - self.top : down.stop - self.top
        ]


def dangerous_ground(ctx: GameContext, actor: Actor, window: tuple[slice, slice]) -> Shunned | None:
    """Returns the tiles of a window whose fire, gas or acid the actor should go round, if there are any."""
    danger = hazards.danger_grid(ctx, actor, window) if ctx.map.layers else None
    if danger is None or not (mask := danger >= LEAST_DANGER).any():
        return None
    return Shunned(window[0].start, window[1].start, mask)


class KnownOccupants:
    """The tiles within some steps of an actor that it can tell are taken.

    Ask with `tile in occupants`. Tiles are looked up one by one, since a path touches few of a crowd's.
    """

    def __init__(self, ctx: GameContext, actor: Actor, radius: int) -> None:
        self._ctx, self._actor, self._start, self._radius = ctx, actor, actor.tile, radius
        self._side = sides.side_of(actor)
        self._buried = ctx.has(actor, "underground")

    def __contains__(self, tile: Tile) -> bool:
        there = self._ctx.index.at(tile)
        return bool(there) and steps(self._start, tile) <= self._radius and any(map(self._is_known, there))

    def foes_in_the_way(self) -> list[Tile]:
        """The tiles that the actor cannot pass on foot."""
        ctx, actor = self._ctx, self._actor
        near = ctx.index.near(self._start, self._radius, ctx.map.sides[self._side].sightings)
        foes = [other for other in near if sides.hostile(actor, other) and self._is_known(other)]
        return [foe.tile for foe in foes if sides.within_reach(ctx, actor, foe)]

    def _is_known(self, other: Actor) -> bool:
        ctx = self._ctx
        if self._buried or other is self._actor or not other.conscious:
            return False
        sighting = ctx.map.sides[self._side].sightings.get(other.id)
        in_view = sides.side_of(other) == self._side or (sighting is not None and sighting.seen)
        return in_view and ctx.traits(other).words.isdisjoint(("absent", "underground"))


class Routes:
    """The cost in metres from an actor to each tile in a window around it.

    Friends can be passed; foes cannot.

    With no lookahead, it answers only for tiles that are within the metres given. The player's own characters
    keep to explored ground, and go round dangerous ground unless that more than doubles the distance or puts
    the tile out of reach.
    """

    def __init__(
        self, ctx: GameContext, actor: Actor, metres: int, lookahead: int = 0, shunned: Shunned | None = None
    ) -> None:
        scale, aloft = ctx.rules.scale, airborne(ctx, actor)
        self.start, self._scale = actor.tile, scale
        self._straight, self._diagonal = scale.tile, scale.diagonal
        self._move, self._limit = metres, None if lookahead else metres
        width, height = self._size = ctx.map.ground.size
        (x, y), radius = self.start, metres // scale.tile + lookahead + 1
        self.taken = KnownOccupants(ctx, actor, radius)
        self.left, self.top = max(0, x - radius), max(0, y - radius)
        window = np.s_[self.left : min(width, x + radius + 1), self.top : min(height, y + radius + 1)]
        self._window = window
        self._paths: dict[Tile, list[Tile]] = {}
        self._narrowed: dict[Tile, Routes] = {}
        self._hazard = None if aloft else ctx.grid.hazard
        self._cost = ctx.grid.cost[window].copy()
        self._width, self._height = self._cost.shape
        barred = [tile for tile in warded(ctx, actor) if self._inside(tile)]
        hidden = charting.unexplored(ctx) if actor.commanded else None
        self._unexplored = None if hidden is None else hidden[window]
        self._unhindered = aloft and not barred and hidden is None and shunned is None
        if aloft:
            self._cost[:] = 1
        elif ctx.has(actor, "sure_footed"):
            self._cost = np.minimum(self._cost, 1)
        if not aloft:
            barred += self.taken.foes_in_the_way()
        for tile in barred:
            self._cost[self._local(tile)] = 0
        if self._unexplored is not None:
            self._cost[self._unexplored] = 0
        if shunned is not None:
            self._cost[shunned.over(window)] = 0
        danger = dangerous_ground(ctx, actor, window) if actor.commanded and shunned is None else None
        self._careful = None
        if danger and not danger.covers(self.start):
            self._careful = Routes(ctx, actor, metres, lookahead, danger)

    @cached_property
    def metres(self) -> NDArray[np.int32]:
        if self._careful is None:
            return self._shortest
        return np.where(self._by_detour, self._careful.metres, self._shortest)

    @cached_property
    def _by_detour(self) -> NDArray[np.bool_]:
        """The tiles that are reached by going round dangerous ground."""
        assert self._careful is not None
        longest = np.minimum(2 * self._straight * self.spans(self.start), self._move)
        return np.asarray(self._careful.metres <= longest)

    @cached_property
    def _shortest(self) -> NDArray[np.int32]:
        if self._unhindered:
            return self._as_the_crow_flies(self.start)
        cost = (
            self._cost
            if self._limit is None
            else self._cost * (self._as_the_crow_flies(self.start) <= self._limit)
        )
        return cached_distance_map(cost, self._local(self.start), self._straight, self._diagonal)

    def narrowed(self, goal: Tile) -> "Routes":
        """Returns routes with the same ways to the goal and the tiles beside it, which answer for no others.

        A fast creature's whole move covers thousands of tiles, but a short way keeps to a narrow band. So
        that band is flooded first, and a wider one only if it leaves one of those tiles in doubt.
        """
        if self._unhindered or self._careful or self._limit is None or "_shortest" in vars(self):
            return self
        if goal not in self._narrowed:
            self._narrowed[goal] = self._band_to(goal, self._limit)
        return self._narrowed[goal]

    def _band_to(self, goal: Tile, limit: int) -> "Routes":
        around = (tile for tile in (goal, *neighbours(goal)) if self._inside(tile))
        lengths = {
            tile: least_metres(self._scale, self.start, tile)
            for tile in around
            if self._cost[self._local(tile)]
        }
        ends = [tile for tile, metres in lengths.items() if metres <= limit]
        direct, slack = max(map(lengths.__getitem__, ends), default=0), SLACK * self._straight
        while True:
            most = min(direct + slack, limit)
            narrow = self._cropped(goal, most + self._diagonal)
            # A way to any of the ends that passes through a tile is at least this long.
            least = narrow._as_the_crow_flies(self.start) + narrow._as_the_crow_flies(goal) - self._diagonal
            band, start = narrow._cost * (least <= most), narrow._local(self.start)
            narrow._shortest = narrow.metres = cached_distance_map(
                band, start, self._straight, self._diagonal
            )
            if most == limit or all(narrow.to(end) <= most for end in ends):
                return narrow
            slack *= 4

    def _cropped(self, goal: Tile, metres: int) -> "Routes":
        """A copy cut down to the square that holds every way of that length to the goal."""
        (x, y), (goal_x, goal_y) = self._local(self.start), self._local(goal)
        tiles = max(metres // self._straight, steps(self.start, goal)) + 1
        left, top = max(0, (x + goal_x - tiles) // 2), max(0, (y + goal_y - tiles) // 2)
        crop = copy(self)
        crop._cost = self._cost[left : (x + goal_x + tiles) // 2 + 1, top : (y + goal_y + tiles) // 2 + 1]
        crop.left, crop.top, crop._paths = self.left + left, self.top + top, {}
        crop._width, crop._height = crop._cost.shape
        return crop

    def _as_the_crow_flies(self, tile: Tile) -> NDArray[np.int32]:
        across, down = (np.abs(offsets).astype(np.int32) for offsets in self.offsets(tile))
        saved = max(0, 2 * self._straight - self._diagonal)  # by a diagonal step
        direct: NDArray[np.int32] = across * self._straight + down * self._straight
        direct -= np.minimum(across * saved, down * saved)
        return direct

    def _local(self, tile: Tile) -> Tile:
        return tile[0] - self.left, tile[1] - self.top

    def _inside(self, tile: Tile) -> bool:
        return bool(0 <= tile[0] - self.left < self._width and 0 <= tile[1] - self.top < self._height)

    def offsets(self, tile: Tile) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """How far east of a tile each column of the window lies, and how far south each row."""
        x, y = self._local(tile)
        return np.arange(-x, self._width - x)[:, None], np.arange(-y, self._height - y)[None, :]

    def spans(self, tile: Tile) -> NDArray[np.float64]:
        """The straight-line distance, in tiles, from each tile of the window to this one."""
        across, down = self.offsets(tile)
        return np.sqrt(across * across + down * down, dtype=np.float64)

    def tile_at(self, flat_index: int) -> Tile:
        x, y = divmod(int(flat_index), self._cost.shape[1])
        return x + self.left, y + self.top

    def to(self, tile: Tile) -> int:
        """The metres needed to reach a tile, or `FAR` if it cannot be reached."""
        x, y = tile[0] - self.left, tile[1] - self.top
        return int(self.metres.item(x, y)) if 0 <= x < self._width and 0 <= y < self._height else FAR

    def free(self, tile: Tile, metres: int) -> bool:
        """Whether a move of that many metres can end on the tile."""
        return self.to(tile) <= metres and tile not in self.taken

    def path(self, end: Tile) -> list[Tile]:
        """The tiles after the start, up to a reachable end; of equal paths, the straightest."""
        if end not in self._paths:
            self._paths[end] = self._traced(end)
        return list(self._paths[end])

    def _traced(self, end: Tile) -> list[Tile]:
        if self._careful and self._by_detour[self._local(end)]:
            return self._careful.path(end)
        metres, cost, left, top = self._shortest.data, self._cost.data, self.left, self.top
        start, width, height = self.start, self._width, self._height
        lengths = {(dx, dy): self._diagonal if dx and dy else self._straight for dx, dy in DIRECTIONS}

        def leads(tile: Tile, to: Tile) -> bool:
            x, y, there = tile[0] - left, tile[1] - top, (to[0] - left, to[1] - top)
            length = lengths.get((tile[0] - to[0], tile[1] - to[1]))
            if length is None or not (0 <= x < width and 0 <= y < height):
                return False
            return bool(metres[x, y] + cost[there] * length == metres[there])

        path, here = [], end
        while here != start:
            path.append(here)
            ideal = along(start, end, dist(start, here) - 1)
            if leads(ideal, here):
                here = ideal
            else:
                here = next(t for t in sorted(neighbours(here), key=partial(dist, ideal)) if leads(t, here))
        return path[::-1]

    def beside(self, tile: Tile, metres: int) -> list[Tile]:
        """Free tiles next to a tile that a move can end on, nearest first."""
        return sorted((near for near in neighbours(tile) if self.free(near, metres)), key=self.to)

    def clipped(self, end: Tile, metres: int) -> list[Tile]:
        """Returns as much of the path to `end` as the metres allow, ending on an unoccupied tile."""
        path = self.path(end)
        del path[bisect_right(path, metres, key=self.to) :]
        while path and path[-1] in self.taken:
            path.pop()
        # Stop a little short rather than on a hazard, unless the hazard is the destination.
        for index in reversed(range(len(path))):
            if path[index] == end or not (self.hazardous(path[index]) or path[index] in self.taken):
                return path[: index + 1]
        return path

    def hazardous(self, tile: Tile) -> bool:
        return self._hazard is not None and bool(self._hazard[tile])

    def towards(self, goal: Tile, metres: int) -> list[Tile]:
        """This phase's part of the way to a goal, or to as near it as the ground allows."""
        if self._careful and (path := self._careful.towards(goal, metres)):
            return path
        if self.free(goal, FAR - 1):
            return self.clipped(goal, metres)
        if adjacent(self.start, goal):
            return []
        if near := self.beside(goal, FAR - 1):
            return self.clipped(near[0], metres)
        return self.clipped(self._onward(goal), metres)

    def _onward(self, goal: Tile) -> Tile:
        """The tile to make for, when the goal is beyond the window or cannot be reached."""
        rest = self.spans(goal) * self._straight
        reached = self.metres < FAR
        if (verge := self._explored_edge(goal)) is not None:
            return verge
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
        return self.tile_at(int(scores.argmin()))

    def _explored_edge(self, goal: Tile) -> Tile | None:
        """Returns the tile where the likeliest path to a goal leaves explored ground, if it must."""
        if self._unexplored is None:
            return None
        x, y = self._local(goal)
        nearest = min(max(x, 0), self._width - 1), min(max(y, 0), self._height - 1)
        # The rest of the way is guessed, over tiles that are out of reach but not known to be barred.
        reached = self.metres < FAR
        guessed = np.where(self._unexplored, 1, self._cost) * ~reached
        if not guessed[nearest]:
            return None
        beyond = np.pad(
            cached_distance_map(guessed, nearest, self._straight, self._diagonal), 1, constant_values=FAR
        )
        onward = np.min(
            [beyond[1 + dx : 1 + dx + self._width, 1 + dy : 1 + dy + self._height] for dx, dy in DIRECTIONS],
            axis=0,
        )
        scores = self.metres + onward
        return self.tile_at(int(scores.argmin())) if scores.min() < FAR else None

    def out_of(self, shunned: Shunned, metres: int) -> list[Tile]:
        """This phase's part of the shortest way to a free tile that is not shunned."""
        costs = np.where(shunned.over(self._window), FAR, self.metres).ravel()
        while costs[best := int(costs.argmin())] < FAR:
            if (tile := self.tile_at(best)) not in self.taken:
                return self.clipped(tile, metres)
            costs[best] = FAR
        return []

    def away(self, threats: list[Tile], metres: int) -> list[Tile]:
        """The path that ends farthest from the nearest threat."""
        gaps = np.min([self.spans(threat) for threat in threats], axis=0)
        return self.clipped(self.tile_at(int(np.where(self.metres <= metres, gaps, -1).argmax())), metres)


def free_tile(ctx: GameContext, near: Tile, seen_from: Tile | None = None) -> Tile:
    """Returns the nearest free, safe, walkable tile, preferring a close one in sight of `seen_from`."""
    width, height = ctx.map.ground.size
    near = min(max(near[0], 0), width - 1), min(max(near[1], 0), height - 1)
    for radius in range(max(width, height)):
        offsets = range(-radius, radius + 1)
        ring = [(near[0] + x, near[1] + y) for x in offsets for y in offsets if radius in (abs(x), abs(y))]
        for tile in sorted(ring, key=partial(dist, near)):
            free = ctx.grid.walkable(tile) and not ctx.grid.hazard[tile] and not sides.occupant(ctx, tile)
            if free and (seen_from is None or ctx.grid.clear(seen_from, tile)):
                return tile
        if seen_from is not None and radius >= 6:
            return free_tile(ctx, near)
    return near
