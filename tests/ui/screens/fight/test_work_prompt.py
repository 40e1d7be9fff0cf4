"""The small prompt beside a thing, by keyboard, mouse and gamepad, in the smallest window."""

import pytest

from game import Game
from game.protocol.prompts import Acting
from tests.flow.campaign.workshop import LAMP, Workshop
from tests.ui.driver import launch


@pytest.fixture
def at_panel(content):
    shop = Workshop(content)
    shop.circuit("breaker_panel")
    shop.wait(1)
    app, ui = launch(content, size=(1024, 640))
    app.start(Game(shop.ctx))
    ui.wait(1)
    return app, ui


def lamp(app):
    return app.game.view().field.ground.terrain_at(LAMP)


def test_one_key_opens_it_and_escape_leaves(at_panel):
    app, ui = at_panel
    ui.press("e")
    assert ui.shows("Throw the lever") and ui.shows("goes dead") and ui.shows("In this place")
    ui.wait(1)
    ui.press("escape")
    assert isinstance(app.game.prompt, Acting) and lamp(app) == "lamp"


@pytest.mark.parametrize("device", ["keys", "mouse", "pad"])
def test_any_device_throws_the_lever_and_the_result_is_a_caption(at_panel, device):
    app, ui = at_panel
    if device == "pad":
        ui.pad("dpad_right")
    else:
        ui.press("right")
    ui.wait(1)
    if device == "keys":
        ui.press("1")
    elif device == "mouse":
        ui.click("Throw the lever")
    else:
        ui.pad("a")
    assert lamp(app) == "dead_lamp" and isinstance(app.game.prompt, Acting)
    assert ui.texts().count("The lever drops.") == 2  # in the log, and on the map
