"""The mod screen, and reloading in the arena."""

from game.protocol.setup import Arena
from game.ui.screens.setup.reloading import reload_arena
from tests.session.script import SURVEY_RIFLE, write_mod
from tests.ui.driver import launch


def test_a_broken_mod_is_explained_and_a_mended_one_is_played(content, home):
    write_mod(home / "mods" / "guns", SURVEY_RIFLE.replace("900", "2d6"))
    app, ui = launch(content)
    ui.press("m", "end", "enter")
    assert app.window.settings.mods == ["guns"]
    assert ui.shows("guns.toml, line 3")
    ui.press("escape")
    ui.wait(0.1)
    assert ui.shows("did not load")
    write_mod(home / "mods" / "guns", SURVEY_RIFLE)
    ui.press("m")
    assert "survey_rifle" in app.content.item
    ui.press("down", "enter")
    assert app.window.settings.mods == []
    assert "survey_rifle" not in app.content.item


def test_reloading_restarts_the_fight_or_leaves_it_be(content, tmp_path):
    def hound(name):
        return write_mod(tmp_path / "mod", f"[creature.wastehound]\npatch = true\nname = {name}")

    app, ui = launch(content, seed="1")
    app.use_mods([hound('"Old dog"')])
    app.new_arena(Arena(("lara",), ("wastehound",), "salt_flats", metres=40, contact=False))
    before = app.game
    hound("New dog")
    assert not reload_arena(app)
    ui.wait(0.1)
    assert ui.shows("guns.toml:3")
    assert app.game is before
    hound('"New dog"')
    ui.press("f5")
    assert (app.game.seed, app.content.creature["wastehound"].name) == (before.seed, "New dog")
