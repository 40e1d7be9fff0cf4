"""Whole journeys through the real screens."""

from concurrent.futures import Future
from random import Random
from threading import Timer

import pygame
import pytest

from game.base.errors import UnknownId
from game.content import loading
from game.protocol import commands as do
from game.protocol.prompts import Acting, Choice
from game.saves.slot import Slot
from game.saves.snapshot import SaveError
from game.ui import context as app_module
from game.ui.main import play
from game.ui.screens.camp.screen import CampScreen
from game.ui.screens.fight.screen import FightScreen
from game.ui.screens.menus.obituary import ObituaryScreen
from game.ui.window import Window
from tests.ui.driver import Driver, die, launch, rig, soak


def answer(app, ui):
    """Take the first option that is open."""
    ui.press(str(next(n for n, option in enumerate(app.game.prompt.options, 1) if not option.reason)))


@pytest.fixture
def played(monkeypatch, content):
    """Gives the window as `play` leaves it, just before its loop."""
    windows, load = [], loading.load_content
    monkeypatch.setattr(Window, "run", lambda window: windows.append(window))
    monkeypatch.setattr(loading, "load_content", lambda mods: load(mods) if mods else content)

    def opened(**arguments):
        play(**arguments)
        ui = Driver(windows[0])
        ui.window.step()
        return ui

    return opened


def test_the_third_key_press_on_the_road_is_a_decision_in_play(content):
    app, ui = launch(content, "1")
    ui.press("r", "enter")
    assert isinstance(ui.screen, CampScreen)
    assert ui.shows(content.road.text)
    ui.press("1")
    assert isinstance(ui.screen, FightScreen)
    assert app.game.journal[-1].command == do.Travel(0)


def test_a_fight_resumes_in_a_fresh_app_where_the_window_was_closed(content):
    app, ui = launch(content, "1")
    ui.click("The Long Road")
    ui.click("Krok")
    ui.click("Roll the dice")
    ui.click("Spend the rest for me")
    ui.click("Set out")
    ui.click("Cross the")
    while isinstance(app.game.prompt, Choice):
        answer(app, ui)
    assert isinstance(app.game.prompt, Acting)
    before = app.game.state_hash
    ui.click("End phase")
    state, name = app.game.state_hash, app.game.view().party[0].name
    assert state != before
    ui.post(pygame.QUIT)
    ui.window.step()
    assert not ui.window.running

    app, ui = launch(content)
    assert ui.shows(name)
    ui.click("Continue")
    assert isinstance(ui.screen, FightScreen)
    assert app.game.state_hash == state


def test_a_death_leads_to_the_obituary_and_then_to_a_new_seed(content, home):
    app, ui = launch(content, "2")
    ui.press("r")
    ui.click("Khia")
    ui.press("enter")
    rig(app, ui, die)
    assert isinstance(ui.screen, ObituaryScreen)
    assert ui.shows(f"Killed by {app.game.view().record.cause}")
    (written,) = (home / "obituaries").glob("*.txt")
    assert "Khia" in written.read_text(encoding="utf-8")
    assert app.save_folder.saves() == []
    ui.press("enter")
    assert ui.shows("Who walks the road?")
    assert app.game.view().seed != "2"


def test_a_typed_seed_serves_one_run(content):
    app, ui = launch(content)
    ui.press("r", "o")
    ui.type("dust")
    ui.press("enter", "escape", "enter")
    assert app.game.view().seed == "dust"
    assert app.options == [next(iter(content.option))]
    ui.press("escape", "t", "n")
    assert app.game.view().seed != "dust"


def test_a_failed_save_keeps_the_window_open_once(content, monkeypatch):
    def full(*_, **__):
        raise SaveError("The disk is full.")

    _, ui = launch(content, "1")
    ui.press("enter", "enter", "escape")
    monkeypatch.setattr(Slot, "write", full)
    ui.press("q")
    assert ui.window.running
    assert ui.shows("The disk is full.")
    ui.press("q")
    assert not ui.window.running


def test_quick_play_starts_a_campaign(played):
    ui = played(seed=0, quick=True, character="Krok")
    view = ui.screen.app.game.view()
    assert (view.mode, view.seed, view.party[0].title) == ("campaign", "0", "Krok")
    assert ui.shows(view.prompt.title)


def test_a_named_character_is_preselected(played):
    ui = played(character="magda stern")
    ui.press("enter", "enter")
    assert ui.screen.app.game.view().party[0].name == "Magda Stern"


def test_an_unknown_character_is_refused_before_a_window_opens(monkeypatch, played):
    monkeypatch.setattr(app_module, "Window", lambda: pytest.fail("A window was opened."))
    with pytest.raises(UnknownId, match="Did you mean 'khia'"):
        played(character="kiha")


@pytest.mark.parametrize("quick", [True, *soak(False)])
def test_a_broken_mod_is_named_on_the_title(played, home, quick):
    mod = home / "mods" / "bent"
    mod.mkdir(parents=True)
    (mod / "mod.toml").write_text('id = "bent"\n')
    (mod / "guns.toml").write_text("[item.zip_gun]\nname = \n")
    ui = played(mods=["bent"], quick=quick)
    assert "guns.toml:2:" in "".join(ui.texts())
    ui.press("p", "enter")
    assert ui.shows("Who walks the road?")


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_keys_and_clicks_breaks_a_screen(content, seed):
    app, ui = launch(content, str(seed), (1024, 640))
    dice = Random(seed)
    for _ in range(500):
        frame = ui.window.frame
        spots = [spot for spot in frame.hotspots if spot.on_click]
        if spots and dice.random() < 0.4:
            ui.click_at(dice.choice(spots).area.center)
        else:
            keys = [key for key in frame.keys if key != "f11" and not key.startswith("kp")]
            ui.press(dice.choice([*keys, "f6", "enter"]))
        ui.window.running = True
        assert ui.texts()
    app.to_title()
    assert not any(save.problem for save in app.save_folder.saves())


def test_the_title_answers_while_the_game_loads_and_a_choice_waits_for_it(monkeypatch, content):
    app, ui = launch(None)
    coming = Future()
    monkeypatch.setattr(app_module, "preload", lambda mods: coming)
    app.preload_content()
    ui.press("down", "up")
    assert app.loading
    Timer(0.05, coming.set_result, [content]).start()
    ui.press("n")
    assert app.game.content is content
