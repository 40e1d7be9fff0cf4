"""What an AI combatant keeps in mind from one decision to the next.

Looking over every foe and weighing where to stand are the costly parts of a decision, and their answers
seldom change from round to round. So each actor keeps a `Plan`, which `current` renews only when something
has changed. Plans are saved with the map, so a game that is loaded goes on just as it would have.

To make actors react to a new kind of change, add it to `_still_holds`.
"""

from math import dist

from game.rules.combat import sides
from game.rules.context import GameContext
from game.state.characters.actor import Actor
from game.state.map.local_map import Plan

NEARBY_FOES = 6  # how many of the nearest foes an actor keeps in mind
MOST_ROUNDS = 3  # no plan lasts longer
# A plan lapses once the moves of the actor and a foe add up to this share of the distance between them.
MOST_DRIFT = 0.35


def current(ctx: GameContext, actor: Actor) -> Plan:
    """Returns the actor's plan, first making a new one if things have changed."""
    plan = ctx.map.plans.get(actor.id)
    if plan is None or not _still_holds(ctx, actor, plan):
        # A grenade that is primed is thrown at the spot that was picked, whatever has changed.
        throw = plan.throw if plan else None
        plan = ctx.map.plans[actor.id] = _new_plan(ctx, actor)
        plan.throw = throw
    return plan


def _new_plan(ctx: GameContext, actor: Actor) -> Plan:
    side = sides.side_of(actor)
    sightings = ctx.map.sides[side].sightings
    foes = sides.nearest_known_foes(ctx, side, actor.tile, NEARBY_FOES)
    # If the side knows of no more than these, there is nobody else to find.
    if len(foes) == NEARBY_FOES:
        hunter = lead_hunter(ctx, actor)
        if hunter is not actor or not all(sightings[foe.id].seen for foe, _ in foes):
            foes += sides.nearest_known_foes(ctx, side, hunter.tile, NEARBY_FOES // 2, seen=True)
    return Plan(ctx.map.round, actor.tile, actor.lf, len(sightings), {foe.id: tile for foe, tile in foes})


def lead_hunter(ctx: GameContext, actor: Actor) -> Actor:
    """Returns whoever picks the actor's prey: the first of its pack, or else the actor itself."""
    if ctx.content.profile[actor.profile].pack:
        return sides.members(ctx, sides.side_of(actor))[0]
    return actor


def _still_holds(ctx: GameContext, actor: Actor, plan: Plan) -> bool:
    side, age = sides.side_of(actor), ctx.map.round - plan.round
    sightings, fighting = ctx.map.sides[side].sightings, ctx.index.foes_of(side)
    if not 0 <= age < MOST_ROUNDS or actor.lf != plan.lf or len(sightings) != plan.sightings:
        return False
    travelled, any_seen = dist(plan.tile, actor.tile), False
    for foe, tile in plan.foes.items():
        sighting = sightings.get(foe)
        if sighting is None or foe not in fighting:
            return False
        if age and travelled + dist(tile, sighting.tile) > MOST_DRIFT * dist(plan.tile, tile):
            return False
        any_seen = any_seen or sighting.seen
    # With none of these foes in sight, it looks for any others that are.
    return any_seen
