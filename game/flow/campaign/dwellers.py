"""Meeting the people of a level, and bringing a scene's foes onto it."""

from game.base.geometry import Tile, span
from game.flow.campaign import residents
from game.flow.combat import fight_setup
from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.effects.triggers import queue_triggers
from game.rules.people import hostility
from game.state.characters.actor import Actor
from game.state.combat.fight import Fight
from game.state.map.level import Level
from game.state.map.local_map import PARTY


def place_foes(ctx: GameContext, foes: list[Actor], tile: Tile) -> int:
    """Places new foes around a tile, on the first one's side, and brings it into the fight. Returns it."""
    side = residents.side_for(ctx, ctx.content.creature[foes[0].origin].faction)
    join_fight(ctx, side, tile)
    for foe in foes:
        foe.side = side
    fight_setup.place_group(ctx, foes, tile, ctx.hero.tile)
    for foe in foes:
        queue_triggers(ctx, foe, "fight_start")
    verbs.run_triggers(ctx)
    return side


def join_fight(ctx: GameContext, side: int, tile: Tile) -> None:
    """Brings a side that was met at a tile into the fight, and starts a fight if none is on."""
    local_map = ctx.map
    if local_map.fight is None:
        now, metres = local_map.round, ctx.metres(ctx.hero.tile, tile)
        local_map.fight = Fight([], range_metres=metres, start_round=now, eventful_round=now)
        local_map.asked_round = local_map.sides[PARTY].gained_round = now
        for pile in local_map.piles:
            pile.owner = None
        for actor in ctx.party:
            queue_triggers(ctx, actor, "fight_start")
    if side not in ctx.fight.foe_sides:
        ctx.fight.foe_sides.append(side)
        local_map.sides[side].gained_round = local_map.round
        for actor in sides.members(ctx, side):
            queue_triggers(ctx, actor, "fight_start")


def _in_view(ctx: GameContext, eyes: list[Actor], tile: Tile) -> bool:
    sight = facts.campaign_rules(ctx).level_sight
    return any(span(actor.tile, tile) <= sight and ctx.grid.clear(actor.tile, tile) for actor in eyes)


def _bystanders_met(ctx: GameContext, eyes: list[Actor]) -> list[Actor]:
    """Those outside the fight who are in view, have found the party, or are known to a side in it."""
    local_map = ctx.map
    engaged = [PARTY, *local_map.fight.foe_sides] if local_map.fight else [PARTY]
    met = []
    for number, side in enumerate(local_map.sides):
        if number in engaged:
            continue
        found_party = any(member in side.sightings for member in ctx.world.party)
        for actor in sides.members(ctx, number):
            if not hostility.is_hostile(ctx, actor):
                continue
            found = any(actor.id in local_map.sides[other].sightings for other in engaged)
            if found or found_party or _in_view(ctx, eyes, actor.tile):
                met.append(actor)
    return met


def anyone_to_meet(ctx: GameContext, level: Level, eyes: list[Actor]) -> bool:
    """Whether `meet` would find anyone."""
    return bool(_bystanders_met(ctx, eyes))


def meet(ctx: GameContext, level: Level, eyes: list[Actor]) -> None:
    """Brings into the fight everyone whom these party members have come upon, starting one if need be."""
    for actor in sorted(_bystanders_met(ctx, eyes), key=lambda actor: span(ctx.hero.tile, actor.tile)):
        join_fight(ctx, sides.side_of(actor), actor.tile)
        verbs.run_triggers(ctx)
