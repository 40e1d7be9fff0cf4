"""What the engine remembers for speed never alters an answer."""

import random
from fractions import Fraction
from math import ceil, floor

import numpy as np
import pytest

from game.base.geometry import steps
from game.flow import runner
from game.flow.combat import fight_setup
from game.mapgen.terrain.ground import generate
from game.protocol.setup import Arena, Setup
from game.rules.characters import stats
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.map.line_of_sight import EYE, TerrainGrid
from game.rules.perception import senses, sight_cache
from game.rules.perception.blocked_lines import maybe_clear
from game.rules.perception.viewshed import viewshed
from game.rules.substances import spilling
from game.saves.codec import WorldCodec, decode_world, state_hash
from game.state.characters.actor import ActiveStatus
from game.state.world import World
from tests.scene import Scene, duel, granting, person


def fought(content, seed, most, forgetful, size=3, metres=70):
    picks = random.Random(seed)
    party, foes = (tuple(picks.choices(list(names), k=size)) for names in (content.pregen, content.creature))
    arena = Arena(party, foes, metres=metres, light=picks.choice(list(content.light)), automatic=True)
    ctx = GameContext(World(Setup(str(seed), arena=arena)), content)
    fight_setup.open_arena(ctx, arena)
    for _ in range(most):
        verbs.run_triggers(ctx)
        if ctx.fight.outcome:
            break
        if forgetful:
            ctx = GameContext(ctx.world, content)
        runner.advance(ctx, ctx.world.stack[-1])
    return state_hash(WorldCodec().encode(ctx.world))


@pytest.mark.parametrize(
    ("seed", "most"), [(1, 150), *(pytest.param(seed, 900, marks=pytest.mark.soak) for seed in range(2, 14))]
)
def test_a_fight_is_the_same_if_everything_is_forgotten_at_each_step(content, seed, most):
    assert fought(content, seed, most, forgetful=False) == fought(content, seed, most, forgetful=True)


def test_a_crowded_fight_far_apart_is_the_same_if_everything_is_forgotten_at_each_step(content):
    # The sides are large enough for their sight lines to be ruled out together.
    size = sight_cache.FEW_LINES + 4
    kept, forgotten = (fought(content, 5, 120, each, size, metres=600) for each in (False, True))
    assert kept == forgotten


def test_figures_follow_every_change_to_an_actor(content):
    s = duel(granting(content, "rooted"), person(), person(), 10)
    walk = stats.walk(s.ctx, s.a)
    s.a.scores = {**s.a.scores, "st": s.a.scores["st"] + 2}
    assert stats.walk(s.ctx, s.a) == walk + 2
    s.a.statuses = [*s.a.statuses, ActiveStatus("granted")]
    assert stats.walk(s.ctx, s.a) == 0
    s.a.statuses = []
    spilling.lay(s.ctx, "granted", s.a.tile, 2, 1)
    assert s.ctx.lacking([s.a, s.B], "rooted") == [s.B]
    assert stats.walk(s.ctx, s.a) == 0
    s.a.tile = (0, 0)
    assert stats.walk(s.ctx, s.a) == walk + 2


def test_figures_are_not_worked_out_again_after_a_status_is_tried_and_taken_back(content):
    s = duel(granting(content, "rooted"), person(), person(), 10)
    before = s.ctx.traits(s.a)
    s.a.statuses = [ActiveStatus("granted")]
    assert stats.walk(s.ctx, s.a) == 0
    s.a.statuses = []
    assert s.ctx.traits(s.a) is before


def test_a_side_loses_sight_when_its_only_witness_falls_and_regains_it_when_another_moves(content):
    s = Scene(content, "a...#...C ....#.... ......... ........b", a=person(), b=person(), C=person())

    def seen():
        senses.refresh(s.ctx, s.a)
        return s.ctx.shown(s.C)

    assert seen()
    s.b.lf = 0
    assert not seen()
    assert not seen()
    s.a.tile = (6, 2)
    assert seen()


