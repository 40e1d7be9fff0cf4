"""On a level, too, a decision comes before the first damage, and the choice says only what is true."""

import pytest

from game.bots.results.tally import Tally
from game.flow import runner
from game.protocol import commands as do
from game.protocol.events import Fell
from game.protocol.prompts import Choice
from game.session.game import Game
from game.state.campaign.records import SceneCast
from game.state.steps import BattleStep
from tests.flow.campaign.test_campaign import give
from tests.flow.stealth import drawn

HALL = "####### #.....# #.@A..# #.....# #######"


def wait_to_be_found(content, creature):
    ctx = drawn.level(content, HALL, A=creature).ctx
    before = ctx.hero.lf
    drawn.loaded(ctx, then=19)
    for _ in range(6):
        if not isinstance(ctx.prompt, Choice):
            give(ctx, do.EndPhase())
    assert isinstance(ctx.prompt, Choice) and ctx.prompt.topic == "contact", creature
    assert ctx.hero.lf == before, creature
    return ctx


@pytest.mark.parametrize("creature", ["mutant_bloater", "crawler_mine", "sentry_gun", "skavenger_bomber"])
def test_a_dweller_who_finds_the_hero_does_no_harm_before_the_choice(content, creature):
    assert "they lose you" in wait_to_be_found(content, creature).prompt.text


@pytest.mark.soak
def test_no_dweller_does_harm_before_the_choice(content):
    for creature in sorted({row.creature for site in content.site.values() for row in site.dwellers}):
        wait_to_be_found(content, creature)


def test_striking_first_is_the_decision_even_if_a_bloater_then_drops_the_hero(content):
    scene = drawn.level(content, HALL, A="mutant_bloater")
    ctx, tally = scene.ctx, Tally()
    scene.A.facing = drawn.EAST
    drawn.loaded(ctx)
    drawn.wait(ctx)
    ctx.hero.lf, scene.A.lf, game = 1, 1, Game(ctx)
    drawn.loaded(ctx, 19)
    answered = ctx.prompt
    events = give(ctx, next(each for each in game.legal() if isinstance(each, do.Attack)))
    tally.watch(game, answered, events)
    assert any(isinstance(event, Fell) and event.who.friend for event in events)
    assert (tally.undecided_drops, tally.encounters) == (0, 1)


def test_a_scenes_foes_are_not_said_to_lose_the_party(content):
    scene = drawn.level(content, "####### #.@.#A# #...### #######")
    ctx = scene.ctx
    ctx.push(BattleStep(SceneCast(), ["skavenger_raider"], [], False, "both", True, None, None))
    runner.run(ctx)
    assert ctx.prompt.topic == "contact" and "lose you" not in ctx.prompt.text
