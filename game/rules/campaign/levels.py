"""The level that the party is on: what it has seen, and what it can use."""

import math
from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from game.base.distances import FAR, cached_distance_map, path_downhill
from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, along, neighbours, span
from game.content.schema.places.sites import Feature
from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map import changes
from game.rules.map.breakage import Breakage, NewTerrain
from game.rules.perception import charting
from game.rules.perception.viewshed import add_disc, near_viewshed, viewshed
from game.state.characters.actor import Actor
from game.state.map.level import Level, MapObject
from game.state.map.local_map import PARTY

WAYS_OUT = ("exit", "up", "down")
# A path keeps to explored ground unless one through unexplored ground is this many times shorter.
_UNEXPLORED_COST = 3
# A path goes round a foe in sight, unless the way round is this many times as long as the step.
_PERSON_COST = 100
# The same for a peaceful sleeper, who is nudged aside only where there is no other way.
_SLEEPER_COST = 30
# A step on which the hero is sure to be noticed is worth this many steps of going round.
_WATCHED_COST = 20
# How far to either side of the line to a far foe the ground is charted.
_STRIP_TILES = 2


def current(ctx: GameContext) -> Level | None:
    return facts.level_inside(ctx)


def feature_of(ctx: GameContext, fixture: MapObject) -> Feature:
    return ctx.content.feature[fixture.kind]


def known(level: Level) -> list[MapObject]:
    """Returns the map objects that the party has found and not used up."""
    return [f for f in level.fixtures if level.seen[f.tile] and not f.hidden and not f.spent]


def exploring(ctx: GameContext) -> bool:
    """Whether the party is on a level and no fight is on."""
    local_map = ctx.world.map
    return local_map is not None and local_map.fight is None and current(ctx) is not None


def reveal_visible(ctx: GameContext, level: Level, party: list[Actor]) -> list[MapObject]:
    """Marks what these party members can see as explored, and returns the newly found map objects."""
    if level.seen.all():
        return []
    before, seen = known(level), level.seen.copy()
    for actor in party:
        seen |= near_viewshed(ctx.grid, actor.tile, facts.campaign_rules(ctx).level_sight)
        for foe in sides.seen_foes(ctx, PARTY):
            if not seen[foe.tile] and ctx.grid.clear(actor.tile, foe.tile):
                seen |= _ground_between(ctx, actor.tile, foe.tile)
    if not np.array_equal(seen, level.seen):
        level.seen = seen
    return [fixture for fixture in known(level) if fixture not in before]


def _ground_between(ctx: GameContext, here: Tile, there: Tile) -> NDArray[np.bool_]:
    """The open ground in sight along the line to a far foe, so that it can be charged."""
    strip = np.zeros(ctx.map.ground.size, bool)
    for tiles in range(math.ceil(span(here, there)) + 1):
        add_disc(strip, along(there, here, min(tiles, span(here, there))), _STRIP_TILES)
    return strip & viewshed(ctx.grid, here) & (ctx.grid.cost > 0)


def use_up_object(ctx: GameContext, fixture_id: int | None) -> None:
    """Uses up a map object, and changes its tile if it opens. Exits and services are never used up."""
    level = current(ctx)
    fixture = facts.fixture_by_id(ctx, fixture_id)
    if level is None or fixture is None or feature_of(ctx, fixture).role in (*WAYS_OUT, "service"):
        return
    if feature_of(ctx, fixture).role == "heart":
        fixture.searched = True  # emptied, but a later quest may still lead here
        return
    fixture.spent = True
    opened = feature_of(ctx, fixture).opened
    if opened and ctx.world.map:
        changes.change_tile(ctx, fixture.tile, opened)
    elif opened:
        level.ground = changes.ground_after(
            level.ground, Breakage({fixture.tile: NewTerrain(opened, "changed")})
        )


