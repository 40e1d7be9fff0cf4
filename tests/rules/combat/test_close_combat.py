"""Blows, defences and manoeuvres."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked, Checked, Harmed
from game.rules.effects import statuses
from tests.scene import Scene, duel, every, only, person, terms, who

SKILLS = {"blade": 0, "unarmed_combat": 0, "bludgeon": 0, "forceblade": 0}


def fighter(*kit, skills=(), **changes):
    return person(skills={**SKILLS, **dict(skills)}, kit=list(kit), **changes)


SWORD = fighter("sword")


@pytest.mark.parametrize(
    ("picture", "cast", "expected"),
    [
        ("aB", {}, {}),
        ("a.B", {}, {}),
        ("a..B", {}, {"Charge": 4}),
        ("aB\nbc", {"b": person(), "c": person()}, {"Allies": 2}),
        ("bBa", {"b": person(), "B": person(facing=6)}, {"Allies": 1, "From behind": 4}),
        ("aB", {"B": person(statuses=["surprised"])}, {"Surprise": 4}),
        ("aB", {"a": fighter("sword", on="^")}, {"Above": 2}),
        ("aB", {"B": person(on="^")}, {"Below": -2}),
        ("aB", {"a": fighter("sword", statuses=["prone"])}, {"Knocked down": -2}),
        (
            "aB",
            {"a": fighter("sword", on="^"), "B": person(statuses=["prone"])},
            {"Above": 2, "Foe is down": 2},
        ),
        ("aB", {"a": fighter({"item": "sword", "place": "left_hand"})}, {"Off hand": -4}),
    ],
)
def test_modifiers(content, picture, cast, expected):
    s = Scene(content, picture, **{"a": SWORD, "B": person(), **cast})
    s.B.facing = 6
    assert terms(only(s.attack(s.a, s.B, dice=[2]), Attacked).roll) == expected


def test_a_free_foe_turns_to_meet_a_blow_from_behind(content):
    s = duel(content, SWORD, person())
    s.B.facing = 2
    assert terms(only(s.attack(s.a, s.B, dice=[2]), Attacked).roll) == {}
    assert s.B.facing == 6


@pytest.mark.parametrize(
    ("attacker", "defender", "label", "bonus"),
    [
        (SWORD, person(dx=1, skills={"dodge": 2}), "Dodge", 3),
        (SWORD, fighter("sword", skills={"blade": 3, "dodge": 2}), "Parry (sword)", 3),
        (SWORD, person(kit=["sword"]), "Dodge", 0),
        (SWORD, fighter(skills={"unarmed_combat": 5}), "Parry (bare hands)", 2),
        (fighter(), fighter(skills={"unarmed_combat": 5}), "Parry (bare hands)", 5),
        (SWORD, fighter(skills={"unarmed_combat": 5}, abilities={"claws": 1}), "Parry (claws)", 5),
        (fighter("autopistol", dx=6), fighter("sword", skills={"blade": 3}), "Dodge", 0),
        (SWORD, person(skills={"acrobatics": 3}), "Dodge", 1),
        (SWORD, person(skills={"acrobatics": 4, "aerobatics": 3}, statuses=["flying"]), "Dodge", 3),
    ],
)
def test_the_best_defence_is_made(content, attacker, defender, label, bonus):
    s = duel(content, attacker, defender)
    blow = only(s.attack(s.a, s.B, dice=[19, 11]), Attacked)
    assert (blow.defence, blow.net) == (label, 9 - 1 - bonus)


@pytest.mark.parametrize(("choice", "dice", "lf"), [("parry", [12], 10), ("dodge", [12], 7), ("none", [], 5)])
def test_a_player_can_ask_to_choose_each_defence(content, choice, dice, lf):
    s = duel(content, fighter("sword", skills={"blade": 3}), SWORD, options=["ask_defence"])
    s.attack(s.B, s.a, dice=[15])
    assert s.prompt.topic == "defence"
    s.submit(do.Choose(choice), dice)
    assert s.a.lf == lf


ARM = {"item": "bionic_arm", "level": 3, "place": "right_arm"}


@pytest.mark.parametrize(
    ("attacker", "weapon", "damage"),
    [
        (fighter(), None, 3),
        (fighter(st=2), None, 5),
        (fighter(skills={"martial_arts": 0}), None, 5),
        (fighter(abilities={"claws": 1}), None, 6),
        (fighter({"item": "light_carapace", "fittings": ["carapace_claws"]}), None, 6),
        (fighter("assault_rifle"), "Improvised weapon", 4),
        (fighter({"item": "assault_rifle", "fittings": ["dagger"]}), "Dagger", 5),
        (fighter("sword", ARM, st=1), None, 8),
        (fighter("sword", {**ARM, "level": 0}, st=2), None, 5),
        (fighter("sword", {**ARM, "place": "left_arm"}, st=1), None, 6),
        (fighter("greatsword", ARM, st=1), None, 7),
        (fighter({**ARM, "fittings": ["retractable_claws"]}), "Claws", 9),
        (fighter("sword", "promethean_battlesuit"), None, 9),
        (fighter("ikarean_battlesuit", skills={"battlesuit_ikarean": 0}), "Wing blades", 7),
    ],
)
def test_damage_from_five_successes(content, attacker, weapon, damage):
    s = duel(content, attacker, person())
    assert only(s.attack(s.a, s.B, weapon=weapon, dice=[15, 2]), Attacked).damage == damage


@pytest.mark.parametrize(
    ("blade", "shield", "damage"), [("sword", 0, 0), ("forceblade", 0, 9), ("forceblade", 3, 6)]
)
def test_only_a_psionic_shield_stops_a_forceblade(content, blade, shield, damage):
    foe = who("psycher", pw=1, kit=["heavy_ceramic"], natural_ar=2)
    s = duel(content, fighter(blade), foe)
    if shield:
        s.use(s.B, "Psionic shield", dice=[15])
    assert only(s.attack(s.a, s.B, dice=[19, 2]), Attacked).damage == damage


def test_fangs_and_tail_share_a_charge_and_add_strength(content):
    s = duel(content, who("shantach", kit=[]), person(lf=50), 10)
    blows = every(s.attack(s.a, s.B, weapon="Claws", dice=[5, 2, 5, 2, 5, 2]), Attacked)
    assert [(e.weapon, e.net, e.damage) for e in blows] == [("Claws", 2, 5), ("Fangs", 2, 4), ("Tail", 2, 6)]


def test_a_flurry_does_not_kill_but_the_next_blow_does(content):
    s = Scene(content, "aB..C", a=who("shantach", kit=[]), B=person(), C=person())
    s.attack(s.a, s.B, weapon="Claws", dice=[19, 2])
    assert (s.B.lf, s.B.gone) == (0, None)
    s.attack(s.a, s.B, weapon="Claws", dice=[6])
    assert s.B.gone == "dead"


@pytest.mark.parametrize(("dice", "wearer_lf"), [([5, 14, 2], 12), ([19, 2, 14, 2], 0)])
def test_spikes_strike_back_even_as_their_wearer_drops(content, dice, wearer_lf):
    spiked = person(st=1, kit=[{"item": "light_carapace", "fittings": ["spikes"]}])
    s = Scene(content, "aB..C", a=fighter("power_gauntlet"), B=spiked, C=person())
    s.attack(s.a, s.B, dice=dice)
    assert (s.a.lf, s.B.lf) == (5, wearer_lf)


def test_breaking_away_gives_a_free_attack_with_the_best_weapon(content):
    s = duel(content, person(), who("shantach", kit=["heavy_machine_gun"]))
    blow = only(s.move(s.a, -3, dice=[2]), Attacked)
    assert (blow.weapon, terms(blow.roll)["Foe breaks away"], s.a.tile) == ("Tail", 4, (3, 6))


def test_circling_a_foe_is_not_breaking_away(content):
    s = duel(content, person(), SWORD)
    assert not every(s.move(s.a, 1, 1, dice=[]), Attacked)


def test_a_sweep(content):
    s = Scene(content, "aB\nCD", a=fighter("sword", skills={"blade": 3}), B=person(), C=person(), D=person())
    s.attack(s.a, s.B, s.C, s.D, dice=[15, 2, 12, 14])
    assert (s.B.lf, s.C.lf, s.D.lf) == (6, 8, 10)
    s.a.skills = {**s.a.skills, "blade": 2}
    assert "sweep" in s.refused(s.a, s.strike(s.a, s.B, s.C))


def test_a_fumbled_weapon_bounces_away_and_can_be_picked_up(content):
    s = duel(content, SWORD, person())
    s.attack(s.a, s.B, dice=[1, 1, 2])
    assert (s.map.piles[0].tile, s.a.items) == ((6, 4), [])
    s.move(s.a, 0, -1)
    s.do(s.a, do.Take(s.map.piles[0].item.id))
    assert s.weapon(s.a).name == "Sword"


@pytest.mark.parametrize(("die", "falls"), [(10, True), (11, False)])
def test_an_unarmed_fumble_risks_a_fall(content, die, falls):
    s = duel(content, fighter(), person())
    s.attack(s.a, s.B, dice=[1, die])
    assert s.ctx.has(s.a, "prone") == falls


@pytest.mark.parametrize(("name", "penalty"), [("Grab", -2), ("Grapple", -4), ("Trip", -2)])
def test_wrestling_penalties_and_martial_arts(content, name, penalty):
    s = duel(content, fighter(skills={"martial_arts": 3}), person())
    assert terms(only(s.use(s.a, name, s.B, [2]), Attacked).roll) == {name: penalty, "Martial Arts": 2}


def test_a_trip_costs_a_phase_to_undo(content):
    s = duel(content, fighter(), person())
    s.use(s.a, "Trip", s.B, [15, 2])
    assert "knocked down" in s.refused(s.B, do.Move((9, 6)))
    s.use(s.B, "Stand up", dice=[])
    assert not s.B.statuses
    assert not s.acting(s.B)


def test_a_grab_holds_until_a_contest_of_strength_is_won(content):
    s = duel(content, fighter(st=2), person())
    s.use(s.a, "Grab", s.B, [13, 2])
    s.use(s.B, "Break free", dice=[12, 10])
    assert "grabbed" in s.refused(s.B, do.Move((9, 6)))
    s.use(s.B, "Break free", dice=[13, 10])
    assert s.a.statuses == s.B.statuses == []


def test_a_grapple_crushes_in_each_later_round(content):
    s = duel(content, fighter(st=2), person(kit=["hide_armor"]))
    s.use(s.a, "Grapple", s.B, [15, 2])
    assert "grappled" in s.refused(s.B, s.strike(s.B, s.a))
    assert only(s.begin(s.a, [4]), Harmed).damage == 4 + 2 - 1
    s.use(s.a, "Let go")
    assert s.a.statuses == s.B.statuses == []


def test_a_second_hold_on_one_victim_frees_the_first_holder(content):
    s = Scene(content, "aBb", a=fighter(), b=fighter(), B=person())
    s.use(s.a, "Grapple", s.B, [19, 2])
    s.use(s.b, "Grapple", s.B, [19, 2])
    assert (s.a.statuses, s.B.status("grappled").source) == ([], s.b.id)


def test_grabbing_a_second_foe_lets_the_first_go(content):
    s = Scene(content, "BaC", a=fighter(), B=person(), C=person())
    s.use(s.a, "Grab", s.B, [19, 2])
    s.use(s.a, "Grab", s.C, [19, 2])
    assert (bool(s.B.statuses), bool(s.C.statuses)) == (False, True)


@pytest.mark.parametrize(
    ("die", "drawn", "goes_on"), [(11, True, True), (10, True, False), (1, False, False)]
)
def test_quick_draw(content, die, drawn, goes_on):
    s = duel(content, fighter({"item": "sword", "place": "pack"}, skills={"quick_draw_sword": 0}), person())
    s.do(s.a, do.Equip(s.a.items[0].id, "right_hand"), [die])
    assert (s.weapon(s.a).name == "Sword", s.acting(s.a)) == (drawn, goes_on)


def test_drawing_without_the_skill_takes_the_phase(content):
    s = duel(content, fighter({"item": "sword", "place": "pack"}), person())
    assert not every(s.do(s.a, do.Equip(s.a.items[0].id, "right_hand"), []), Checked)
    assert (s.weapon(s.a).name, s.acting(s.a)) == ("Sword", False)


def test_help_adds_to_one_roll(content):
    s = Scene(content, "baB", a=SWORD, b=person(), B=person())
    s.use(s.b, "Help", s.a, [])
    assert [terms(only(s.attack(s.a, s.B, dice=[2]), Attacked).roll) for _ in range(2)] == [{"Helped": 3}, {}]


def test_a_rally_steadies_friends(content):
    s = Scene(content, "a.bB", a=person(skills={"leadership": 0}), b=fighter(statuses=["routed"]), B=person())
    s.use(s.a, "Rally", dice=[11])
    assert (terms(s.aim(s.b, s.B).check), s.ctx.has(s.b, "routed")) == ({"Rallied": 1}, False)


def test_two_blades_both_strike_but_a_pistol_butt_is_no_second_blade(content):
    s = duel(content, fighter("sword", {"item": "dagger", "place": "left_hand"}), person())
    assert [e.weapon for e in every(s.attack(s.a, s.B, dice=[2, 2]), Attacked)] == ["Sword", "Dagger"]
    s = duel(content, "khia", person())
    assert only(s.attack(s.a, s.B, weapon="Improvised weapon", dice=[2]), Attacked)


@pytest.mark.parametrize(
    ("status", "action", "dice"),
    [("grappled", "Break free", [12, 11]), ("frozen", "Crack the ice", [11]), ("flying", "Land", [])],
)
def test_ways_out_of_a_status(content, status, action, dice):
    s = duel(content, person(), person())
    statuses.apply(s.ctx, s.a, status, by=s.B)
    s.use(s.a, action, dice=dice)
    assert s.a.statuses == s.B.statuses == []


@pytest.mark.parametrize(("status", "expected"), [("helped", {"Helped": 3}), ("waiting", {"Waiting": -2})])
def test_help_and_waiting_count_for_actions_too(content, status, expected):
    s = duel(content, person(statuses=["frozen", status]), person())
    assert terms(only(s.use(s.a, "Crack the ice", dice=[2]), Checked).roll) == expected
