"""The AI keeps in hand whatever can reach its foe."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked
from game.rules.effects import statuses
from tests.scene import duel, person


@pytest.mark.parametrize("profile", ["rifleman", "predator"])
@pytest.mark.parametrize("metres", [2, 10, 40])
def test_a_blade_is_put_away_for_a_gun_when_the_foe_is_out_of_reach(content, profile, metres):
    gunman = person(kit=["laser_rifle", "sword"], skills={"rifle": 3, "blade": 3}, profile=profile)
    s = duel(content, person(lf=200), gunman, metres)
    sword = next(item for item in s.B.items if item.kind == "sword")
    s.do(s.B, do.Equip(sword.id, "right_hand"))
    s.begin(s.a)
    statuses.apply(s.ctx, s.a, "soaring")
    events = [event for _ in range(3) for event in s.ai(s.B)]
    assert {event.reach for event in events if isinstance(event, Attacked)} == {"ranged"}
