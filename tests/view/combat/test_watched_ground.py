"""The overlay of watched ground follows the line rule exactly, whatever part of it is asked for."""

import numpy as np
import pytest

from game.flow.combat import fight_setup
from game.protocol.setup import Arena, Setup
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.perception.viewshed import in_line
from game.state.map.local_map import PARTY, Sighting
from game.state.world import World
from game.view.combat import overlays


def field(content, biome, foes):
    arena = Arena(("khia",), ("skavenger_raider",) * foes, biome, "day", metres=200)
    ctx = GameContext(World(Setup("watched", arena=arena)), content)
    fight_setup.open_arena(ctx, arena)
    for foe in sides.members(ctx, 1):
        ctx.map.sides[PARTY].sightings[foe.id] = Sighting(foe.tile, 0, "sight", True, True)
    return ctx


@pytest.mark.parametrize("biome", ["dunes", "ruins"])
def test_any_tiles_asked_about_get_the_answer_of_the_line_rule(content, biome):
    grid, rng = field(content, biome, 1).grid, np.random.default_rng(1)
    for _ in range(60):
        origin, corner = (tuple(rng.integers(grid.ground.size).tolist()) for _ in range(2))
        asked = rng.random(np.minimum(rng.integers(1, 30, 2), np.subtract(grid.ground.size, corner))) < 0.6
        expected = np.zeros_like(asked)
        for x, y in np.argwhere(asked).tolist():
            expected[x, y] = grid.clear(origin, (corner[0] + x, corner[1] + y))
        assert (in_line(grid, origin, asked, corner) == expected).all()


def test_instalments_over_moving_windows_add_up_to_the_whole(content, monkeypatch):
    whole = overlays.watched(field(content, "dunes", 6))
    assert 0.05 < whole.mean() < 0.95
    ctx = field(content, "dunes", 6)
    monkeypatch.setattr(overlays, "_INSTALMENT", 10_000)
    part, complete = overlays.watched_so_far(ctx, np.s_[5:25, 40:60])
    assert complete and (part == whole[5:25, 40:60]).all()
    part, complete = overlays.watched_so_far(ctx, np.s_[10:150, 30:900])
    assert not complete and (part <= whole[10:150, 30:900]).all()
    assert (overlays.watched(ctx) == whole).all()


def test_the_watched_ground_moves_with_a_foe(content):
    ctx = field(content, "ruins", 1)
    before, foe = overlays.watched(ctx), sides.members(ctx, 1)[0]
    ctx.map.sides[PARTY].sightings[foe.id] = Sighting(ctx.hero.tile, 0, "sight", True, True)
    assert (overlays.watched(ctx) != before).any()
