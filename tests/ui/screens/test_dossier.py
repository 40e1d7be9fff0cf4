"""The dossier screen: one key does a piece of legwork, and the file opens again on the result."""

import pytest

from game.rules.legwork import rivals
from game.ui.screens.dossier.screen import DossierScreen
from tests.bounty import on_a_bounty
from tests.ui.driver import launch


@pytest.fixture
def opened(content):
    app, ui = launch(content, "1", taught=True)
    game, task = on_a_bounty(content)
    app.start(game)
    ui.window.step()
    ui.press("shift+i")
    return app, ui, task


@pytest.mark.parametrize("key", ["1", "enter"])
def test_one_key_does_the_first_errand_and_shows_what_came_of_it(opened, key):
    app, ui, _ = opened
    ui.press(key)
    (note,) = app.game.dossiers()[0].notes
    assert note.title == app.content.legwork["guild_records"].name
    assert isinstance(ui.window.screens[-1], DossierScreen)


def test_the_file_closes_when_a_rival_takes_the_mark_meanwhile(opened):
    app, ui, task = opened
    ctx, rival = app.game._ctx, task.hunt.dossier.rivals[0]
    rival.step, rival.until = len(app.content.rival[rival.kind].steps) - 1, ctx.world.minutes
    rivals.delay(ctx, task, rival, 1)
    ui.press("1")
    assert task.result == "failed"
    assert not isinstance(ui.window.screens[-1], DossierScreen)
