from dataclasses import replace

import pytest

from game.base.errors import Refusal
from game.content.schema.traits import Status
from game.rules.combat import turn_limits
from game.state.steps import PhaseStep
from tests.scene import duel, person


def test_a_status_that_binds_by_a_tag_is_a_refusal_and_not_a_fault(content):
    tagged = replace(content, status={**content.status, "tagged": Status(name="Tagged", tags=["held"])})
    s = duel(tagged, person(statuses=["tagged"]), person(), 10)
    with pytest.raises(Refusal, match="Not while held"):
        turn_limits.check_free(s.ctx, PhaseStep(s.a.id))
