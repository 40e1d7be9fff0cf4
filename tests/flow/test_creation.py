"""Making a character from a template."""

import pytest

from game.base.errors import Refusal
from game.flow import runner
from game.flow.opening import open_table
from game.protocol import commands as do
from game.protocol.setup import Setup
from game.rules import making


def rolled(content, template, face):
    """A template rolled with every die showing a face, or its highest."""
    table = open_table(Setup("1"), content)
    table.die = lambda sides: min(face, sides)
    runner.answer(table, do.PickCharacter(template))
    return table


def test_the_dice_give_points_skills_reloads_and_cash(content):
    table = rolled(content, "hydran", 2)
    hero = table.hero
    assert (table.world.draft.points, set(hero.skills.values())) == (3, {2})
    assert (hero.reloads, hero.credits) == ({"assault_rifle": 2}, 20)


@pytest.mark.parametrize(
    ("template", "score", "level", "spent"),
    [
        ("ronin", "st", 1, 1),
        ("ronin", "st", 3, 6),
        ("krok", "in", -1, 2),
        ("krok", "in", 1, 4),
        ("psycher", "pw", 1, 1),
    ],
)
def test_the_cost_of_levels(content, template, score, level, spent):
    table = rolled(content, template, 6)
    runner.answer(table, do.SetLevel(score, level))
    assert table.world.draft.points - making.points_left(table, table.hero, table.world.draft) == spent
    assert table.hero.lf == 10 + 2 * table.hero.scores["st"]


@pytest.mark.parametrize(
    ("name", "score", "level", "reason"),
    [
        ("cyborg", "dx", 4, "costs 10"),
        ("cyborg", "in", -1, "below"),
        ("psycher", "pw", 0, "below"),
        ("khia", "dx", 3, "as printed"),
    ],
)
def test_levels_that_cannot_be_had(content, name, score, level, reason):
    with pytest.raises(Refusal, match=reason):
        runner.answer(rolled(content, name, 6), do.SetLevel(score, level))


def test_choices_and_the_dominant_hand(content):
    table = rolled(content, "cyborg", 3)
    runner.answer(table, do.Settle(0, 1))
    runner.answer(table, do.Describe("Vex", "left"))
    hero = table.hero
    assert (hero.name, hero.disadvantages, hero.items[0].place) == (
        "Vex",
        ["hunted", "dark_secret"],
        "left_hand",
    )


def test_paired_skills_share_one_roll(content):
    table = open_table(Setup("1"), content)
    ronin = [making.roll_template(table, "ronin")[0].skills for _ in range(10)]
    assert all(skills["blade"] == skills["forceblade"] for skills in ronin)
    assert any(skills["blade"] != skills["driving"] for skills in ronin)


@pytest.mark.parametrize("option", [0, 1])
def test_spending_the_rest_keeps_the_choices_made(content, option):
    for seed in "12345":
        table = open_table(Setup(seed), content)
        for command in (do.PickCharacter("cyborg"), do.Settle(0, option), do.AutoSpend()):
            runner.answer(table, command)
        assert table.world.draft.picks[0] == option
