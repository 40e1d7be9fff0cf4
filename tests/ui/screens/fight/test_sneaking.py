"""Sneaking on the map screen: the odds of a step, a watcher's state, and a shot's noise."""

import pytest

from game import Game
from game.rules.stealth import alertness
from game.ui.widgets.log.sums import percent
from tests.flow.stealth.drawn import level
from tests.ui.driver import launch, rig

HALL = "################ #..............# #......@......A# #..............# ################"


@pytest.fixture
def hall(content):
    s = level(content, HALL)
    app, ui = launch(content, "1", (1024, 640))
    app.start(Game(s.ctx))
    rig(app, ui, lambda ctx: None)
    return app, ui, s.A


def test_the_map_gives_the_odds_of_standing_in_a_cone(hall):
    app, ui, _ = hall
    assert ui.shows(f"Watched: {percent(app.game.look.watch().chances[7, 2])} a round to be noticed")


def test_picking_out_a_watcher_shows_how_far_the_attack_is_heard(hall):
    _, ui, _ = hall
    assert not ui.shows("Heard for")
    ui.press("tab")
    assert ui.shows("Heard for")


def test_a_searcher_has_a_sign_of_its_own(hall):
    app, ui, raider = hall
    assert not ui.shows("?!")
    rig(app, ui, lambda ctx: alertness.stir(ctx, raider, (9, 1), "noise", "searching"))
    assert ui.shows("?!")
