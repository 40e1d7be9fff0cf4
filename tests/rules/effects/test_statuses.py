"""What each status does to its bearer, and the ways out of it."""

import pytest

from game.protocol.events import Attacked
from game.rules.characters import stats
from game.rules.effects import statuses
from game.rules.map import positioning
from game.rules.perception import detection
from tests.scene import Scene, duel, every, only, person, terms


def gunman(*borne):
    return person(kit=["autopistol"], skills={"handgun": 0}, lf=40, statuses=borne)


def psycher(*borne):
    return person(pw=1, abilities={"psyker": 1}, powers={"psionic_blast": 1}, lf=40, statuses=borne)


def held_by(content, creature, status):
    s = duel(content, person(lf=99), creature)
    statuses.remove(s.ctx, s.B, "burrowed")
    statuses.apply(s.ctx, s.a, status, by=s.B)
    return s


@pytest.mark.parametrize(
    ("status", "shot", "dodge", "mr"),
    [
        ("rune_circle", -3, -3, 4),
        ("braced", 2, -4, 0),
        ("half_buried", 0, -4, 0),
        ("shaken", -3, 0, 4),
        ("drowsy", -3, -3, 2),
        ("netted", -3, -3, 0),
        ("dead_calm", 2, -2, 4),
        ("leeched", 0, 0, 0),
    ],
)
def test_shooting_dodging_and_moving(content, status, shot, dodge, mr):
    s = duel(content, gunman(status), gunman(), 10)
    assert s.aim(s.a, s.B).check.bonus == shot
    assert s.aim(s.B, s.a).defences[0].check.bonus == dodge
    assert stats.walk(s.ctx, s.a) == mr


@pytest.mark.parametrize(("status", "use", "resist"), [("nulled", -4, 0), ("opened", 3, -3)])
def test_using_and_resisting_psi(content, status, use, resist):
    s = duel(content, psycher(status), psycher(), 10)
    # PW 1 and level 1 blast at +2, and PW 1 resists at +1.
    assert only(s.use(s.a, "Psionic blast", s.B, [15, 2]), Attacked).damage == 5 + 2 + use + 1
    assert only(s.use(s.B, "Psionic blast", s.a, [19, 13]), Attacked).damage == 9 + 2 - (3 + 1 + resist) + 1


def test_fury_adds_two_to_hit_and_two_to_the_wound(content):
    s = duel(content, person(kit=["forceblade"], skills={"forceblade": 0}, statuses=["furious"]), gunman())
    assert only(s.attack(s.a, s.B, dice=[13, 2, ...]), Attacked).damage == 5 + 2


def test_quicksilver_adds_six_to_initiative(content):
    s = duel(content, gunman("quickened"), gunman(), 10)
    assert stats.modified_stat(s.ctx, s.a, "initiative") == 6


def test_smoke_hides_whoever_is_in_it(content):
    s = duel(content, gunman(), gunman("smoke"), 10)
    assert terms(detection.perception(s.ctx, s.a, s.B, "sight")) == {"Smoke": -4}


@pytest.mark.parametrize(
    ("status", "remedy", "dice"),
    [
        ("corroded", "Scrape off the acid", []),
        ("alarm_scent", "Scrub off the scent", []),
        ("burning", "Beat out the flames", [1]),
        ("bleeding", "Staunch the wound", []),
        ("half_buried", "Dig out", [9]),
    ],
)
def test_a_phase_spent_on_a_remedy(content, status, remedy, dice):
    s = duel(content, gunman(status), gunman(), 10)
    s.use(s.a, remedy, dice=dice)
    assert not s.a.statuses and not s.acting(s.a)


@pytest.mark.parametrize(("status", "after"), [("scrambled", "numb"), ("venting", "heating")])
def test_a_lost_phase_and_what_follows_it(content, status, after):
    s = duel(content, gunman(), gunman(), 10)
    statuses.apply(s.ctx, s.a, status, rounds=1)
    s.begin(s.a, [])
    assert not s.acting(s.a) and [each.kind for each in s.a.statuses] == [after]


