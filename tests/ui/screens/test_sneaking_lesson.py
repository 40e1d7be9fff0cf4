"""The lesson on stealth, played by its keys."""

import pytest

from tests.scene import scripted
from tests.ui.driver import launch


@pytest.fixture
def behind_the_lookout(content):
    app, ui = launch(content, size=(1024, 640))
    app.window.settings.animation, app.seed = "off", "1"
    app.start_lesson("unseen")
    ui.window.step()
    ui.press("right", "right", "e")
    assert ui.shows("Listen")
    ui.press("1", "right", "a")
    assert ui.shows("Take down")
    return app, ui


def test_the_lesson_is_passed_in_the_lookouts_colours(behind_the_lookout):
    app, ui = behind_the_lookout
    with scripted(app.game._ctx, [19, 2, ...]):
        ui.press("1")
    ui.click("Bind and gag")
    ui.click("Wear their colours")
    controls = ui.screen.controls
    assert controls.scene.me.art == "skavenger_raider"
    for _ in range(2):  # the walk stops once, on seeing the doorkeeper
        ui.wait(0.5)
        ui.click_at(tuple(map(round, controls.camera.point(controls.flag))))
    assert ui.shows("Passed")


def test_a_fight_fails_the_lesson_at_once(behind_the_lookout):
    app, ui = behind_the_lookout
    with scripted(app.game._ctx, [2, 19, ...]):
        ui.press("1")
    assert ui.shows("Not passed") and ui.shows("Try again")
