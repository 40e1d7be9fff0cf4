"""The creatures that the rules give speech to can be talked to."""

import pytest

from game.protocol import commands as do
from game.rules.combat import legality
from game.state.steps import PhaseStep
from tests.scene import duel, person


@pytest.mark.parametrize("creature", ["king_rat", "rat_runecaster"])
def test_rats_can_be_talked_into_leaving(content, creature):
    s = duel(content, person(), creature, 20)
    s.do(s.a, do.Parley(), dice=[19])
    assert s.fight.outcome == "parleyed"


def test_one_kondor_in_eight_speaks(content):
    def speaks(seed):
        s = duel(content, person(), "skavenger_kondor", 20, seed=seed)
        return legality.allowed(s.ctx, PhaseStep(s.a.id, start=s.a.tile), do.Parley())

    assert 12 <= sum(map(speaks, range(160))) <= 30
