"""A round for a level's bystanders: everyone walks, the stirred go and look, signs are found.

The hero listens too, and what is heard is marked on the map.
"""

from game.base.geometry import DIRECTIONS, Tile, adjacent, bearing
from game.protocol.events import Cause
from game.rules.campaign import facts
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.deeds import captives
from game.rules.machines import countermeasures, forcing, mending
from game.rules.people import hostility, walking
from game.rules.perception import senses
from game.rules.stealth import alarms, alertness, noise, watching
from game.rules.towns import brawls
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY


def pass_round(ctx: GameContext) -> None:
    """Call it once for each round on a level, in a fight or out of one."""
    stepped, ctx.map.stepped = ctx.map.stepped, []
    if facts.level_inside(ctx) is None:
        return
    # The looks come before anyone moves, so that the odds on the map are those of a round spent waiting.
    for member in _exposed(ctx):
        if member.id not in stepped:
            watching.roll(ctx, member, watching.looks_at(ctx, member, member.tile))
    forcing.pass_round(ctx)
    for actor in (*ctx.index.group("alertness", "suspicious"), *ctx.index.group("alertness", "searching")):
        if actor.bystander:
            _act(ctx, actor)
    captives.pass_round(ctx)
    brawls.clear_the_street(ctx)
    mending.pass_round(ctx)
    countermeasures.pass_round(ctx)
    walking.pass_round(ctx)
    _find_signs(ctx)
    senses.refresh(ctx)
    _listen(ctx)


def _exposed(ctx: GameContext) -> list[Actor]:
    """The party members who are rolled for. Outside a fight the hero's roll covers those who follow."""
    members = sides.members(ctx, PARTY)
    if ctx.map.fight:
        return members
    following = watching.followers(ctx)
    return [member for member in members if member not in following]


def _act(ctx: GameContext, actor: Actor) -> None:
    vigil, goal = actor.vigil, actor.alert_tile
    actor.alert_rounds -= 1
    if vigil is None or goal is None or actor.alert_rounds < 0:
        alertness.calm(ctx, actor)
    elif vigil.startled:
        alertness.remember(actor, startled=False)
    elif vigil.running_for:
        walking.step_towards(ctx, actor, goal, _pace(ctx, actor) * ctx.rules.stealth.runner_pace)
        alarms.deliver(ctx, actor)
    elif not adjacent(actor.tile, goal):
        if not walking.step_towards(ctx, actor, goal, _pace(ctx, actor)):
            _look_about(ctx, actor)
    else:
        if vigil.cause == "darkness":
            captives.relight(ctx, actor, goal)
        _look_about(ctx, actor)


def _pace(ctx: GameContext, actor: Actor) -> int:
    """The tiles that the actor walks in a round."""
    return max(1, stats.walk(ctx, actor) // ctx.rules.scale.tile)


def _look_about(ctx: GameContext, actor: Actor) -> None:
    """Someone who has got there turns on the spot if suspicious, or picks the next leg of a search."""
    rules = ctx.rules.stealth
    if actor.alertness == "suspicious":
        actor.alert_rounds = min(actor.alert_rounds, rules.suspicious_rounds - 1)
        actor.facing = (actor.facing + 2) % len(DIRECTIONS)
        return
    actor.alert_rounds = min(actor.alert_rounds, rules.search_rounds - 1)
    grid, near = ctx.grid, noise.spread(ctx, actor.tile, rules.sweep).tiles()
    legs = [t for t in near if grid.walkable(t) and not grid.hazard[t] and not adjacent(t, actor.tile)]
    if legs:
        actor.alert_tile = ctx.stream("search").pick(legs)
        actor.facing = bearing(actor.tile, actor.alert_tile)


def _finders(ctx: GameContext, tile: Tile, cause: Cause) -> list[Actor]:
    near = watching.hostile_near(ctx, tile)
    if cause == "body":
        return [actor for actor in near if watching.sees_tile(ctx, actor, tile)]
    # A wrecked thing may stand in the way of a line to its top, and a dead lamp is missed from afar.
    return [
        actor
        for actor in ctx.lacking(near, "asleep", "speechless")
        if watching.faces(ctx, actor, tile)
        and ctx.grid.clear_to_foot(actor.tile, tile)
        and (cause == "darkness" or ctx.metres(actor.tile, tile) <= watching.sight_range(ctx, actor, tile))
    ]


def _find_signs(ctx: GameContext) -> None:
    """A body starts a search, and anything else brings the nearest finder to look. Each is found once."""
    for body in ctx.index.group("unfound"):
        friends = [actor for actor in _finders(ctx, body.tile, "body") if actor.side == body.side]
        if finders := [actor for actor in friends if not captives.is_concealed(actor, body)]:
            alertness.remember(body, found=True)
            for finder in finders:
                alertness.stir(ctx, finder, body.tile, "body", "searching")
    level = facts.level_inside(ctx)
    for trace in list(level.traces) if level else ():
        if level and (finders := _finders(ctx, trace.tile, trace.cause)):
            level.traces.remove(trace)
            finder = min(finders, key=lambda actor: ctx.metres(actor.tile, trace.tile))
            alertness.remember(finder, wary=True)
            alertness.stir(ctx, finder, trace.tile, trace.cause)


def _listen(ctx: GameContext) -> None:
    """Marks the hostile people whom the hero can hear but not see, and drops the marks that have aged."""
    hero, rules, known = ctx.hero, ctx.rules.stealth, ctx.map.sides[PARTY].sightings
    for other, sighting in [
        (ctx.world.actors.get(key), each) for key, each in known.items() if not each.seen
    ]:
        stale = ctx.map.round - sighting.round > ctx.rules.combat.lost_rounds
        if other and other.bystander and stale:
            senses.set_sighting(ctx, PARTY, other, None)
    unseen = [
        actor
        for actor in alertness.bystanders_near(ctx, hero.tile, rules.footsteps)
        if not ctx.shown(actor) and not ctx.has(actor, "asleep") and hostility.is_hostile(ctx, actor)
    ]
    if unseen and hero.conscious:
        earshot = noise.spread(ctx, hero.tile, rules.footsteps)
        for actor in unseen:
            if earshot.covers(actor.tile):
                senses.record_sighting(ctx, PARTY, actor, "hearing")
