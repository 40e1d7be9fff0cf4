"""The d20, and the one line rule."""

import random

import pytest

from game.content.schema.rolls import Resistance, Roll
from game.flow.new_game import open_context
from game.protocol.setup import Arena, Setup
from game.rules.checks import barred, check, contest, roll_check
from game.rules.effects.modifiers import Scope
from tests.scene import Scene, duel, person, terms


@pytest.mark.parametrize(
    ("dx", "dice", "options", "successes"),
    [
        (0, [10], (), 0),
        (0, [11], (), 1),
        (2, [5], (), -3),
        (15, [1], (), 0),
        (0, [20, 7], (), 10),
        (0, [20, 20], (), 20),
        (-15, [20, 13], (), 4),
        (0, [20], ("no_megasuccess",), 10),
        (-15, [20], ("no_megasuccess",), -5),
    ],
)
def test_successes(content, dx, dice, options, successes):
    s = duel(content, person(dx=dx), person(), options=options)
    with s.dice(dice):
        result = roll_check(s.ctx, check(Scope(s.ctx, s.a), Roll(characteristic="dx")))
    assert (result.successes, result.fumble) == (successes, dice == [1])


@pytest.mark.parametrize(
    ("contested", "dice", "margin"),
    [(False, [15, 13], 2), (False, [15, 2], 5), (False, [9], -1), (True, [6, 4], 2), (True, [14, 14], 0)],
)
def test_opposed_and_contested_rolls(content, contested, dice, margin):
    s = duel(content, person(), person())
    against = Resistance(characteristic="st", contested=contested)
    with s.dice(dice):
        made = contest(Scope(s.ctx, s.a, s.B), Roll(characteristic="st"), against)
        assert made.resolve(s.ctx, "Test") == margin


@pytest.mark.parametrize(
    ("has", "skill", "bonus"),
    [
        ({}, "rifle", -6),
        ({"skills": {"rifle": 0}}, "rifle", 0),
        ({}, "dodge", 0),
        ({"dx": 1, "in_": 2, "skills": {"tracking": 3}}, "tracking", 5),
        ({"abilities": {"bloodhound_scent": 1}}, "tracking", 0),
        *(({"abilities": {"beautiful": 1}}, name, -4) for name in ("fast_talk", "trade", "seduction")),
        ({"abilities": {"beautiful": 1}}, "intimidate", -6),
        ({"kit": ["survival_pack"]}, "survival", -3),
    ],
)
def test_skill_rolls(content, has, skill, bonus):
    s = duel(content, person(**has), person())
    assert check(Scope(s.ctx, s.a), Roll(skill=skill)).bonus == bonus


@pytest.mark.parametrize(
    ("skill", "tag"),
    [
        ("appraise_value", "haggle"),
        ("lore_demons", "possession"),
        ("lore_desert", "navigation"),
        ("lore_poison", "poison"),
    ],
)
def test_learning_adds_to_other_rolls(content, skill, tag):
    s = duel(content, person(skills={skill: 2}), person())
    assert terms(check(Scope(s.ctx, s.a), Roll(tags=[tag]))) == {content.skill[skill].name: 2}


def test_three_skills_cannot_be_tried_unskilled(content):
    s = duel(content, person(), person())
    found = {name for name in content.skill if barred(s.ctx, s.a, Roll(skill=name))}
    assert found == {"appraise_value", "courtier", "robomancy"}


@pytest.mark.parametrize("biome", ["ruins", "badlands", "dunes"])
def test_a_line_is_the_same_in_both_directions(content, biome):
    ctx = open_context(Setup("1", arena=Arena(("khia",), ("king_rat",), biome, metres=100)), content)
    picks, (width, height), seen = random.Random(1), ctx.map.ground.size, set()
    for _ in range(1500):
        a, b = [(picks.randrange(width), picks.randrange(height)) for _ in range(2)]
        b = picks.choice([b, ((3 * a[0] + b[0]) // 4, (3 * a[1] + b[1]) // 4)])
        assert ctx.grid.clear(a, b) == ctx.grid.clear(b, a), (a, b)
        seen.add(ctx.grid.clear(a, b))
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("picture", "clear", "cover"),
    [
        ("a....B", True, "none"),
        ("a...+B", True, "soft"),
        ("a...=B", True, "hard"),
        ("a=...B", True, "none"),
        ("a....B=", True, "none"),
        ("a.#..B", False, "none"),
        ("a...^B", True, "hard"),
    ],
)
def test_sight_and_cover(content, picture, clear, cover):
    s = Scene(content, picture, a=person(), B=person())
    relief = s.ctx.grid
    assert (relief.clear(s.a.tile, s.B.tile), relief.cover(s.a.tile, s.B.tile)) == (clear, cover)
