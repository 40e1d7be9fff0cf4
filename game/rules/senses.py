"""What each side perceives. Sides share what they know; nobody knows more than that."""

from collections.abc import Hashable
from functools import partial

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent, along, span
from game.protocol.events import Noticed, Sense, Who
from game.rules import roofs, sides, statuses
from game.rules.figures import figure
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY, Fight, Sighting

# To a biosensor, this many times an ordinary person's LF is strong.
STRONG = 1.5
# All that matters to being seen, besides where one stands.
_GUISES = frozenset(("absent", "underground", "invisible", "high"))


def sky_tags(table: Table, tile: Tile | None) -> set[str]:
    """What light and weather do to the sight of something on this tile, or on any that is unlit."""
    fight = table.fight
    tags = set(roofs.weather_tags(table, tile))
    dark = table.content.light[fight.light].tags
    if dark and not (tile and table.relief.lit(tile, table.rules.scale.tile)):
        tags.update(dark)
    return tags


def sight_limit(table: Table, actor: Actor, tile: Tile | None) -> int:
    fight = table.fight
    lit = bool(
        tile and table.content.light[fight.light].tags and table.relief.lit(tile, table.rules.scale.tile)
    )
    return table.derived(
        actor,
        ("sight", fight.light, lit, *roofs.weather_tags(table, tile)),
        lambda: figure(table, actor, "sight", table.rules.body.sight, frozenset(sky_tags(table, tile))),
    )


def _has_line(table: Table, observer: Actor, other: Actor) -> bool:
    return (
        table.relief.clear(observer.tile, other.tile)
        or table.has(observer, "high")
        or table.has(other, "high")
    )


def _makes_out(table: Table, observer: Actor, other: Actor) -> bool:
    """Whether it can see the other, given a line."""
    guise = table.having(other, _GUISES)
    if "absent" in guise or "underground" in guise or table.has(observer, "underground"):
        return False
    if adjacent(observer.tile, other.tile):
        return True
    if "invisible" in guise and not table.has(observer, "sees_invisible"):
        return False
    return table.metres(observer.tile, other.tile) <= sight_limit(table, observer, other.tile)


def can_see(table: Table, observer: Actor, other: Actor) -> bool:
    """Whether the other is in the observer's sight, noticed or not."""
    return _has_line(table, observer, other) and _makes_out(table, observer, other)


def watchers(table: Table, side: int) -> list[Actor]:
    return sides.members(table, side, "asleep")


class _Watch:
    """What a side can see at one moment. With `once`, it will be asked about a single foe."""

    def __init__(self, table: Table, side: int, once: bool = True) -> None:
        self.table, self.side, self._once = table, side, once
        self.awake = dict.fromkeys(watchers(table, side))
        self._has_line, self._can_see = partial(_has_line, table), partial(can_see, table)
        self._lookout = table.lookout(side)
        self._stances: dict[Actor, Hashable] = {}
        self._posts: dict[Hashable, Actor] | None = None
        self._sentries: dict[Hashable, Actor] | None = None
        self._eyes = [
            status.tile
            for actor in self.awake
            if actor.statuses
            for status in actor.statuses
            if status.tile and table.has(actor, "remote_eye")
        ]

    def sees(self, other: Actor) -> bool:
        """Mostly nothing has changed, or the ground settles it. Only otherwise is the whole side asked."""
        guise, glimpses = self.table.having(other, _GUISES), self._lookout.glimpses
        stance = other.tile, guise
        if (last := glimpses.get(other.id)) and last[2] == stance and last[1] == self._stance(last[0]):
            return True
        if "absent" in guise or "underground" in guise:
            return False
        witness = self._with_a_line(other, stance)
        if witness and not _makes_out(self.table, witness, other):
            witness = self._with_sight(other, stance)
        if witness:
            glimpses[other.id] = witness, self._stance(witness), stance
        return witness is not None or self._eye_sees(other)

    def _stance(self, actor: Actor) -> Hashable:
        """All that its sight depends on. It is like no other if that is unsteady or it is not awake."""
        if actor not in self._stances:
            traits = self.table.traits(actor)
            steady = traits.steady_sight and actor in self.awake
            self._stances[actor] = (actor.tile, traits.serial) if steady else object()
        return self._stances[actor]

    def _with_a_line(self, other: Actor, stance: Hashable) -> Actor | None:
        lines = self._lookout.lines
        # Noticing a foe can wake sleepers, and another watch may have posted them since.
        if lines.watchers is not self._posts:
            # Whoever had a line last will mostly do, and is quicker to ask than the whole side is to post.
            witness = lines.last_witness(other) if self._once else None
            if witness and witness in self.awake and self._has_line(witness, other):
                return witness
            self._posts = {(a.tile, self.table.has(a, "high")): a for a in self.awake}
            lines.post(self._posts)
        return lines.witness(other, stance, self._has_line)

    def _with_sight(self, other: Actor, stance: Hashable) -> Actor | None:
        sights = self._lookout.sights
        if sights.watchers is not self._sentries:
            self._sentries = {self._stance(actor): actor for actor in self.awake}
            sights.post(self._sentries)
        return sights.witness(other, stance, self._can_see)

    def _eye_sees(self, other: Actor) -> bool:
        table = self.table
        if not self._eyes or not table.traits(other).words.isdisjoint(
            ("psi_barrier", "absent", "underground")
        ):
            return False
        return any(table.relief.clear(eye, other.tile) for eye in self._eyes)

    def plain(self, other: Actor) -> bool:
        """What needs no roll: a high flier, what a remote eye sees, and to the alert, a foe beside one."""
        if self.table.has(other, "high"):
            return self.sees(other)
        wary = self.side == PARTY or self.table.fight.sides[self.side].alert
        x, y = other.tile
        beside = (
            [a for a in self.awake if -1 <= a.tile[0] - x <= 1 and -1 <= a.tile[1] - y <= 1] if wary else []
        )
        return self._eye_sees(other) or any(self._can_see(watcher, other) for watcher in beside)


