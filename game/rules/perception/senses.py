"""Keeps each side's sightings of its foes up to date. Rolls nothing.

All members of a side share its sightings. A foe is "noticed" once the side has picked it out, which usually
takes a roll in `detection.py`, and "seen" while it is both noticed and in sight. Call `refresh` after anyone
moves: it rechecks only the sightings that `sight_cache.py` says may have changed. Write a sighting through
`set_sighting`, so that it is one of them.
"""

from functools import partial
from itertools import product

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent, along, span
from game.protocol.events import Noticed, Sense, Who
from game.rules import wording
from game.rules.characters.stats import modified_stat
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.map import roofs
from game.rules.sentences import say
from game.rules.stealth import alertness
from game.rules.substances import sight
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY, Sighting
from game.state.words import Words

# To a biosensor, this many times an ordinary person's LF is strong.
STRONG = 1.5


def is_lit(ctx: GameContext, tile: Tile) -> bool:
    """Whether a lamp or a fire lights the tile."""
    return ctx.grid.lit(tile, ctx.rules.scale.tile) or bool(ctx.map.layers and sight.lights(ctx, tile))


def sky_tags(ctx: GameContext, tile: Tile | None) -> set[str]:
    """Returns the light and weather tags for seeing something on a tile, or on any unlit tile for None."""
    local_map = ctx.map
    tags = set(roofs.weather_tags(ctx, tile))
    dark = ctx.content.light[local_map.light].tags
    if dark and not (tile and is_lit(ctx, tile)):
        tags.update(dark)
    return tags


def sight_limit(ctx: GameContext, actor: Actor, tile: Tile | None) -> int:
    """Returns how many metres the actor can see something on that tile from."""
    local_map = ctx.map
    lit = bool(tile and ctx.content.light[local_map.light].tags and is_lit(ctx, tile))
    return ctx.derived(
        actor,
        ("sight", local_map.light, lit, *roofs.weather_tags(ctx, tile)),
        lambda: modified_stat(ctx, actor, "sight", ctx.rules.body.sight, frozenset(sky_tags(ctx, tile))),
    )


def _has_line(ctx: GameContext, observer: Actor, other: Actor) -> bool:
    # Smoke is asked about first, since that is much quicker than tracing a long line over the ground.
    veiled = ctx.map.layers and sight.veil_between(ctx, observer, other.tile)
    if not veiled and ctx.grid.clear(observer.tile, other.tile):
        return True
    return ctx.has(observer, "high") or ctx.has(other, "high")


def _makes_out(ctx: GameContext, observer: Actor, other: Actor) -> bool:
    """Whether the observer can see the other, assuming that the line between them is clear."""
    words = ctx.traits(other).words
    if "absent" in words or "underground" in words or ctx.has(observer, "underground"):
        return False
    if adjacent(observer.tile, other.tile):
        return True
    if "invisible" in words and not ctx.has(observer, "sees_invisible"):
        return False
    return ctx.metres(observer.tile, other.tile) <= sight_limit(ctx, observer, other.tile)


def can_see(ctx: GameContext, observer: Actor, other: Actor) -> bool:
    """Whether the other is in the observer's sight, noticed or not."""
    return _has_line(ctx, observer, other) and _makes_out(ctx, observer, other)


def watchers(ctx: GameContext, side: int) -> list[Actor]:
    """Returns the side's members who are awake."""
    return ctx.index.group("awake", side)


def _sight_reach(ctx: GameContext, actor: Actor) -> float:
    """An upper bound on how many tiles the actor can see, whatever is lit or roofed."""
    local_map, content = ctx.map, ctx.content

    def work() -> float:
        skies = product(
            ((), content.light[local_map.light].tags), ((), content.weather[local_map.weather].tags)
        )
        metres = max(
            modified_stat(ctx, actor, "sight", ctx.rules.body.sight, frozenset((*dark, *weather)))
            for dark, weather in skies
        )
        return max(metres / ctx.rules.scale.tile, 1) + 1  # a diagonal neighbour is always within reach

    return ctx.derived(actor, ("sight reach", local_map.light, local_map.weather), work)


