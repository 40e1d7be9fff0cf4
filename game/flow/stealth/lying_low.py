"""Staying in a site after breaking off a fight there: the party falls back to the level's entrance."""

from game.base.geometry import Tile, span
from game.protocol.prompts import Option
from game.rules.campaign import facts, levels
from game.rules.combat import end_rules, sides
from game.rules.context import GameContext
from game.rules.map import positioning
from game.rules.map.pathfinding import free_tile
from game.rules.perception import senses
from game.rules.stealth import alertness, contact
from game.state.characters.actor import Actor

LIE_LOW = Option(
    "lie_low", "Lie low by the entrance", "You lose no time. They search where they last saw you."
)


def pursuers(ctx: GameContext) -> list[Actor]:
    return [foe for foe in end_rules.foes(ctx) if sides.standing(ctx, foe)]


def refuge(ctx: GameContext) -> Tile | None:
    """An entrance that the fight has not come near, if the party has broken off from a site's own people."""
    level = levels.current(ctx)
    if level is None or facts.site_inside(ctx) is None or contact.is_a_scenes_fight(ctx):
        return None
    if ctx.fight.outcome != "escaped" or not ctx.hero.conscious:
        return None
    fighters = [ctx.hero, *pursuers(ctx)]
    doors = [
        door.tile
        for door in levels.known(level)
        if levels.feature_of(ctx, door).role in ("exit", "up")
        and all(ctx.metres(door.tile, each.tile) > ctx.rules.stealth.far for each in fighters)
    ]
    return min(doors, key=lambda tile: span(tile, ctx.hero.tile), default=None)


def fall_back(ctx: GameContext, door: Tile, foes: list[Actor]) -> None:
    """Once the fight has been closed, moves the party to the entrance and sets its foes searching."""
    last_seen = ctx.hero.tile
    for member in ctx.party:
        positioning.set_down(ctx, member, free_tile(ctx, door))
    for foe in foes:
        if foe.id in ctx.world.actors:
            alertness.stir(ctx, foe, last_seen, "lost", "searching")
    senses.refresh(ctx)
