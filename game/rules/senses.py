"""What each side perceives. Sides share what they know; nobody knows more than that."""

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent, along, span
from game.protocol.events import Noticed, Sense, Who
from game.rules import sides, statuses
from game.rules.figures import figure
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY, Sighting

# To a biosensor, this many times an ordinary person's LF is strong.
STRONG = 1.5


def sky_tags(table: Table, tile: Tile | None) -> set[str]:
    """What light and weather do to the sight of something on this tile, or on any that is unlit."""
    fight = table.fight
    tags = set(table.content.weather[fight.weather].tags)
    dark = table.content.light[fight.light].tags
    if dark and not (tile and table.relief.lit(tile, table.rules.scale.tile)):
        tags.update(dark)
    return tags


def sight_limit(table: Table, actor: Actor, tile: Tile | None) -> int:
    return figure(table, actor, "sight", table.rules.body.sight, frozenset(sky_tags(table, tile)))


def line_between(table: Table, a: Actor, b: Actor, origin: Tile | None = None) -> bool:
    if table.has(a, "high") or table.has(b, "high"):
        return True
    return table.relief.clear(origin or a.tile, b.tile)


def can_see(table: Table, observer: Actor, other: Actor, origin: Tile | None = None) -> bool:
    """Whether the other is in the observer's sight, noticed or not."""
    mine, theirs = table.traits(observer).words, table.traits(other).words
    if "absent" in theirs or "underground" in theirs or "underground" in mine:
        return False
    origin = origin or observer.tile
    if adjacent(origin, other.tile):
        return True
    if "invisible" in theirs and "sees_invisible" not in mine:
        return False
    if not line_between(table, observer, other, origin):
        return False
    return table.metres(origin, other.tile) <= sight_limit(table, observer, other.tile)


def watchers(table: Table, side: int) -> list[Actor]:
    return [actor for actor in sides.members(table, side) if not table.has(actor, "asleep")]


def _eye_sees(table: Table, awake: list[Actor], other: Actor) -> bool:
    eyes = [s.tile for a in awake if table.has(a, "remote_eye") for s in a.statuses if s.tile]
    if not eyes or not table.traits(other).words.isdisjoint(("psi_barrier", "absent", "underground")):
        return False
    return any(table.relief.clear(eye, other.tile) for eye in eyes)


def place(table: Table, side: int, other: Actor, sense: Sense, notice: bool = False) -> None:
    """A side learns where a foe is, and with `notice` picks it out."""
    if sides.side_of(other) == side or not sides.on_map(table, other):
        return
    knowledge = table.fight.sides[side]
    old = knowledge.sightings.get(other.id)
    noticed = notice or bool(old and old.noticed)
    seen = noticed and _in_view(table, watchers(table, side), other)
    hint = impression(table, other) if sense == "life" else ""
    knowledge.sightings[other.id] = Sighting(other.tile, table.fight.round, sense, noticed, seen, hint)
    if side != PARTY:
        if not knowledge.alert:
            rouse(table, side)
        if other.side == PARTY and old is None and any(map(table.shown, sides.members(table, side))):
            table.tell(Noticed(table.who(other), sense, 0, by_foes=True))
    elif other.conscious and (old is None or (seen and not old.noticed)):
        nearest = min((table.metres(a.tile, other.tile) for a in table.party), default=0)
        who = Who(None, hint) if hint and not seen else table.who(other)
        table.tell(Noticed(who, sense, nearest))


def impression(table: Table, actor: Actor) -> str:
    """The rough size and strength of something alive."""
    size = next((size for size in ("huge", "large", "small") if table.has(actor, size)), "man-sized")
    share = actor.lf / table.rules.body.lf.given(st=0)
    strength = "weak" if share < 1 else "strong" if share >= STRONG else "middling"
    return f"Something {size} and {strength}"


def rouse(table: Table, side: int) -> None:
    """A side knows that it is in a fight, and wakes its sleepers."""
    knowledge = table.fight.sides[side]
    knowledge.alert = True
    knowledge.gained_round = table.fight.eventful_round = table.fight.round
    if watchers(table, side):
        for actor in sides.members(table, side):
            statuses.remove_granting(table, actor, "asleep")


def _in_view(table: Table, awake: list[Actor], other: Actor) -> bool:
    return any(can_see(table, watcher, other) for watcher in awake) or _eye_sees(table, awake, other)


def refresh(table: Table, moved: Actor | None = None) -> None:
    """Brings what is in sight up to date, after one actor or anyone has moved. Rolls nothing."""
    fight = table.fight
    for number, side in enumerate(fight.sides):
        awake = watchers(table, number)
        if number == PARTY and not awake:
            continue  # the player keeps the last picture
        everyone = moved is None or sides.side_of(moved) == number
        for other in list(table.world.actors.values()) if everyone or moved is None else [moved]:
            turned = sides.side_of(other) != other.side
            if turned and other.side == number and other.id not in side.sightings:
                # Its old friends know where it stands.
                side.sightings[other.id] = Sighting(other.tile, fight.round, noticed=True)
            if sides.side_of(other) != number:
                _update(table, number, awake, other)
            elif turned:
                side.sightings[other.id] = Sighting(other.tile, fight.round, noticed=True, seen=True)
            else:
                side.sightings.pop(other.id, None)


def follow(table: Table, mover: Actor) -> None:
    """Keeps the player's picture of a mover true at each tile, so that only what was seen is shown."""
    if sides.side_of(mover) != PARTY and table.hero.commanded and (awake := watchers(table, PARTY)):
        _update(table, PARTY, awake, mover)


def _update(table: Table, side: int, awake: list[Actor], other: Actor) -> None:
    fight = table.fight
    sightings = fight.sides[side].sightings
    old = sightings.get(other.id)
    if other.gone == "fled" or table.has(other, "absent"):
        sightings.pop(other.id, None)
    elif old and old.noticed:
        if _in_view(table, awake, other):
            sightings[other.id] = Sighting(other.tile, fight.round, noticed=True, seen=True)
        elif old.seen and other.conscious:
            sightings[other.id] = replace(old, seen=False)
    elif other.conscious and _plain(table, side, awake, other):
        place(table, side, other, "sight", notice=True)


def _plain(table: Table, side: int, awake: list[Actor], other: Actor) -> bool:
    """What needs no roll: a high flier, what a remote eye sees, and to the alert, a foe at arm's length."""
    wary = side == PARTY or table.fight.sides[side].alert
    return _eye_sees(table, awake, other) or any(
        (table.has(other, "high") or (wary and adjacent(watcher.tile, other.tile)))
        and can_see(table, watcher, other)
        for watcher in awake
    )


def shot_at(table: Table, target: Actor, attacker: Actor) -> None:
    """Even a silent shot tells its target which way to look."""
    side = sides.side_of(target)
    if sides.hostile(target, attacker) and not sides.knows_of(table, target, attacker):
        reach = min(
            span(target.tile, attacker.tile), table.rules.combat.passing_distance / table.rules.scale.tile
        )
        guess = along(target.tile, attacker.tile, reach)
        table.fight.sides[side].sightings[attacker.id] = Sighting(guess, table.fight.round, "hearing")
        if side != PARTY and not table.fight.sides[side].alert:
            rouse(table, side)
