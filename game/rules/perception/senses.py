"""Keeps each side's sightings of its foes up to date. Rolls nothing.

All members of a side share its sightings. A foe is "noticed" once the side has picked it out, which usually
takes a roll in `detection.py`, and "seen" while it is both noticed and in sight. Call `refresh` after anyone
moves.
"""

from collections.abc import Hashable
from functools import partial

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent, along, span
from game.protocol.events import Noticed, Sense, Who
from game.rules.characters.stats import modified_stat
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.map import roofs
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY, LocalMap, Sighting

# To a biosensor, this many times an ordinary person's LF is strong.
STRONG = 1.5
# The only words that affect whether an actor can be seen.
_VISIBILITY_WORDS = frozenset(("absent", "underground", "invisible", "high"))


def sky_tags(ctx: GameContext, tile: Tile | None) -> set[str]:
    """Returns the light and weather tags for seeing something on a tile, or on any unlit tile for None."""
    local_map = ctx.map
    tags = set(roofs.weather_tags(ctx, tile))
    dark = ctx.content.light[local_map.light].tags
    if dark and not (tile and ctx.grid.lit(tile, ctx.rules.scale.tile)):
        tags.update(dark)
    return tags


def sight_limit(ctx: GameContext, actor: Actor, tile: Tile | None) -> int:
    """Returns how many metres the actor can see something on that tile from."""
    local_map = ctx.map
    lit = bool(tile and ctx.content.light[local_map.light].tags and ctx.grid.lit(tile, ctx.rules.scale.tile))
    return ctx.derived(
        actor,
        ("sight", local_map.light, lit, *roofs.weather_tags(ctx, tile)),
        lambda: modified_stat(ctx, actor, "sight", ctx.rules.body.sight, frozenset(sky_tags(ctx, tile))),
    )


def _has_line(ctx: GameContext, observer: Actor, other: Actor) -> bool:
    return ctx.grid.clear(observer.tile, other.tile) or ctx.has(observer, "high") or ctx.has(other, "high")


def _makes_out(ctx: GameContext, observer: Actor, other: Actor) -> bool:
    """Whether the observer can see the other, assuming that the line between them is clear."""
    visibility = ctx.having(other, _VISIBILITY_WORDS)
    if "absent" in visibility or "underground" in visibility or ctx.has(observer, "underground"):
        return False
    if adjacent(observer.tile, other.tile):
        return True
    if "invisible" in visibility and not ctx.has(observer, "sees_invisible"):
        return False
    return ctx.metres(observer.tile, other.tile) <= sight_limit(ctx, observer, other.tile)


def can_see(ctx: GameContext, observer: Actor, other: Actor) -> bool:
    """Whether the other is in the observer's sight, noticed or not."""
    return _has_line(ctx, observer, other) and _makes_out(ctx, observer, other)


def watchers(ctx: GameContext, side: int) -> list[Actor]:
    """Returns the side's members who are awake."""
    return ctx.index.group("awake", side)


