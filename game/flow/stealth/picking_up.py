"""Picking up, while exploring a site, whatever needs no decision.

That is a supply for the pack that leaves the hero unburdened, and a look into an unlocked box.
Weapons and armor are left for the player to weigh, and so is anything in a town.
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
from game.state.map.level import Level, MapObject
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


def _unopened(ctx: GameContext, level: Level) -> list[MapObject]:
    boxes = [each for each in levels.known(level) if levels.feature_of(ctx, each).unlocked]
    return [] if facts.in_town(ctx) else [box for box in boxes if not (box.reached or box.event)]


def box_beside(ctx: GameContext, level: Level) -> MapObject | None:
    """An unlocked box within reach that nobody has looked into, unless the hero is being watched."""
    box = next((each for each in _unopened(ctx, level) if adjacent(each.tile, ctx.hero.tile)), None)
    return None if box is None or watching.looks_at(ctx, ctx.hero, ctx.hero.tile, True) else box


def way_to_next(ctx: GameContext, level: Level, boxes: bool) -> list[Tile] | None:
    """The way to something free that lies near by, over ground that no known watcher has in sight."""
    hero = ctx.hero
    pick_up(ctx)
    free = [pile.tile for pile in ctx.map.piles if level.seen[pile.tile] and _is_free(ctx, pile)]
    for tile in [*free, *(box.tile for box in _unopened(ctx, level) if boxes)]:
        if ctx.metres(hero.tile, tile) > _DETOUR * ctx.rules.scale.tile:
            continue
        path = levels.path_to(levels.distances(ctx, level, guessing=False), tile, beside=True)
        if path and len(path) <= _DETOUR and not any(watching.looks_at(ctx, hero, t, True) for t in path):
            return path
    return None
