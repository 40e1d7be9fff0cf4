"""A party inside a site, for tests of what it knows there and of how it gets out."""

from dataclasses import replace

from game.base.geometry import neighbours
from game.flow import runner
from game.protocol import commands as do
from game.rules.campaign import levels
from game.rules.table import Table
from game.saves.codec import WorldCodec, decode_world
from game.state.level import Den
from tests.flow.test_campaign import give, stand_at, start

_started = {}


def copy_of(table):
    return Table(decode_world(*WorldCodec().encode(table.world)), table.content)


def inside(content, site, weather="clear", hero="magda_stern"):
    """The hero, just inside a site that has no dwellers, traps or chance scenes."""
    if (id(content), hero) not in _started:
        called = {name: event for name, event in content.event.items() if event.on in ("called", "feature")}
        _started[id(content), hero] = start(replace(content, event=called), hero=hero)
    table = copy_of(_started[id(content), hero])
    table.world.saga.tasks.clear()
    if levels.current(table):
        give(table, do.Leave())
    stand_at(table, site)
    table.world.saga.weather = weather
    runner.answer(table, do.Enter())
    level = levels.current(table)
    level.dens = []
    level.fixtures = [each for each in level.fixtures if levels.feature_of(table, each).role != "trap"]
    runner.run(table)
    return table


def see_first(table, creature, tiles=3, asleep=False):
    """The hero comes upon a dweller about that far off, and is not noticed."""
    here, level = table.hero.tile, levels.current(table)
    found = {here}
    for _ in range(tiles):
        found |= {near for tile in found for near in neighbours(tile) if table.relief.walkable(near)}
    tile = max((t for t in sorted(found) if table.relief.clear(here, t)), key=lambda t: table.metres(here, t))
    level.dens.append(Den(tile, [creature], asleep))
    seeded, looks = table.die, [19, 2]
    table.die = lambda sides: looks.pop(0) if sides == 20 and looks else seeded(sides)
    give(table, do.EndPhase())
    table.die = seeded
