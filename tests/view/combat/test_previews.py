"""What the player is told before a move."""

import pytest

from game.protocol import commands as do
from game.protocol.setup import Arena
from game.session.game import Game


@pytest.mark.parametrize(("hero", "warned"), [("skavenger", True), ("lara", False)])
def test_a_rider_is_warned_of_a_run_over_rough_ground(content, hero, warned):
    game = Game.new(
        1, content=content, arena=Arena((hero,), ("king_rat",), "salt_flats", metres=200, contact=False)
    )
    ctx = game._ctx
    x, y = ctx.hero.tile
    ctx.grid.cost[x - 12 : x + 13, y - 12 : y + 13] = 2
    preview = game.preview(do.Move((x + 6, y)))
    assert (preview.title, "thrown" in preview.note) == ("Run", warned)
