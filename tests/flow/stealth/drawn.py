"""A level drawn in ASCII, with the hero at `@` and a raider at each capital letter, facing west."""

from types import SimpleNamespace

import numpy as np
from msgspec.structs import replace

from game.flow import runner
from game.protocol import commands as do
from game.rules.campaign import levels
from game.rules.characters import create
from game.rules.stealth import alertness
from tests.flow.campaign.test_campaign import give
from tests.premises import inside

LEGEND = {".": "sand", "#": "wall", "+": "door", "*": "lamp", "!": "alarm_bell", "=": "radio_set"}
EAST, WEST = 2, 6


def level(content, picture, light="day", hero="magda_stern", **kinds):
    ctx = inside(content, "bunker", hero=hero)
    rows, palette = picture.split(), list(LEGEND.values())
    terrain = np.array([[max(0, "".join(LEGEND).find(mark)) for mark in row] for row in rows]).T
    old, here = ctx.map.ground, levels.current(ctx)
    ground = replace(
        old,
        palette=palette,
        terrain=np.ascontiguousarray(terrain, old.terrain.dtype),
        elevation=np.zeros(terrain.shape, old.elevation.dtype),
    )
    here.ground = ctx.map.ground = ground
    here.seen, here.fixtures, here.rooms, here.traces = np.ones(terrain.shape, np.uint8), [], [], []
    ctx.map.light, ctx.map.piles, ctx.map.layers = light, [], ()
    people = {}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark == "@":
                ctx.hero.tile = (x, y)
            elif mark.isupper():
                actor = people[mark] = create.spawn(ctx, kinds.get(mark, "skavenger_raider"))
                actor.side, actor.tile, actor.facing = ctx.map.side_for(actor.faction), (x, y), WEST
    alertness.post_watch(ctx)
    ctx.world.stack.pop()
    runner.run(ctx)
    return SimpleNamespace(ctx=ctx, **people)


def loaded(ctx, *dice, then=2):
    """From here on the d20s show these faces, and after them `then`, on which every watcher fails."""
    seeded, faces = ctx.stream("dice").die, list(dice)
    ctx.die = lambda sides: seeded(sides) if sides != 20 else faces.pop(0) if faces else then


def wait(ctx, rounds=1):
    return [event for _ in range(rounds) for event in give(ctx, do.EndPhase())]
