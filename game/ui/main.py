"""Opens the window, and shows the first screen that the command line asks for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from game.base.errors import GameError
from game.base.memory import gc_paused
from game.ui.context import AppContext
from game.ui.memory_upkeep import MemoryUpkeep
from game.ui.screens.menus.splash import Splash
from game.ui.screens.teaching import attach
from game.ui.settings_file import SettingsFile

if TYPE_CHECKING:
    from game.content.library import Content
    from game.protocol.setup import Arena


def play(
    seed: int | str | None = None,
    quick: bool = False,
    character: str | None = None,
    mods: Sequence[str] = (),
    arena: "Arena | None" = None,
) -> None:
    """Open the window and run until the player quits. An unknown name raises before the window opens."""
    content = None
    if character or arena:
        content = _load_and_check_names([*SettingsFile().settings.mods, *mods], character, arena)
    with open_app(content, mods) as app:
        app.seed = "" if seed is None else str(seed)
        app.character = character
        attach(app)
        try:
            if arena:
                app.new_arena(arena)
            elif quick:
                with gc_paused():
                    app.quick_campaign()
            else:
                app.to_title()
                app.preload_content()
        except GameError as error:
            app.to_title()
            app.window.toast(str(error).partition("\n")[0], "red")
        app.window.run()


@contextmanager
def open_app(content: "Content | None" = None, mods: Sequence[str] = ()) -> Iterator[AppContext]:
    """Opens the window and draws the splash screen, and only then starts the sound and memory upkeep."""
    app = AppContext(content=content, mods=mods)
    app.window.on_fault = partial(_show_fault, app)
    app.window.push(Splash())
    app.window.step()
    from game.ui.audio.player import AudioPlayer

    with AudioPlayer(app), MemoryUpkeep(app):
        yield app
        app.finish_loading()


def _show_fault(app: AppContext, error: Exception) -> None:
    app.finish_loading()
    from game.ui.screens.menus.error import show_fault

    show_fault(app, error)


def _load_and_check_names(
    mods: Sequence[str], character: str | None, arena: "Arena | None"
) -> "Content | None":
    """Loads the content, and raises if it lacks a name given on the command line.

    Returns None if the content is broken, which the title screen reports.
    """
    from game.content.loading import load_content

    try:
        content = load_content(mods)
    except GameError:
        return None
    if character:
        content.find(character, "pregen", "template")
    if arena:
        for name in (*arena.party, *arena.foes):
            content.find(name, "pregen", "template", "creature")
        for kind, setting in (("biome", arena.biome), ("light", arena.light), ("weather", arena.weather)):
            if setting:
                content.find(setting, kind)
    return content
