"""The people who live on a level: putting them on the map, meeting them, and leaving them there.

Those whom the party has never seen wait in dens, and become actors when they come into view. From then on
they stay the same actors: on the map while it is open, and in `Level.residents` while it is not. Each faction
is one side, which has no part in a fight until it meets the party or is found by a side that is fighting.
"""

from game.base.geometry import Tile, span
from game.flow.combat import fight_setup
from game.rules import wording
from game.rules.campaign import facts
from game.rules.characters import create
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses, verbs
from game.rules.effects.modifiers import max_lf
from game.rules.effects.triggers import queue_triggers
from game.state.characters.actor import Actor
from game.state.combat.fight import Fight
from game.state.map.level import Den, Level, Residents
from game.state.map.local_map import PARTY, Side


def bring_out(ctx: GameContext, level: Level) -> None:
    """Puts a level's residents on its newly opened map, where they were left."""
    for group in level.residents:
        side = _side_for(ctx, group.faction)
        for actor in group.members:
            actor.side = side
            ctx.world.add_actor(actor)
            # Loading a save does not name or cap those on closed levels, so that is done here.
            wording.rename(ctx.content, actor, actor.called)
            actor.lf = min(actor.lf, max_lf(ctx, actor))
    level.residents = []


def put_away(ctx: GameContext, level: Level) -> None:
    """Stores with the level everyone who is still standing on it and has not been driven off."""
    fight = ctx.map.fight
    driven_off = fight.foe_sides if fight and fight.outcome in ("won", "parleyed") else []
    if fight and fight.objective and fight.outcome == "won":
        # An objective is about those who were met first. Others who joined in have no reason to leave.
        driven_off = driven_off[:1]
    visitors = fight.visitors if fight else []
    for number, side in enumerate(ctx.map.sides):
        if number == PARTY or number in driven_off:
            continue
        standing = ctx.index.group("standing", number)
        staying = [actor for actor in standing if sides.on_map(ctx, actor) and actor.id not in visitors]
        for actor in staying:
            asleep = actor.status(ctx.rules.roles.asleep)
            statuses.end_of_fight(ctx, actor)
            if asleep and not actor.status(asleep.kind):
                actor.statuses = [*actor.statuses, asleep]
            actor.watching = actor.nerve_tested_at = None
        if staying:
            level.residents.append(Residents(side.faction, staying))


def _side_for(ctx: GameContext, faction: str | None) -> int:
    """Returns the number of a faction's side, adding one to the map if it has none."""
    for number, side in enumerate(ctx.map.sides):
        if number != PARTY and side.faction == faction:
            return number
    ctx.map.sides.append(Side(faction))
    return len(ctx.map.sides) - 1


def place_foes(ctx: GameContext, foes: list[Actor], tile: Tile) -> int:
    """Places new foes around a tile, on the first one's side, and brings it into the fight. Returns it."""
    side = _side_for(ctx, ctx.content.creature[foes[0].origin].faction)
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


def _dens_in_view(ctx: GameContext, level: Level, eyes: list[Actor]) -> list[Den]:
    return [den for den in level.dens if _in_view(ctx, eyes, den.tile)]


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
            found = any(actor.id in local_map.sides[other].sightings for other in engaged)
            if found or found_party or _in_view(ctx, eyes, actor.tile):
                met.append(actor)
    return met


def anyone_to_meet(ctx: GameContext, level: Level, eyes: list[Actor]) -> bool:
    """Whether `meet` would find anyone."""
    return bool(_dens_in_view(ctx, level, eyes) or _bystanders_met(ctx, eyes))


def meet(ctx: GameContext, level: Level, eyes: list[Actor]) -> None:
    """Brings into the fight everyone whom these party members have come upon, starting one if need be."""
    for actor in sorted(_bystanders_met(ctx, eyes), key=lambda actor: span(ctx.hero.tile, actor.tile)):
        join_fight(ctx, sides.side_of(actor), actor.tile)
        verbs.run_triggers(ctx)
    for den in _dens_in_view(ctx, level, eyes):
        level.dens.remove(den)
        foes = [create.spawn(ctx, name) for name in den.creatures]
        side = place_foes(ctx, foes, den.tile)
        if den.asleep and not ctx.map.sides[side].alert:
            for foe in foes:
                statuses.apply(ctx, foe, ctx.rules.roles.asleep)
