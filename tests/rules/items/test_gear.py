"""Bionics, battlesuits, rides and first aid."""

import msgspec
import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked, Checked
from game.protocol.rolls import total
from game.rules.characters import stats
from game.rules.combat import morale, turn_limits
from game.rules.effects.triggers import queue_triggers
from tests.scene import Scene, duel, every, only, person, terms, who


def leg(place, level=2, *fittings):
    return {"item": "bionic_leg", "level": level, "place": f"{place}_leg", "fittings": list(fittings)}


def rider(ride, *kit, **skills):
    return person(kit=[ride, *kit], skills=skills)


@pytest.mark.parametrize(
    ("kit", "mr", "carry"),
    [
        ([], 5, 50),
        ([leg("left", 3)], 5, 50),
        ([leg("left", 3), leg("right", 3)], 7, 70),
        ([leg("left", 0), leg("right", 0)], 4, 40),
        (["promethean_battlesuit"], 8, 80),
        (["wheeled_bike"], 16, 90),
        (["skimmerbike"], 22, 70),
        (["dune_buggy"], 14, 250),
        (["reptar"], 10, 110),
    ],
)
def test_legs_suits_and_rides_change_mr_and_load_but_never_lf(content, kit, mr, carry):
    s = duel(content, person(st=1, kit=kit), person())
    assert (stats.walk(s.ctx, s.a), total(stats.carry_terms(s.ctx, s.a)), s.a.lf) == (mr, carry, 12)


def test_a_super_leap_needs_both_legs_and_provokes_nothing(content):
    s = Scene(content, "Ba.#....", a=person(kit=[leg("left", 2, "super_leap")]), B=person())
    assert "two bionic legs" in s.refused(s.a, s.deed(s.a, "Leap", (7, 0)))
    s = Scene(content, "Ba.#....", a="magda_stern", B=person())
    s.use(s.a, "Leap", (7, 0), [])
    assert s.a.tile == (7, 0)


@pytest.mark.parametrize(("eye", "reaction"), [("bionic_eye", -1), ("concealed_bionic_eye", 0)])
def test_an_obvious_eye_unsettles(content, eye, reaction):
    s = duel(content, person(kit=[{"item": eye, "fittings": ["targeting_eye"]}, "railgun"]), person(), 10)
    assert morale.parley(s.ctx, s.a)[1].check.bonus == reaction
    assert terms(s.aim(s.a, s.B).check)["Targeting eye"] == 1


@pytest.mark.parametrize(
    ("worn", "skill"),
    [
        ("promethean_battlesuit", "battlesuit_promethean"),
        ("ikarean_battlesuit", "battlesuit_ikarean"),
        *((vehicle, "driving") for vehicle in ("wheeled_bike", "skimmerbike", "dune_buggy")),
        ("reptar", "ride_reptar"),
    ],
)
@pytest.mark.parametrize(("level", "capped"), [(None, 0), (2, 2), (5, 4)])
def test_dx_skills_are_capped(content, worn, skill, level, capped):
    skills = {"rifle": 4, **({skill: level} if level else {})}
    s = duel(content, person(dx=1, kit=[worn, "railgun"], skills=skills), person(), 10)
    assert s.aim(s.a, s.B).check.bonus == 1 + capped


def test_the_cap_reaches_aerobatics_and_sweeps_and_spares_in_skills(content):
    skills = {"aerobatics": 3, "blade": 3, "battlesuit_ikarean": 1, "fast_talk": 3}
    flier = person(kit=["ikarean_battlesuit", "sword"], skills=skills, statuses=["flying"])
    s = Scene(content, "BaC", a=flier, B=person(), C=person())
    dodge = next(defence for defence in s.aim(s.B, s.a).defences if defence.kind == "dodge")
    assert terms(dodge.check) == {"Aerobatics": 1}
    assert "sweep" in s.refused(s.a, s.strike(s.a, s.B, s.C))
    assert terms(morale.parley(s.ctx, s.a)[1].check)["Fast Talk"] == 3


def test_a_promethean_suit_has_four_mounts(content):
    guns = ["railgun", "heavy_machine_gun", "shotgun", "blaster", "laser_rifle"]
    s = duel(content, person(kit=["promethean_battlesuit", *guns, "sword"]), person(), 10)
    for gun, place in zip(guns[1:], ["left_hand", "shoulder", "shoulder", "shoulder"], strict=True):
        s.do(s.a, do.Equip(s.item(s.a, gun).id, place))
    places = [s.item(s.a, gun).place for gun in guns]
    assert places == ["right_hand", "left_hand", "pack", "shoulder", "shoulder"]
    assert s.refused(s.a, do.Equip(s.item(s.a, "sword").id, "shoulder"))
    assert only(s.attack(s.a, s.B, weapon="Blaster", dice=[2]), Attacked).weapon == "Blaster"


def test_wings_burn_a_cell_and_fly_low_or_high(content):
    s = Scene(content, "+a.=....B", a="karina", B=person(kit=["railgun"]))
    s.use(s.a, "Take off")
    assert (stats.walk(s.ctx, s.a), s.item(s.a, "ikarean_battlesuit").drained) == (42, 1)
    s.move(s.a, 1)
    assert "Hard cover" in terms(s.aim(s.B, s.a).check)
    s.end(s.a)
    s.use(s.a, "Climb high")
    assert "Hard cover" not in terms(s.aim(s.B, s.a).check)
    assert "high flight" in s.refused(s.a, s.deed(s.a, "Throw HEA grenade", s.B.tile))
    assert "out of reach" in s.refused(s.a, s.strike(s.a, s.B, weapon="Wing blades"))
    s.use(s.a, "Swoop low")
    assert terms(only(s.attack(s.a, s.B, weapon="Wing blades", dice=[2, 2]), Attacked).roll)["Charge"] == 4


