"""Opens the window, and shows the first screen that the command line asks for.

It also holds the table from each route of `navigation.py` to its screen.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from game.base.errors import GameError
from game.base.memory import gc_paused
from game.ui import navigation
from game.ui.context import AppContext
from game.ui.kit import Screen
from game.ui.memory_upkeep import MemoryUpkeep
from game.ui.screens.menus.splash import Splash
from game.ui.screens.teaching import attach
from game.ui.settings_file import SettingsFile
from game.ui.window import Window

if TYPE_CHECKING:
    from game.content.library import Content
    from game.protocol.setup import Arena
    from game.session.replay import Replay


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


def play_replay(replay: "Replay") -> None:
    """Opens the window on a replay, and runs until it is closed."""
    from game.ui.screens.replay import ReplayScreen

    with open_app() as app:
        ReplayScreen(app, replay).begin()
        app.window.run()


def make_app(
    window: Window | None = None, *, content: "Content | None" = None, mods: Sequence[str] = ()
) -> AppContext:
    """Returns an app that can open every screen. It shows nothing yet, and has no sound."""
    return AppContext(window or Window(), _screen_for, content=content, mods=mods)


def _screen_for(app: AppContext, route: navigation.ScreenRoute) -> Screen:
    """Builds a route's screen. Each is imported only here, so that the title appears before the rest load."""
    match route:
        case navigation.TitleRoute():
            from game.ui.screens.menus.title import TitleScreen

            return TitleScreen(app)
        case navigation.SavesRoute():
            from game.ui.screens.menus.saves import SavesScreen

            return SavesScreen(app)
        case navigation.HallRoute():
            from game.ui.screens.menus.hall import HallScreen

            return HallScreen(app)
        case navigation.ModsRoute():
            from game.ui.screens.setup.mods import ModsScreen

            return ModsScreen(app)
        case navigation.SettingsRoute():
            from game.ui.screens.setup.settings import SettingsScreen

            return SettingsScreen(app.window)
        case navigation.TutorialRoute():
            from game.ui.screens.teaching.course import CourseScreen

            return CourseScreen(app)
        case navigation.ArenaSetupRoute():
            from game.ui.screens.setup.arena import ArenaScreen

            return ArenaScreen(app)
        case navigation.CodexRoute(page):
            from game.ui.screens.codex.screen import CodexScreen

            return CodexScreen(app.content, app.sprites, page)
        case navigation.PauseRoute():
            from game.ui.screens.menus.pause import PauseScreen

            return PauseScreen(app)
        case navigation.DossierRoute(quest):
            from game.ui.screens.dossier.screen import DossierScreen

            return DossierScreen(app, quest)
        case navigation.JournalRoute():
            from game.ui.screens.campaign.journal import JournalScreen

            return JournalScreen(app)
        case navigation.SheetRoute(member):
            from game.ui.screens.character.party_member import PartyMemberScreen

            return PartyMemberScreen(app, member)
        case navigation.InventoryRoute(member, item):
            from game.ui.screens.character.party_member import PartyMemberScreen

            return PartyMemberScreen(app, member, inventory=True, item=item)
        case navigation.RosterRoute():
            from game.ui.screens.character.roster import RosterScreen

            return RosterScreen(app)
        case navigation.OverworldRoute():
            from game.ui.screens.campaign.overworld import OverworldScreen

            return OverworldScreen(app)
        case navigation.CounterRoute():
            from game.ui.screens.campaign.shop import CounterScreen

            return CounterScreen(app)
        case navigation.CampRoute():
            from game.ui.screens.camp.screen import CampScreen

            return CampScreen(app)
        case navigation.FightRoute():
            from game.ui.screens.fight.screen import FightScreen

            return FightScreen(app)
        case navigation.ObituaryRoute():
            from game.ui.screens.menus.obituary import ObituaryScreen

            return ObituaryScreen(app)
        case navigation.EndingRoute():
            from game.ui.screens.menus.obituary import EndingScreen

            return EndingScreen(app)
    raise TypeError(f"No screen is listed for {route}.")


@contextmanager
def open_app(content: "Content | None" = None, mods: Sequence[str] = ()) -> Iterator[AppContext]:
    """Opens the window and draws the splash screen, and only then starts the sound and memory upkeep."""
    app = make_app(content=content, mods=mods)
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
