"""How far the noise of a command would carry on a level, over the ground as the party knows it."""

from game.base.errors import Refusal
from game.base.geometry import Tile
from game.content.schema.verbs import Noise
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.campaign import levels
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import action_weapons, weapons
from game.rules.map import positioning
from game.rules.perception import charting
from game.rules.stealth import noise
from game.state.map.local_map import PARTY
from game.view.combat.field import viewer
from game.view.combat.odds import previews
from game.view.stealth.records import Earshot


def at(ctx: GameContext, tile: Tile, metres: int) -> Earshot | None:
    """Where a noise at the tile would be heard. None for a silent act, and on open ground."""
    if metres <= 0 or levels.current(ctx) is None:
        return None
    grid = charting.known_grid(ctx)
    carried = noise.reach(ctx, tile, metres, grid)
    tiles = [each for each in carried.tiles() if charting.is_explored(ctx, each)]
    known = ctx.map.sides[PARTY].sightings
    hearers = [
        foe.id
        for foe, where in sides.known_foes(ctx, PARTY)
        if carried.covers(where) and (foe.bystander or not known[foe.id].seen)
    ]
    return Earshot(carried.metres, tuple(tiles), tuple(hearers), noise.is_masked(ctx, tile, grid))


def of_command(ctx: GameContext, command: Command) -> Earshot | None:
    if levels.current(ctx) is None:
        return None
    actor = viewer(ctx)
    match command:
        case do.Attack() | do.AttackTile():
            weapon = weapons.find(ctx, actor, command.weapon)
            path = previews.preview(ctx, command).path if weapon and weapon.close else ()
            return at(ctx, path[-1] if path else actor.tile, weapons.noise(ctx, weapon)) if weapon else None
        case do.Move():
            move = previews.preview(ctx, command)
            if move.reason or not charting.is_explored(ctx, command.to):
                return None
            running = 0 if move.walks or levels.exploring(ctx) else ctx.rules.combat.run_noise
            with positioning.as_if_at([actor], command.to):
                din = noise.of_walking(ctx, actor)
            return at(ctx, command.to, max(running, din))
        case do.Sneak() if deed := ctx.content.deed.get(command.deed):
            thrown = deed.on == "ground" and command.tile and ctx.map.ground.holds(command.tile)
            return at(ctx, command.tile if thrown and command.tile else actor.tile, deed.noise)
        case do.Use():
            try:
                owned, scope = actions.plan(ctx, actor, command)
            except Refusal:
                return None
            if loudest := max(
                (verb.metres for verb in owned.action.do if isinstance(verb, Noise)), default=0
            ):
                return at(ctx, scope.tile or actor.tile, loudest)
            return at(ctx, actor.tile, action_weapons.noise(ctx, actor, owned.action))
    return None
