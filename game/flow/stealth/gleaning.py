"""Picking up, while exploring a site, whatever needs no decision.

That is a supply for the pack that leaves the hero unburdened. Weapons and armor are left for the player to
weigh, and so is anything in a town, where it may be somebody's.
"""

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent
from game.protocol.rolls import total
from game.rules.campaign import facts, levels
from game.rules.characters import stats
from game.rules.context import GameContext
from game.rules.effects.modifiers import load
from game.rules.items import inventory_actions
from game.rules.stealth import watching
from game.state.map.level import Level
from game.state.map.local_map import Pile

# Exploring goes at most this many steps out of its way for something.
_DETOUR = 8


def _is_free(ctx: GameContext, pile: Pile) -> bool:
    item, kind = pile.item, ctx.content.item[pile.item.kind]
    if pile.owner is not None or item.host is not None or kind.slot != "pack" or facts.in_town(ctx):
        return False
    if load(ctx, ctx.hero) + kind.weight * item.count > total(stats.carry_terms(ctx, ctx.hero)):
        return False
    try:
        inventory_actions.check_not_personal(ctx, [item], ctx.hero)
        inventory_actions.check_room(ctx, ctx.hero, [item])
    except Refusal:
        return False
    return True


def pick_up(ctx: GameContext) -> None:
    """Takes what is free and within the hero's reach."""
    for pile in list(ctx.map.piles):
        if adjacent(pile.tile, ctx.hero.tile) and _is_free(ctx, pile):
            inventory_actions.take(ctx, ctx.hero, inventory_actions.check_take(ctx, ctx.hero, pile.item.id))


def way_to_next(ctx: GameContext, level: Level) -> list[Tile] | None:
    """The way to something free that lies near by, over ground that no known watcher has in sight."""
    hero = ctx.hero
    pick_up(ctx)
    for pile in ctx.map.piles:
        near = ctx.metres(hero.tile, pile.tile) <= _DETOUR * ctx.rules.scale.tile
        if not (near and level.seen[pile.tile] and _is_free(ctx, pile)):
            continue
        path = levels.path_to(levels.distances(ctx, level, guessing=False), pile.tile, beside=True)
        if path and len(path) <= _DETOUR and not any(watching.looks_at(ctx, hero, t, True) for t in path):
            return path
    return None
