import pytest

from game import commands
from game.flow import runner
from game.session.save_folder import SaveFolder
from game.ui.screens.menus.error import FaultScreen, show_fault
from game.ui.screens.replay import ReplayScreen
from tests.session.script import on_the_road, play
from tests.ui.driver import launch


def test_a_finished_run_is_watched_from_the_hall_and_nothing_is_written(content, home):
    games = (play(on_the_road(content, seed), seed, 25) for seed in range(60))
    game = next(game for game in games if game.view().record.cause)
    SaveFolder().keep(game)
    SaveFolder().obituary(game)
    files = {path: path.read_bytes() for path in home.rglob("*.*")}
    app, ui = launch(content)
    ui.click("Hall of runs")
    ui.click("Watch the replay")
    replay = ui.screen.replay
    ui.wait(1.3)
    assert replay.played == 2
    ui.press("space")
    ui.wait(1)
    assert replay.played == 2 and ui.shows("Paused")
    ui.press("right", "t", "enter")
    assert replay.played == 3 and isinstance(ui.screen, ReplayScreen)
    ui.press("space", *["up"] * 6)
    ui.wait(2)
    assert app.game.state_hash == game.state_hash and ui.shows("Ended")
    ui.press("home")
    assert ui.screen.replay.played < 3
    ui.press("escape")
    assert not app.playing and not app.watching
    assert {path: path.read_bytes() for path in home.rglob("*.*")} == files


def test_after_an_error_the_player_is_told_where_the_report_is_and_plays_on(content, home, monkeypatch):
    app, ui = launch(content)
    app.start(on_the_road(content))
    app.save_folder.keep(app.game)
    before = app.game.state_hash
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError) as fault:
        patch.setattr(runner, "run", lambda ctx: 1 / 0)
        app.submit(commands.Travel(0))
    show_fault(app, fault.value)
    ui.window.step()
    (report,) = (home / "reports").iterdir()
    assert report.name in "".join(ui.texts())
    ui.press("enter")
    assert not isinstance(ui.screen, FaultScreen) and app.game.state_hash == before
    app.submit(commands.Travel(0))
    app.to_title()
