"""What a bot thinks that gear and lessons are worth."""

import pytest

from game import Game, commands
from game.bots import gear_scores, policies, training
from game.bots.situation import Situation


def outlook(content, template):
    game = Game.new(1, campaign=True, content=content)
    for command in (commands.PickCharacter(template), commands.AutoSpend(), commands.Begin()):
        game.submit(command)
    return Situation(game, policies.POLICIES["careful"])


def test_a_shotgun_is_for_the_unarmored(content):
    now = outlook(content, "cyborg")
    shotgun, rifle = content.item["shotgun"], content.item["assault_rifle"]
    bare, plated = (
        gear_scores.punch(now, now.hero, shotgun, ar) / gear_scores.punch(now, now.hero, rifle, ar)
        for ar in (0, 6)
    )
    assert plated < bare / 2


@pytest.mark.parametrize(("template", "better"), [("ikarean", True), ("ronin", False)])
def test_a_suit_is_only_for_the_trained(content, template, better):
    now = outlook(content, template)
    suit, plate = (
        gear_scores.merit(now, now.hero, content.item[name])
        for name in ("ikarean_battlesuit", "medium_ceramic")
    )
    assert (suit > plate) == better


def test_a_rider_trains_the_skill_that_caps_the_rest(content):
    now = outlook(content, "skavenger")
    now.game._ctx.hero.skills |= {"driving": 1, "rifle": 3}
    worth = training._for_fighting(now, now.hero)
    assert worth["skill", "driving"] > worth["skill", "rifle"]
