"""A bare hall inside a site, in which a test sets out its own doors and machines."""

import numpy as np

from game.flow import runner
from game.mapgen.wiring import serve, wire
from game.protocol import commands as do
from game.rules.campaign import levels
from game.rules.map import changes
from game.state.map.level import MapObject
from tests import premises
from tests.flow.campaign.test_campaign import give
from tests.scene import scripted

HERO, BESIDE = (6, 6), (7, 6)
SOURCE, LAMP, MAG_DOOR, BLAST_DOOR, GUN = (12, 3), (10, 9), (14, 9), (16, 9), (28, 3)
ROOM = [(x, y) for x in range(20, 24) for y in range(8, 11)]


class Workshop:
    """The hall runs from (2, 2) to (29, 11), and is walled all round."""

    def __init__(self, content, hero="magda_stern"):
        self.ctx = ctx = premises.inside(content, "bunker", hero=hero)
        self.level = levels.current(ctx)
        premises.clear_out(ctx)
        self.level.fixtures, self.level.seen = [], np.ones_like(self.level.seen)
        walls = {(x, y): "bulkhead" for x in range(1, 31) for y in range(1, 13)}
        changes.change_tiles(ctx, walls | {(x, y): "deck" for x in range(2, 30) for y in range(2, 12)})
        ctx.hero.tile, self.level.traces = HERO, []

    def put(self, kind, tile=BESIDE):
        if closed := self.ctx.content.feature[kind].closed:
            changes.change_tile(self.ctx, tile, closed)
        self.level.fixtures.append(fixture := MapObject(len(self.level.fixtures), kind, tile))
        return fixture

    def circuit(self, kind):
        """The machine beside the hero, which feeds a lamp, two doors and a gun, and serves a room."""
        machine = self.put(kind)
        if not self.ctx.content.feature[kind].machine.source:
            self.source = self.put("generator", SOURCE)
            wire(self.level.fixtures, SOURCE, [BESIDE])
        self.put("mag_door", MAG_DOOR), self.put("blast_door", BLAST_DOOR)
        changes.change_tile(self.ctx, LAMP, "lamp")
        self.gun = premises.settle(self.ctx, "sentry_gun", GUN)
        self.gun.peaceful = True  # so that it lets the test work
        wire(self.level.fixtures, BESIDE, [LAMP, MAG_DOOR, BLAST_DOOR, GUN])
        serve(self.level.fixtures, BESIDE, ROOM)
        return machine

    def partition(self, door="door"):
        """Divides the hall with a wall just east of the hero, which has one door."""
        changes.change_tiles(self.ctx, {(7, y): "bulkhead" for y in range(2, 12)} | {BESIDE: door})

    def open(self, fixture):
        """The ways that its prompt offers, by id."""
        give(self.ctx, do.Interact(fixture.id))
        return {option.id: option for option in self.ctx.prompt.options}

    def work(self, fixture, way, die=19):
        rolled = self.open(fixture)[way].chance is not None
        with scripted(self.ctx, [die, ...] if rolled else None):
            return give(self.ctx, do.Choose(way))

    def wait(self, rounds):
        runner.run(self.ctx)
        for _ in range(rounds):
            give(self.ctx, do.EndPhase())

    def terrain(self, tile):
        return self.ctx.map.ground.terrain_at(tile)
