"""Legwork pays when it is chosen, and not when it is done for its own sake."""

import pytest

from game.bots.policies import move
from game.protocol import commands as do
from game.rules.legwork import clues
from tests.bots import hunts
from tests.bounty import on_a_bounty


def test_a_bot_that_knows_the_round_lies_in_wait(content):
    game, task = on_a_bounty(content, seed=1302, credits=0)
    clues.learn(game._ctx, task, "round")
    while not any(isinstance(entry.command, do.LieInWait) for entry in game.journal):
        assert move(game, "careful") is not None and len(game.journal) < 200
    assert not clues.knows(game._ctx, task, "lair")


@pytest.mark.soak
def test_choosing_beats_both_walking_straight_in_and_doing_everything(content):
    results = hunts.compare(content, range(1301, 1501))
    assert hunts.taken(results["careful"]) >= 1.5 * hunts.taken(results["hasty"])
    assert hunts.pay_a_day(results["thorough"]) < hunts.pay_a_day(results["careful"])