class _SideSight:
    """What a side can see at one moment. `once` says that it will be asked about only one foe."""

    def __init__(self, ctx: GameContext, side: int, once: bool = True) -> None:
        self.ctx, self.side, self._once = ctx, side, once
        self.awake = dict.fromkeys(watchers(ctx, side))
        self._has_line, self._can_see = partial(_has_line, ctx), partial(can_see, ctx)
        self._sight_cache = ctx.sight_cache(side)
        self._sight_keys: dict[Actor, Hashable] = {}
        self._line_watchers: dict[Hashable, Actor] | None = None
        self._sight_watchers: dict[Hashable, Actor] | None = None
        self._eyes = [
            status.tile
            for actor in self.awake
            if actor.statuses
            for status in actor.statuses
            if status.tile and ctx.has(actor, "remote_eye")
        ]

    def sees(self, other: Actor) -> bool:
        """Whether the side can see the other.

        Tries the cache, then clear lines, and only then everyone's sight.
        """
        visibility, glimpses = self.ctx.having(other, _VISIBILITY_WORDS), self._sight_cache.glimpses
        target_key = other.tile, visibility
        if (last := glimpses.get(other.id)) and last[2] == target_key and last[1] == self._sight_key(last[0]):
            return True
        if "absent" in visibility or "underground" in visibility:
            return False
        witness = self._with_a_line(other, target_key)
        if witness and not _makes_out(self.ctx, witness, other):
            witness = self._with_sight(other, target_key)
        if witness:
            glimpses[other.id] = witness, self._sight_key(witness), target_key
        return witness is not None or self._eye_sees(other)

    def _sight_key(self, actor: Actor) -> Hashable:
        """Returns a cache key for the actor's sight.

        It never matches an earlier key if the actor is asleep or its sight depends on the situation.
        """
        if actor not in self._sight_keys:
            traits = self.ctx.traits(actor)
            steady = traits.steady_sight and actor in self.awake
            self._sight_keys[actor] = (actor.tile, traits.serial) if steady else object()
        return self._sight_keys[actor]

    def _with_a_line(self, other: Actor, target_key: Hashable) -> Actor | None:
        """Returns any awake member with a clear line to the other."""
        lines = self._sight_cache.lines
        # Noticing a foe can wake sleepers, so another _SideSight may have changed the cache's watchers.
        if lines.watchers is not self._line_watchers:
            # The last witness usually still has a line, and testing that is quicker than listing the side.
            witness = lines.last_witness(other) if self._once else None
            if witness and witness in self.awake and self._has_line(witness, other):
                return witness
            self._line_watchers = {(a.tile, self.ctx.has(a, "high")): a for a in self.awake}
            lines.post(self._line_watchers)
        return lines.witness(other, target_key, self._has_line)

    def _with_sight(self, other: Actor, target_key: Hashable) -> Actor | None:
        """Returns any awake member who can see the other."""
        sights = self._sight_cache.sights
        if sights.watchers is not self._sight_watchers:
            self._sight_watchers = {self._sight_key(actor): actor for actor in self.awake}
            sights.post(self._sight_watchers)
        return sights.witness(other, target_key, self._can_see)

    def _eye_sees(self, other: Actor) -> bool:
        ctx = self.ctx
        if not self._eyes or not ctx.traits(other).words.isdisjoint(("psi_barrier", "absent", "underground")):
            return False
        return any(ctx.grid.clear(eye, other.tile) for eye in self._eyes)

    def is_obvious(self, other: Actor) -> bool:
        """Whether the other is noticed without a roll.

        That holds for a high flier in sight, for anything that a remote eye sees, and for a foe that is next
        to a member of an alert side.
        """
        if self.ctx.has(other, "high"):
            return self.sees(other)
        wary = self.side == PARTY or self.ctx.map.sides[self.side].alert
        x, y = other.tile
        beside = (
            [a for a in self.awake if -1 <= a.tile[0] - x <= 1 and -1 <= a.tile[1] - y <= 1] if wary else []
        )
        return self._eye_sees(other) or any(self._can_see(watcher, other) for watcher in beside)


def in_sight(ctx: GameContext, side: int, other: Actor) -> bool:
    """Whether anyone of the side who is awake can see the other, noticed or not."""
    return _SideSight(ctx, side).sees(other)


def record_sighting(ctx: GameContext, side: int, other: Actor, sense: Sense, notice: bool = False) -> None:
    """Records where a foe is in a side's sightings. With `notice`, the foe also becomes noticed."""
    if sides.side_of(other) == side or not sides.on_map(ctx, other):
        return
    knowledge = ctx.map.sides[side]
    old = knowledge.sightings.get(other.id)
    noticed = notice or bool(old and old.noticed)
    seen = noticed and in_sight(ctx, side, other)
    hint = impression(ctx, other) if sense == "life" else ""
    knowledge.sightings[other.id] = Sighting(other.tile, ctx.map.round, sense, noticed, seen, hint)
    if side != PARTY:
        if not knowledge.alert:
            alert_side(ctx, side)
        if other.side == PARTY and old is None and any(map(ctx.shown, sides.members(ctx, side))):
            ctx.tell(Noticed(ctx.who(other), sense, 0, by_foes=True))
    elif other.conscious and (old is None or (seen and not old.noticed)):
        nearest = min((ctx.metres(a.tile, other.tile) for a in ctx.party), default=0)
        who = Who(None, hint) if hint and not seen else ctx.who(other)
        ctx.tell(Noticed(who, sense, nearest))


