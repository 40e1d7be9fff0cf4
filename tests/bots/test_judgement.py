"""What a bot thinks that gear and lessons are worth."""

import pytest

from game import Game, commands
from game.bots import policies
from game.bots.party import gear_scores, training
from game.bots.situation import Situation


def outlook(content, template):
    game = Game.new(1, campaign=True, content=content)
    for command in (commands.PickCharacter(template), commands.AutoSpend(), commands.Begin()):
        game.submit(command)
    return Situation(game, policies.POLICIES["careful"])


def test_a_shotgun_is_for_the_unarmored(content):
    situation = outlook(content, "cyborg")
    shotgun, rifle = content.item["shotgun"], content.item["assault_rifle"]
    bare, plated = (
        gear_scores.mean_damage(situation, situation.hero, shotgun, ar)
        / gear_scores.mean_damage(situation, situation.hero, rifle, ar)
        for ar in (0, 6)
    )
    assert plated < bare / 2


@pytest.mark.parametrize(("template", "better"), [("ikarean", True), ("ronin", False)])
def test_a_suit_is_only_for_the_trained(content, template, better):
    situation = outlook(content, template)
    suit, plate = (
        gear_scores.suit_score(situation.hero, content.item[name])
        for name in ("ikarean_battlesuit", "medium_ceramic")
    )
    assert (suit > plate) == better


def test_a_rider_trains_the_skill_that_caps_the_rest(content):
    situation = outlook(content, "skavenger")
    situation.game._ctx.hero.skills |= {"driving": 1, "rifle": 3}
    worth = training._for_fighting(situation, situation.hero)
    assert worth["skill", "driving"] > worth["skill", "rifle"]