def clear_by_the_book(relief, a, b):
    count, start, end = steps(a, b), relief.floor(a) + EYE, relief.floor(b) + EYE
    for part in (Fraction(step, count) for step in range(1, count)):
        at = [one + (other - one) * part + Fraction(1, 2) for one, other in zip(a, b, strict=True)]
        grazed = tuple(ceil(v) - 1 for v in at), tuple(map(floor, at))
        if min(int(relief.top[tile]) for tile in grazed) > start + (end - start) * part:
            return False
    return True


@pytest.fixture(scope="module")
def relief(content):
    return TerrainGrid(
        generate("ruins", content.biome["ruins"], content.terrain, (96, 80), 1), content.terrain
    )


def test_short_lines_and_long_ones_follow_one_rule(relief):
    picks = random.Random(1)
    tiles = [(picks.randrange(96), picks.randrange(80)) for _ in range(24)]
    pairs = [(a, b) for a in tiles for b in tiles if a != b]
    found = [relief.clear(a, b) for a, b in pairs]
    assert found == [clear_by_the_book(relief, a, b) for a, b in pairs]
    assert set(found) == {True, False}


def test_no_clear_line_is_ever_ruled_out_and_most_blocked_ones_are(relief):
    picks = random.Random(1)
    tiles = [(picks.randrange(96), picks.randrange(80)) for _ in range(60)] + [(0, 0), (0, 1), (1, 2)]
    blocked = missed = 0
    for origin in tiles:
        kept = set(maybe_clear(relief, origin, tiles))
        clear = {place for place, tile in enumerate(tiles) if relief.clear(origin, tile)}
        assert clear <= kept
        blocked, missed = blocked + len(tiles) - len(clear), missed + len(kept - clear)
    assert missed < blocked / 2


def test_a_viewshed_is_exact_and_owes_nothing_to_the_one_before(content, relief):
    origin = (10, 70)
    viewshed(relief, (95, 0))
    seen = viewshed(relief, origin)
    assert np.array_equal(seen, viewshed(TerrainGrid(relief.ground, content.terrain), origin))
    assert seen.ravel().tolist() == [relief.clear(origin, tile) for tile in np.ndindex(seen.shape)]


def test_a_side_sees_what_its_members_do_through_any_run_of_changes(content):
    picture = "a...#....C...... ....#........... ................ b..#......#...D. c............#.."
    cast = {name: person() for name in "abcCD"}
    s, picks = Scene(content, picture, **cast), random.Random(1)
    everyone, found = [getattr(s, name) for name in cast], set()
    ground = [tile for tile in np.ndindex(s.map.ground.size) if s.ctx.grid.walkable(tile)]
    words = {"invisible", "high", "underground", "asleep", "sees_invisible"}
    kinds = [name for name, status in content.status.items() if words & set(status.grants)]
    kinds += [
        name for name, kind in content.status.items() if any(m.query == "sight" for m in kind.modifiers)
    ]
    for _ in range(600):
        actor, change = picks.choice(everyone), picks.randrange(15)
        if change < 7:
            actor.tile = picks.choice(ground)
        elif change < 10:
            actor.statuses = [ActiveStatus(picks.choice(kinds))] * picks.randrange(2)
        elif change < 11:
            actor.lf = picks.choice((0, 10, 10))
        elif change < 13:
            spilling.spill(s.ctx, picks.choice(list(content.substance)), picks.choice(ground), 6, 2)
        elif change < 14:
            spilling.pass_round(s.ctx)
        else:
            s.map.light = picks.choice(list(content.light))
        side = picks.randrange(2)
        for foe in (each for each in everyone if each.side != side):
            seen = any(senses.can_see(s.ctx, each, foe) for each in senses.watchers(s.ctx, side))
            assert senses.in_sight(s.ctx, side, foe) == seen
            found.add(seen)
        twin = GameContext(decode_world(*WorldCodec().encode(s.world)), content)
        senses.refresh(s.ctx, actor)
        senses.refresh(twin, twin.world.actors[actor.id])
        assert s.map.sides == twin.map.sides
    assert found == {True, False}
