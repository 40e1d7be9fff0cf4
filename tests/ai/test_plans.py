"""An actor keeps its plan until something changes, and works out no more than it needs to."""

import pytest

from game.ai import plans, tactics
from game.ai.actions import threats
from game.ai.places import positions
from game.rules.combat import targeting
from game.state.steps import PhaseStep
from tests.scene import Scene, duel, person

RIFLEMAN = person(kit=["assault_rifle"], skills={"rifle": 3}, profile="rifleman")


def count_calls(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or real(*args))
    return calls


def decide(s, actor):
    return tactics.decide(s.ctx, PhaseStep(actor.id, start=actor.tile, stage="acting"))


def test_a_shooter_far_from_its_foe_keeps_its_course_without_weighing_it_again(content, monkeypatch):
    s = duel(content, person(), RIFLEMAN, 400)
    weighings = count_calls(monkeypatch, positions, "best_way")
    for _ in range(plans.MOST_ROUNDS):
        first = decide(s, s.B)
        assert first == decide(s, s.B)
        s.map.round += 1
    assert len(weighings) == 1
    decide(s, s.B)
    assert len(weighings) == 2


@pytest.mark.parametrize("change", ["hit", "foe_moves", "foe_falls"])
def test_a_change_ends_a_plan(content, change):
    s = Scene(content, "a" + "." * 40 + "B b" + "." * 41, a=person(), b=person(), B=RIFLEMAN)
    plan = plans.current(s.ctx, s.B)
    s.map.round += 1
    assert plans.current(s.ctx, s.B) is plan
    if change == "hit":
        s.B.lf -= 1
    elif change == "foe_falls":
        s.b.lf = 0
    else:
        s.move(s.a, 8, 0)
        s.B.tile = (30, 0)
    assert plans.current(s.ctx, s.B) is not plan


def test_exact_odds_are_worked_out_for_two_tiles_at_most(content, monkeypatch):
    rows = ["....=...........", "a.......+..=...B", "......+......+..", "..........=....."]
    s = Scene(content, " ".join(rows), a=RIFLEMAN, B=RIFLEMAN)
    tiles, real = set(), threats.shot_worth
    monkeypatch.setattr(threats, "shot_worth", lambda *args: tiles.add(s.B.tile) or real(*args))
    prospects = count_calls(monkeypatch, positions._Judge, "prospect")
    decide(s, s.B)
    assert len({tile for _, tile, _ in prospects}) > 2 >= len(tiles)


def test_an_attack_is_planned_once(content, monkeypatch):
    s = duel(content, person(), "wastehound", 8)
    plannings = count_calls(monkeypatch, targeting, "plan_attack")
    s.ai(s.B)
    assert s.B.tile != s.a.tile and s.ctx.metres(s.a.tile, s.B.tile) <= 3
    assert len(plannings) == 1


def test_one_who_stands_its_ground_does_not_charge(content):
    s = duel(content, person(), person(kit=["sword"], skills={"blade": 3}, profile="turret"), 8)
    start = s.B.tile
    s.ai(s.B)
    assert s.B.tile == start