def test_a_sleeper_has_no_defence_even_against_a_foe_that_its_friends_can_see(content):
    s = Scene(content, "a....BC", a=gunman(), B=gunman("asleep"), C=gunman())
    assert [len(s.aim(s.a, foe).defences) for foe in (s.B, s.C)] == [0, 1]


def test_the_routed_run_instead_of_shooting(content):
    s = duel(content, gunman(), gunman("routed"), 10)
    assert not every(s.ai(s.B), Attacked)
    assert s.ctx.metres(s.a.tile, s.B.tile) > 10


@pytest.mark.parametrize(
    ("creature", "status"),
    [
        (person(), "grappled"),
        (person(), "webbed"),
        ("skavenger_kondor", "snatched"),
        ("waste_worm", "in_jaws"),
        ("waste_worm", "swallowed"),
    ],
)
def test_the_held_neither_move_nor_fight(content, creature, status):
    s = held_by(content, creature, status)
    assert stats.walk(s.ctx, s.a) == 0
    assert s.refused(s.a, s.strike(s.a, s.B)).startswith("Not while")


def test_a_grappler_is_as_stuck_as_its_victim(content):
    s = held_by(content, person(), "grappled")
    assert stats.walk(s.ctx, s.B) == 0
    assert s.refused(s.B, s.strike(s.B, s.a)) == "Not while grappling."


@pytest.mark.parametrize("status", ["in_jaws", "swallowed"])
def test_a_worms_prey_goes_where_the_worm_goes(content, status):
    s = held_by(content, "waste_worm", status)
    positioning.leap(s.ctx, s.B, (9, 9))
    assert s.a.tile == (9, 9)


def test_a_laden_kondor_is_slow_and_both_are_out_of_reach(content):
    s = Scene(content, "DaCb", a=person(), b=person(), C="skavenger_kondor", D=person())
    statuses.apply(s.ctx, s.a, "snatched", by=s.C)
    assert stats.walk(s.ctx, s.C) == 4
    assert "out of reach" in s.refused(s.b, s.strike(s.b, s.C))
    assert "out of reach" in s.refused(s.D, s.strike(s.D, s.a))


def test_a_drinking_leech_neither_acts_nor_defends(content):
    s = held_by(content, "ash_leech", "leeched")
    s.begin(s.B, [])
    assert not s.acting(s.B) and not s.aim(s.a, s.B).defences


def test_a_demon_travels_in_its_host(content):
    s = Scene(content, "a.........B...C", a=person(), B=person(), C="demon")
    statuses.apply(s.ctx, s.B, "possessed", by=s.C)
    s.move(s.B, -2, dice=[])
    assert s.C.tile == s.B.tile == (8, 0)


def test_high_flight_crosses_walls_and_ends_with_the_flight(content):
    s = Scene(content, "a=.....B", a=gunman("soaring"), B=gunman("flying", "soaring"))
    s.move(s.a, 2, dice=[])
    assert s.a.tile == (2, 0)
    statuses.remove(s.ctx, s.B, "flying")
    s.begin(s.B, [])
    assert not s.B.statuses


@pytest.mark.parametrize(
    ("ground", "walker", "dice", "lost"),
    [
        ("%", {}, [5], 5),
        ("%", {"kit": ["light_ceramic"]}, [5], 2),
        ("%", {"statuses": ["flying"]}, [], 0),
        ("&", {"kit": ["light_ceramic"]}, [10, 3], 3),
        ("&", {}, [11], 0),
        ("&", {"kit": ["ikarean_battlesuit"]}, [], 0),
    ],
)
def test_starting_a_phase_on_embers_or_in_sludge(content, ground, walker, dice, lost):
    s = Scene(content, "a....B", a=person(on=ground, **walker), B=person())
    s.begin(s.a, dice)
    assert s.a.lf == 10 - lost