def _remote_eyes(ctx: GameContext, side: int) -> list[Tile]:
    return [s.tile for actor in ctx.index.group("remote_eyes", side) for s in actor.statuses if s.tile]


class _SideSight:
    """What a side can see at one moment."""

    def __init__(self, ctx: GameContext, side: int) -> None:
        self.ctx, self.side = ctx, side
        self._can_see = partial(can_see, ctx)
        self.cache = ctx.sight_cache(side)
        self.cache.catch_up(self._can_see, partial(_sight_reach, ctx))
        self.eyes = _remote_eyes(ctx, side)

    def sees(self, other: Actor, keep_looking: bool = True) -> bool:
        words = self.ctx.traits(other).words
        if "absent" in words or "underground" in words:
            return False
        return self.cache.sees(other, self._can_see, keep_looking) or self._eye_sees(other)

    def _eye_sees(self, other: Actor) -> bool:
        ctx = self.ctx
        if not self.eyes or not ctx.traits(other).words.isdisjoint(("psi_barrier", "absent", "underground")):
            return False
        return any(ctx.grid.clear(eye, other.tile) for eye in self.eyes)

    def is_obvious(self, other: Actor) -> bool:
        """Whether the other is noticed without a roll.

        That holds for a high flier in sight, for anything that a remote eye sees, and for a foe that is next
        to a member of an alert side. A bystander is not hiding from the party, and is nothing to anyone else.
        """
        ctx = self.ctx
        if other.bystander:
            return self.side == PARTY and self.sees(other)
        if ctx.has(other, "high"):
            return self.sees(other)
        if self._eye_sees(other):
            return True
        wary = self.side == PARTY or ctx.map.sides[self.side].alert
        return wary and any(can_see(ctx, each, other) for each in watchers_beside(ctx, self.side, other.tile))


def watchers_beside(ctx: GameContext, side: int, tile: Tile) -> list[Actor]:
    """Returns the side's members who are awake, and on the tile or next to it."""
    return [actor for actor in ctx.index.near(tile, 1) if ctx.index.is_in(actor, "awake", side)]


def in_sight(ctx: GameContext, side: int, other: Actor) -> bool:
    """Whether anyone of the side who is awake can see the other, noticed or not."""
    return _SideSight(ctx, side).sees(other, keep_looking=False)


def might_see(ctx: GameContext, side: int, other: Actor) -> list[Actor]:
    """Returns the side's awake members who can see the other, along with some who cannot."""
    return _SideSight(ctx, side).cache.watchers_with_a_line(other)


def set_sighting(ctx: GameContext, side: int, other: Actor, sighting: Sighting | None) -> None:
    """Replaces or removes a side's sighting of a foe. The next `refresh` checks it."""
    if sighting is None:
        ctx.map.sides[side].sightings.pop(other.id, None)
    else:
        ctx.map.sides[side].sightings[other.id] = sighting
    ctx.sight_cache(side).unchecked.add(other)
    ctx.known_tiles(side).changed.add(other.id)


def record_sighting(ctx: GameContext, side: int, other: Actor, sense: Sense, notice: bool = False) -> None:
    """Records where a foe is in a side's sightings. With `notice`, the foe also becomes noticed."""
    if sides.side_of(other) == side or not (sides.on_map(ctx, other) or other.bystander):
        return
    knowledge = ctx.map.sides[side]
    old = knowledge.sightings.get(other.id)
    noticed = notice or bool(old and old.noticed)
    seen = noticed and in_sight(ctx, side, other)
    hint = impression(ctx, other) if sense == "life" else None
    set_sighting(ctx, side, other, Sighting(other.tile, ctx.map.round, sense, noticed, seen, hint))
    if side != PARTY:
        if not knowledge.alert:
            alert_side(ctx, side)
        if other.side == PARTY and old is None and any(map(ctx.shown, sides.members(ctx, side))):
            ctx.tell(Noticed(ctx.who(other), sense, 0, by_foes=True))
    elif other.id in ctx.index.foes_of(PARTY) and (old is None or (seen and not old.noticed)):
        nearest = min((ctx.metres(a.tile, other.tile) for a in ctx.party), default=0)
        who = Who(None, wording.text(ctx.content, hint)) if hint and not seen else ctx.who(other)
        ctx.tell(Noticed(who, sense, nearest))


