"""Bringing a scene's foes onto a level."""

from game.base.geometry import Tile
from game.flow.combat import fight_setup
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.effects.triggers import queue_triggers
from game.rules.stealth import alertness
from game.state.characters.actor import Actor


def place_foes(ctx: GameContext, foes: list[Actor], tile: Tile) -> int:
    """Places new foes around a tile, on the first one's side, and brings it into the fight. Returns it."""
    side = ctx.map.side_for(ctx.content.creature[foes[0].origin].faction)
    alertness.join_fight(ctx, side, tile)
    for foe in foes:
        foe.side, foe.vigil = side, None
    fight_setup.place_group(ctx, foes, tile, ctx.hero.tile)
    for foe in foes:
        queue_triggers(ctx, foe, "fight_start")
    verbs.run_triggers(ctx)
    return side
