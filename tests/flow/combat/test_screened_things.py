"""A thing to wreck that has a screen cannot be shot from where the party starts, but can from a flank."""

import pytest

from game.base.geometry import along
from game.flow import runner
from game.protocol.commands import Travel
from tests.flow.modes.test_routes import Route, at_camp


@pytest.mark.parametrize("seed", "1234")
def test_the_beacon_on_the_gun_ridge_is_hidden_from_the_front_only(content, seed):
    ctx = at_camp(content, seed)
    ctx.world.road.routes = [Route("dunes", "deserter", (1,), "clear", 1, 9, piece="gun_ridge")]
    runner.answer(ctx, Travel(0))
    beacon = ctx.fight.objective.thing
    assert not ctx.grid.clear_to_foot(ctx.hero.tile, beacon)
    assert ctx.grid.clear_to_foot(along(beacon, ctx.hero.tile, -2), beacon)
