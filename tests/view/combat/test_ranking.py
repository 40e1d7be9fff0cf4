"""The best action, useless attacks and the chance of running dry."""

import pytest

from game.view.look import Look
from tests.scene import duel, person, who

PSYKER = {"pw": 4, "abilities": {"psyker": 1}, "powers": {"psionic_blast": 4}}


def looking(content, hero, foe, metres):
    s = duel(content, hero, foe, metres)
    s.begin(s.a)
    return s, Look(s.ctx)


def test_a_good_charge_comes_before_a_poor_shot(content):
    hero = person(kit=["autopistol"], skills={"unarmed_combat": 6}, st=3)
    s, look = looking(content, hero, "skavenger_raider", 16)
    assert look.best_action(s.B.id).label == "Charge"


def test_a_good_shot_comes_before_a_poor_charge(content):
    s, look = looking(content, "dv_108", "skavenger_raider", 16)
    assert look.best_action(s.B.id).label == "Fire"


def test_an_attack_on_the_immune_says_why_and_is_never_best(content):
    s, look = looking(content, person(**PSYKER), "reaper_machine", 30)
    blast = next(offer for offer in look.offers(s.B.id) if offer.role == "power")
    assert not blast.reason and "immune" in look.preview(blast.command).useless
    assert look.best_action(s.B.id) is None


def test_armor_that_no_roll_can_beat_is_the_reason(content):
    s, look = looking(content, "magda_stern", who("king_rat", natural_ar=90), 60)
    assert look.preview(look.best_attack(s.B.id).command).useless == "No hit can get through AR 90."


def test_a_grab_does_no_damage_and_is_not_useless(content):
    s, look = looking(content, person(), person(), 2)
    assert not look.preview(s.deed(s.a, "Grab", s.B)).useless


def test_an_empty_gun_makes_reloading_best(content):
    s, look = looking(content, "magda_stern", "skavenger_raider", 60)
    s.attack(s.a, s.B, dice=[1, ...])
    s.begin(s.a)
    assert look.best_action(s.B.id).role == "reload"


@pytest.mark.parametrize(("burst", "chance"), [(True, 1 / 6), (False, 1 / 20)])
def test_the_chance_of_running_dry(content, burst, chance):
    s, look = looking(content, "magda_stern", "skavenger_raider", 20)
    assert look.preview(s.strike(s.a, s.B, burst=burst)).dry == pytest.approx(chance)
