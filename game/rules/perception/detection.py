"""Finding foes: perception against Stealth, noise, scent and instruments."""

from typing import Literal

from msgspec.structs import replace

from game.base.geometry import Tile, span
from game.content.schema.vocabulary import Query
from game.protocol.events import Checked, Sense
from game.rules.campaign import facts
from game.rules.characters.stats import modified_stat
from game.rules.checks import Check, Contest, check, roll_check
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.d20 import net
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope
from game.rules.map import roofs
from game.rules.perception import senses
from game.rules.stealth import noise as level_noise
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY


def perception(ctx: GameContext, observer: Actor, other: Actor, sense: Sense) -> Check:
    tags: set[str] = {sense}
    if sense == "sight":
        tags |= senses.sky_tags(ctx, other.tile)
        if not ctx.has(other, "high"):
            tags.add(f"{ctx.grid.cover(observer.tile, other.tile)}_cover")
    else:
        tags.update(roofs.weather_tags(ctx, observer.tile))
    return check(Scope(ctx, observer, other), ctx.rules.checks.perception, tags)


def stealth(ctx: GameContext, actor: Actor, *tags: str) -> Check:
    return check(Scope(ctx, actor), ctx.rules.checks.stealth, tags)


def _best_chance(
    ctx: GameContext, observers: list[Actor], other: Actor, in_sight: bool
) -> tuple[Check, Sense] | None:
    chances: list[tuple[Check, Sense]] = []
    for observer in observers:
        metres = ctx.metres(observer.tile, other.tile)
        if ctx.has(observer, "asleep"):
            if ctx.has(observer, "light_sleeper") and metres <= ctx.rules.combat.run_noise:
                chances.append((perception(ctx, observer, other, "hearing"), "hearing"))
            continue
        if in_sight and senses.can_see(ctx, observer, other):
            chances.append((perception(ctx, observer, other, "sight"), "sight"))
        if max(1, metres) <= modified_stat(ctx, observer, "scent") and ctx.has(other, "living"):
            chances.append((perception(ctx, observer, other, "scent"), "scent"))
    return max(chances, key=lambda chance: chance[0].bonus, default=None)


def _try_to_notice(ctx: GameContext, side: int, other: Actor, looking: Check, sense: Sense) -> None:
    """Perception against Stealth. The player hears of it only if it works: a failure would tell too much."""
    mine = roll_check(ctx, looking)
    theirs = roll_check(ctx, stealth(ctx, other)) if mine.passed else None
    if theirs and net(mine.successes, theirs.successes) > 0:
        statuses.remove_granting(ctx, looking.actor, "asleep")
        senses.record_sighting(
            ctx, side, other, sense, notice=sense == "sight" or senses.can_see(ctx, looking.actor, other)
        )
        who, whom = ctx.who(looking.actor), ctx.who(other)
        roll = Checked(who, f"Perception by {sense}", "", mine, True, whom, theirs, "noticing")
        ctx.tell_in_part(roll, roll if ctx.shown(looking.actor) and ctx.shown(other) else None)


def look_around(ctx: GameContext) -> None:
    """Runs each round's perception: sensors report, long-unseen foes are lost, and lookouts roll."""
    local_map, rules = ctx.map, ctx.rules.combat
    senses.refresh(ctx)
    for number, side in enumerate(local_map.sides):
        if not ctx.index.count("side", number) and not ctx.index.count("members", number):
            continue  # all of its people are bystanders
        watchful = number == PARTY or side.alert or local_map.fight_round % rules.lookout_rounds == 0
        keen = [actor for actor in sides.members(ctx, number) if _has_other_senses(ctx, actor)]
        reaches: list[tuple[Actor, float]] = []
        revision = None
        for other in sides.active(ctx):
            if sides.side_of(other) == number or (other.bystander and number != PARTY):
                continue
            old = side.sightings.get(other.id)
            if old and old.noticed and local_map.round - old.round > rules.lost_rounds:
                old = replace(old, noticed=False)
                senses.set_sighting(ctx, number, other, old)
            if old and old.seen:
                continue
            if old and old.round < local_map.round - 1 and senses.watchers_beside(ctx, number, old.tile):
                senses.set_sighting(ctx, number, other, None)
            if revision != ctx.index.revision:  # a sleeper who wakes may sense further
                revision, reaches = ctx.index.revision, [(a, _other_senses_reach(ctx, a)) for a in keen]
            sensing = {actor for actor, reach in reaches if span(actor.tile, other.tile) <= reach}
            sensing.update(a for a in ctx.index.at(other.tile) if ctx.index.is_in(a, "members", number))
            if sensing:
                _instruments(ctx, number, ctx.lacking(ctx.index.in_order(sensing), "asleep"), other)
            if watchful and not other.bystander:
                in_sight = senses.in_sight(ctx, number, other)
                if in_sight:
                    sensing.update(senses.might_see(ctx, number, other))
                if chance := _best_chance(ctx, ctx.index.in_order(sensing), other, in_sight):
                    _try_to_notice(ctx, number, other, *chance)


