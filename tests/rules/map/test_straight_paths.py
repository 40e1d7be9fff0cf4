"""Going towards a goal."""

import numpy as np
import pytest

from game.base.errors import Refusal
from game.flow.combat import turns
from game.protocol import commands as do
from game.rules.combat import legality
from game.rules.map.pathfinding import Routes
from game.rules.map.straight_paths import StraightPath, routes_for
from game.state.steps import PhaseStep
from tests.scene import Scene, duel, person


def test_on_open_ground_a_lane_gives_the_way_that_a_full_search_would(content):
    s = duel(content, person(), person(), 200)
    lane = routes_for(s.ctx, s.a, s.B.tile, 24)
    assert isinstance(lane, StraightPath)
    assert lane.towards(s.B.tile, 24) == Routes(s.ctx, s.a, 24, 26).towards(s.B.tile, 24) != []


def test_a_wall_across_the_lane_is_walked_round(content):
    picture = " ".join(["a.#.B", *["..#.."] * 9, "....."])
    s = Scene(content, picture, a=person(), B=person())
    assert (2, 10) in routes_for(s.ctx, s.a, s.B.tile, 60).towards(s.B.tile, 60)


def test_an_advance_that_can_get_no_nearer_is_refused(content):
    s = Scene(content, "...a#..B", a=person(), B=person())
    phase = PhaseStep(s.a.id, start=s.a.tile)
    with pytest.raises(Refusal, match="You can get no nearer"):
        legality.check(s.ctx, phase, do.Order("advance"))
    s.a.tile = (0, 0)
    assert legality.allowed(s.ctx, phase, do.Order("advance"))


def test_a_search_of_one_run_agrees_with_a_wider_one_as_far_as_it_goes(content):
    s = Scene(content, "a.#..... ..#.#... ....#..B ..#..... ........", a=person(), B=person())
    near, wide = Routes(s.ctx, s.a, 13), Routes(s.ctx, s.a, 13, 26)
    tiles = list(np.ndindex(s.map.ground.size))
    within = {tile: wide.path(tile) for tile in tiles if wide.free(tile, 13)}
    assert {tile: near.path(tile) for tile in tiles if near.free(tile, 13)} == within
    assert 10 < len(within) < 30


def test_a_tile_close_by_is_reached_in_one_move_by_the_long_way_round(content):
    s = Scene(content, " ".join(["a#..B", *[".#..."] * 4, "....."]), a=person(), B=person())
    phase = PhaseStep(s.a.id, start=s.a.tile, stage="acting")
    s.ctx.push(phase)
    turns.answer(s.ctx, phase, do.Move((2, 0)))
    assert (1, 5) in s.ctx.world.stack[-1].path
