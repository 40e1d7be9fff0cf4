"""Parley, morale, surrender and breaking off."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Checked
from game.rules.characters import wounds
from game.rules.combat import morale
from game.rules.effects import statuses
from game.rules.effects.triggers import queue_triggers
from tests.scene import Scene, duel, every, granting, only, person, terms, who

RAIDER = who("skavenger_raider", kit=["assault_rifle"])


@pytest.mark.parametrize(
    ("speaker", "foe", "bonus"),
    [
        (person(in_=1), RAIDER, 1),
        (person(disadvantages=["hideous"]), RAIDER, -3),
        (person(disadvantages=["paranoia", "prejudiced_against"]), RAIDER, -5),
        (person(disadvantages=["hideous"], skills={"intimidate": 1}), RAIDER, 1),
        (person(skills={"fast_talk": 2}), RAIDER, 2),
        (person(lf=5), RAIDER, -2),
        (person(), {**RAIDER, "lf": 5}, 4),
    ],
)
def test_leverage_and_reactions(content, speaker, foe, bonus):
    s = duel(content, speaker, foe, 20)
    assert morale.parley(s.ctx, s.a)[1].check.bonus == bonus


@pytest.mark.parametrize(("die", "bonus"), [(10, 0), (11, -3)])
def test_a_bad_reputation_counts_once_it_is_recognised(content, die, bonus):
    s = duel(content, person(disadvantages=["bad_reputation"]), RAIDER, 20)
    queue_triggers(s.ctx, s.a, "met", s.B)
    s.begin(s.a, [die])
    assert morale.parley(s.ctx, s.a)[1].check.bonus == bonus


def test_a_failed_parley_is_not_heard_again_until_they_are_hurt(content):
    s = duel(content, person(), RAIDER, 20)
    s.do(s.a, do.Parley(), [10])
    assert "heard you out" in s.refused(s.a, do.Parley())
    s.B.lf -= 1
    s.do(s.a, do.Parley(), [15])
    assert s.fight.outcome == "parleyed"


@pytest.mark.parametrize(("choice", "credits", "outcome"), [("pay", 30, "parleyed"), ("refuse", 100, None)])
def test_a_narrow_success_names_a_price(content, choice, credits, outcome):
    s = duel(content, person(credits=100), RAIDER, 20)
    s.do(s.a, do.Parley(), [11, 3, 4])
    s.submit(do.Choose(choice))
    assert (s.a.credits, s.fight.outcome) == (credits, outcome)


def test_a_hurt_side_can_be_made_to_give_up(content):
    s = duel(content, person(), {**RAIDER, "lf": 5}, 20)
    s.do(s.a, do.Parley(), [9])
    s.play()
    assert (s.ctx.has(s.B, "yielded"), s.fight.outcome) == (True, "won")


@pytest.mark.parametrize("command", [do.Parley(), do.Surrender()])
def test_beasts_cannot_be_talked_to(content, command):
    s = duel(content, person(), "wastehound", 20)
    assert "cannot be talked to" in s.refused(s.a, command)


@pytest.mark.parametrize(
    ("lf", "metres", "dice", "status"),
    [(5, 20, [], None), (4, 20, [11], None), (4, 20, [10], "surrendered"), (4, 60, [10], "routed")],
)
def test_morale(content, lf, metres, dice, status):
    s = duel(content, person(), {**RAIDER, "lf": lf}, metres)
    s.begin(s.B, dice)
    assert [each.kind for each in s.B.statuses] == [status] * bool(status)


def test_morale_is_tested_once_for_each_loss(content):
    s = duel(content, person(), {**RAIDER, "lf": 4}, 20)
    s.end(s.B, [11])
    s.end(s.B, [])
    wounds.wound(s.ctx, s.B, 1, "")
    assert only(s.end(s.B, [11]), Checked).label == "Morale"


def test_a_foe_that_gives_up_lets_go_and_a_grabbed_one_cannot_flee(content):
    s = Scene(content, "aB", a=person(dx=9), B=person(dx=9))
    s.use(s.B, "Grapple", s.a, [19, 1])
    statuses.apply(s.ctx, s.B, "surrendered")
    assert not s.a.statuses
    s = Scene(content, "aB", a=person(dx=9), B=person(statuses=["routed"]))
    s.use(s.a, "Grab", s.B, [19, 2])
    s.play()
    assert (s.B.gone, s.fight.outcome) == (None, None)


@pytest.mark.parametrize(
    ("hero", "foe", "setting", "bonus"),
    [
        (person(dx=1), RAIDER, {}, 2),
        (person(), RAIDER, {"light": "dim"}, 3),
        (person(), RAIDER, {"light": "night"}, 5),
        (person(), RAIDER, {"light": "dim", "weather": "mist"}, 5),
        (person(), RAIDER, {"weather": "storm"}, 5),
        (person(), RAIDER, {"light": "dark"}, 1 + 8 + 4),
        (person(abilities={"dark_sight": 1}), RAIDER, {"light": "night"}, 5),
        (person(kit=["reptar"]), RAIDER, {}, 5),
        (person(statuses=["flying"]), RAIDER, {}, 7),
        (person(), "devil_scorpion", {}, -3),
    ],
)
def test_breaking_off_at_100_m(content, hero, foe, setting, bonus):
    s = duel(content, hero, foe, 100, **setting)
    assert sum(terms(only(s.do(s.a, do.BreakOff(), [19]), Checked).roll).values()) == bonus
    assert s.fight.outcome == "escaped"


def test_nobody_breaks_off_from_close_combat(content):
    s = duel(content, person(), RAIDER)
    assert "break away first" in s.refused(s.a, do.BreakOff())


@pytest.mark.parametrize(
    ("flaw", "friend_lf", "command", "dice", "outcome"),
    [
        ("overconfident", 5, do.BreakOff(), [11], None),
        ("overconfident", 5, do.BreakOff(), [12, 19], "escaped"),
        ("overconfident", 5, do.Surrender(), [11], None),
        ("code_of_honor", 5, do.BreakOff(), [19], "escaped"),
        ("code_of_honor", 0, do.BreakOff(), [13], None),
        ("code_of_honor", 0, do.BreakOff(), [14, 19], "escaped"),
    ],
)
def test_what_stops_a_character_backing_down(content, flaw, friend_lf, command, dice, outcome):
    s = Scene(content, "ab........C", a=person(disadvantages=[flaw]), b=person(lf=friend_lf), C=RAIDER)
    assert len(every(s.do(s.a, command, dice), Checked)) == len(dice)
    assert s.fight.outcome == outcome


def test_a_beast_that_cannot_close_gives_up_and_tracks(content):
    s = Scene(content, "a.=.B", a=person(), B="wastehound", road=True)
    for _ in range(content.ruleset.combat.chase_rounds + 5):
        s.play()
        if not s.acting(s.a):
            break
        s.end(s.a)
    assert (s.B.gone, s.world.journey.trackers) == ("fled", ["wastehound"])


def test_a_leader_steadies_a_side_and_a_fallen_one_shakes_it(content):
    chief, hurt = {**RAIDER, "statuses": ["granted"]}, {**RAIDER, "lf": 4, "statuses": ["rallied"]}
    s = Scene(granting(content, "leader"), "a....BCD", a=person(), B=chief, C=hurt, D=RAIDER)
    assert terms(only(s.end(s.C, [19]), Checked).roll) == {"Leader stands": 4, "Rallied": 4}
    s.end(s.D, [])
    wounds.wound(s.ctx, s.B, 10, "")
    assert terms(only(s.end(s.D, [19]), Checked).roll) == {}
