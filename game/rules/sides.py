"""Who is still in a fight, on whose side, and who is locked in close combat with whom."""

from collections.abc import Iterable

from game.base.geometry import Tile
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY, Sighting


def side_of(actor: Actor) -> int:
    """The side that it fights for now, which is not its own while it is controlled."""
    if actor.statuses:
        for status in reversed(actor.statuses):
            if status.side is not None:
                return status.side
    return actor.side


def hostile(a: Actor, b: Actor) -> bool:
    return side_of(a) != side_of(b) if a.statuses or b.statuses else a.side != b.side


def intruder(table: Table, actor: Actor) -> Actor | None:
    """A foe that has left the map to live inside the actor, as a demon does."""
    for other in table.world.actors.values():
        inside = any(
            status.source == actor.id and "absent" in table.content.status[status.kind].grants
            for status in other.statuses
        )
        if inside and other.conscious and other.side != actor.side:
            return other
    return None


def master(table: Table, actor: Actor) -> int:
    """The side that the actor belongs to now: its own, unless a foe controls it or lives inside it."""
    foe = intruder(table, actor)
    return foe.side if foe else side_of(actor)


def on_map(table: Table, actor: Actor) -> bool:
    return actor.gone is None and not table.has(actor, "absent")


def standing(table: Table, actor: Actor) -> bool:
    """Conscious, and has not given up."""
    return actor.conscious and not table.has(actor, "yielded")


def fighting(table: Table, actors: Iterable[Actor], *barring: str) -> list[Actor]:
    """Those of them who are standing. Written out, since it is asked of everyone several times a phase."""
    return table.lacking([a for a in actors if a.lf > 0 and a.gone is None], "yielded", *barring)


def active(table: Table) -> list[Actor]:
    """Everyone on the map who is still fighting."""
    return fighting(table, table.world.actors.values(), "absent")


def members(table: Table, side: int, *barring: str) -> list[Actor]:
    actors = table.world.actors.values()
    return fighting(
        table, [a for a in actors if (side_of(a) if a.statuses else a.side) == side], "absent", *barring
    )


def side_lf(table: Table, side: int) -> int:
    return sum(a.lf for a in fighting(table, [a for a in table.world.actors.values() if a.side == side]))


def on_ground_level(table: Table, actor: Actor) -> bool:
    return table.traits(actor).words.isdisjoint(("high", "underground", "absent"))


def within_reach(table: Table, a: Actor, b: Actor) -> bool:
    """Whether the two are at a height to trade blows, wherever they are."""
    if table.has(a, "high") and table.has(b, "high"):
        return True
    return on_ground_level(table, a) and on_ground_level(table, b)


def occupant(table: Table, tile: Tile) -> Actor | None:
    """Whoever keeps others off a tile. The fallen do not."""
    for actor in table.world.actors.values():
        if (
            actor.tile == tile
            and actor.conscious
            and table.traits(actor).words.isdisjoint(("absent", "underground"))
        ):
            return actor
    return None


def sighting_of(table: Table, observer: Actor, other: Actor) -> Sighting | None:
    return table.fight.sides[side_of(observer)].sightings.get(other.id)


def knows_of(table: Table, observer: Actor, other: Actor) -> bool:
    """Whether the observer's side has picked the other out."""
    if not hostile(observer, other):
        return True
    sighting = sighting_of(table, observer, other)
    return sighting is not None and sighting.noticed


def aware(table: Table, target: Actor, attacker: Actor) -> bool:
    """Whether the target can defend itself against this attacker."""
    if not target.conscious or table.has(target, "unaware"):
        return False
    return table.world.fight is None or knows_of(table, target, attacker)


def engaged_with(table: Table, actor: Actor, tile: Tile | None = None) -> list[Actor]:
    """Foes in close combat with the actor, where it stands or if it stood on the tile."""
    if table.world.fight is None:
        return []
    x, y = tile or actor.tile
    return [
        other
        for other in table.world.actors.values()
        if -1 <= other.tile[0] - x <= 1
        and -1 <= other.tile[1] - y <= 1
        and hostile(actor, other)
        and standing(table, other)
        and within_reach(table, actor, other)
        and knows_of(table, other, actor)
        and knows_of(table, actor, other)
    ]


def seen_foes(table: Table, side: int) -> list[Actor]:
    """The foes that a side can see and that are still fighting."""
    actors = table.world.actors
    seen = [actors[i] for i, sighting in table.fight.sides[side].sightings.items() if sighting.seen]
    return _foes_among(table, side, seen)


def known_foes(table: Table, side: int) -> list[tuple[Actor, Tile]]:
    """Foes that a side has reason to think are about, and where it last knew them to be."""
    actors, sightings = table.world.actors, table.fight.sides[side].sightings
    return [(a, sightings[a.id].tile) for a in _foes_among(table, side, [actors[i] for i in sightings])]


def _foes_among(table: Table, side: int, actors: list[Actor]) -> list[Actor]:
    return fighting(table, [a for a in actors if (side_of(a) if a.statuses else a.side) != side], "absent")


def hunted(table: Table) -> bool:
    """Whether any foe knows that the party is about."""
    return any(
        number != PARTY
        and any(member in side.sightings for member in table.world.party)
        and members(table, number)
        for number, side in enumerate(table.fight.sides)
    )


def stranded(table: Table) -> list[Actor]:
    """The companions who cannot come if the party runs. The hero is always carried."""
    return [a for a in table.party[1:] if not a.gone and (not a.lf or side_of(a) != PARTY)]
