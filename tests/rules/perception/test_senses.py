"""Sight, hearing, scent, instruments and hiding."""

import pytest

from game.protocol.events import Attacked, Noticed, StatusChanged
from game.rules import wording
from game.rules.effects import statuses
from game.rules.perception import detection, senses
from tests.scene import Scene, duel, every, granting, only, person, terms, who


def eye(fitting):
    return person(kit=[{"item": "bionic_eye", "fittings": [fitting]}])


def unknown(s):
    s.map.sides[0].sightings.clear()
    return s


@pytest.mark.parametrize(
    ("observer", "target", "sense", "bonus"),
    [
        (person(), person(), "sight", -2),
        (person(in_=1, skills={"awareness": 3}), person(), "sight", 2),
        (person(abilities={"keen_eyes": 1}), person(), "sight", 0),
        (person(abilities={"keen_eyes": 1}), person(), "hearing", 0),
        (person(abilities={"keen_ears": 1}), person(), "hearing", 2),
        (eye("scanner"), person(), "sight", 2),
        (eye("telescopic_eye"), person(), "sight", 0),
        (person(kit=["ikarean_battlesuit"]), person(), "sight", 0),
        (person(), person(kit=["camocloak"]), "sight", -4),
        (person(), person(on='"'), "sight", -3),
    ],
)
def test_perception_at_200_m(content, observer, target, sense, bonus):
    s = duel(content, observer, target, 200)
    assert detection.perception(s.ctx, s.a, s.B, sense).bonus == bonus


@pytest.mark.parametrize(("dice", "seen"), [([10], False), ([15, 14], True), ([15, 15], False)])
def test_stealth_opposes_perception(content, dice, seen):
    s = unknown(duel(content, person(), person(skills={"stealth": 0}), 20, aware=False))
    with s.dice(dice):
        detection.look_around(s.ctx)
    assert s.sees(s.a, s.B) == seen


@pytest.mark.parametrize(("observer", "sees"), [(person(), False), (eye("iris"), True)])
def test_total_dark_hides_everything_past_4_m(content, observer, sees):
    s = duel(content, observer, person(), 6, light="dark")
    assert senses.can_see(s.ctx, s.a, s.B) == sees


@pytest.mark.parametrize(("foe", "dice"), [(person(), [19, 2]), ("dv_108", [])])
def test_scent_finds_the_living_through_a_wall(content, foe, dice):
    s = unknown(Scene(content, "a.#.B", a="shantach", B=foe, aware=False))
    with s.dice(dice):
        detection.look_around(s.ctx)
    assert [sighting.sense for sighting in s.map.sides[0].sightings.values()] == ["scent"] * bool(dice)


@pytest.mark.parametrize(
    ("foe", "tiles", "told"),
    [
        ("king_rat", 50, "Something small and weak"),
        (person(), 50, "Something man-sized and middling"),
        ("devil_scorpion", 50, "Something huge and strong"),
        (person(), 51, None),
        ("dv_108", 10, None),
    ],
)
def test_a_biosensor_tells_size_and_strength_within_100_m(content, foe, tiles, told):
    picture = "a#" + "." * (tiles - 2) + "B"
    s = unknown(Scene(content, picture, a=person(kit=["biosensor"]), B=foe, aware=False))
    detection.look_around(s.ctx)
    blips = [wording.text(content, sighting.impression) for sighting in s.map.sides[0].sightings.values()]
    assert blips == [e.who.name for e in s.ctx.events if isinstance(e, Noticed)] == [told] * bool(told)


@pytest.mark.parametrize(
    ("gun", "heard"), [("autopistol", True), ("laser_pistol", False), ("laser_rifle", False)]
)
def test_an_unnoticed_shot_is_not_dodged_and_a_silent_one_stays_unnoticed(content, gun, heard):
    s = duel(content, person(dx=6, kit=[gun]), person(), 10, aware=False)
    assert only(s.attack(s.a, s.B, dice=[11]), Attacked).defence == ""
    assert (s.sees(s.B, s.a), s.map.sides[1].alert) == (heard, True)


