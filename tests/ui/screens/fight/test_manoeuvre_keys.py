"""The keys for manoeuvres, terrain and playing out a fight, pressed in the tutorial's lessons."""

import pytest

from game.protocol import commands as do
from game.protocol.setup import Arena
from tests.ui.driver import launch, rig


@pytest.fixture
def lesson(content):
    def start(name):
        app, ui = launch(content)
        app.window.settings.animation, app.seed = "off", "1"
        app.start_lesson(name)
        ui.window.step()
        return app, ui

    return start


def test_the_card_gives_the_next_attack_before_and_after_a_feint(lesson):
    _, ui = lesson("feint_and_shove")
    assert ui.shows("Your next attack") and ui.shows("after this")
    ui.press("m")
    assert ui.shows("into the wall")


def test_the_cursor_for_terrain_stops_at_objects_before_foes(lesson):
    app, ui = lesson("the_drum")
    controls = ui.screen.controls
    controls.take(next(o for o in controls.scene.offers(controls.target) if o.aim and o.role == "terrain"))
    drum = app.content.lesson["the_drum"].tiles("d")[0]
    visited = [controls.aiming.tile]
    for _ in range(4):
        ui.press("tab")
        visited.append(controls.aiming.tile)
    assert visited[0] == visited[4] == drum and len(set(visited)) == 4


def test_a_lesson_is_drawn_while_its_last_shots_are_still_playing(lesson):
    app, ui = lesson("bursts")
    app.window.settings.animation = "normal"
    rig(app, ui, lambda ctx: setattr(ctx.hero, "natural_ar", 20))
    assert not ui.shows("Play it out")
    ui.press("shift+h")
    assert app.game.view().field.outcome == "won" and not ui.shows("Passed")
    ui.wait(30)
    assert ui.shows("Passed")


def test_one_key_plays_out_a_decided_fight(lesson):
    app, ui = lesson("bursts")
    app.new_arena(Arena(("khia",), ("king_rat",), "salt_flats", metres=10, contact=False))
    ui.window.step()
    assert ui.shows("Play it out")
    ui.press("shift+h")
    assert [entry.command for entry in app.game.journal] == [do.Order("play_out")]
    assert app.game.view().field.outcome == "won"
