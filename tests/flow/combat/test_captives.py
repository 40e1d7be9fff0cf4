"""Someone who has surrendered gets out of harm, and otherwise stays put."""

import pytest

from game.flow.combat import rounds
from game.rules.effects import statuses
from game.rules.substances import hazards
from game.rules.substances.spilling import spill
from game.state.steps import RoundsStep
from tests.ai.fields import field
from tests.ai.test_squads import TOUGH


@pytest.mark.parametrize(("fire", "moves"), [((15, 5), True), ((30, 5), False)])
def test_a_captive_leaves_a_fire_at_the_end_of_the_round(content, fire, moves):
    s = field(content, a=(TOUGH, 5, 5), B=(TOUGH, 15, 5), C=(TOUGH, 40, 5))
    statuses.apply(s.ctx, s.B, s.ctx.rules.roles.surrendered)
    spill(s.ctx, "fire", fire, 4, 20)
    s.map.queue = []
    rounds.advance(s.ctx, RoundsStep())
    assert (s.B.tile != (15, 5)) == moves
    assert hazards.danger_at(s.ctx, s.B, s.B.tile) == 0 and s.ctx.has(s.B, "yielded")
