"""The menus offer a replay only of a run that this version can play again."""

import shutil
from pathlib import Path

import pytest

from game.session.save_folder import SaveFolder
from game.ui.screens.menus.hall import HallScreen
from game.ui.screens.menus.saves import SavesScreen
from tests.session.script import on_the_road
from tests.ui.driver import launch

OLD = Path(__file__).parents[2] / "frozen" / "format-1"


@pytest.mark.parametrize("older", [True, False])
@pytest.mark.parametrize("screen", [SavesScreen, HallScreen])
def test_an_older_run_has_a_reason_in_place_of_the_button(content, home, screen, older):
    if older:
        shutil.copytree(OLD / "obituaries", home / "obituaries")
        shutil.copy(OLD / "road.wwsave", home)
    else:
        game = on_the_road(content)
        game.save(home / "road.wwsave")
        SaveFolder().keep(game)
        SaveFolder().obituary(game)
    app, ui = launch(content)
    app.window.push(screen(app))
    ui.press("down")
    assert bool(ui.shows("0.1.0")) == older
    ui.press("w")
    assert app.watching != older
