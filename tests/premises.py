"""A party inside a site, for tests of what it knows there and of how it gets out."""

from dataclasses import replace

from game.base.geometry import neighbours
from game.flow import runner
from game.flow.campaign import enter_leave
from game.flow.combat import encounters
from game.protocol import commands as do
from game.rules import wording
from game.rules.campaign import levels
from game.rules.characters import create
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.map.pathfinding import free_tile
from game.rules.stealth import alertness
from game.saves.codec import WorldCodec, decode_world
from tests.flow.campaign.test_campaign import give, stand_at, start

_started = {}


def copy_of(ctx):
    copy = GameContext(decode_world(*WorldCodec().encode(ctx.world)), ctx.content)
    # Neither names nor the prompt are stored with the world.
    wording.fill_in_names(copy.world, copy.content)
    for actor in copy.world.actors.values():
        actor.name = ctx.world.actors[actor.id].name  # a drawn scene may have set it directly
    copy.prompt = ctx.prompt
    return copy


def inside(content, site, weather="clear", hero="magda_stern"):
    """The hero, just inside a site that has no dwellers, traps or chance scenes."""
    if (id(content), hero) not in _started:
        called = {name: event for name, event in content.event.items() if event.on in ("called", "feature")}
        _started[id(content), hero] = start(replace(content, event=called), hero=hero)
    ctx = copy_of(_started[id(content), hero])
    ctx.world.campaign.tasks.clear()
    if levels.current(ctx):
        give(ctx, do.Leave())
    stand_at(ctx, site)
    ctx.world.campaign.weather = weather
    runner.answer(ctx, do.Enter())
    level = levels.current(ctx)
    level.placements = []
    level.fixtures = [each for each in level.fixtures if levels.feature_of(ctx, each).role != "trap"]
    level.fixtures = [each for each in level.fixtures if not levels.feature_of(ctx, each).person]
    runner.run(ctx)
    return ctx


def far_tiles(ctx):
    """Open tiles that the hero can reach, the farthest first."""
    reach = levels.cached_distance_map(ctx.grid.cost, ctx.hero.tile, 2, 3)
    width, height = ctx.map.ground.size
    tiles = [(x, y) for x in range(width) for y in range(height) if ctx.grid.cost[x, y] == 1]
    return sorted((t for t in tiles if reach[t] < levels.FAR), key=lambda tile: -reach[tile])


def settle(ctx, creature, tile, asleep=False):
    """Puts a dweller with no routine on the open level."""
    actor = create.spawn(ctx, creature)
    actor.side, actor.tile = ctx.map.side_for(actor.faction), free_tile(ctx, tile)
    if asleep:
        statuses.apply(ctx, actor, "asleep")
    return actor


def clear_out(ctx):
    """Takes everyone but the party off the open level."""
    ctx.world.actors = {actor.id: actor for actor in ctx.party}
    for side in ctx.map.sides:
        side.sightings = {}


def see_first(ctx, creature, tiles=3, asleep=False):
    """A fight opens with a dweller about that far off, who has not noticed the hero."""
    here = ctx.hero.tile
    found = {here}
    for _ in range(tiles):
        found |= {near for tile in found for near in neighbours(tile) if ctx.grid.walkable(near)}
    tile = max((t for t in sorted(found) if ctx.grid.clear(here, t)), key=lambda t: ctx.metres(here, t))
    foe = settle(ctx, creature, tile, asleep)
    seeded, looks = ctx.die, [19, 2]
    ctx.die = lambda sides: looks.pop(0) if sides == 20 and looks else seeded(sides)
    ctx.events = []
    enter_leave.ensure_open(ctx)
    alertness.join_fight(ctx, foe.side, foe.tile)
    encounters.begin_unplanned(ctx)
    runner.run(ctx)
    ctx.die = seeded