def in_sight(table: Table, side: int, other: Actor) -> bool:
    """Whether anyone of the side who is awake can see the other, noticed or not."""
    return _Watch(table, side).sees(other)


def place(table: Table, side: int, other: Actor, sense: Sense, notice: bool = False) -> None:
    """A side learns where a foe is, and with `notice` picks it out."""
    if sides.side_of(other) == side or not sides.on_map(table, other):
        return
    knowledge = table.fight.sides[side]
    old = knowledge.sightings.get(other.id)
    noticed = notice or bool(old and old.noticed)
    seen = noticed and in_sight(table, side, other)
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


def refresh(table: Table, moved: Actor | None = None) -> None:
    """Brings what is in sight up to date, after one actor or anyone has moved. Rolls nothing."""
    fight = table.fight
    for number, side in enumerate(fight.sides):
        everyone = moved is None or sides.side_of(moved) == number
        watch = _Watch(table, number, once=not everyone)
        if number == PARTY and not watch.awake:
            continue  # the player keeps the last picture
        for other in list(table.world.actors.values()) if everyone or moved is None else [moved]:
            serves = sides.side_of(other) if other.statuses else other.side
            if serves != number:
                if other.side == number and other.id not in side.sightings:
                    # Its old friends know where it stands.
                    side.sightings[other.id] = Sighting(other.tile, fight.round, noticed=True)
                _update(watch, fight, other)
            elif serves != other.side:
                side.sightings[other.id] = Sighting(other.tile, fight.round, noticed=True, seen=True)
            elif other.id in side.sightings:
                del side.sightings[other.id]


def follow(table: Table, mover: Actor) -> None:
    """Keeps the player's picture of a mover true at each tile, so that only what was seen is shown."""
    if sides.side_of(mover) != PARTY and table.hero.commanded and (watch := _Watch(table, PARTY)).awake:
        _update(watch, table.fight, mover)


def _update(watch: _Watch, fight: Fight, other: Actor) -> None:
    table, side = watch.table, watch.side
    sightings = fight.sides[side].sightings
    old = sightings.get(other.id)
    if other.gone == "fled" or table.has(other, "absent"):
        sightings.pop(other.id, None)
    elif old and old.noticed:
        if watch.sees(other):
            sightings[other.id] = Sighting(other.tile, fight.round, "sight", True, True)
        elif old.seen and other.conscious:
            sightings[other.id] = replace(old, seen=False)
    elif other.conscious and watch.plain(other):
        place(table, side, other, "sight", notice=True)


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
