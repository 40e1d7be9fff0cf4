"""The ground that the watchers in the party's sight cover, and the chance of being noticed on it.

The map shades it, and a walk goes round it where it can.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product

from game.base.geometry import Tile, shifted, within_angle
from game.rules.context import GameContext
from game.rules.people import routines
from game.rules.perception import charting
from game.rules.stealth import alertness, watching
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY

Chances = dict[Tile, float]
# A step that is less likely than this to be noticed is not worth stopping to ask about.
REAL_RISK = 0.02
NO_SAFE_WAY = "Every way on is watched or trapped. Wait, find a way round, or risk it."


def watchers_in_sight(ctx: GameContext) -> list[Actor]:
    seen = [ctx.world.actors.get(key) for key, each in ctx.map.sides[PARTY].sightings.items() if each.seen]
    return [a for a in seen if a and ctx.index.is_in(a, "bystanders") and watching.keeps_watch(ctx, a)]


def _ground_near(ctx: GameContext, watcher: Actor) -> list[Tile]:
    """The explored, walkable tiles on which the watcher might have a roll, by any sense."""
    rules, grid, (x, y) = ctx.rules.stealth, ctx.grid, watcher.tile
    all_round = max(rules.close, rules.scent) // ctx.rules.scale.tile
    radius = all_round if ctx.has(watcher, "asleep") else max(all_round, rules.sight // ctx.rules.scale.tile)
    offsets = _offsets(radius, max(1, all_round), watcher.facing, rules.arc)
    tiles = ((x + dx, y + dy) for dx, dy in offsets)
    return [tile for tile in tiles if grid.walkable(tile) and charting.is_explored(ctx, tile)]


@cache
def _offsets(radius: int, all_round: int, facing: int, arc: float) -> tuple[Tile, ...]:
    """The tiles close by or in the arc, relative to a watcher. All who face that way share them."""
    around, ahead = range(-radius, radius + 1), shifted((0, 0), facing)
    return tuple(
        (dx, dy)
        for dx, dy in product(around, around)
        if (dx or dy)
        and (max(abs(dx), abs(dy)) <= all_round or within_angle((0, 0), ahead, (dx, dy), arc / 2))
    )


def cone(ctx: GameContext, watcher: Actor, sneak: Actor) -> Chances:
    """The chance that the watcher notices a step onto each tile for which it gets a roll."""
    by_tags: dict[frozenset[str], float] = {}
    chances = {}
    for tile in _ground_near(ctx, watcher):
        if sense := watching.sense_of(ctx, watcher, sneak, tile):
            tags = watching.situation(ctx, watcher, tile, sense)
            if tags not in by_tags:
                by_tags[tags] = watching.contest(ctx, watcher, sneak, tags).chance(ctx)
            chances[tile] = by_tags[tags]
    return chances


def combined(cones: Iterable[Chances]) -> Chances:
    """The chance on each tile that any of the watchers notices."""
    chances: Chances = {}
    for each in cones:
        for tile, chance in each.items():
            chances[tile] = 1 - (1 - chances.get(tile, 0)) * (1 - chance)
    return chances


def watched(ctx: GameContext) -> Chances:
    """The hero's chance of being noticed on each tile that a watcher in sight covers."""
    return combined(cone(ctx, watcher, ctx.hero) for watcher in watchers_in_sight(ctx))


def _risky(ctx: GameContext, watcher: Actor) -> tuple[Tile, ...]:
    """The ground that cannot be crossed unnoticed, which includes the watcher's own tile."""
    chances = cone(ctx, watcher, ctx.hero)
    return (watcher.tile, *(tile for tile, chance in chances.items() if chance >= REAL_RISK))


def _remembered(ctx: GameContext) -> list[tuple[Actor, tuple[Tile, ...]]]:
    """The watchers out of sight, each with the ground that it last covered. The first tile is its own."""
    return [
        (actor, actor.vigil.covered)
        for actor in ctx.index.group("bystanders")
        if actor.vigil and actor.vigil.covered and not ctx.shown(actor) and watching.keeps_watch(ctx, actor)
    ]


def note(ctx: GameContext, watcher: Actor, *also: Tile) -> None:
    """Has the party remember the ground that a watcher covers, and `also` those tiles."""
    alertness.remember(watcher, covered=(*_risky(ctx, watcher), *also))


def _is_passing(ctx: GameContext, watcher: Actor) -> bool:
    """Whether it can be seen to be on its way somewhere, so that its ground will soon be clear."""
    if watcher.errand or watcher.alertness != "unwary":
        return True
    duty = routines.duty(ctx, watcher)
    return duty is not None and not ctx.has(watcher, "asleep") and duty[1].tile != watcher.tile


def commit_to_memory(ctx: GameContext) -> None:
    """Notes the ground that each watcher in sight covers, and forgets that of one who is seen to be gone."""
    for watcher in watchers_in_sight(ctx):
        if _is_passing(ctx, watcher):
            alertness.remember(watcher, covered=())
        else:
            note(ctx, watcher)
    for actor, (tile, *_) in _remembered(ctx):
        near = ctx.metres(ctx.hero.tile, tile) <= ctx.rules.stealth.sight
        if actor.tile != tile and near and ctx.grid.clear(ctx.hero.tile, tile):
            alertness.remember(actor, covered=())


def shunned(ctx: GameContext) -> set[Tile]:
    """The ground where the party knows of a real risk of being noticed, by sight or from memory."""
    tiles = {tile for watcher in watchers_in_sight(ctx) for tile in _risky(ctx, watcher)}
    return tiles.union(*(covered for _, covered in _remembered(ctx)))
