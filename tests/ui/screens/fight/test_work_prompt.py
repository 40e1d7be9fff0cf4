"""The small prompt beside a thing, by keyboard, mouse and gamepad, in the smallest window."""

import pytest

from game import Game
from game.flow.combat import objectives
from game.protocol.commands import Choose
from game.protocol.prompts import Acting
from game.rules.map.pathfinding import free_tile
from tests import premises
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


def test_a_thing_that_is_the_objective_can_be_used_from_beside_it(content):
    ctx = premises.inside(content, "bunker")
    premises.see_first(ctx, "hunter_drone")
    objectives.set_out(ctx, "wreck_the_machine")
    ctx.hero.tile = free_tile(ctx, ctx.fight.objective.thing)
    app, ui = launch(content)
    app.start(Game(ctx))
    while not isinstance(app.game.prompt, Acting):
        app.submit(Choose(app.game.prompt.options[0].id))
    ui.wait(1)
    ui.press("e")
    assert app.game.prompt.at == ctx.fight.objective.thing
