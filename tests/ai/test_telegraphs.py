"""A psycher's blast and a samurai's charge can be seen coming, and spoilt."""

import pytest

from game.flow.combat.fight_setup import place_group
from game.protocol.events import Attacked
from game.rules.effects import statuses
from game.rules.effects.verbs import run_triggers
from game.view.combat import intents
from tests.ai.fields import field, victims
from tests.ai.test_habits import TOUGH, wound
from tests.scene import only

BOTH = pytest.mark.parametrize(
    ("creature", "status", "bonus"), [("rogue_psycher", "gathering", 4), ("samurai", "blade_raised", 2)]
)


def made_ready(content, creature):
    s = field(content, a=(TOUGH, 2, 5), B=(creature, 11, 5))
    statuses.apply(s.ctx, s.B, "shielded")
    assert intents.intent_of(s.ctx, s.B).kind == "set_up"
    assert not victims(s.ai(s.B))
    return s


@BOTH
def test_the_attack_comes_a_phase_after_its_warning(content, creature, status, bonus):
    s = made_ready(content, creature)
    terms = {term.source: term.value for term in only(s.ai(s.B), Attacked).roll.terms}
    assert terms[f"status.{status}"] == bonus
    assert not s.B.status(status)


@BOTH
def test_a_wound_makes_it_start_again(content, creature, status, bonus):
    s = made_ready(content, creature)
    wound(s, s.B, by=s.a)
    assert not victims(s.ai(s.B)) and s.B.status(status)


def test_pinning_fire_breaks_a_psychers_hold(content):
    s = made_ready(content, "rogue_psycher")
    statuses.apply(s.ctx, s.B, "pinned")
    run_triggers(s.ctx)
    assert not victims(s.ai(s.B))


def test_a_samurai_in_close_combat_does_not_stop_to_salute(content):
    s = field(content, a=(TOUGH, 2, 5), B=("samurai", 3, 5))
    assert intents.intent_of(s.ctx, s.B).kind != "set_up"


def test_the_receiver_walks_behind_her_people_unless_she_is_alone(content):
    s = field(content, a=(TOUGH, 2, 5), B=("receiver", 30, 5), C=("bailiff", 31, 5))
    place_group(s.ctx, [s.B, s.C], (10, 5), s.a.tile)
    assert s.C.tile == (10, 5) and s.ctx.metres(s.B.tile, s.C.tile) >= 36
    place_group(s.ctx, [s.B], (8, 5), s.a.tile)
    assert s.B.tile == (8, 5)
