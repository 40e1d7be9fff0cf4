"""Making a character from a template."""

import pytest

from game.base.errors import Refusal
from game.flow import runner
from game.flow.new_game import open_context
from game.protocol import commands as do
from game.protocol.setup import Setup
from game.rules.characters import create


def rolled(content, template, face):
    """A template rolled with every die showing a face, or its highest."""
    ctx = open_context(Setup("1"), content)
    ctx.die = lambda sides: min(face, sides)
    runner.answer(ctx, do.PickCharacter(template))
    return ctx


def test_the_dice_give_points_skills_reloads_and_cash(content):
    ctx = rolled(content, "hydran", 2)
    hero = ctx.hero
    assert (ctx.world.draft.points, set(hero.skills.values())) == (3, {2})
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
    ctx = rolled(content, template, 6)
    runner.answer(ctx, do.SetLevel(score, level))
    assert ctx.world.draft.points - create.points_left(ctx, ctx.hero, ctx.world.draft) == spent
    assert ctx.hero.lf == 10 + 2 * ctx.hero.scores["st"]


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
    ctx = rolled(content, "cyborg", 3)
    runner.answer(ctx, do.Settle(0, 1))
    runner.answer(ctx, do.Describe("Vex", "left"))
    hero = ctx.hero
    assert (hero.name, hero.disadvantages, hero.items[0].place) == (
        "Vex",
        ["hunted", "dark_secret"],
        "left_hand",
    )


def test_paired_skills_share_one_roll(content):
    ctx = open_context(Setup("1"), content)
    ronin = [create.roll_template(ctx, "ronin")[0].skills for _ in range(10)]
    assert all(skills["blade"] == skills["forceblade"] for skills in ronin)
    assert any(skills["blade"] != skills["driving"] for skills in ronin)


@pytest.mark.parametrize("option", [0, 1])
def test_spending_the_rest_keeps_the_choices_made(content, option):
    for seed in "12345":
        ctx = open_context(Setup(seed), content)
        for command in (do.PickCharacter("cyborg"), do.Settle(0, option), do.AutoSpend()):
            runner.answer(ctx, command)
        assert ctx.world.draft.picks[0] == option
