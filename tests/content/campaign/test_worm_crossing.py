"""The story's worm is the bestiary's, and can be left alone."""

import pytest

from game.content.schema.items import Kit
from game.rules.items import gear
from tests.content.campaign.test_flaws import begin, choose, force, loaded


@pytest.mark.parametrize("rash", ["rig_thumper_draw", "hook_scale_passes", "open_throttle_outrun"])
def test_a_rash_crossing_that_fails_meets_the_worm(rash):
    game = begin()
    gear.issue(game._ctx, game._ctx.hero, Kit(item="wheeled_bike"))
    force(game, "arc_worm")
    assert "risks_fight" in next(o for o in game.prompt.options if o.id == rash).stakes
    assert game.prompt.options[-1].stakes == ("progress",)
    loaded(game, 2)
    choose(game, rash)
    choose(game, "go_on")
    assert [a.origin for a in game._ctx.world.actors.values() if a.side] == ["waste_worm"]
    assert next(o for o in game.prompt.options if o.id == "run").chance > 0
