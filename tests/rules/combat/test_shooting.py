"""Guns: modifiers, fire types, ammunition and throwing."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked, Harmed, Thrown
from game.rules.characters import stats
from game.rules.combat.odds import attack_odds
from game.rules.combat.sides import knows_of
from tests.scene import Scene, duel, every, only, person, terms

SKILLS = dict.fromkeys(
    [
        "rifle",
        "handgun",
        "heavy_weapon",
        "thrown_weapons",
        "special_weapon_ice_gun",
        "special_weapon_psi_blaster",
    ],
    0,
)


def gunner(*kit, **changes):
    return person(**{"skills": SKILLS, "kit": list(kit or ["assault_rifle"]), **changes})


def eye(*fittings):
    return gunner("assault_rifle", {"item": "bionic_eye", "fittings": list(fittings)})


GUNCAM = gunner({"item": "assault_rifle", "fittings": ["guncam"]})
LEFT = {"item": "autopistol", "place": "left_hand"}
NIGHT_EYES = gunner(abilities={"dark_sight": 1})


@pytest.mark.parametrize(
    ("shooter", "metres", "setting", "expected"),
    [
        (gunner(), 30, {}, {}),
        (gunner(), 32, {}, {"Long range": -4}),
        (gunner(), 250, {"options": ["half_range"]}, {}),
        (gunner(), 252, {"options": ["half_range"]}, {"Long range": -4}),
        (gunner(), 20, {"light": "dim"}, {"Twilight": -2}),
        (gunner(), 20, {"light": "night"}, {"Night": -4}),
        (gunner(), 20, {"light": "dim", "weather": "mist"}, {"Mist": -4}),
        (gunner(), 4, {"light": "dark"}, {"Total dark": -8}),
        (gunner(LEFT), 10, {}, {"Off hand": -4}),
        (gunner(LEFT, hand="left"), 10, {}, {}),
        (gunner(LEFT, abilities={"ambidextrous": 1}), 10, {}, {}),
        (NIGHT_EYES, 20, {"light": "night"}, {}),
        (NIGHT_EYES, 20, {"light": "night", "weather": "mist"}, {"Mist": -4}),
        (NIGHT_EYES, 4, {"light": "dark"}, {"Total dark": -8}),
        (eye("iris"), 20, {"light": "dark", "weather": "mist"}, {}),
        (eye("iris"), 20, {"weather": "storm"}, {"Storm": -4}),
        (eye("targeting_eye"), 20, {}, {"Targeting eye": 1}),
        (eye("telescopic_eye"), 200, {}, {"Long range": -4}),
        (GUNCAM, 30, {}, {}),
        (GUNCAM, 40, {}, {"Long range": -4, "Guncam": 2}),
        (gunner(statuses=["blinded"]), 4, {"light": "night"}, {"Blinded": -8}),
    ],
)
def test_modifiers(content, shooter, metres, setting, expected):
    s = duel(content, shooter, person(), metres, **setting)
    assert terms(only(s.attack(s.a, s.B, dice=[2]), Attacked).roll) == expected


@pytest.mark.parametrize(
    ("picture", "light", "expected"),
    [
        ("a....+B", "day", {"Soft cover": -2}),
        ("a....=B", "night", {"Hard cover": -4, "Night": -4}),
        ("a.......B*", "night", {}),
    ],
)
def test_cover_and_firelight(content, picture, light, expected):
    s = Scene(content, picture, a=gunner(), B=person(), light=light)
    assert terms(s.aim(s.a, s.B).check) == expected


@pytest.mark.parametrize(("tiles", "expected"), [(2, {"Moved": -2}), (3, {"Ran": -4})])
def test_moving_and_firing(content, tiles, expected):
    s = duel(content, gunner(), person(), 20)
    s.move(s.a, tiles)
    assert terms(only(s.attack(s.a, s.B, dice=[2]), Attacked).roll) == expected


@pytest.mark.parametrize(
    ("gun", "burst", "dice", "hits", "loaded"),
    [
        ("railgun", False, [12, 2], 1, True),
        ("railgun", False, [1], 1, False),
        ("assault_rifle", False, [1], 1, False),
        ("assault_rifle", True, [1, 2], 2, True),
        ("assault_rifle", True, [12, 6, 2], 6, True),
        ("assault_rifle", True, [12, 1, 2], 1, False),
        ("assault_rifle", True, [5, 1], 1, False),
        *(("autopistol", True, [12, die, 2], (die + 1) // 2, die > 1) for die in range(1, 7)),
        ("heavy_machine_gun", True, [12, 6, 6, 1, 2], 13, True),
        ("heavy_machine_gun", True, [12, 1, 2], 1, True),
        ("heavy_machine_gun", True, [1, 2], 2, True),
        ("heavy_machine_gun", True, [1, 1], 1, False),
    ],
)
def test_fire_types(content, gun, burst, dice, hits, loaded):
    s = duel(content, gunner(gun), person(lf=99), 10)
    shot = only(s.attack(s.a, s.B, burst=burst, dice=dice), Attacked)
    assert (shot.hits, s.item(s.a, gun).loaded) == (hits, loaded)
    assert s.B.lf == 99 - (hits * content.item[gun].attack.damage.of(2) if dice[0] == 12 else 0)


def test_a_gap_wastes_a_hit_on_every_pass(content):
    s = Scene(content, "a...B.C", a=gunner(), B=person(), C=person())
    events = s.attack(s.a, s.B, s.C, burst=True, dice=[11, 5, 2, 2])
    assert [e.hits for e in every(events, Attacked)] == [2, 1]


@pytest.mark.parametrize(("ar", "damage"), [(4, 7), (5, 1), (6, 0)])
def test_a_shotgun_doubles_an_ar_of_five_or_more(content, ar, damage):
    s = duel(content, gunner("shotgun"), person(abilities={"armor": ar - 3}, kit=["light_ceramic"]), 10)
    assert only(s.attack(s.a, s.B, dice=[19, 2]), Attacked).damage == damage


def test_two_pistols_both_fire(content):
    s = duel(content, gunner("autopistol", LEFT), person(), 10)
    assert [e.roll.successes for e in every(s.attack(s.a, s.B, dice=[9, 9]), Attacked)] == [-1, -5]


def test_the_ice_gun_roots_for_three_phases(content):
    s = duel(content, gunner("ice_gun"), person(), 10)
    s.attack(s.a, s.B, dice=[11, 2])
    assert terms(s.aim(s.a, s.B).defences[0].check) == {"Iced": -4}
    for _ in range(3):
        assert "iced" in s.refused(s.B, do.Move((0, 0)))
        s.end(s.B)
    assert not s.B.statuses


@pytest.mark.parametrize(("target", "damage"), [(person(pw=2, kit=["heavy_ceramic"]), 5), ("dv_108", 0)])
def test_the_psi_blaster_is_resisted_and_ignores_armor(content, target, damage):
    s = duel(content, gunner("psi_blaster"), target, 10)
    shot = only(s.attack(s.a, s.B, dice=[15, 9]), Attacked)
    assert (shot.defence, shot.damage) == ("Resist", damage)


def test_a_reload_takes_a_phase_and_spends_one(content):
    s = duel(content, gunner(reloads={"assault_rifle": 1}), person(), 10)
    reload = do.Reload(s.item(s.a, "assault_rifle").id)
    s.attack(s.a, s.B, dice=[1])
    assert "empty" in s.refused(s.a, s.strike(s.a, s.B))
    s.do(s.a, reload, [])
    assert not s.acting(s.a)
    s.attack(s.a, s.B, dice=[1])
    assert "no ammunition" in s.refused(s.a, reload)


def test_uncounted_reloads_need_a_roll_after_the_first(content):
    s = duel(content, gunner(), person(), 10, options=["uncounted_reloads"])
    reload = do.Reload(s.item(s.a, "assault_rifle").id)
    for dice in ([], [11], [10]):
        s.attack(s.a, s.B, dice=[1])
        s.do(s.a, reload, dice)
    assert "no ammunition" in s.refused(s.a, reload)


def test_rolled_bursts_agree_with_the_exact_odds(content):
    s = duel(content, gunner("heavy_machine_gun", dx=3), person(lf=9999, kit=["light_ceramic"]), 10)
    odds, gun, shots = attack_odds(s.ctx, s.aim(s.a, s.B), True), s.a.items, []
    for _ in range(600):
        s.a.items, s.B.lf = list(gun), 9999
        shots += every(s.attack(s.a, s.B, burst=True), Attacked)
    assert sum(shot.net > 0 for shot in shots) / len(shots) == pytest.approx(odds.hit, abs=0.06)
    assert sum(shot.damage for shot in shots) / len(shots) == pytest.approx(odds.mean, rel=0.2)


@pytest.mark.parametrize(("st", "metres"), [(-1, 30), (0, 30), (2, 50)])
def test_throwing_range(content, st, metres):
    s = duel(content, person(st=st), person())
    assert stats.throw_range(s.ctx, s.a) == metres


@pytest.mark.parametrize(
    ("item", "weapon", "damage"),
    [("spear", "Thrown spear", 7), ("shuriken", "Shuriken", 4), ("stone", "Stone", 3)],
)
def test_a_thrown_weapon_lands_by_its_target(content, item, weapon, damage):
    s = duel(content, gunner(item, st=2), person(), 10)
    assert only(s.attack(s.a, s.B, weapon=weapon, dice=[14, 2]), Attacked).damage == damage
    assert ([pile.tile for pile in s.map.piles], s.a.items) == ([s.B.tile], [])


def test_a_blast_is_rolled_and_dodged_for_each_victim_within_3_m(content):
    foe = person(kit=["hide_armor"])
    s = Scene(content, "a.....B.D\n.......C.", a=gunner("hea_grenade"), B=foe, C=foe, D=foe)
    s.use(s.a, "Throw HEA grenade", s.B.tile, [11, 3, 4, 5, 3, 3, 13])
    assert (s.B.lf, s.C.lf, s.D.lf, s.a.items) == (10 - 8, 10 - 4, 10, [])


def test_a_grenades_own_noise_gives_nobody_time_to_dodge_it(content):
    s = Scene(content, "a.........BC", a=gunner("hea_grenade"), B=person(), C=person())
    s.ctx.map.sides[1].sightings.clear()
    told = s.use(s.a, "Throw HEA grenade", s.B.tile, [11, 1, ...])
    assert [event.dodge for event in every(told, Harmed)] == [None, None]
    assert knows_of(s.ctx, s.B, s.a)


@pytest.mark.parametrize(("die", "tiles"), [(10, 1), (7, 3), (2, 5)])
def test_a_missed_throw_scatters(content, die, tiles):
    s = duel(content, gunner("hea_grenade"), person(), 20)
    thrown = only(s.use(s.a, "Throw HEA grenade", (11, 6), [die, 1]), Thrown)
    assert thrown.landed == (11, 6 - tiles)


@pytest.mark.parametrize(
    ("grenade", "name", "dice", "lf"),
    [
        ("hea_grenade", "Throw HEA grenade", [11], 10),
        ("plasma_grenade", "Throw plasma grenade", [11, 6, 6, 2], 8),
        ("flash_grenade", "Throw flash grenade", [11, 19, 2, 2], 6),
    ],
)
def test_only_energy_grenades_harm_a_demon(content, grenade, name, dice, lf):
    s = duel(content, gunner(grenade), "demon", 20)
    s.use(s.a, name, s.B.tile, dice)
    assert s.B.lf == lf


def test_a_flash_blinds(content):
    s = duel(content, gunner("flash_grenade", "autopistol"), gunner(), 10)
    s.use(s.a, "Throw flash grenade", s.B.tile, [11, 10, 2])
    for _ in range(2):
        assert not s.aim(s.a, s.B).defences
        assert s.refused(s.B, s.strike(s.B, s.a))
        s.end(s.B)
    assert s.aim(s.a, s.B).defences


@pytest.mark.parametrize(
    ("victim", "dice", "held"),
    [
        (person(st=3), [11, 10], True),
        (person(), [11, 11], False),
        (person(st=4), [11], False),
        (person(kit=["promethean_battlesuit"]), [11], False),
        (person(statuses=["surprised"]), [11], True),
    ],
)
def test_a_web_holds_the_weak_and_the_slow(content, victim, dice, held):
    s = duel(content, gunner("web_grenade"), victim, 10)
    s.use(s.a, "Throw web grenade", s.B.tile, dice)
    assert s.ctx.has(s.B, "held") == held


def test_a_web_is_torn_or_cut(content):
    stuck = person(statuses=["webbed"])
    s = Scene(content, "ab...C", a=person(kit=["dagger"]), b=stuck, C=stuck)
    assert not s.aim(s.a, s.C).defences
    s.use(s.C, "Tear free", dice=[12])
    assert s.C.statuses
    s.use(s.C, "Tear free", dice=[13])
    s.use(s.a, "Cut free", s.b, [])
    assert s.b.statuses == s.C.statuses == []


@pytest.mark.parametrize(
    ("victim", "dice", "acts"),
    [(person(), [10], False), (person(), [11], True), ("lara", [], True), ("dv_108", [], True)],
)
def test_a_stink_cloud_costs_the_unprotected_their_phase(content, victim, dice, acts):
    s = duel(content, gunner("stink_bomb"), victim, 20)
    s.use(s.a, "Throw stink bomb", (s.B.tile[0] - 2, 6), [11, 3])
    s.begin(s.B, dice)
    assert (s.acting(s.B), s.map.layers[0].rounds.max(), s.B.statuses) == (acts, 5, [])
