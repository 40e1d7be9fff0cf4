"""The weapons, fittings and bombs that the book does not have."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked
from game.protocol.rolls import total
from tests.scene import Scene, duel, only, person, terms, who

SKILLS = dict.fromkeys(
    ("rifle", "handgun", "heavy_weapon", "blade", "bludgeon", "forceblade", "thrown_weapons"), 0
)
# Five successes, and a defence that fails.
HIT = [15, 2]


def armed(content, item, foe=None, metres=2, **setting):
    return duel(content, person(kit=[item], skills=SKILLS), foe or person(lf=40), metres, **setting)


def fitted(fitting):
    return {"item": "assault_rifle", "fittings": [fitting]}


@pytest.mark.parametrize(
    ("item", "metres", "bare", "armored"),
    [
        ("pipe_gun", 8, 7, 4),
        ("machine_pistol", 8, 4, 1),
        ("hand_cannon", 8, 9, 6),
        ("sawn_off", 8, 8, 2),
        ("dune_rifle", 8, 6, 3),
        ("crossbow", 8, 6, 3),
        ("needler", 8, 4, 3),
        ("plasma_cannon", 8, 15, 12),
        (fitted("overcharger"), 8, 8, 5),
        ("monoknife", 2, 5, 4),
        ("force_glaive", 2, 8, 8),
    ],
)
def test_damage_at_five_successes_without_and_with_ar_3(content, item, metres, bare, armored):
    for kit, damage in (([], bare), (["light_ceramic"], armored)):
        s = armed(content, item, person(kit=kit), metres)
        assert s.aim(s.a, s.B).blow.damage(5) == damage


@pytest.mark.parametrize(
    ("item", "metres", "gait", "bonus"),
    [
        ("dune_rifle", 140, "still", 0),
        ("dune_rifle", 140, "walked", -4),
        ("plasma_cannon", 20, "walked", -6),
        (fitted("bipod"), 20, "still", 1),
        (fitted("bipod"), 20, "walked", -4),
        (fitted("spot_beam"), 20, "still", 1),
        (fitted("spot_beam"), 40, "still", -4),
        (fitted("gyro_mount"), 20, "still", 0),
        (fitted("gyro_mount"), 20, "ran", -2),
        (fitted("overcharger"), 20, "still", -2),
        ("lance", 2, "still", -2),
        ("lance", 2, "charged", 4),
        ("sledge", 2, "still", -2),
    ],
)
def test_bonus_to_hit(content, item, metres, gait, bonus):
    s = armed(content, item, metres=metres)
    assert s.aim(s.a, s.B, gait=gait).check.bonus == bonus


def test_a_night_sight_shoots_in_the_dark(content):
    s = armed(content, fitted("night_sight"), metres=20, light="night")
    assert s.aim(s.a, s.B).check.bonus == 0


def test_a_lance_hits_harder_on_a_charge(content):
    s = armed(content, "lance")
    assert [s.aim(s.a, s.B, gait=gait).blow.damage(5) for gait in ("still", "charged")] == [5, 8]


def test_an_arc_projector_is_for_machines(content):
    scenes = [armed(content, "arc_projector", foe, 20) for foe in (person(), "mender_machine")]
    assert [total(s.aim(s.a, s.B).blow.bonus) for s in scenes] == [0, 8]


@pytest.mark.parametrize(("item", "parry"), [("duelling_sabre", 3), ("force_glaive", -2), ("sledge", -2)])
def test_parrying(content, item, parry):
    s = armed(content, item, person(kit=["sword"]))
    assert next(d.check.bonus for d in s.aim(s.B, s.a).defences if d.kind == "parry") == parry


@pytest.mark.parametrize(
    ("item", "metres", "dice", "status"),
    [
        ("needler", 8, [*HIT, 12], "drowsy"),
        ("flamer", 8, HIT, "burning"),
        ("venom_blade", 2, [*HIT, 12], "envenomed"),
        ("saw_axe", 2, HIT, "bleeding"),
        ("shock_maul", 2, [*HIT, 10], "jolted"),
        ("sledge", 2, HIT, "prone"),
        ("weighted_net", 8, HIT, "netted"),
        ("bolas", 8, HIT, "prone"),
    ],
)
def test_what_a_hit_leaves_behind(content, item, metres, dice, status):
    s = armed(content, item, metres=metres)
    s.attack(s.a, s.B, dice=dice)
    assert s.B.status(status)


@pytest.mark.parametrize(
    ("status", "dice", "lost"), [("burning", [4], 4), ("bleeding", [], 2), ("envenomed", [3], 3)]
)
def test_lingering_harm_ignores_armor(content, status, dice, lost):
    s = duel(content, person(kit=["heavy_ceramic"], statuses=[status]), person(), 20)
    s.begin(s.a, dice)
    assert s.a.lf == 10 - lost


def test_nobody_is_jolted_twice_running(content):
    s = armed(content, "shock_maul")
    s.attack(s.a, s.B, dice=[*HIT, 2])
    s.begin(s.B)
    assert not s.acting(s.B)
    s.attack(s.a, s.B, dice=[*HIT, 2])
    s.begin(s.B)
    assert s.acting(s.B)


def test_a_flamer_ignores_cover(content):
    s = Scene(content, "a....=B", a=person(kit=["flamer"], skills=SKILLS), B=person())
    assert "hard_cover" in s.aim(s.a, s.B).check.tags and terms(s.aim(s.a, s.B).check) == {}


def test_a_harpoon_winches_its_victim_in(content):
    s = armed(content, "harpoon_gun", metres=20)
    s.attack(s.a, s.B, dice=HIT)
    assert s.ctx.metres(s.a.tile, s.B.tile) == 8


@pytest.mark.parametrize(("roll", "place"), [(13, "right_hand"), (14, None)])
def test_a_whip_cannot_be_parried_and_a_good_hit_disarms(content, roll, place):
    s = armed(content, "wire_whip", person(kit=["sword"], skills={"blade": 5}))
    assert only(s.attack(s.a, s.B, dice=[roll, 2]), Attacked).defence == "Dodge"
    assert next((item.place for item in s.B.items), None) == place


def test_bolas_unseat_a_rider(content):
    s = armed(content, "bolas", who("skavenger_biker"), 20)
    s.attack(s.a, s.B, dice=[11, 2])
    assert not s.ctx.has(s.B, "mounted")


@pytest.mark.parametrize(("dice", "lf"), [([13, 3, 3, 2], 32), ([12], 40)])
def test_a_launcher_spends_a_grenade_hit_or_miss(content, dice, lf):
    s = duel(content, person(kit=["grenade_launcher", "hea_grenade"], skills=SKILLS), person(lf=40), 140)
    s.use(s.a, "Launch grenade", s.B.tile, dice)
    assert s.B.lf == lf
    assert s.refused(s.a, s.deed(s.a, "Launch grenade", s.B.tile)) == "You have no HEA grenade."


def throw(content, item, foe=None, dice=()):
    s = armed(content, item, foe, 20)
    s.use(s.a, content.item[item].actions[0].name, s.B.tile, [15, *dice])
    return s


def test_smoke_spoils_shots_both_ways_but_not_heat_sight(content):
    s = throw(content, "smoke_grenade", person(kit=["autopistol"]))
    assert terms(s.aim(s.B, s.a).check)["Smoke"] == -4
    for eye, penalty in (([], -4), ([{"item": "bionic_eye", "fittings": ["iris"]}], None)):
        s = duel(content, person(kit=["autopistol", "smoke_grenade", *eye], skills=SKILLS), person(), 20)
        s.use(s.a, "Throw smoke grenade", s.B.tile, [15])
        assert terms(s.aim(s.a, s.B).check).get("Smoke") == penalty


@pytest.mark.parametrize(("item", "dice", "lost"), [("firebomb", [5], 5), ("blight_bomb", [10, 5], 6)])
def test_a_cloud_hurts_whoever_starts_a_phase_in_it(content, item, dice, lost):
    s = throw(content, item, person(kit=["heavy_ceramic", "rebreather"]))
    s.begin(s.B, dice)
    assert s.B.lf == 10 - lost


def test_an_emp_harms_machines_and_spares_flesh(content):
    s = throw(content, "emp_grenade", "reaper_machine", [3, 4])
    assert s.B.lf == 13 and s.B.status("scrambled")
    s = throw(content, "emp_grenade", "cyborg_legionary")
    assert s.B.lf == 10 and not s.B.statuses


@pytest.mark.parametrize(
    ("item", "needed", "status"), [("concussion_grenade", 15, "prone"), ("cryo_grenade", 13, "frozen")]
)
def test_a_roll_avoids_a_grenades_status(content, item, needed, status):
    assert throw(content, item, dice=[needed - 1]).B.status(status)
    assert not throw(content, item, dice=[needed]).B.status(status)


def test_a_satchel_charge_reaches_8_metres(content):
    s = armed(content, "satchel_charge", metres=20)
    x, y = s.B.tile
    s.do(s.a, do.Use(s.deed(s.a, "Throw satchel charge").action, tile=(x - 4, y)), [15, 4, 4, 4, 4, 4, 2])
    assert s.B.lf == 20


@pytest.mark.parametrize(("roll", "stunned"), [(13, False), (19, True)])
def test_only_a_heavy_blow_of_the_sledge_stuns(content, roll, stunned):
    s = armed(content, "sledge", metres=2)
    s.a.skills = {**s.a.skills, "bludgeon": 5}
    s.attack(s.a, s.B, dice=[roll, 5])
    assert bool(s.B.status("stunned")) == stunned


@pytest.mark.parametrize(("worn", "stops"), [(0, 24), (7, 10), (11, 2), (12, 0), (15, 0)])
def test_armor_works_backwards_against_a_ringer(content, worn, stops):
    s = armed(content, "ringer", person(abilities={"armor": worn} if worn else {}), 20)
    assert total(s.aim(s.a, s.B).blow.armor) == stops
