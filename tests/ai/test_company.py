"""A creature that needs company goes back only for a friend who will come in with it."""

import pytest

from game.ai import forecast
from tests.scene import Scene, person


@pytest.mark.parametrize(("friend", "goes_back"), [("wastehound", True), ("skavenger_houndmaster", False)])
def test_a_hound_does_not_fetch_a_friend_who_keeps_his_range(content, friend, goes_back):
    s = Scene(content, "a" + "." * 30 + "B" + "." * 14 + "C", a=person(), B="wastehound", C=friend)
    way, purpose, _ = forecast.next_phase(s.ctx, s.B)
    assert (purpose == "regroup", way.tiles[-1][0] > s.B.tile[0]) == (goes_back, goes_back)
