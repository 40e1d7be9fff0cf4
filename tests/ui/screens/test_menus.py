from datetime import date

import pytest

from game.protocol.setup import Arena
from game.ui import navigation
from game.ui.screens.fight.screen import FightScreen
from tests.ui.driver import launch


@pytest.fixture
def saved(content):
    """At the title, with one run on the shelf."""
    app, ui = launch(content, "1")
    ui.press("r", "right", "enter", "r", "escape", "t")
    return app, ui


def test_a_damaged_save_names_its_problem_and_offers_the_backup(saved, content):
    saved[0].save_folder.saves()[0].path.write_bytes(b"")
    app, ui = launch(content)
    ui.press("enter")
    assert ui.shows(app.save_folder.saves()[0].problem)
    ui.click("Load the backup")
    assert app.game.view().party[0].name == "Magda Stern"


def test_deleting_a_save_asks_first(saved):
    app, ui = saved
    ui.press("s", "d", "enter", "escape")
    assert len(app.save_folder.saves()) == 1
    ui.press("d", "y")
    assert app.save_folder.saves() == []
    ui.press("escape")
    assert not ui.shows("Continue")


def test_an_arena_fight_is_set_up_by_keyboard_and_remembered(content):
    app, ui = launch(content)
    ui.press("a", "backspace", "enter")
    assert ui.shows("Each side needs a fighter.")
    ui.press("/")
    ui.type("houndx")
    ui.press("backspace", "enter", "right", "right", "right", "left")
    ui.press("tab", "down", "right", "g", "l", "r", "r", "r", "enter")
    wanted = Arena(("dv_108", "magda_stern"), ("wastehound",) * 2, "dunes", "dim", "clear", 200, contact=True)
    assert app.arena == wanted
    assert isinstance(ui.screen, FightScreen)
    seed = app.game.view().seed
    app.open(navigation.PauseRoute())
    ui.press("r")
    assert app.game.view().seed != seed
    assert [member.name for member in app.game.view().party] == ['DV 108 "Dave"', "Magda Stern"]
    app.open(navigation.PauseRoute())
    ui.press("t", "a", "enter")
    assert app.arena == wanted
    assert app.save_folder.saves() == []


def test_the_daily_run_has_the_date_for_its_seed_and_the_usual_rules(content):
    app, ui = launch(content, "typed")
    app.options = list(content.option)
    today = date.today()
    ui.press("d", "enter")
    assert app.game.seed in (today.isoformat(), date.today().isoformat())
    assert (app.game.view().mode, app.game.recording().setup.options) == ("road", ())


def test_the_arrows_reach_every_entry_of_the_title(saved):
    _, ui = saved
    lit = []
    for key in (*["down"] * 6, "right", "right", "down", "left", "left", "down"):
        ui.press(key)
        lit.append(ui.screen.menu.index)
    assert lit == [1, 2, 3, 4, 5, 6, 7, 8, 11, 10, 9, 0]


def test_the_arena_keeps_its_sides_when_the_content_is_read_again(content):
    app, ui = launch(content)
    ui.press("a", "right", "f5", "enter")
    assert app.game.content is not content
    assert len(app.arena.foes) == 3
