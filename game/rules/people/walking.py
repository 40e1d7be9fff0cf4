"""Walking people through their routines on the open map, a round at a time.

Someone who is where they should be costs a look-up. A walker goes down a distance field to its goal, which is
kept until the ground's costs change. Nobody who is keeping a routine hurries: a tile a round is slow enough
to be followed, and to be timed.
"""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.base.distances import FAR, distance_map
from game.base.geometry import Tile, adjacent, bearing, neighbours
from game.base.memory import for_place
from game.content.schema.places.routines import Shift
from game.protocol.events import Moved
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.map import positioning
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.people import routines
from game.rules.perception import senses
from game.rules.substances import entering, hazards
from game.state.characters.actor import Actor, Stop

_UNABLE = frozenset(("rooted", "held", "inert", "asleep", "carried", "controlled"))
_MOST_FIELDS = 2000


class _Ways:
    """Some walking costs, and the distance field of each goal that has been asked for."""

    def __init__(self, costs: bytes, size: tuple[int, ...], straight: int, diagonal: int) -> None:
        self.costs = np.frombuffer(costs, np.int8).reshape(size).copy()
        self.lengths = straight, diagonal
        self.fields: dict[Tile, NDArray[np.int32]] = {}


# A town gets a new grid after each visit to a shop, so the ways are kept by their costs.
_ways_over = for_place(lru_cache(maxsize=1)(_Ways))


@for_place
@lru_cache(maxsize=1)
def _ways_on(grid: TerrainGrid, _revision: int, straight: int, diagonal: int) -> _Ways:
    now = np.where(grid.hazard, 0, grid.cost).astype(np.int8)
    return _ways_over(now.tobytes(), now.shape, straight, diagonal)


def _ways_of(ctx: GameContext) -> _Ways:
    grid, scale = ctx.grid, ctx.rules.scale
    return _ways_on(grid, grid.revision, scale.tile, scale.diagonal)


def costs(ctx: GameContext) -> NDArray[np.int8]:
    """The cost of each tile to someone who lives here, and so treads on no hazard. 0 bars the way."""
    return _ways_of(ctx).costs


def distances_to(ctx: GameContext, goal: Tile) -> NDArray[np.int32]:
    """The metres of walking from each tile to a goal, or FAR. Do not change the array."""
    ways = _ways_of(ctx)
    if goal not in ways.fields:
        if len(ways.fields) >= _MOST_FIELDS:
            ways.fields.clear()
        ways.fields[goal] = distance_map(goal, ways.costs, *ways.lengths)
    return ways.fields[goal]


def pass_round(ctx: GameContext) -> None:
    """Moves everyone who is unwary one round further through their errand or their routine."""
    for actor in sides.active(ctx):
        if not routines.keeps_routine(actor):
            continue
        if actor.errand:
            _run_errand(ctx, actor, actor.errand)
        elif now := routines.duty(ctx, actor):
            _keep_shift(ctx, actor, *now)


def _run_errand(ctx: GameContext, actor: Actor, goal: Tile) -> None:
    _wake(ctx, actor)
    step_towards(ctx, actor, goal)
    if _has_arrived(ctx, actor, goal):
        actor.errand = None


def _keep_shift(ctx: GameContext, actor: Actor, shift: Shift, stop: Stop) -> None:
    if not shift.asleep and actor.statuses:
        _wake(ctx, actor)
    if not _has_arrived(ctx, actor, stop.tile) and step_towards(ctx, actor, stop.tile, tiles=1):
        return
    if shift.at == "round":
        # A walker whose way is barred waits as long as at a stop, and then makes for the next.
        actor.rounds_paused += 1
        if actor.rounds_paused > shift.pause:
            actor.stops_made, actor.rounds_paused = actor.stops_made + 1, 0
    if _has_arrived(ctx, actor, stop.tile):
        if actor.facing != stop.facing:
            actor.facing = stop.facing
        if shift.asleep and not actor.status(ctx.rules.roles.asleep):
            statuses.apply(ctx, actor, ctx.rules.roles.asleep)


def _has_arrived(ctx: GameContext, actor: Actor, goal: Tile) -> bool:
    """Whether the actor is at its goal, or as near as it can get because the goal is filled."""
    if actor.tile == goal:
        return True
    return adjacent(actor.tile, goal) and bool(sides.occupant(ctx, goal) or not costs(ctx)[goal])


