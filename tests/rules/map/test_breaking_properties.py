"""Whatever is broken: no way is cut off, previews come true, and mended caches equal rebuilt ones."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pytest

from game.content.checks import terrain as terrain_checks
from game.protocol import commands as do
from game.protocol.events import Harmed, TileChanged
from game.rules.context import GameContext
from game.rules.map import changes, materials
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.perception import senses
from game.rules.perception.viewshed import viewshed
from game.saves.codec import WorldCodec, decode_world
from game.view.combat.layers import layer_views
from game.view.combat.odds import previews
from tests.rules.map.drawing import FOE, yard
from tests.scene import Scene, every, person

TILES = [tile for tile in product(range(21), range(11)) if tile not in ((0, 5), FOE)]


@pytest.mark.parametrize("seed", range(3))
def test_no_damage_bars_a_tile_that_could_be_walked_or_climbed(content, seed):
    # Steps are barred only by the tile stepped on, so every way that was open stays open.
    picks = random.Random(seed)
    s = yard(content, dict(zip(picks.sample(TILES, len(content.terrain)), content.terrain, strict=True)))
    grid, broken = s.ctx.grid, 0
    for tile in picks.choices(TILES, k=3 * len(TILES)):
        if materials.strength_left(s.ctx, tile):
            walked, before = grid.cost > 0, s.map.ground
            changes.damage_tiles(s.ctx, [tile], 40, ["blast"])
            assert (grid.cost > 0)[walked].all()
            old, new = (content.terrain[each.terrain_at(tile)] for each in (before, s.map.ground))
            assert new.move_cost or new.climbable or not old.climbable
            broken += 1
    assert broken > 40


def test_a_mod_cannot_make_open_ground_break_into_a_wall(content):
    trap = content.terrain["catwalk"].model_copy(update={"breaks_into": "rock_wall"})
    modded = replace(content, terrain={**content.terrain, "catwalk": trap})
    (problem,) = terrain_checks.problems(modded)
    assert "could cut a goal off" in str(problem)
    s = yard(modded, {(5, 5): "catwalk"})
    changes.damage_tiles(s.ctx, [(5, 5)], 99, [])
    assert s.map.ground.terrain_at((5, 5)) == "sand"


@pytest.mark.parametrize("seed", range(12))
def test_what_breaks_and_who_is_hurt_is_what_the_preview_said(content, seed):
    picks = random.Random(seed)
    # These burst without spilling anything, whose reactions have previews of their own.
    kinds = [
        "drakonium_cell",
        "ammo_crate",
        "hanging_load",
        "pit_prop",
        "column",
        "crates",
        "wall",
        "catwalk",
    ]
    things = {tile: picks.choice(kinds) for tile in picks.sample([t for t in TILES if t[0] > 9], 14)}
    s = yard(content, {**things, (9, 5): "ammo_crate"}, kit=["railgun"], foe=person(lf=500))
    command = do.AttackTile((9, 5), s.weapon(s.a).key)
    preview = previews.preview(s.ctx, command)
    seen = s.sees(s.a, s.B)
    events = s.do(s.a, command, dice=[19, ...])
    assert {event.tile for event in every(events, TileChanged, how="broken")} == set(preview.breaks)
    if seen:
        assert {each.who.id for each in every(events, Harmed)} == {each.target for each in preview.forecasts}
    for forecast in preview.forecasts:
        assert sum(each.damage for each in every(events, Harmed)) in forecast.damage


@pytest.mark.parametrize("aimed", [True, False])
def test_the_chance_shown_to_break_a_tile_is_the_share_of_the_dice_that_break_it(content, aimed):
    outcomes = Counter()
    for die in range(1, 21):
        s = yard(content, {(13, 5): "drums"}, kit=["railgun"], options=["no_megasuccess"])
        command = do.AttackTile((13, 5), s.weapon(s.a).key) if aimed else s.strike(s.a, s.B)
        shown = previews.preview(s.ctx, command).break_chance
        outcomes[bool(every(s.do(s.a, command, dice=[die, ...]), TileChanged))] += 1
    assert 0 < shown == pytest.approx(outcomes[True] / 20)


def test_a_grenades_preview_counts_the_drum_that_it_sets_off(content):
    s = yard(content, {(13, 5): "fuel_drum"}, kit=["hea_grenade"])
    preview = previews.preview(s.ctx, s.deed(s.a, "Throw HEA grenade", (12, 5)))
    (forecast,) = preview.forecasts
    assert (preview.breaks, FOE in preview.blast) == (((13, 5),), True)
    assert forecast.hit >= preview.chance
    assert sum(forecast.damage.values()) == pytest.approx(1)
    # A throw that lands behind the foe also slams it into the drum.
    assert max(forecast.damage) == 14 + 12 + 6


@pytest.mark.parametrize("light", ["day", "night"])
def test_mended_caches_equal_rebuilt_ones(content, light):
    picks = random.Random(light)
    rows = [["."] * 24 for _ in range(4)]
    tiles = list(product(range(24), range(4)))
    for letter, (x, y) in zip("abCDEF", picks.sample(tiles, 6), strict=True):
        rows[y][x] = letter
    for x, y in picks.sample(tiles, 8):
        rows[y][x] = rows[y][x].replace(".", "#")
    picture = "\n".join(map("".join, rows))
    ctx = Scene(content, picture, light=light, **{letter: person() for letter in "abCDEF"}).ctx
    lines = [tuple(picks.sample(tiles, 2)) for _ in range(150)]

    def answers(grid):
        arrays = (grid.top, grid.cost, grid.cover_grade, grid.hazard, grid.bursts)
        asked = [(grid.clear(a, b), grid.cover(a, b), grid.lit(a, 2)) for a, b in lines]
        return [each.tobytes() for each in (*arrays, viewshed(grid, ctx.hero.tile))], grid.lamps, asked

    def in_sight(ctx):
        return [{foe for foe, each in side.sightings.items() if each.seen} for side in ctx.map.sides]

    grid, pictures = ctx.grid, []
    for _ in range(60):
        answers(grid)
        kinds = ["wall", "sand", "sand", "sand", "low_wall", "scrub", "lamp"]
        changes.change_tiles(
            ctx, {tile: picks.choice(kinds) for tile in picks.sample(tiles, picks.choice([1, 1, 6]))}
        )
        assert ctx.grid is grid
        assert answers(grid) == answers(TerrainGrid(ctx.map.ground, content.terrain))
        pictures.append(in_sight(ctx))
        # A second context on the same world would make the first forget its caches.
        fresh = GameContext(decode_world(*WorldCodec().encode(ctx.world)), content)
        senses.refresh(fresh)
        assert in_sight(fresh) == pictures[-1]
    assert sum(one != other for one, other in pairwise(pictures)) >= 3


def test_every_object_spills_where_the_preview_said(content):
    spilt = 0
    for name, kind in content.terrain.items():
        for way in ("broken", "worked"):
            if not (getattr(kind, way) and getattr(kind, way).here):
                continue
            s = yard(content, {(12, 5): name, (12, 3): "wall", (13, 6): "shallows"}, kit=["railgun"])
            s.a.tile = (11, 5) if way == "worked" else (0, 5)
            command = do.Work((12, 5)) if way == "worked" else do.AttackTile((12, 5), s.weapon(s.a).key)
            shown = previews.preview(s.ctx, command).covers
            s.do(s.a, command, dice=None if way == "worked" else [19, ...])
            laid = layer_views(s.ctx, s.a, s.map.layers)
            assert [(each.name, [*each.xs], [*each.ys]) for each in shown] == [
                (each.name, [*each.xs], [*each.ys]) for each in laid
            ], name
            spilt += bool(laid)
    assert spilt > 15


def test_a_shots_odds_count_the_drum_that_its_target_hides_behind(content):
    drum, crates = (yard(content, {(13, 5): cover}, kit=["railgun"]) for cover in ("fuel_drum", "crates"))
    risky, plain = (previews.preview(s.ctx, s.strike(s.a, s.B)) for s in (drum, crates))
    # One face of the d20 is stopped by the cover with enough force, and the drum does 2d6.
    assert risky.break_chance == pytest.approx(1 / 20)
    assert risky.forecasts[0].mean - plain.forecasts[0].mean == pytest.approx(7 / 20)
