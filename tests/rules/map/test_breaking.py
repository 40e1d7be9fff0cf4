"""Terrain takes damage by its material, breaks, and sets off what is near it."""

import pytest

from game.content.schema.combat.ground import Terrain
from game.protocol import commands as do
from game.protocol.events import Attacked, Harmed, TileChanged
from game.rules.effects import verbs
from game.rules.items import gear
from game.rules.map import changes, materials
from game.saves.codec import WorldCodec, decode_world
from game.state.characters.actor import ItemInstance
from game.view import fight_offers
from game.view.combat.field import own_phase
from tests.rules.map.drawing import FOE, yard
from tests.scene import every, only, person, who

BESIDE = (1, 5)
BEFORE_FOE = (13, 5)


def at(s, tile):
    return s.map.ground.terrain_at(tile)


def test_every_bundled_terrain_names_its_material(content):
    assert [name for name, terrain in content.terrain.items() if not terrain.material] == []


@pytest.mark.parametrize(
    ("fields", "material", "breaks"),
    [
        ({}, "earth", False),
        ({"height": 1.0, "cover": "soft"}, "wood", True),
        ({"height": 1.2, "cover": "hard"}, "masonry", True),
        ({"height": 4.0, "cover": "hard"}, "rock", False),
    ],
)
def test_terrain_with_no_material_gets_the_usual_one(content, fields, material, breaks):
    terrain = Terrain(name="Thing", **fields)
    assert materials.material_id(content, terrain) == material
    assert (materials.strength(content, terrain) is not None) == breaks


def test_shots_that_cover_stops_chew_it_from_hard_to_soft_to_rubble(content):
    s = yard(content, {BEFORE_FOE: "low_wall"}, kit=["railgun"])
    stages = []
    while at(s, BEFORE_FOE) != "rubble":
        stages.append(s.ctx.grid.cover(s.a.tile, FOE))
        just_misses = 10 - s.aim(s.a, s.B).check.bonus
        assert only(s.attack(s.a, s.B, dice=[just_misses]), Attacked).outcome == "miss"
        assert len(stages) < 12
    assert list(dict.fromkeys(stages)) == ["hard", "soft"]
    assert s.ctx.grid.walkable(BEFORE_FOE)


def test_a_shot_that_would_have_missed_anyway_leaves_the_cover_alone(content):
    s = yard(content, {BEFORE_FOE: "low_wall"}, kit=["railgun"])
    s.attack(s.a, s.B, dice=[6 - s.aim(s.a, s.B).check.bonus])
    assert not s.map.ground.damage


@pytest.mark.parametrize(
    ("hero", "weapon"),
    [
        (person(kit=["forceblade"], skills={"forceblade": 1}), "Forceblade"),
        (person(kit=["railgun"], skills={"rifle": 1}), "Railgun"),
        (who("krok_mercenary", kit=[]), "Tail"),
    ],
)
@pytest.mark.parametrize("barrier", ["bulkhead", "shut_door"])
def test_what_opens_walls_and_doors(content, hero, weapon, barrier):
    s = yard(content, {BESIDE: barrier}, hero=hero)
    for _ in range(2):
        if not s.ctx.grid.walkable(BESIDE):
            assert not s.sees(s.a, s.B)
            s.do(s.a, do.AttackTile(BESIDE, s.weapon(s.a, weapon).key), dice=[15])
    assert s.ctx.grid.walkable(BESIDE)
    assert s.sees(s.a, s.B)


def test_a_sword_only_scratches_a_wall_and_rock_is_refused(content):
    s = yard(content, {BESIDE: "bulkhead", (1, 4): "rock_wall"}, kit=["sword"])
    key = s.weapon(s.a).key
    assert "Nothing breaks" in s.refused(s.a, do.AttackTile((1, 4), key))
    assert only(s.do(s.a, do.AttackTile(BESIDE, key), dice=[15]), Attacked).outcome == "stopped"


def test_a_grenade_opens_a_wall_but_not_rock(content):
    s = yard(content, {(7, 5): "wall", (7, 4): "rock_wall"}, kit=["hea_grenade"])
    s.use(s.a, "Throw HEA grenade", (6, 5), dice=[19])
    assert (at(s, (7, 5)), at(s, (7, 4))) == ("rubble", "rock_wall")


def test_one_drum_sets_off_the_next_and_a_wall_shields(content):
    walled = {(15, y): "rock_wall" for y in range(11)}
    s = yard(content, {(11, 5): "fuel_drum", (13, 5): "fuel_drum", **walled, (16, 5): "crates"})
    events = s.do(s.a, do.AttackTile((11, 5), s.weapon(s.a).key), dice=[19, ...])
    assert [event.tile for event in every(events, TileChanged, was="fuel_drum")] == [(11, 5), (13, 5)]
    assert only(events, Harmed, source="terrain.fuel_drum").who.id == s.B.id
    s = yard(content, {(13, 5): "drakonium_cell", **walled, (16, 5): "crates"})
    changes.damage_tiles(s.ctx, [(13, 5)], 99, [])
    assert at(s, (16, 5)) == "crates"


def test_a_catwalk_falls_whole_with_whoever_is_on_it(content):
    span = [(x, 5) for x in range(8, 17)]
    s = yard(content, dict.fromkeys([*span, (8, 8)], "catwalk"))
    s.do(s.a, do.AttackTile((8, 5), s.weapon(s.a).key), dice=[19, 4])
    assert {at(s, tile) for tile in span} == {"rubble"}
    assert (at(s, (8, 8)), s.B.lf, s.ctx.has(s.B, "prone")) == ("catwalk", 54, True)