def distances(
    ctx: GameContext,
    level: Level,
    guessing: bool = True,
    watched: Mapping[Tile, float] | None = None,
    shunned: Collection[Tile] = (),
) -> NDArray[np.int32]:
    """Returns the path cost from the hero to every tile, as far as the party knows, avoiding known traps.

    With `guessing`, unexplored ground counts as open but slow. Without it, it counts as blocked.
    `watched` gives the chance of being noticed on some tiles, which a path then goes round if it can.
    No path crosses a `shunned` tile.
    """
    grid = charting.known_grid(ctx)
    cost = grid.cost.astype(np.int32) * np.where(grid.hazard, 10, 1).astype(np.int32)
    cost[level.seen == 0] = _UNEXPLORED_COST if guessing else 0
    for fixture in known(level):
        if feature_of(ctx, fixture).role == "trap":
            cost[fixture.tile] *= 200
    for foe in sides.seen_foes(ctx, PARTY):
        cost[foe.tile] *= _PERSON_COST
    for number, sighting in ctx.map.sides[PARTY].sightings.items():
        other = ctx.world.actors.get(number)
        if other and sighting.seen and other.peaceful and ctx.has(other, "asleep"):
            cost[other.tile] *= _SLEEPER_COST
    for tile, chance in (watched or {}).items():
        cost[tile] *= 1 + math.ceil(chance * _WATCHED_COST)
    for tile in shunned:
        if tile != ctx.hero.tile:
            cost[tile] = 0
    return cached_distance_map(cost, ctx.hero.tile, ctx.rules.scale.tile, ctx.rules.scale.diagonal)


def way_to(
    ctx: GameContext,
    level: Level,
    goal: Tile,
    beside: bool = False,
    watched: Mapping[Tile, float] | None = None,
) -> list[Tile] | None:
    """The way over explored ground if there is one, and otherwise the likeliest way through the rest."""
    sure = path_to(distances(ctx, level, guessing=False, watched=watched), goal, beside)
    return path_to(distances(ctx, level, watched=watched), goal, beside) if sure is None else sure


def path_to(distance: NDArray[np.int32], goal: Tile, beside: bool = False) -> list[Tile] | None:
    """Reads the path to a goal, or to a tile `beside` it, from `distances`. Returns None if there is none."""
    if beside:
        width, height = distance.shape
        around = [(x, y) for x, y in neighbours(goal) if 0 <= x < width and 0 <= y < height]
        goal = min([goal, *around], key=lambda tile: distance[tile])
    if distance[goal] >= FAR:
        return None
    way_back = path_downhill(distance, goal, diagonal=True).tolist()
    return [(x, y) for x, y in reversed(way_back[:-1])]


def frontier(
    ctx: GameContext,
    level: Level,
    watched: Mapping[Tile, float] | None = None,
    shunned: Collection[Tile] = (),
) -> list[Tile] | None:
    """The way to the nearest ground not yet seen."""
    distance = distances(ctx, level, watched=watched, shunned=shunned)
    unseen = np.where(level.seen > 0, FAR, distance)
    x, y = np.unravel_index(int(unseen.argmin()), unseen.shape)
    return path_to(distance, (int(x), int(y))) if unseen[x, y] < FAR else None


def closes_map(ctx: GameContext, fixture: MapObject) -> bool:
    """Whether using it takes the party off the map, and so away from any foes on it."""
    feature = feature_of(ctx, fixture)
    return feature.role in WAYS_OUT or feature.counter is not None


def is_worked(ctx: GameContext, fixture: MapObject) -> bool:
    """Whether it is used through a small prompt on the map. The things of a town are its people."""
    place, role = facts.here(ctx), feature_of(ctx, fixture).role
    return role in ("barrier", "trap") or (role == "thing" and place is not None and place.kind == "site")


def check_use(ctx: GameContext, fixture_id: int) -> MapObject:
    level = current(ctx)
    fixture = next((f for f in known(level) if f.id == fixture_id), None) if level else None
    if level is None or fixture is None:
        raise Refusal("There is no such thing here.")
    if fixture.behind is not None and not level.fixtures[fixture.behind].spent:
        fixture = level.fixtures[fixture.behind]  # the shop is locked, so the hero goes to its door
    near = adjacent(ctx.hero.tile, fixture.tile)
    if exploring(ctx):
        if not near and way_to(ctx, level, fixture.tile, beside=True) is None:
            raise Refusal("There is no way to it from here.")
    elif sides.party_detected(ctx) and not (near and is_worked(ctx, fixture)):
        raise Refusal("Not in the middle of a fight. Break off to get out.")
    elif not near:
        raise Refusal("There are foes about: creep up to it first.")
    return fixture
