"""Wear, trauma, critical injuries, and the weapons and creatures that deal in them."""

import pytest

from game.protocol.events import Attacked
from game.protocol.rolls import total
from game.rules import clock
from game.rules.characters import stats, wounds
from game.rules.effects import statuses, verbs
from game.rules.effects.modifiers import max_lf
from game.rules.items import gear
from tests.scene import duel, only, person, terms


def soldier(*kit, **changes):
    return person(kit=kit, skills={"handgun": 0, "rifle": 0, "blade": 0}, lf=40, **changes)


def suffer(s, actor, trauma, level):
    statuses.apply(s.ctx, actor, trauma, level=level)
    verbs.run_triggers(s.ctx)


def make_camp(s):
    s.world.map, s.world.stack[-1:] = None, []
    s._run()


def test_armor_wears_from_a_wound_and_never_below_nothing(enclave):
    s = duel(enclave, soldier("autopistol"), soldier("hide_armor"), metres=10)
    s.attack(s.a, s.B, dice=[12, 2, 6])
    assert terms(stats.armor_terms(s.ctx, s.B)) == {"Hide armor": 1, "Wear": -1}
    gear.change(s.B, s.item(s.B, "hide_armor"), wear=3)
    s.B.natural_ar = 2
    assert total(stats.armor_terms(s.ctx, s.B)) == 2


def test_a_fumble_wears_the_weapon_used(enclave):
    s = duel(enclave, soldier("autopistol"), soldier(), metres=10)
    s.attack(s.a, s.B, dice=[1])
    assert gear.display_name(s.ctx, s.item(s.a, "autopistol")) == "Autopistol (wear 1)"


def test_mending_takes_the_worst_first(enclave):
    s = duel(enclave, soldier("autopistol", "light_ceramic", "repair_tools"), soldier(), road=True)
    gear.change(s.a, s.item(s.a, "autopistol"), wear=2)
    gear.change(s.a, s.item(s.a, "light_ceramic"), wear=3)
    make_camp(s)
    s.submit(s.deed(s.a, "Mend gear", s.a), [14, ...])
    assert [item.wear for item in s.a.items] == [1, 0, 0]


@pytest.mark.parametrize(
    ("trauma", "score", "fit"),
    [("fatigue", "dx", "collapsed"), ("confusion", "in_", "bewildered"), ("doubt", "pw", "routed")],
)
def test_each_trauma_breaks_at_its_own_characteristic(enclave, trauma, score, fit):
    s = duel(enclave, soldier(**{score: 1}), soldier())
    suffer(s, s.a, trauma, 3)
    suffer(s, s.a, trauma, 2)
    assert [(status.kind, status.level) for status in s.a.statuses] == [(trauma, 5)]
    suffer(s, s.a, trauma, 1)
    assert {status.kind for status in s.a.statuses} == {trauma, "broken", fit}


def test_trauma_hinders_and_steadying_ends_a_breakdown(enclave):
    s = duel(enclave, soldier("autopistol"), soldier(), metres=10)
    suffer(s, s.a, "fatigue", 3)
    suffer(s, s.a, "confusion", 5)
    assert terms(s.aim(s.a, s.B).check) == {"Fatigue": -1, "Broken": -3}
    s.use(s.a, "Steady", s.a, dice=[15])
    assert {status.kind: status.level for status in s.a.statuses} == {"fatigue": 2, "confusion": 4}


def test_trauma_passes_with_talk_and_time(enclave):
    s = duel(enclave, soldier("rebreather"), soldier(), road=True)
    make_camp(s)
    suffer(s, s.a, "doubt", 5)
    assert {status.kind for status in s.a.statuses} == {"doubt", "broken"}
    with s.dice([6]):
        clock.pass_time(s.ctx, 60)
    assert [(status.kind, status.level) for status in s.a.statuses] == [("doubt", 4)]
    s.submit(s.deed(s.a, "Talk it out", s.a), [1, 1, ...])
    assert s.a.status("doubt").level == 2


def test_being_struck_down_leaves_an_injury_that_heals_by_the_day(enclave):
    s = duel(enclave, person(kit=["rebreather", "survival_suit"]), soldier(), road=True)
    with s.dice([]):
        wounds.wound(s.ctx, s.B, 99, "a test")
        verbs.run_triggers(s.ctx)
    with s.dice([10, 1, 1, 1]):
        wounds.wound(s.ctx, s.a, 99, "a test")
        verbs.run_triggers(s.ctx)
    assert (s.a.status("deep_wound").level, max_lf(s.ctx, s.a)) == (2, 7)
    s.a.lf = 1
    make_camp(s)
    clock.pass_time(s.ctx, 48 * 60)
    assert max_lf(s.ctx, s.a) == 10


@pytest.mark.parametrize(
    ("gun", "metres", "damage"),
    [
        ("gauss_pistol", 10, 10 - 3),
        ("gauss_rifle", 10, 11),
        ("gyrojet_pistol", 10, 10 - 6),
        ("gyrojet_pistol", 12, 14 - 6),
        ("gyrojet_carbine", 12, 13 - 6),
    ],
)
def test_gauss_pierces_and_gyrojets_need_room(enclave, gun, metres, damage):
    s = duel(enclave, soldier(gun), soldier("medium_ceramic"), metres=metres)
    assert s.aim(s.a, s.B).blow.damage(10) == damage


@pytest.mark.parametrize("weapon", ["scrap_gun", "scrap_cleaver"])
def test_scrap_wears_as_it_hits(enclave, weapon):
    s = duel(enclave, soldier(weapon), soldier(), metres=10 if weapon == "scrap_gun" else 2)
    s.attack(s.a, s.B, dice=[11, 2, 4, 1])
    assert s.item(s.a, weapon).wear == 1


def test_a_crawler_eats_armor_and_a_moth_confuses(enclave):
    s = duel(enclave, soldier("hide_armor"), "flue_crawler")
    assert only(s.attack(s.B, s.a, dice=[12, 2, 2, 1]), Attacked).damage
    assert (s.item(s.a, "hide_armor").wear, s.a.status("fatigue").level) == (1, 2)
    s = duel(enclave, soldier(), "lantern_moth", metres=12)
    s.use(s.B, "Flicker", s.a, dice=[12, 2, 3])
    assert s.a.status("confusion").level == 3
