"""Initiative, movement, waiting, overwatch and refusals."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked, RoundBegan
from game.protocol.prompts import Over
from tests.scene import Scene, duel, every, only, person, terms

GUNNER = person(skills={"rifle": 0}, kit=["railgun"])


@pytest.mark.parametrize(
    ("dice", "order"),
    [([20, 5], "aCB"), ([5, 9], "CBa"), ([9, 9], "CaB"), ([11, 9], "CaB"), ([12, 9], "aCB")],
)
def test_foes_share_one_initiative_die(content, dice, order):
    s = Scene(content, "a....B.C", a=person(), B=person(), C=person(dx=2))
    began = only(s.play(dice, ai=False), RoundBegan)
    assert [turn.who.id for turn in began.order] == [getattr(s, letter).id for letter in order]


@pytest.mark.parametrize(
    ("picture", "goal", "metres"), [("a..", (2, 0), 4), ("a~.", (2, 0), 6), ("a..", (1, 1), 3)]
)
def test_the_cost_of_a_step(content, picture, goal, metres):
    s = Scene(content, f"{picture}....B\n#.######", a=person(), B=person())
    s.do(s.a, do.Move(goal))
    assert s.world.stack[-1].moved == metres


def test_a_run_is_six_times_mr(content):
    s = duel(content, person(), person(), 100)
    s.move(s.a, 12)
    assert "movement" in s.refused(s.a, do.Step(2))


def test_a_step_into_a_foe_is_an_attack(content):
    s = duel(content, person(kit=["sword"]), person())
    assert only(s.do(s.a, do.Step(2), [2]), Attacked).weapon == "Sword"


def test_a_move_that_showed_nothing_can_be_taken_back(content):
    s = duel(content, GUNNER, person(), 20)
    s.move(s.a, 4)
    s.do(s.a, do.TakeBack())
    assert (s.a.tile, terms(only(s.attack(s.a, s.B, dice=[2]), Attacked).roll)) == ((6, 6), {})


def test_a_move_that_showed_a_foe_or_drew_a_blow_cannot(content):
    s = Scene(content, "......\n.#....\na#...B\n.#....", a=person(), B=person())
    s.move(s.a, 2, -2)
    assert s.sees(s.a, s.B)
    assert "taken back" in s.refused(s.a, do.TakeBack())
    s = duel(content, person(), person())
    s.move(s.a, -2, dice=[2])
    assert "taken back" in s.refused(s.a, do.TakeBack())


@pytest.mark.parametrize(
    ("choice", "dice", "first"),
    [("cut_in", [12, 11], True), ("cut_in", [11, 11], False), ("keep_waiting", [], False)],
)
def test_a_waiter_cuts_in_or_acts_last_at_minus_two(content, choice, dice, first):
    s = duel(content, GUNNER, person(), 20)
    s.play([19, 2], ai=False)
    s.do(s.a, do.Wait())
    s.play([], ai=False)
    s.submit(do.Choose(choice), dice)
    assert s.acting(s.a if first else s.B)
    if not first:
        s.end(s.B)
        s.play([], ai=False)
    assert "waited already" in s.refused(s.a, do.Wait())
    assert terms(only(s.attack(s.a, s.B, dice=[2]), Attacked).roll) == {"Waiting": -2}
    assert not s.a.statuses


@pytest.mark.parametrize(("watched", "shots"), [((12, 6), 1), ((0, 6), 0)])
def test_overwatch_fires_once_at_a_mover_in_its_arc(content, watched, shots):
    s = duel(content, GUNNER, person(), 20)
    s.do(s.a, do.Overwatch(watched))
    fired = every(s.move(s.B, -3, dice=[2] * shots), Attacked)
    assert ([terms(e.roll) for e in fired], s.B.tile) == ([{"Overwatch": -2}] * shots, (13, 6))


@pytest.mark.parametrize(("race", "watcher_first"), [([12, 11], True), ([11, 11], False)])
def test_overwatch_races_a_shooter(content, race, watcher_first):
    s = duel(content, GUNNER, GUNNER, 20)
    s.do(s.a, do.Overwatch(s.B.tile))
    shots = every(s.attack(s.B, s.a, dice=[*race, 2, 2]), Attacked)
    assert (shots[0].who.id == s.a.id) == watcher_first


def test_overwatch_uses_a_rides_gun_when_the_pistol_falls_short(content):
    s = duel(content, person(kit=["autopistol", "dune_buggy"]), person(), 200)
    s.do(s.a, do.Overwatch(s.B.tile))
    assert only(s.move(s.B, -1, dice=[2, 2]), Attacked).weapon == "Buggy gun"


def test_a_fight_in_which_the_player_can_never_act_ends(content):
    s = Scene(content, "a.#.B", a=person(statuses=["stunned"]), B=person(), aware=False)
    s.play()
    assert (s.prompt, s.fight.outcome) == (Over(), "drawn")


ILLEGAL = {
    "cannot be seen": lambda s: s.strike(s.a, s.D),
    "no foe in sight": lambda s: s.strike(s.a),
    "not ready": lambda s: do.Attack((s.B.id,), "nothing"),
    "cannot fire a burst": lambda s: s.strike(s.a, s.B, weapon="Improvised weapon", burst=True),
    "Only a burst": lambda s: s.strike(s.a, s.B, s.C),
    "reaches 60 m": lambda s: s.strike(s.a, s.C),
    "no clear run": lambda s: s.strike(s.a, s.C, weapon="Bare hands"),
    "edge of the field": lambda s: do.Move((-1, 0)),
    "The way is blocked: wall": lambda s: do.Move((2, 0)),
    "is there": lambda s: do.Move(s.B.tile),
    "0 to 7": lambda s: do.Step(8),
    "does not need reloading": lambda s: do.Reload(s.item(s.a, "shotgun").id),
    "does not have": lambda s: do.Drop(9999),
    "longer than a round": lambda s: do.Drop(s.item(s.a, "hide_armor").id),
    "needs both hands": lambda s: do.Equip(s.item(s.a, "shotgun").id, "left_hand"),
    "not within reach": lambda s: do.Take(9999),
    "no such action": lambda s: do.Use("nothing"),
    "needs a target": lambda s: s.deed(s.a, "Help"),
    "free hand": lambda s: s.deed(s.a, "Grab", s.B),
    "reaches 30 m": lambda s: s.deed(s.a, "Throw HEA grenade", s.C.tile),
    "Nobody is left": lambda s: do.Wait(),
    "place on the map": lambda s: do.Overwatch(s.a.tile),
    "companions": lambda s: do.Direct(s.B.id, True),
    "not their phase": lambda s: do.Reload(1, by=s.B.id),
    "cannot be done in a fight": lambda s: do.Rest(1),
}


@pytest.mark.parametrize("reason", ILLEGAL)
def test_an_illegal_action_is_refused_with_its_reason_and_costs_nothing(content, reason):
    hero = person(kit=["shotgun", "hide_armor", "hea_grenade"])
    s = Scene(content, "D.#a...B" + "." * 30 + "C", a=hero, B=person(), C=person(), D=person())
    assert reason in s.refused(s.a, ILLEGAL[reason](s))
    assert s.acting(s.a)


def test_only_a_pistol_is_fired_in_close_combat_and_only_at_that_foe(content):
    s = Scene(content, "aB..Cb", a=person(kit=["autopistol"]), b=GUNNER, B=person(), C=person())
    assert "Only a pistol" in s.refused(s.b, s.strike(s.b, s.C))
    assert "that you are fighting" in s.refused(s.a, s.strike(s.a, s.C))
    assert every(s.attack(s.a, s.B), Attacked)