def impression(ctx: GameContext, actor: Actor) -> str:
    """The rough size and strength of something alive."""
    size = next((size for size in ("huge", "large", "small") if ctx.has(actor, size)), "man-sized")
    share = actor.lf / ctx.rules.body.lf.given(st=0)
    strength = "weak" if share < 1 else "strong" if share >= STRONG else "middling"
    return f"Something {size} and {strength}"


def alert_side(ctx: GameContext, side: int) -> None:
    """Puts a side on the alert. If any member is awake, the sleepers wake too."""
    knowledge = ctx.map.sides[side]
    knowledge.alert = True
    knowledge.gained_round = ctx.map.round
    ctx.map.note_progress()
    if watchers(ctx, side):
        for actor in sides.members(ctx, side):
            statuses.remove_granting(ctx, actor, "asleep")


def refresh(ctx: GameContext, moved: Actor | None = None) -> None:
    """Brings what is in sight up to date, after one actor or anyone has moved. Rolls nothing."""
    local_map = ctx.map
    for number, side in enumerate(local_map.sides):
        everyone = moved is None or sides.side_of(moved) == number
        watch = _SideSight(ctx, number, once=not everyone)
        if number == PARTY and not watch.awake:
            continue  # the player keeps the last picture
        for other in list(ctx.world.actors.values()) if everyone or moved is None else [moved]:
            serves = sides.side_of(other) if other.statuses else other.side
            if serves != number:
                if other.side == number and other.id not in side.sightings:
                    # Its old friends know where it stands.
                    side.sightings[other.id] = Sighting(other.tile, local_map.round, noticed=True)
                _update(watch, local_map, other)
            elif serves != other.side:
                side.sightings[other.id] = Sighting(other.tile, local_map.round, noticed=True, seen=True)
            elif other.id in side.sightings:
                del side.sightings[other.id]


def track_mover(ctx: GameContext, mover: Actor) -> None:
    """Updates the party's sighting of a moving foe at each tile, so that only what was seen is shown."""
    if sides.side_of(mover) != PARTY and ctx.hero.commanded and (watch := _SideSight(ctx, PARTY)).awake:
        _update(watch, ctx.map, mover)


def _update(watch: _SideSight, local_map: LocalMap, other: Actor) -> None:
    ctx, side = watch.ctx, watch.side
    sightings = local_map.sides[side].sightings
    old = sightings.get(other.id)
    if other.gone == "fled" or ctx.has(other, "absent"):
        sightings.pop(other.id, None)
    elif old and old.noticed:
        if watch.sees(other):
            sightings[other.id] = Sighting(other.tile, local_map.round, "sight", True, True)
        elif old.seen and other.conscious:
            sightings[other.id] = replace(old, seen=False)
    elif other.conscious and watch.is_obvious(other):
        record_sighting(ctx, side, other, "sight", notice=True)


def shot_at(ctx: GameContext, target: Actor, attacker: Actor) -> None:
    """Gives the target's side a rough position for an unnoticed attacker, even after a silent shot."""
    side = sides.side_of(target)
    if sides.hostile(target, attacker) and not sides.knows_of(ctx, target, attacker):
        reach = min(
            span(target.tile, attacker.tile), ctx.rules.combat.passing_distance / ctx.rules.scale.tile
        )
        guess = along(target.tile, attacker.tile, reach)
        ctx.map.sides[side].sightings[attacker.id] = Sighting(guess, ctx.map.round, "hearing")
        if side != PARTY and not ctx.map.sides[side].alert:
            alert_side(ctx, side)