@pytest.mark.parametrize(("blade", "heard"), [("chainsword", True), ("sword", False)])
def test_a_chainsword_is_heard_far_off(content, blade, heard):
    far = who("wastehound", side=2, statuses=["asleep"])
    s = Scene(content, "aB" + "." * 100 + "C", a=person(kit=[blade]), B=person(), C=far, aware=False)
    s.attack(s.a, s.B, dice=[2])
    assert s.ctx.has(s.C, "asleep") != heard


def test_an_engine_is_heard(content):
    s = duel(content, person(kit=["wheeled_bike"]), person(), 200, aware=False)
    s.move(s.a, 1)
    s.end(s.a, [])
    assert s.map.sides[1].alert


@pytest.mark.parametrize(("abilities", "dice"), [({}, []), ({"lightsleep": 1}, [19, 2])])
def test_only_a_light_sleeper_hears_a_runner(content, abilities, dice):
    sleeper = person(abilities=abilities, statuses=["asleep"])
    s = Scene(content, "ab..........C", a=person(), b=person(), C=sleeper, aware=False)
    s.move(s.b, 5)
    s.end(s.b, dice)
    assert s.ctx.has(s.C, "asleep") != bool(dice)


def test_hiding_needs_cover_from_sight_and_brings_surprise_back(content):
    s = Scene(content, "a....B\n.##...\n.##...", a=person(skills={"stealth": 0}), B=person())
    assert "sight" in s.refused(s.a, s.deed(s.a, "Hide"))
    s.move(s.a, 0, 2)
    s.use(s.a, "Hide", dice=[7])
    assert terms(s.aim(s.a, s.B).check)["Surprise"] == 4


@pytest.mark.parametrize(("kit", "evident"), [([], False), (["psi_detector"], True)])
def test_possession_shows_only_to_those_who_can_tell(content, kit, evident):
    s = duel(content, person(kit=kit), "demon_kat", 20)
    assert statuses.is_visible(s.ctx, s.B, "possessed") == evident


@pytest.mark.parametrize(
    ("ride", "bonus"), [("wheeled_bike", -4), ("skimmerbike", -4), ("dune_buggy", -4), ("reptar", 0)]
)
def test_an_engine_spoils_stealth(content, ride, bonus):
    s = duel(content, person(kit=[ride], skills={"stealth": 0}), person(), 20)
    assert detection.stealth(s.ctx, s.a).bonus == bonus


@pytest.mark.parametrize(("observer", "sees"), [(person(), False), (eye("scanner"), True)])
def test_a_scanner_shows_the_invisible(content, observer, sees):
    s = duel(granting(content, "invisible"), observer, person(statuses=["granted"]), 20)
    assert senses.can_see(s.ctx, s.a, s.B) == sees


@pytest.mark.parametrize(("picture", "bonus"), [("a....B", 0), ("a...+B", -1), ("a...=B", -2)])
def test_cover_hinders_seeing(content, picture, bonus):
    s = Scene(content, picture, a=person(), B=person())
    assert detection.perception(s.ctx, s.a, s.B, "sight").bonus == bonus


@pytest.mark.parametrize(
    ("watcher", "shown"),
    [
        (person(), False),
        (person(powers={"psi_sense": 1}), True),
        (eye("energy_scan"), True),
    ],
)
def test_who_can_tell_that_a_foe_is_possessed(content, watcher, shown):
    s = Scene(content, "a....B.C", a=watcher, B=person(), C="demon")
    statuses.apply(s.ctx, s.B, "possessed", by=s.C)
    assert bool(every(s.ctx.events, StatusChanged, source="status.possessed")) == shown


def test_desert_senses_see_by_night(content):
    bred = person(kit=[{"item": "light_carapace", "fittings": ["desert_senses"]}])
    s = duel(content, bred, person(), 20, light="night")
    assert detection.perception(s.ctx, s.a, s.B, "sight").bonus == 0
