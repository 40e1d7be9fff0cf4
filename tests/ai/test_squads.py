"""Squads share out roles, use manoeuvres when they pay, and do nothing that is plainly foolish."""

import pytest

from game.ai import squads
from game.protocol import commands as do
from game.protocol.events import Attacked, Checked, Thrown
from game.rules.objectives.goals import Goal
from game.view.combat import intents
from tests.ai.fields import field, victims
from tests.scene import every, person

RIFLEMAN = person(kit=["assault_rifle"], skills={"rifle": 2}, profile="rifleman")
GRENADIER = {**RIFLEMAN, "extra": ["hea_grenade"], "skills": {"rifle": 0, "thrown_weapons": 3}}
SWORDSMAN = person(kit=["sword"], skills={"blade": 1}, profile="duellist")
TOUGH = person(lf=200)
WALL = {(11, y): "=" for y in (14, 15, 16)}


def squad(content, ground=WALL):
    hero = {**RIFLEMAN, "lf": 200}
    cast = {"B": (RIFLEMAN, 26, 15), "C": (RIFLEMAN, 26, 13), "D": (GRENADIER, 27, 17)}
    return field(content, {**ground, (25, 15): "="}, size=(40, 31), a=(hero, 10, 15), **cast)


def test_one_pins_one_flanks_and_one_throws(content):
    s = squad(content)
    assert [squads.role_of(s.ctx, each) for each in (s.B, s.C, s.D)] == ["pin", "flank", "throw"]
    assert [intents.intent_of(s.ctx, each).kind for each in (s.B, s.C, s.D)] == ["pin", "flank", "throw"]
    s.ai(s.B, dice=[18, ...])
    assert s.a.status("pinned") and s.B.tile == (26, 15)
    s.ai(s.C), s.ai(s.C)
    assert s.ctx.grid.cover(s.C.tile, s.a.tile) == "none"
    assert every(s.ai(s.D), Thrown, aimed=s.a.tile)


def test_another_takes_over_when_the_pinner_falls(content):
    s = squad(content)
    s.B.lf = 0
    assert squads.role_of(s.ctx, s.C) == "pin"
    s.D.lf = 0
    assert squads.role_of(s.ctx, s.C) is None


def test_nobody_flanks_a_foe_who_stands_in_the_open(content):
    s = squad(content, ground={})
    assert intents.intent_of(s.ctx, s.C).kind == "shoot"


def test_a_poor_shot_from_cover_is_aimed_first_and_then_taken_standing_still(content):
    armored = person(kit=["assault_rifle", "heavy_ceramic"], lf=200)
    s = field(content, {(9, 5): "=", (21, 5): "="}, a=(armored, 8, 5), B=(RIFLEMAN, 22, 5))
    assert not victims(s.ai(s.B)) and s.B.status("aiming")
    assert intents.intent_of(s.ctx, s.B).label == "Aimed shot at you"
    assert victims(s.ai(s.B)) and s.B.tile == (22, 5)


def test_a_high_parry_is_met_with_a_feint(content):
    fencer = person(kit=["sword"], skills={"blade": 12}, lf=200)
    s = field(content, a=(fencer, 5, 5), B=(SWORDSMAN, 6, 5))
    assert intents.intent_of(s.ctx, s.B).label == "Feint at you"
    assert every(s.ai(s.B), Checked)


def test_a_foe_goes_round_to_shove_you_into_a_hazard(content):
    plated = person(kit=["heavy_ceramic"], lf=200)
    s = field(content, {(x, 3): "&" for x in range(4, 7)}, a=(plated, 5, 5), B=(SWORDSMAN, 9, 5))
    assert intents.intent_of(s.ctx, s.B).kind == "shove"
    s.ai(s.B, dice=[18, 2, ...])
    assert s.a.tile == (5, 3)


@pytest.mark.parametrize("loaded", [True, False])
def test_no_gunman_leaves_hard_cover_to_club_someone_whom_he_cannot_hurt(content, loaded):
    gunman = person(kit=["autopistol", "club"], skills={"handgun": 0, "bludgeon": 0}, profile="rifleman")
    s = field(content, {(14, 5): "="}, a=("promethean_juggernaut", 8, 5), B=(gunman, 15, 5))
    if not loaded:
        s.B.items = [item for item in s.B.items if item.kind == "club"]
    for _ in range(4):
        s.ai(s.B)
        assert s.ctx.metres(s.B.tile, s.a.tile) > 3
        assert loaded or s.B.tile == (15, 5)


@pytest.mark.parametrize("hireling", [SWORDSMAN, {**RIFLEMAN, "extra": ["club"]}])
@pytest.mark.parametrize(("x", "armed"), [(11, False), (11, True), (15, False), (15, True)])
def test_no_hireling_clubs_a_mine(content, hireling, x, armed):
    mine = {"id": "crawler_mine", "statuses": ["fuse_lit"] if armed else []}
    s = field(content, a=(TOUGH, 2, 5), b=(hireling, 10, 5), C=(mine, x, 5))
    s.ai(s.b)
    assert s.ctx.metres(s.b.tile, s.C.tile) > (6 if armed else 3)


def test_a_companion_holds_its_ground_and_follows_when_told(content):
    s = field(content, a=(TOUGH, 2, 5), b=(SWORDSMAN, 12, 5), C=(RIFLEMAN, 20, 5))
    s.do(s.a, do.Instruct(kind="hold"))
    assert not victims(s.ai(s.b)) and s.ctx.metres(s.b.tile, (12, 5)) <= 3
    s.do(s.a, do.Instruct(kind="follow"))
    assert not victims(s.ai(s.b)) and s.ctx.metres(s.b.tile, s.a.tile) <= 6
    s.do(s.a, do.Instruct(kind="attack", target=s.C.id))
    assert s.C.id in victims(s.ai(s.b) + s.ai(s.b))


def test_a_companion_goes_for_that_one(content):
    s = field(content, a=(TOUGH, 2, 5), b=(RIFLEMAN, 4, 5), C=(TOUGH, 12, 5), D=(TOUGH, 30, 5))
    s.do(s.a, do.Instruct(kind="attack", target=s.D.id))
    assert victims(s.ai(s.b)) == {s.D.id}


def test_a_companion_who_gives_cover_pins_whoever_most_threatens_the_hero(content):
    marksman = {**RIFLEMAN, "skills": {"rifle": 8}}
    s = field(
        content, {(19, 9): "="}, a=(TOUGH, 2, 5), b=(RIFLEMAN, 5, 9), C=(TOUGH, 40, 2), D=(marksman, 20, 9)
    )
    s.do(s.a, do.Instruct(kind="cover"))
    s.ai(s.b, dice=[18, ...])
    assert s.D.status("pinned")


@pytest.mark.parametrize("kind", ["reach", "hold"])
def test_a_goal_is_run_for_and_only_what_is_held_is_never_left(content, monkeypatch, kind):
    s = field(content, a=(TOUGH, 20, 5), B=(SWORDSMAN, 24, 5))
    monkeypatch.setattr("game.ai.duties.goal_of", lambda *_: Goal(kind, (44, 5), 4))
    assert intents.intent_of(s.ctx, s.B).label == "Make for its goal"
    assert not every(s.ai(s.B) + s.ai(s.B), Attacked)
    assert s.ctx.metres(s.B.tile, (44, 5)) <= 4
    s.ai(s.B)
    assert (s.ctx.metres(s.B.tile, (44, 5)) <= 4) == (kind == "hold")
