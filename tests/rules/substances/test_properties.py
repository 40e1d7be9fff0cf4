"""What must hold of substances on any map: walls stop them, fires end, and previews come true."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace as changed

from game.protocol import commands as do
from game.protocol.events import Reacted
from game.rules.campaign import levels
from game.rules.map import changes
from game.rules.perception import senses
from game.rules.substances import hazards, knowledge, sight, spilling
from game.saves.codec import WorldCodec, decode_world
from game.saves.invariants import flaws
from game.state.map.layers import tiles_of
from game.view.combat.field import field_view
from game.view.combat.odds import previews
from tests.premises import copy_of, inside
from tests.rules.substances.ground import covered, field, pave, spill, wait
from tests.scene import every, person

SIDE = 16
GROUND = ["sand"] * 4 + ["scrub", "dry_grass", "oil", "shallows", "sludge", "embers", "crates", "steel_deck"]
OBJECTS = ["fuel_drum", "gas_main", "water_tank", "acid_vat", "power_cable", "coolant_tank"]


def cluttered(content, picks, kinds, **setting):
    """A field of random terrain, under any weather or under a roof."""
    s = field(content, SIDE, SIDE, weather=picks.choice(list(content.weather)), **setting)
    biome = picks.choice([s.map.ground.biome, next(name for name, b in content.biome.items() if b.indoors)])
    s.map.ground = changed(s.map.ground, seed=picks.randrange(1000), biome=biome)
    tiles = [tile for tile in product(range(SIDE), repeat=2) if tile not in (s.a.tile, s.B.tile)]
    chosen = {tile: picks.choice(kinds) for tile in tiles}
    for kind in dict.fromkeys(kinds):
        pave(s, kind, [tile for tile in tiles if chosen[tile] == kind])
    return s


@pytest.mark.parametrize("seed", range(16))
def test_nothing_spreads_through_a_wall(content, seed):
    picks = Random(seed)
    s = cluttered(content, picks, GROUND)
    # A diagonal wall is only one tile thick at its corners, which is where a leak would be.
    slope = seed % 2

    def depth(tile):
        return tile[0] + slope * (tile[1] - SIDE // 2) - SIDE // 2

    everywhere = list(product(range(SIDE), repeat=2))
    pave(s, "spire", [tile for tile in everywhere if depth(tile) == 0])
    near = [tile for tile in everywhere if -3 <= depth(tile) < 0]
    beyond = [tile for tile in everywhere if depth(tile) > 0]
    before, reached = [s.map.ground.terrain_at(tile) for tile in beyond], set()
    for substance in picks.sample(list(content.substance), len(content.substance)):
        spill(s, substance, picks.choice(near), picks.choice((0, 4, 12)), picks.randrange(30))
        reached |= covered(s)
        wait(s, 2)
        reached |= covered(s)
    assert max(map(depth, reached)) == -1
    assert [s.map.ground.terrain_at(tile) for tile in beyond] == before


@pytest.mark.parametrize("seed", range(10))
def test_every_fire_ends_and_so_does_all_that_it_made(content, seed):
    picks = Random(seed)
    s = cluttered(content, picks, [*GROUND, *["scrub"] * 8, *["wall", *OBJECTS][: seed % 2 * 7]])
    for substance in ("oil", "gas", "fire", "fire"):
        spill(s, substance, (picks.randrange(SIDE), picks.randrange(SIDE)), 6, picks.randrange(1, 9))
    burnt = set()
    for _ in range(200):
        burnt |= covered(s, "fire")
        wait(s)
    assert len(burnt) > 20 and not s.map.layers


@pytest.mark.parametrize("seed", range(12))
def test_a_fire_spreads_only_where_it_was_said_that_it_might(content, seed):
    picks = Random(seed)
    s = cluttered(content, picks, [*GROUND, *["scrub"] * 8])
    spill(s, "fire", (8, 8), 4, 4)
    spill(s, "stink", (3, 3), 2, 8)
    spread = set()
    for _ in range(5):
        now = {layer.status: set(tiles_of(layer.keys)) for layer in s.map.layers}
        coming = {
            each.status: set(tiles_of(each.keys)) for each in knowledge.coming(s.ctx, s.map.layers, True)
        }
        wait(s)
        new = covered(s, "fire") - now.get("flames", set())
        assert new <= coming.get("flames", set())
        spread |= new
    assert spread


@pytest.mark.parametrize("seed", range(24))
def test_a_preview_shows_what_is_then_covered_and_set_off(content, seed):
    picks = Random(seed)
    grenade = ["firebomb", "cryo_grenade", "smoke_grenade", "plasma_grenade", "blight_bomb", "gas_main"][
        seed % 6
    ]
    kit = [] if grenade == "gas_main" else [grenade]
    s = cluttered(
        content, picks, [*GROUND, *OBJECTS[:2]], a=person(st=6, dx=12, lf=500, kit=kit), B=person(lf=500)
    )
    pave(s, "sand", [(0, 1), (1, 1)])
    pave(s, "scrub", [(6, 6)])
    for substance in ("oil", "water", "gas"):
        spill(s, substance, (picks.randrange(3, 9), picks.randrange(3, 9)), 4, 9)
    if kit:
        command = s.deed(s.a, content.item[grenade].actions[0].name, (6, 6))
    else:
        pave(s, grenade, [(1, 0)])
        command = do.Work((1, 0))
    s.begin(s.a)
    before = s.map.layers
    preview = previews.preview(s.ctx, command)
    assert not preview.reason and s.map.layers is before
    events = s.do(s.a, command, dice=[19, ...] if kit else None)
    gained = {
        content.status[each.status].art: tiles_of(each.keys)
        for each in knowledge.gained(before, s.map.layers)
    }
    assert gained and {each.art: each.tiles for each in preview.covers} == gained
    assert preview.reactions == tuple(dict.fromkeys(event.name for event in every(events, Reacted)))


def test_smoke_hides_alike_in_both_directions_and_the_sightings_follow_it(content):
    picks, s, answers = Random(1), field(content, SIDE, SIDE), set()
    for _ in range(150):
        s.map.layers = ()
        s.a.tile, s.B.tile, middle = picks.sample(list(product(range(SIDE), repeat=2)), 3)
        senses.refresh(s.ctx)
        spill(s, "smoke", middle, 8)
        hidden = sight.veil_between(s.ctx, s.a, s.B.tile) is not None
        assert hidden == (sight.veil_between(s.ctx, s.B, s.a.tile) is not None) == (not s.ctx.shown(s.B))
        answers.add(hidden)
    assert answers == {True, False}


def test_the_grid_of_danger_agrees_with_the_danger_of_each_tile(content):
    s = cluttered(content, Random(2), [*GROUND, *["scrub"] * 8])
    assert hazards.danger_grid(s.ctx, s.B, np.s_[0:16, 0:16]) is None
    spill(s, "fire", (8, 8), 4)
    spill(s, "stink", (3, 12), 4)
    expected = [[hazards.danger_at(s.ctx, s.B, (x, y)) for y in range(7, 16)] for x in range(2, 9)]
    assert hazards.danger_grid(s.ctx, s.B, np.s_[2:9, 7:30]).tolist() == expected
    assert {0, 2.5, 4, 5} <= {danger for column in expected for danger in column}


def test_what_lies_on_unexplored_ground_changes_no_answer(content):
    ctx = inside(content, "bunker")
    twin, seen = copy_of(ctx), levels.current(ctx).seen
    far = next(
        t
        for t in product(*map(range, seen.shape))
        if ctx.grid.walkable(t) and ctx.metres(t, ctx.hero.tile) > 40 and not seen[t]
    )
    for each in (ctx, twin):
        spilling.spill(each, "smoke", each.hero.tile, 0, 5)
    changes.change_tile(twin, far, "oil")
    twin.events.clear()
    spilling.spill(twin, "fire", far, 2, 5)
    assert len(twin.map.layers) == 2 and not twin.events and not hazards.danger_at(twin, twin.hero, far)
    views = [field_view(each) for each in (ctx, twin)]
    shown = [
        ([(each.page, each.tiles) for each in view.layers], view.threatened, view.clouds) for view in views
    ]
    assert shown[0] == shown[1] and shown[0][0]


def test_layers_are_saved_whole_and_a_damaged_one_is_refused(content):
    s = field(content)
    spill(s, "oil", (5, 4), 4)
    spill(s, "smoke", (9, 4), 4)
    world = decode_world(*WorldCodec().encode(s.world))
    assert [
        (each.status, tiles_of(each.keys), each.rounds.tolist(), each.clouds) for each in world.map.layers
    ] == [(each.status, tiles_of(each.keys), each.rounds.tolist(), each.clouds) for each in s.map.layers]
    assert not list(flaws(world))
    world.map.layers[0].keys[-1] += 100
    assert list(flaws(world)) == ["what lies on the ground is not whole"]


def test_reactions_that_undo_each_other_are_cut_off(content):
    def turning(substance, into):
        fields = {"substance": substance, "uses_up": "itself", "makes": {into: 3}, "percent": None}
        return content.reaction["fire_smokes"].model_copy(update=fields)

    s = field(replace(content, reaction={"there": turning("oil", "acid"), "back": turning("acid", "oil")}))
    spill(s, "oil", (5, 4))
    assert covered(s) == {(5, 4)}