def _wake(ctx: GameContext, actor: Actor) -> None:
    """Ends a natural sleep. One that a drug or a power has brought on runs its course."""
    sleep = actor.status(ctx.rules.roles.asleep)
    if sleep and sleep.rounds is None and sleep.source is None:
        statuses.remove(ctx, actor, sleep.kind)


def can_walk(ctx: GameContext, actor: Actor) -> bool:
    if ctx.content.profile[actor.profile].stands or not ctx.traits(actor).words.isdisjoint(_UNABLE):
        return False
    return ctx.derived(actor, "walks", lambda: stats.walk(ctx, actor) > 0)


def step_towards(ctx: GameContext, actor: Actor, goal: Tile, tiles: int | None = None) -> bool:
    """Walks towards a goal for a round, or for `tiles`, clear of people and harm. True if it moved."""
    if not can_walk(ctx, actor):
        return False
    field, start = distances_to(ctx, goal), actor.tile
    for _ in range(tiles or max(1, stats.walk(ctx, actor) // ctx.rules.scale.tile)):
        if actor.tile == goal or not _step_down(ctx, actor, field):
            break
    return actor.tile != start


def _step_down(ctx: GameContext, actor: Actor, field: NDArray[np.int32]) -> bool:
    """Steps to a free tile nearer the goal. If all are taken, it squeezes past someone or changes places."""
    blockers = []
    for tile in _nearer(ctx, actor, field, actor.tile):
        other = sides.occupant(ctx, tile)
        if other is None:
            _step(ctx, actor, tile)
            return True
        if other.bystander and field.item(tile):
            blockers.append(other)
    for other in blockers:
        for beyond in _nearer(ctx, actor, field, other.tile):
            if not sides.occupant(ctx, beyond):
                _step(ctx, actor, other.tile)
                _step(ctx, actor, beyond)
                return True
    if other := next((other for other in blockers if _gives_way(ctx, other, actor)), None):
        there = other.tile
        _step(ctx, other, actor.tile)
        _step(ctx, actor, there)
    return other is not None


def _nearer(ctx: GameContext, actor: Actor, field: NDArray[np.int32], start: Tile) -> list[Tile]:
    """The tiles next to one that are nearer the goal and no more harmful, best first."""
    (x, y), (width, height) = start, field.shape
    here, ranked = field.item(start), []
    for tile in neighbours(start):
        if 0 <= tile[0] < width and 0 <= tile[1] < height and (left := field.item(tile)) < min(here, FAR):
            # A diagonal step costs more than a straight one, which keeps a walk from zigzagging.
            ranked.append((left + (tile[0] != x and tile[1] != y), tile))
    tiles = [tile for _, tile in sorted(ranked)]
    if not ctx.map.layers:
        return tiles
    borne = hazards.danger_at(ctx, actor, actor.tile)
    return [tile for tile in tiles if hazards.danger_at(ctx, actor, tile) <= borne]


def _gives_way(ctx: GameContext, other: Actor, walker: Actor) -> bool:
    friendly = other.side == walker.side or (other.peaceful and walker.peaceful)
    return friendly and routines.keeps_routine(other) and can_walk(ctx, other)


def _step(ctx: GameContext, actor: Actor, tile: Tile) -> None:
    start = actor.tile
    actor.facing = bearing(start, tile)
    positioning.set_down(ctx, actor, tile)
    if ctx.shown(actor):
        senses.track_mover(ctx, actor)
        if ctx.shown(actor):
            _show_step(ctx, actor, start)
    if ctx.map.layers:
        entering.enter(ctx, actor, [start, tile])


def _show_step(ctx: GameContext, actor: Actor, start: Tile) -> None:
    """Tells the player of a step. Steps in one command are joined, so that they play as one walk."""
    metres = ctx.metres(start, actor.tile)
    for place in range(len(ctx.events) - 1, -1, -1):
        earlier = ctx.events[place]
        if isinstance(earlier, Moved) and earlier.who.id == actor.id:
            if earlier.path[-1] != start or earlier.gait != "walk":
                break
            path, metres = (*earlier.path, actor.tile), earlier.metres + metres
            ctx.events[place] = replace(earlier, who=ctx.who(actor), path=path, metres=metres)
            return
    ctx.tell(Moved(ctx.who(actor), (start, actor.tile), metres, "walk"), actor)