def test_nobody_flies_in_a_storm_or_without_fuel(content):
    s = duel(content, "karina", person(), 10, weather="storm")
    assert "storm" in s.refused(s.a, s.deed(s.a, "Take off"))
    s = duel(content, who("karina", kit=["ikarean_battlesuit"]), person(), 10)
    s.a.items = [msgspec.structs.replace(item, drained=8) for item in s.a.items]
    assert "no charge" in s.refused(s.a, s.deed(s.a, "Take off"))


@pytest.mark.parametrize(
    ("ride", "dice", "thrown"),
    [
        ("wheeled_bike", [7], False),
        ("wheeled_bike", [6, 3], True),
        ("dune_buggy", [6, 3], True),
        ("skimmerbike", [], False),
        ("reptar", [], False),
    ],
)
def test_running_wheels_over_rough_ground(content, ride, dice, thrown):
    s = Scene(content, "a" + "~" * 14 + ".....B", a=rider(ride, driving=0), B=person())
    s.move(s.a, 14)
    s.end(s.a, dice)
    assert (s.a.lf, s.ctx.has(s.a, "prone"), s.ctx.has(s.a, "mounted")) == (
        10 - 3 * thrown,
        thrown,
        not thrown,
    )


@pytest.mark.parametrize("ride", ["wheeled_bike", "skimmerbike", "reptar"])
def test_a_wound_can_throw_a_rider(content, ride):
    s = duel(content, rider(ride), person(dx=6, kit=["autopistol"]), 10)
    s.attack(s.B, s.a, dice=[12, 2, 12, 3])
    assert (s.a.lf, [pile.item.kind for pile in s.map.piles]) == (5, [ride])


def test_a_buggy_has_a_cage_and_a_gun(content):
    s = duel(content, rider("dune_buggy", heavy_weapon=0), person(), 100)
    assert total(stats.armor_terms(s.ctx, s.a)) == 3
    assert only(s.attack(s.a, s.B, burst=True, dice=[11, 2, 2]), Attacked).damage == 6


def test_a_reptar_bites_and_gives_height(content):
    s = duel(content, rider("reptar", "sword", blade=0, ride_reptar=0), person())
    blows = every(s.attack(s.a, s.B, dice=[2, 2]), Attacked)
    assert [(e.weapon, terms(e.roll)) for e in blows] == [
        (w, {"In the saddle": 2}) for w in ("Sword", "Reptar bite")
    ]


def test_climbing_and_the_grapnel(content):
    s = Scene(content, "a#.....#..B", a=person(kit=["grapnel_gun"], skills={"climbing": 0}), B=person())
    s.use(s.a, "Climb", (1, 0), [6])
    assert s.a.tile == (0, 0)
    s.use(s.a, "Climb", (1, 0), [7])
    assert s.a.tile == (1, 0)
    s.use(s.a, "Grapnel", (7, 0), [])
    assert (s.a.tile, s.sees(s.a, s.B)) == ((7, 0), True)


@pytest.mark.parametrize(
    ("skills", "kit", "expected"),
    [
        ({"healing": 0}, ["medical_tools"], {}),
        ({"healing": 0}, [], {"No tools": -4}),
        ({}, [], {"Unskilled": -8, "No tools": -4}),
    ],
)
def test_first_aid_once_for_each_patient(content, skills, kit, expected):
    s = Scene(content, "ab...C", a=person(skills=skills, kit=kit), b=person(lf=0), C=person())
    roll = only(s.use(s.a, "First aid", s.b, [17]), Checked).roll
    assert (terms(roll), s.b.lf) == (expected, max(0, 7 + sum(expected.values())))
    assert "treated already" in s.refused(s.a, s.deed(s.a, "First aid", s.b))


def test_a_new_fight_allows_new_first_aid(content):
    s = duel(content, person(statuses=["treated"]), person())
    queue_triggers(s.ctx, s.a, "fight_start")
    s.begin(s.a)
    assert not s.a.statuses


def test_nobody_picks_up_more_than_they_can_carry(content):
    s = Scene(content, "ab...C", a=person(kit=["heavy_ceramic", "railgun"]), b="shantach", C=person())
    gun = s.item(s.b, "heavy_machine_gun").id
    s.do(s.b, do.Drop(gun))
    assert "Too heavy" in s.refused(s.a, do.Take(gun))


@pytest.mark.parametrize(
    ("walker", "metres"),
    [
        (person(), 4),
        (person(kit=[leg("left", 0, "ground_spurs")]), 2),
        (rider("skimmerbike"), 2),
        (rider("reptar"), 2),
        ("wild_reptar", 2),
    ],
)
def test_a_step_onto_rough_ground(content, walker, metres):
    s = Scene(content, "a~....B", a=walker, B=person())
    s.move(s.a, 1, dice=[])
    assert turn_limits.current(s.ctx).moved == metres


def test_nobody_climbs_from_a_buggy(content):
    s = Scene(content, "a#....B", a=rider("dune_buggy"), B=person())
    assert s.refused(s.a, s.deed(s.a, "Climb", (1, 0))) == "Dismount first."
