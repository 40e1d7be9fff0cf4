"""Going towards a goal."""

import numpy as np
import pytest

from game.base import distances
from game.base.errors import Refusal
from game.base.geometry import adjacent
from game.flow.combat import turns
from game.protocol import commands as do
from game.rules.combat import legality
from game.rules.map.pathfinding import Routes, step_cost
from game.rules.map.straight_paths import Walker
from game.state.steps import PhaseStep
from tests.scene import Scene, duel, person


@pytest.fixture
def floods(monkeypatch):
    """Lists the start of every distance map that is worked out."""
    starts, real = [], distances.distance_map
    distances._flood.cache_clear()
    monkeypatch.setattr(
        distances, "distance_map", lambda start, *rest: starts.append(start) or real(start, *rest)
    )
    return starts


def test_on_open_ground_the_line_gives_the_way_that_a_full_search_would(content, floods):
    s = duel(content, person(), person(), 200)
    way = Walker(s.ctx, s.a, 24).towards(s.B.tile)
    assert not floods
    assert way.tiles == Routes(s.ctx, s.a, 24, 26).towards(s.B.tile, 24) != []


def test_a_small_obstacle_is_stepped_round_without_a_search(content, floods):
    s = Scene(content, "......... a..#.~..B .........", a=person(), B=person())
    way = Walker(s.ctx, s.a, 24).towards(s.B.tile)
    assert (7, 1) in way.tiles and {(3, 1), (5, 1)}.isdisjoint(way.tiles) and not floods


def test_a_wall_across_the_line_is_walked_round(content):
    picture = " ".join(["a.#.B", *["..#.."] * 9, "....."])
    s = Scene(content, picture, a=person(), B=person())
    assert (2, 10) in Walker(s.ctx, s.a, 60).towards(s.B.tile).tiles


def test_a_squad_that_hunts_one_foe_shares_one_distance_field(content, floods):
    picture = " ".join(["a.#.B", "b.#..", "c.#..", *["..#.."] * 7, "....."])
    s = Scene(content, picture, a=person(), b=person(), c=person(), B=person())
    for hunter in (s.a, s.b, s.c):
        assert (2, 10) in Walker(s.ctx, hunter, 30).towards(s.B.tile).tiles
    assert floods == [s.B.tile]


@pytest.mark.parametrize("seed", range(6))
def test_every_way_can_be_walked_for_the_metres_that_it_states(content, seed):
    marks = np.random.default_rng(seed).choice(list(".....#~"), (15, 15))
    marks[7, 7], marks[7, 9], marks[5, 7] = "aBb"
    s = Scene(content, " ".join(map("".join, marks)), a=person(), B=person(), b=person())
    walker, routes = Walker(s.ctx, s.a, 13), Routes(s.ctx, s.a, 13)
    for tile in np.ndindex(s.map.ground.size):
        exact = walker.to(tile, 13)
        assert (exact is not None) == routes.free(tile, 13)
        for way in filter(None, (exact, walker.towards(tile), walker.away([tile]))):
            moves = list(zip([s.a.tile, *way.tiles], way.tiles, strict=False))
            assert all(adjacent(*move) and move[0] != move[1] for move in moves)
            assert sum(step_cost(s.ctx, s.a, *move) for move in moves) == way.metres <= 13
            assert s.B.tile not in way.tiles and way.tiles[-1:] != [s.b.tile]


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
