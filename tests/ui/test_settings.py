import os
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pygame
import pytest
import tomli

from game.base.errors import GameError
from game.ui import kit
from game.ui.kit.input.bindings import COMMANDS
from game.ui.kit.theme import theme, use_palette
from game.ui.main import make_app
from game.ui.screens.setup.settings import SettingsScreen
from game.ui.settings import Settings
from game.ui.settings_file import SettingsFile
from game.ui.window import Window
from tests.ui.driver import Driver, launch


def on_settings(size=(1280, 760)):
    window = Window(size=size)
    window.push(SettingsScreen(window))
    return Driver(window)


@pytest.fixture
def path(home):
    home.mkdir()
    yield home / "settings.toml"
    use_palette(False)


def test_a_new_file_has_a_format_and_every_setting_under_a_comment(path):
    stored = SettingsFile()
    stored.settings.music_volume, stored.settings.keys = 10, {"fire": "shift+x"}
    stored.write()
    text = path.read_text(encoding="utf-8")
    assert list(tomli.loads(text)) == ["format", *Settings.__struct_fields__]
    assert len(re.findall(r"^# .*\n[\w\[]", text, re.MULTILINE)) == 1 + len(Settings.__struct_fields__)
    again = SettingsFile()
    assert (again.settings, again.problems) == (Settings(music_volume=10, keys={"fire": "shift+x"}), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_comments_unknown_keys_and_edits_made_meanwhile_survive_a_write(path, encoding):
    text = '# café\r\nmods = ["é"]\r\nmusik_volume = 3\r\n[keys]\r\nfire = "Shift + X"\r\nsing = "z"\r\n'
    path.write_bytes(text.encode(encoding))
    stored = SettingsFile()
    assert stored.settings == Settings(mods=["é"], keys={"fire": "shift+x"})
    assert [problem.line for problem in stored.problems] == [3, 6]
    assert "Did you mean 'music_volume'?" in stored.problems[0].message
    path.write_bytes(f"tips = false\r\n{text}".encode(encoding))
    stored.settings.master_volume, stored.settings.keys = 5, {"wait": "f2"}
    stored.write()
    written = path.read_text(encoding="utf-8")
    assert "# café" in written
    keys = {"sing": "z", "wait": "f2"}
    assert tomli.loads(written) == {
        "tips": False,
        "mods": ["é"],
        "musik_volume": 3,
        "master_volume": 5,
        "keys": keys,
    }


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("music_volume = 500", "a whole number from 0 to 100, not 500"),
        ('animation = "slow"', 'one of "normal", "fast", "off", not \'slow\''),
        ('fullscreen = "yes"', "one of false, true"),
        ("mods = 3", "a list"),
        ("keys = 3", "a table"),
        ('keys = { fire = "enter" }', "not a key that a command can have"),
        ("keys = { fullscreen = true }", "belongs above"),
    ],
)
def test_a_wrong_value_is_named_and_costs_only_itself(path, lines, cause):
    path.write_text(f"tips = false\n{lines}\n")
    stored = SettingsFile()
    (problem,) = stored.problems
    assert (problem.file, problem.line, stored.settings) == (str(path), 2, Settings(tips=False))
    assert cause in problem.message


@pytest.mark.parametrize(
    ("text", "cause"), [("tips = \n", "not valid TOML"), ("format = 2\n", "newer version")]
)
def test_a_broken_file_is_named_on_the_title_and_kept(path, content, text, cause):
    text = f"music_volume = 10\n{text}"
    path.write_text(text)
    _, ui = launch(content)
    assert f"{path}:2:" in "".join(ui.texts())
    assert ui.shows(cause)
    assert ui.window.settings == Settings()
    ui.press("o", "right")
    assert ui.shows("changes last only until you quit")
    ui.press("escape")
    assert path.read_text() == text
    ui.click("Set it aside")
    assert path.with_name("settings-old-1.toml").read_text() == text
    assert SettingsFile().settings == Settings(text_size="large")
    assert not ui.shows("has a problem")


def test_a_failed_write_leaves_the_last_file(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path.write_text("tips = false\n")
    stored = SettingsFile()
    stored.settings.tips = True
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(GameError, match="No space left"):
        stored.write()
    assert [file.read_text() for file in path.parent.iterdir()] == ["tips = false\n"]


def test_the_screen_changes_every_setting_but_the_mods(path):
    path.write_text('tips_seen = ["cover"]')
    ui = on_settings()
    ui.press(*["enter", "down"] * 7, "tab", *["left", "down"] * 4, "tab", *["enter", "down"] * 4, "r")
    ui.press("tab", "enter", "f2")
    kept, default = SettingsFile().settings, Settings()
    same = {name for name in Settings.__struct_fields__ if getattr(kept, name) == getattr(default, name)}
    assert same == {"mods", "tips_seen"}
    assert (kept.text_size, kept.animation, kept.master_volume, kept.keys) == (
        "large",
        "fast",
        70,
        {"fire": "f2"},
    )


def test_text_has_three_sizes_and_the_palette_repaints_what_was_cached(path):
    ui, heights = on_settings((1920, 1080)), []
    for size in ("Small", "Normal", "Large"):
        ui.press("left", "left", *["right"] * len(heights))
        heights.append(dict(ui.window.frame.texts)[size].h)
    assert heights == [21, 25, 30]

    def friendly(colour):
        words = ui.window.surface.subsurface(dict(ui.window.frame.texts)["Friend"])
        return pygame.mask.from_threshold(words, colour, (9, 9, 9)).count()

    usual = kit.rgb("teal")
    assert friendly(usual)
    ui.press("down", "down", "enter")
    assert friendly(kit.rgb("teal"))
    assert not friendly(usual)


def nearest_pair(colours, sight):
    """The least CIELAB distance among the colours that carry meaning, as a dichromat sees them."""
    channels = np.array([colours[name][:3] for name in ("teal", "red", "green", "amber")]) / 255
    to_xyz = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
    x, y, z = np.cbrt(np.clip(channels**2.2 @ np.array(sight).T, 0, 1) @ to_xyz.T).T
    lab = np.stack([116 * y, 500 * (x - y), 200 * (y - z)], 1)
    return min(np.linalg.norm(a - b) for a, b in combinations(lab, 2))


def test_the_colour_blind_palette_stays_apart_without_red_or_green_cones():
    # Viénot, Brettel and Mollon's projections for protanopes and deuteranopes.
    for r, g, b in ((0.112, 0.888, 0.004), (0.293, 0.707, -0.022)):
        sight = [[r, g, 0], [r, g, 0], [b, -b, 1]]
        assert nearest_pair(theme().colours, sight) < 25 < nearest_pair(theme().colour_blind, sight)


def test_the_window_reopens_at_its_last_size(path, monkeypatch):
    ui = Driver()
    ui.resize(1300, 700)
    ui.window.quit()
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    assert Window().surface.size == (1300, 700)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 1080)])
    assert Window().surface.size == (1240, 700)


def test_new_games_have_the_chosen_mods_and_then_those_of_the_command_line(path):
    path.write_text('mods = ["b", "a"]')
    assert make_app(mods=["c", "a"]).mods == ("b", "a", "c")


def test_the_manual_names_every_setting_and_command():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [name for name in (*Settings.__struct_fields__, *COMMANDS) if f"`{name}`" not in manual] == []