def test_whoever_stands_on_a_wall_falls_with_it(content):
    s = yard(content, {FOE: "wall"})
    changes.damage_tiles(s.ctx, [FOE], 99, [])
    verbs.run_triggers(s.ctx)
    assert s.B.lf < 60


def test_an_air_bottle_pushes_away_from_itself(content):
    s = yard(content, {(14, 6): "air_bottle"})
    s.do(s.a, do.AttackTile((14, 6), s.weapon(s.a).key), dice=[19, ...])
    assert s.B.tile == (14, 2)


def test_working_spares_the_worker_and_needs_hands_beside_it(content):
    s = yard(content, {(13, 6): "hanging_load"})
    assert "beside" in s.refused(s.a, do.Work((13, 6)))
    assert "not on the map" in s.refused(s.a, do.Work((-1, 600)))
    assert "nothing there" in s.refused(s.a, do.Work(BESIDE))
    s.a.tile = (12, 6)
    assert only(s.do(s.a, do.Work((13, 6))), Harmed).who.id == s.B.id
    assert at(s, FOE) == "rubble"


def test_a_thrown_object_bursts_where_it_lands(content):
    s = yard(content, {(10, 4): "fuel_drum"}, hero=person(st=0))
    s.a.tile = (10, 5)
    assert "cannot lift" in s.refused(s.a, do.Hurl((10, 4), FOE))
    s = yard(content, {(10, 4): "fuel_drum"}, hero=person(st=2))
    s.a.tile = (10, 5)
    events = s.do(s.a, do.Hurl((10, 4), FOE), dice=[19, ...])
    assert only(events, TileChanged, was="fuel_drum", how="broken").tile == FOE
    assert (at(s, (10, 4)), s.B.lf < 60, s.a.lf) == ("sand", True, 14)


def test_a_broken_lamp_takes_its_light(content):
    s = yard(content, {(14, 7): "lamp"}, light="night")
    assert s.ctx.grid.lit(FOE, 2)
    changes.damage_tiles(s.ctx, [(14, 7)], 9, [])
    assert not s.ctx.grid.lit(FOE, 2)


def test_damage_is_saved_and_an_old_ground_is_left_as_it_was(content):
    s, codec = yard(content, {BESIDE: "wreck", (2, 2): "crates"}), WorldCodec()
    before = s.map.ground
    codec.encode(s.world)
    changes.damage_tiles(s.ctx, [BESIDE, (2, 2)], 9, [])
    loaded = decode_world(*codec.encode(s.world)).map.ground
    assert (loaded.damage_at(BESIDE), loaded.terrain_at((2, 2))) == (7, "debris")
    assert (before.damage, before.terrain_at((2, 2))) == ({}, "crates")


def test_only_an_object_that_would_catch_a_foe_is_offered_ready_aimed(content):
    def ready(things):
        s = yard(content, things)
        found = fight_offers.fight_offers(s.ctx, own_phase(s.ctx), s.B.id)
        return [(offer.label, offer.command.tile) for offer in found if offer.role == "object"]

    assert ready({(14, 7): "fuel_drum", (5, 1): "fuel_drum"}) == [("Shoot fuel drum", (14, 7))]
    s = yard(content, {(14, 7): "fuel_drum", (15, 7): "fuel_drum"}, foe=who("skavenger_raider"))
    best = next(
        each for each in fight_offers.fight_offers(s.ctx, own_phase(s.ctx), None) if each.role == "object"
    )
    assert best.text.endswith("Catches: Skavenger raider. Breaks: fuel drum ×2.")
    assert ready({(5, 1): "fuel_drum"}) == []
    assert ready({(14, 7): "capacitor"}) == []
    assert ready({BEFORE_FOE: "crates"}) == [("Shoot crates", BEFORE_FOE)]


def test_every_object_does_something_when_broken_and_when_worked(content):
    def state(s):
        return s.B.lf, s.a.lf, s.B.tile, tuple(s.B.statuses), tuple(map(id, s.map.layers))

    objects = {name: kind for name, kind in content.terrain.items() if kind.broken or kind.worked}
    assert len(objects) >= 15
    for name, kind in objects.items():
        foe = who("panzer") if name == "capacitor" else person(lf=60, dx=-20, st=-3)
        tile = BEFORE_FOE if not kind.move_cost else FOE
        if kind.broken:
            s = yard(content, {tile: name}, foe=foe)
            before = state(s)
            changes.damage_tiles(s.ctx, [tile], 99, [], s.a)
            verbs.run_triggers(s.ctx)
            assert state(s) != before, name
        if kind.worked:
            s = yard(content, {BEFORE_FOE: name}, foe=foe)
            s.a.tile, s.a.lf = (12, 5), 5
            for item in filter(None, (need.carries for need in kind.worked.needs)):
                gear.add(s.ctx, s.a, ItemInstance(s.ctx.world.new_id(), item))
            before = state(s)
            s.do(s.a, do.Work(BEFORE_FOE))
            assert at(s, BEFORE_FOE) != name
            spills = [verb for verb in kind.worked.here if verb.verb != "noise"]
            assert (state(s) != before) == bool(kind.worked.do or spills or kind.worked.gives), name


def test_overwatch_catches_someone_who_shoots_at_an_object(content):
    s = yard(content, {(14, 7): "crates"}, foe=person(lf=60, kit=["assault_rifle"]))
    s.do(s.B, do.Overwatch(s.a.tile))
    s.a.printed_lf = s.a.lf = 200
    events = s.do(s.a, do.AttackTile((14, 7), s.weapon(s.a).key))
    assert sorted(event.who.id for event in every(events, Attacked)) == [s.a.id, s.B.id]
