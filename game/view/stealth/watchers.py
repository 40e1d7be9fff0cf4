"""Watchers' cones, and the odds of being noticed. They come from the rolls of `rules/stealth/watching.py`."""

from itertools import product

from game.base.geometry import Tile, adjacent
from game.protocol import commands as do
from game.rules.campaign import levels
from game.rules.context import GameContext
from game.rules.perception import charting, senses
from game.rules.stealth import watching
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.view.combat import previews
from game.view.combat.field import viewer
from game.view.stealth.records import Cone, Glance, Risk, Watch


def watch(ctx: GameContext) -> Watch:
    sneak, cones = viewer(ctx), []
    unnoticed: dict[Tile, float] = {}
    for watcher in _watchers_in_sight(ctx):
        by_tags: dict[frozenset[str], float] = {}
        tiles = []
        for tile in _ground_near(ctx, watcher):
            if sense := watching.sense_of(ctx, watcher, sneak, tile):
                tags = watching.situation(ctx, watcher, tile, sense)
                if tags not in by_tags:
                    by_tags[tags] = watching.contest(ctx, watcher, sneak, tags).chance(ctx)
                unnoticed[tile] = unnoticed.get(tile, 1) * (1 - by_tags[tags])
                tiles.append(tile)
        if tiles:
            cones.append(Cone(watcher.id, watcher.alertness, tuple(tiles)))
    return Watch(tuple(cones), {tile: 1 - chance for tile, chance in unnoticed.items()})


def _watchers_in_sight(ctx: GameContext) -> list[Actor]:
    if levels.current(ctx) is None:
        return []
    seen = [ctx.world.actors.get(key) for key, each in ctx.map.sides[PARTY].sightings.items() if each.seen]
    return [a for a in seen if a and ctx.index.is_in(a, "bystanders") and watching.keeps_watch(ctx, a)]


def _ground_near(ctx: GameContext, watcher: Actor) -> list[Tile]:
    """The explored, walkable tiles on which the watcher might have a roll, by any sense."""
    rules, grid, (x, y) = ctx.rules.stealth, ctx.grid, watcher.tile
    all_round = max(rules.close, rules.scent) // ctx.rules.scale.tile
    radius = all_round if ctx.has(watcher, "asleep") else max(all_round, rules.sight // ctx.rules.scale.tile)
    around = range(-radius, radius + 1)
    return [
        tile
        for dx, dy in product(around, around)
        if (dx or dy)
        and grid.walkable(tile := (x + dx, y + dy))
        and (max(abs(dx), abs(dy)) <= all_round or watching.faces(ctx, watcher, tile))
        and charting.is_explored(ctx, tile)
    ]


def risk(ctx: GameContext, tile: Tile) -> Risk | None:
    """The odds of a move to the tile, or of waiting a round on the viewer's own. None if it is unexplored."""
    level, sneak = levels.current(ctx), viewer(ctx)
    if level is None or not ctx.map.ground.holds(tile) or not charting.is_explored(ctx, tile):
        return None
    path: list[Tile] = [tile]
    if _watchers_in_sight(ctx) and not adjacent(tile, sneak.tile):
        walked = levels.exploring(ctx) and sneak is ctx.hero
        way = levels.way_to(ctx, level, tile) if walked else previews.preview(ctx, do.Move(tile)).path
        path = [step for step in way or path if step != sneak.tile and charting.is_explored(ctx, step)]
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
    return Risk(whole, sum(map(bool, rolls)), there, senses.is_lit(ctx, tile))
