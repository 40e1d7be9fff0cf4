"""Who is still in a fight, on whose side, and who is locked in close combat with whom."""

import math
from collections.abc import Container, Iterable
from itertools import islice

import numpy as np

from game.base.geometry import Tile
from game.rules.context import GameContext
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY, Sighting


def side_of(actor: Actor) -> int:
    """Returns the side that the actor fights for, which is its controller's while it is controlled."""
    if actor.statuses:
        for status in reversed(actor.statuses):
            if status.side is not None:
                return status.side
    return actor.side


def hostile(a: Actor, b: Actor) -> bool:
    return side_of(a) != side_of(b) if a.statuses or b.statuses else a.side != b.side


def intruder(ctx: GameContext, actor: Actor) -> Actor | None:
    """Returns the foe, such as a demon, that has left the map to possess the actor, if any."""
    for other in ctx.index.group("affected_by", actor.id):
        inside = any(
            status.source == actor.id and "absent" in ctx.content.status[status.kind].grants
            for status in other.statuses
        )
        if inside and other.conscious and other.side != actor.side:
            return other
    return None


def controlling_side(ctx: GameContext, actor: Actor) -> int:
    """The side that the actor belongs to now: its own, unless a foe controls it or lives inside it."""
    foe = intruder(ctx, actor)
    return foe.side if foe else side_of(actor)


def on_map(ctx: GameContext, actor: Actor) -> bool:
    return actor.gone is None and not ctx.has(actor, "absent")


def standing(ctx: GameContext, actor: Actor) -> bool:
    """Whether the actor is conscious and has not surrendered."""
    return actor.conscious and not ctx.has(actor, "yielded")


def fighting(ctx: GameContext, actors: Iterable[Actor]) -> list[Actor]:
    """Returns those of the actors who are `standing`."""
    return [actor for actor in actors if standing(ctx, actor)]


def active(ctx: GameContext) -> list[Actor]:
    """Everyone on the map who is still fighting."""
    return ctx.index.group("active")


def members(ctx: GameContext, side: int) -> list[Actor]:
    """Returns those who fight for a side, are on the map and are still fighting."""
    return ctx.index.group("members", side)


def within(ctx: GameContext, tile: Tile, metres: int, among: Container[int] | None = None) -> list[Actor]:
    """Everyone within that distance of a tile, even the fallen and the absent. `among` limits their ids."""
    tiles = metres / ctx.rules.scale.tile + 1e-9
    return [
        actor for actor in ctx.index.near(tile, int(tiles), among) if math.dist(tile, actor.tile) <= tiles
    ]


def side_lf(ctx: GameContext, side: int) -> int:
    return ctx.index.side_lf(side)


def on_ground_level(ctx: GameContext, actor: Actor) -> bool:
    return ctx.traits(actor).words.isdisjoint(("high", "underground", "absent"))


def within_reach(ctx: GameContext, a: Actor, b: Actor) -> bool:
    """Whether the two are at the same height for close combat. Distance is not checked."""
    if ctx.has(a, "high") and ctx.has(b, "high"):
        return True
    return on_ground_level(ctx, a) and on_ground_level(ctx, b)


def occupant(ctx: GameContext, tile: Tile) -> Actor | None:
    """Returns the actor who blocks a tile, if any. The unconscious block nothing."""
    for actor in ctx.index.at(tile):
        if actor.conscious and ctx.traits(actor).words.isdisjoint(("absent", "underground")):
            return actor
    return None


def sighting_of(ctx: GameContext, observer: Actor, other: Actor) -> Sighting | None:
    return ctx.map.sides[side_of(observer)].sightings.get(other.id)


def knows_of(ctx: GameContext, observer: Actor, other: Actor) -> bool:
    """Whether the observer's side has noticed the other. A bystander knows only its own side."""
    if not hostile(observer, other):
        return True
    if observer.bystander:
        return False
    sighting = sighting_of(ctx, observer, other)
    return sighting is not None and sighting.noticed


def aware(ctx: GameContext, target: Actor, attacker: Actor) -> bool:
    """Whether the target can defend itself against this attacker."""
    if not target.conscious or ctx.has(target, "unaware"):
        return False
    return ctx.world.map is None or knows_of(ctx, target, attacker)


def engaged_with(ctx: GameContext, actor: Actor, tile: Tile | None = None) -> list[Actor]:
    """Foes in close combat with the actor, where it stands or if it stood on the tile."""
    if ctx.world.map is None:
        return []
    return [
        other
        for other in ctx.index.near(tile or actor.tile, 1, ctx.index.foes_of(side_of(actor)))
        if within_reach(ctx, actor, other) and knows_of(ctx, other, actor) and knows_of(ctx, actor, other)
    ]


def sees_foe(ctx: GameContext, side: int, other: Actor) -> bool:
    """Whether the other is one of `seen_foes`."""
    sighting = ctx.map.sides[side].sightings.get(other.id)
    return sighting is not None and sighting.seen and other.id in ctx.index.foes_of(side)


def seen_foes(ctx: GameContext, side: int) -> list[Actor]:
    """The foes that a side can see and that are still fighting."""
    foes = ctx.index.foes_of(side)
    return [foes[i] for i, sighting in ctx.map.sides[side].sightings.items() if sighting.seen and i in foes]


def known_foes(ctx: GameContext, side: int) -> list[tuple[Actor, Tile]]:
    """Foes that a side has reason to think are about, and where it last knew them to be."""
    foes = ctx.index.foes_of(side)
    return [(foes[i], sighting.tile) for i, sighting in ctx.map.sides[side].sightings.items() if i in foes]


def _is_prey(foe: Actor) -> bool:
    return foe.vigil is None or not foe.bystander or foe.vigil.running_for is not None


def nearest_known_foes(
    ctx: GameContext, side: int, tile: Tile, count: int, seen: bool = False
) -> list[tuple[Actor, Tile]]:
    """The nearest few of `known_foes`, nearest first. With `seen`, only those in sight count.

    Bystanders are left out, unless they are running with the alarm, so that a companion wakes nobody.
    """
    foes = ctx.index.foes_of(side)
    known = ctx.known_tiles(side)
    nearest = islice((i for i in known.nearest_first(tile, seen) if i in foes and _is_prey(foes[i])), count)
    return [(foes[i], known.sightings[i].tile) for i in nearest]


def closest_approach(ctx: GameContext, side: int) -> int | None:
    """The least distance in metres from one of a side's members to where it knows a foe to be, if any."""
    ours, theirs = [a.tile for a in members(ctx, side)], [tile for _, tile in known_foes(ctx, side)]
    if not ours or not theirs:
        return None
    (x, y), (foe_x, foe_y) = np.array(ours).T, np.array(theirs).T
    squares = np.subtract.outer(x, foe_x) ** 2 + np.subtract.outer(y, foe_y) ** 2
    member, foe = divmod(int(squares.argmin()), len(theirs))
    return ctx.metres(ours[member], theirs[foe])


def party_detected(ctx: GameContext) -> bool:
    """Whether any foe knows that the party is about."""
    return any(
        number != PARTY
        and any(member in side.sightings for member in ctx.world.party)
        and ctx.index.count("members", number)
        for number, side in enumerate(ctx.map.sides)
    )


def stranded(ctx: GameContext) -> list[Actor]:
    """The companions who cannot come if the party runs. The hero is always carried."""
    return [a for a in ctx.party[1:] if not a.gone and (not a.lf or side_of(a) != PARTY)]