def _has_other_senses(ctx: GameContext, actor: Actor) -> bool:
    """Whether it has any way to find a foe that is out of sight."""
    traits = ctx.traits(actor)
    return "light_sleeper" in traits.words or not traits.queries.isdisjoint(
        ("scent", "life_sense", "psi_sense")
    )


def _other_senses_reach(ctx: GameContext, actor: Actor) -> float:
    """An upper bound on how many tiles away it could find a foe that is out of sight."""
    queries: tuple[Query, ...] = ("scent", "life_sense", "psi_sense")
    metres = max(ctx.rules.combat.run_noise, *(modified_stat(ctx, actor, query) for query in queries))
    return metres / ctx.rules.scale.tile + 1


def _in_sense_range(ctx: GameContext, watcher: Actor, other: Actor, query: Query) -> bool:
    reach = modified_stat(ctx, watcher, query)
    return ctx.metres(watcher.tile, other.tile) <= reach if reach else watcher.tile == other.tile


def _instruments(ctx: GameContext, side: int, watchers: list[Actor], other: Actor) -> None:
    words = ctx.traits(other).words
    if "living" in words and any(_in_sense_range(ctx, watcher, other, "life_sense") for watcher in watchers):
        senses.record_sighting(ctx, side, other, "life")
    for watcher in watchers:
        telling = "psionic" in words or ("psi_barrier" in words and ctx.has(watcher, "sees_screens"))
        if telling and _in_sense_range(ctx, watcher, other, "psi_sense"):
            senses.record_sighting(ctx, side, other, "psi")


def give_away(
    ctx: GameContext, actor: Actor, query: Literal["tremor_sense", "psi_sense"], sense: Sense
) -> None:
    """Reveals an actor who has used psi or shaken the ground to every side that can sense that."""
    for side in range(len(ctx.map.sides)):
        if side == sides.side_of(actor):
            continue
        # Anyone can sense what is on its own tile.
        here = [other for other in ctx.index.at(actor.tile) if ctx.index.is_in(other, "awake", side)]
        watchers = [*here, *ctx.index.group(query, side)]
        if any(_in_sense_range(ctx, watcher, actor, query) for watcher in watchers):
            senses.record_sighting(ctx, side, actor, sense, notice=sense == "psi")


def noise(ctx: GameContext, actor: Actor, metres: int, sure: bool = True, at: Tile | None = None) -> None:
    """Makes a noise. A `sure` one wakes all foes in range and reveals the actor; others take a roll.

    On a level it goes by paths, from `at` if it is made away from the actor.
    """
    if not metres:
        return
    if facts.level_inside(ctx):
        heard = level_noise.make(ctx, at or actor.tile, metres, actor, sure)
        in_earshot = [other for other in heard if sides.hostile(actor, other) and not other.bystander]
    else:
        in_earshot = sides.within(ctx, actor.tile, metres, among=ctx.index.foes_of(sides.side_of(actor)))
    for side in range(len(ctx.map.sides)):
        hearers = [other for other in in_earshot if sides.side_of(other) == side]
        if not hearers:
            continue
        if sure:
            for hearer in hearers:
                statuses.remove_granting(ctx, hearer, "asleep")
            senses.record_sighting(ctx, side, actor, "hearing", notice=True)
        elif sides.knows_of(ctx, hearers[0], actor):
            senses.record_sighting(ctx, side, actor, "hearing")
        elif awake := [a for a in hearers if not sleeps_soundly(ctx, a)]:
            best = max((perception(ctx, a, actor, "hearing") for a in awake), key=lambda made: made.bonus)
            _try_to_notice(ctx, side, actor, best, "hearing")


def sleeps_soundly(ctx: GameContext, actor: Actor) -> bool:
    """Whether the actor is asleep, and gets no roll to notice anything."""
    return ctx.has(actor, "asleep") and not ctx.has(actor, "light_sleeper")


def sneaking(ctx: GameContext, side: int, past: int, *tags: str) -> Contest:
    """Returns the Stealth contest for one side to sneak past another."""
    watchers = senses.watchers(ctx, past)
    if not watchers:
        tags = (*tags, "past_sleepers")
    return sneaking_past(ctx, side, watchers, *tags)


def sneaking_past(ctx: GameContext, side: int, watchers: list[Actor], *tags: str) -> Contest:
    """Returns the contest of a side's worst Stealth against the watchers' best perception.

    The clumsiest member rolls because one failure gives the whole group away.
    """
    clumsiest = min(
        (stealth(ctx, actor, *tags) for actor in sides.members(ctx, side)), key=lambda made: made.bonus
    )
    looks = [perception(ctx, watcher, clumsiest.actor, "sight") for watcher in watchers]
    keenest = max(looks, key=lambda made: made.bonus, default=None)
    return Contest(clumsiest, keenest, contested=keenest is not None)
