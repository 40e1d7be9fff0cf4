"""A foe in sight shows what it is about to do, and then does it."""

from game.protocol.events import Attacked
from game.view.combat import intents
from tests.scene import duel, every, person


def test_a_charge_is_shown_with_its_way_and_then_made(content):
    s = duel(content, person(), "devil_scorpion", 12)
    s.map.sides[1].alert = True
    (intent,) = intents.intents(s.ctx)
    assert (intent.kind, intent.label, intent.target) == ("charge", "Charge you", s.a.id)
    assert not s.map.plans
    assert every(s.ai(s.B), Attacked) and s.B.tile == intent.path[-1]