def impression(ctx: GameContext, actor: Actor) -> Words:
    """The rough size and strength of something alive."""
    size = next((size for size in ("huge", "large", "small") if ctx.has(actor, size)), "man_sized")
    share = actor.lf / ctx.rules.body.lf.given(st=0)
    strength = "weak" if share < 1 else "strong" if share >= STRONG else "middling"
    return say("impression", say(size), say(strength))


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
    movers_side = sides.side_of(moved) if moved else None
    for number, side in enumerate(local_map.sides):
        if number == PARTY and not ctx.index.count("awake", PARTY):
            continue  # the player keeps the last picture
        if not ctx.index.count("side", number) and not ctx.index.count("members", number):
            continue  # all of its people are bystanders
        # Every sighting depends on these, and they seldom change more than once a round.
        conditions = local_map, local_map.round, side.alert, _remote_eyes(ctx, number)
        cache = ctx.sight_cache(number)
        unchanged = cache.checked_under == conditions
        if moved and movers_side != number:
            if not unchanged or not cache.is_current() or moved in cache.unchecked:
                _check(_SideSight(ctx, number), [moved])
        elif not unchanged:
            watch, cache.checked_under = _SideSight(ctx, number), conditions
            _check(watch, ctx.index.group("everyone"))
        elif not cache.is_current() or cache.unchecked:
            watch = _SideSight(ctx, number)
            _check(watch, ctx.index.in_order(cache.unchecked))


def track_mover(ctx: GameContext, mover: Actor) -> None:
    """Updates the party's sighting of a moving foe at each tile, so that only what was seen is shown."""
    if sides.side_of(mover) != PARTY and ctx.index.count("awake", PARTY):
        _check(_SideSight(ctx, PARTY), [mover])


def _check(watch: _SideSight, actors: list[Actor]) -> None:
    """Brings a side's sightings of these actors up to date."""
    ctx, side = watch.ctx, watch.side
    sightings, now = ctx.map.sides[side].sightings, ctx.map.round
    watch.cache.unchecked.difference_update(actors)
    changed, obvious = ctx.known_tiles(side).changed, []
    for other in actors:
        changed.add(other.id)
        if sides.side_of(other) == side:
            if other.side != side:
                sightings[other.id] = Sighting(other.tile, now, noticed=True, seen=True)
            else:
                sightings.pop(other.id, None)
            continue
        if other.side == side and other.id not in sightings:
            # Its old friends know where it stands.
            sightings[other.id] = Sighting(other.tile, now, noticed=True)
        old = sightings.get(other.id)
        if other.gone == "fled" or ctx.has(other, "absent"):
            sightings.pop(other.id, None)
        elif old and old.noticed:
            if watch.sees(other):
                sightings[other.id] = Sighting(other.tile, now, "sight", True, True)
            elif old.seen and other.conscious and not ctx.has(other, "lying"):
                sightings[other.id] = replace(old, seen=False)
        elif (other.conscious or other.bystander) and watch.is_obvious(other):
            obvious.append(other)
    # Noticing a foe can wake sleepers, which changes what the side sees, so it comes last.
    for other in obvious:
        record_sighting(ctx, side, other, "sight", notice=True)


def shot_at(ctx: GameContext, target: Actor, attacker: Actor) -> None:
    """Gives the target's side a rough position for an unnoticed attacker, even after a silent shot."""
    side = sides.side_of(target)
    alertness.attacked(ctx, target, attacker)
    if not target.bystander and sides.hostile(target, attacker) and not sides.knows_of(ctx, target, attacker):
        reach = min(
            span(target.tile, attacker.tile), ctx.rules.combat.passing_distance / ctx.rules.scale.tile
        )
        guess = along(target.tile, attacker.tile, reach)
        set_sighting(ctx, side, attacker, Sighting(guess, ctx.map.round, "hearing"))
        if side != PARTY and not ctx.map.sides[side].alert:
            alert_side(ctx, side)
