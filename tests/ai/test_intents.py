"""A foe in sight shows what it is about to do, and then does it."""

import pytest

from game.ai import forecast
from game.flow.combat import turns
from game.flow.new_game import open_context
from game.protocol.events import Attacked
from game.rules.perception import senses
from game.view.combat import intents
from tests.ai.fields import field
from tests.ai.test_arena import random_fight
from tests.scene import duel, every, person, who


def test_a_charge_is_shown_with_its_way_and_then_made(content):
    s = duel(content, person(), "devil_scorpion", 12)
    s.map.sides[1].alert = True
    (intent,) = intents.intents(s.ctx)
    assert (intent.kind, intent.label, intent.target) == ("charge", "Charge you", s.a.id)
    assert not s.map.plans
    assert every(s.ai(s.B), Attacked) and s.B.tile == intent.path[-1]


def test_a_lit_fuse_shows_its_ring_and_its_count(content):
    s = field(content, a=(person(), 5, 5), B=("crawler_mine", 7, 5))
    s.ai(s.B)
    intent = intents.intent_of(s.ctx, s.B)
    assert (intent.kind, intent.tile, intent.radius, intent.rounds) == ("wind_up", s.B.tile, 6, 2)


def test_an_intent_follows_a_change(content):
    raider = who("skavenger_raider", kit=["assault_rifle"])
    s = field(content, {(6, y): "#" for y in range(5)}, a=(person(), 5, 6), B=(raider, 19, 6))
    assert intents.intent_of(s.ctx, s.B).kind == "shoot"
    s.move(s.a, 0, -4)
    assert intents.intent_of(s.ctx, s.B).kind != "shoot"


def test_nothing_is_read_of_a_foe_that_is_unseen_or_not_fighting(content):
    s = field(
        content,
        {(8, y): "#" for y in range(13)},
        a=(person(), 5, 5),
        B=("wastehound", 3, 5),
        C=("wastehound", 12, 5),
    )
    senses.refresh(s.ctx)
    assert [intent.foe for intent in intents.intents(s.ctx)] == [s.B.id]
    s.map.sides[1].alert = False
    assert not intents.intents(s.ctx)


@pytest.mark.parametrize("seed", range(6))
def test_in_whole_fights_asking_changes_nothing_and_what_is_forecast_is_done(content, monkeypatch, seed):
    plain = open_context(random_fight(content, seed), content)
    decide, checked = turns.tactics.decide, []

    def checking(ctx, phase):
        if phase.commands:
            return decide(ctx, phase)
        with monkeypatch.context() as unwatched:
            unwatched.setattr(turns.tactics, "decide", decide)
            way, _, deed = forecast.next_phase(ctx, ctx.world.actors[phase.actor])
        choice = decide(ctx, phase)
        checked.append(choice == (way if way.tiles else deed))
        return choice

    monkeypatch.setattr(turns.tactics, "decide", checking)
    watched = open_context(random_fight(content, seed), content)
    assert checked and all(checked)
    assert watched.events == plain.events
