"""Learning what is out of sight: listening at a door, peeking, and what a captive tells."""

from collections import Counter

import numpy as np

from game.base.geometry import Tile, neighbours
from game.base.words import mid_sentence
from game.rules.campaign import facts, levels, rooms
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.map.line_of_sight import EYE
from game.rules.people import hostility
from game.rules.perception import senses
from game.rules.perception.viewshed import near_viewshed
from game.rules.stealth import noise
from game.state.characters.actor import Actor
from game.state.map.level import Level
from game.state.map.local_map import PARTY, Sighting

_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def _is_tall(ctx: GameContext, tile: Tile) -> bool:
    grid = ctx.grid
    return grid.ground.holds(tile) and bool(grid.top[tile] - grid.ground.elevation[tile] > EYE)


def doors_beside(ctx: GameContext, level: Level) -> list[Tile]:
    """The shut doors beside the hero, locked or not."""
    tall = [tile for tile in neighbours(ctx.hero.tile) if _is_tall(ctx, tile)]
    if not tall:
        return []
    locked = {each.tile for each in levels.known(level) if levels.feature_of(ctx, each).role == "barrier"}
    return [
        tile
        for tile in tall
        if ctx.grid.walkable(tile) or tile in locked or "barricade" in ctx.grid.kind(tile).marks
    ]


def corners_beside(ctx: GameContext) -> list[Tile]:
    """The open tiles beside the hero from which one sees past the end of a wall that the hero is against."""
    (x, y), found = ctx.hero.tile, []
    for dx, dy in _SIDES:
        out = x + dx, y + dy
        for side in (1, -1):
            wall, beyond = (x + side * dy, y + side * dx), (out[0] + side * dy, out[1] + side * dx)
            if _is_tall(ctx, wall) and all(
                ctx.grid.walkable(t) and not _is_tall(ctx, t) for t in (out, beyond)
            ):
                found.append(out)
    return list(dict.fromkeys(found))


def listen(ctx: GameContext, door: Tile, metres: int) -> str:
    """Marks everyone unseen who is in earshot of the door, sleepers too. Returns the count in words."""
    heard = [
        actor
        for actor in noise.hearers(ctx, noise.spread(ctx, door, metres), door)
        if actor.side != PARTY and not ctx.shown(actor)
    ]
    for actor in heard:
        _mark(ctx, actor, named=False)
    asleep = sum(ctx.has(actor, "asleep") for actor in heard)
    counts = [
        f"{count} {state}" for count, state in ((len(heard) - asleep, "awake"), (asleep, "asleep")) if count
    ]
    return f"You hear {' and '.join(counts)}." if counts else "You hear nobody."


def _mark(ctx: GameContext, actor: Actor, named: bool) -> None:
    old = ctx.map.sides[PARTY].sightings.get(actor.id)
    noticed = named or bool(old and old.noticed)
    senses.set_sighting(ctx, PARTY, actor, Sighting(actor.tile, ctx.map.round, "hearing", noticed))


def peek(ctx: GameContext, level: Level, eye: Tile, status: str) -> None:
    """Lets the hero see from a tile beside them until they move, and charts what is in view of it."""
    statuses.apply(ctx, ctx.hero, status, tile=eye)
    level.seen = level.seen | near_viewshed(ctx.grid, eye, facts.campaign_rules(ctx).level_sight)
    senses.refresh(ctx)


def chart(level: Level) -> None:
    """Charts the whole level, with its traps and hidden ways."""
    level.seen = np.ones_like(level.seen)
    for fixture in level.fixtures:
        fixture.hidden = False


def locate(ctx: GameContext, teller: Actor) -> str:
    """Marks where all of the teller's side are. Returns how many are in each kind of room, in words."""
    friends = [
        actor
        for actor in ctx.index.group("bystanders")
        if actor.side == teller.side and hostility.is_hostile(ctx, actor)
    ]
    places: Counter[str] = Counter()
    for actor in friends:
        if not ctx.shown(actor):
            _mark(ctx, actor, named=True)
        room = rooms.at(ctx, actor.tile)
        places[mid_sentence(rooms.described(ctx.content, room).name) if room else "outside the rooms"] += 1
    if not places:
        return "There is nobody else."
    return f"{len(friends)} more: {', '.join(f'{place} {count}' for place, count in places.most_common())}."
