"""Watchers' cones, and the odds of being noticed. They come from the rolls of `rules/stealth/watching.py`."""

from functools import partial
from itertools import takewhile

from game.base.geometry import Tile, adjacent
from game.protocol import commands as do
from game.rules.campaign import levels
from game.rules.context import GameContext
from game.rules.perception import charting, senses
from game.rules.stealth import cones, watching
from game.view.combat.field import viewer
from game.view.combat.odds import previews
from game.view.stealth.records import Cone, Glance, Risk, Watch


def watch(ctx: GameContext) -> Watch:
    sneak = viewer(ctx)
    covered = {watcher: cones.cone(ctx, watcher, sneak) for watcher in cones.watchers_in_sight(ctx)}
    shown = (Cone(watcher.id, watcher.alertness, tuple(tiles)) for watcher, tiles in covered.items() if tiles)
    return Watch(tuple(shown), cones.combined(covered.values()))


def risk(ctx: GameContext, tile: Tile) -> Risk | None:
    """The odds of a move to the tile, or of waiting a round on the viewer's own. None if it is unexplored."""
    level, sneak = levels.current(ctx), viewer(ctx)
    if level is None or not ctx.map.ground.holds(tile) or not charting.is_explored(ctx, tile):
        return None
    path: list[Tile] = [tile]
    if not adjacent(tile, sneak.tile):
        if levels.exploring(ctx) and sneak is ctx.hero:
            way = levels.way_to(ctx, level, tile, watched=cones.watched(ctx)) or []
        else:
            way = list(previews.preview(ctx, do.Move(tile)).path)
        path = list(takewhile(partial(charting.is_explored, ctx), way))
    rolls = [watching.looks_at(ctx, sneak, step, seen_only=True) for step in path]
    there = tuple(
        Glance(
            look.check.actor.id,
            look.check.actor.name,
            look.chance(ctx),
            look.check.terms,
            look.against.terms if look.against else (),
            look.check.actor.alertness != "unwary",
        )
        for look in watching.looks_at(ctx, sneak, tile, seen_only=True)
    )
    whole = watching.chance(ctx, (look for looks in rolls for look in looks))
    return Risk(tuple(path), whole, sum(map(bool, rolls)), there, senses.is_lit(ctx, tile))
