"""The title menu.

It opens other screens by their routes, so it appears before the engine loads.
"""

from dataclasses import replace
from datetime import date
from functools import partial

from pygame import Rect

from game.base.errors import GameError
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.screens.menus.saves import save_summary
from game.ui.screens.menus.splash import draw_logo


def _draw_problem(
    canvas: kit.Canvas,
    side: Rect,
    max_height: int,
    title: str,
    text: str,
    buttons: list[kit.Button],
    scroll: kit.ScrollState,
) -> None:
    """Draws a red panel that describes a problem, in room cut from the top of `side`."""
    height = min(max_height, kit.paragraph_height(canvas, text, side.w - 50) + 120)
    body = canvas.panel(kit.cut_top(side, height), "red", pad=18)
    canvas.text(title, kit.cut_top(body, 28).topleft, "heading", "red")
    kit.button_row(canvas, kit.cut_bottom(body, kit.BUTTON_HEIGHT), buttons)
    kit.text_area(canvas, body, scroll, text, keys=False)


class TitleScreen(kit.Screen):
    help_page = kit.HelpPage(
        "Waste World",
        "A tactical roguelike that runs tabletop rules exactly, and shows you every die. If you are new, the "
        "tutorial takes about ten minutes.",
        (
            ("Campaign", "The full game: an overworld, towns, contracts and a story."),
            ("The Long Road", "One life, and an encounter on every leg."),
            ("Daily run", "The Long Road with today's date for its seed."),
            ("Arena", "Any fighters on any ground, with nothing at stake."),
        ),
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.menu = kit.MenuState()
        self.scrolls = kit.ScrollState(), kit.ScrollState()
        self.problem = ""
        self.goal = self.story = ""
        self.saves = app.save_folder.saves()
        self._drawn = self._loaded = False

    def update(self, seconds: float) -> bool:
        """Reads the content once the menu has been drawn and any background loading has finished."""
        due = self._drawn and not (self._loaded or self.app.loading)
        if due:
            self._load()
        return due

    def _load(self) -> None:
        self._loaded = True
        try:
            self.goal, self.problem = self.app.content.road.text, ""
            self.story = self.app.content.campaign.text
        except GameError as error:
            self.problem = str(error)

    def draw(self, canvas: kit.Canvas) -> None:
        self._drawn = True
        room = draw_logo(canvas)
        broken = "The game's content has to load first." if self.problem else None
        games = self._game_buttons(broken)
        items, notes = [self._wait_for_loading(item) for item, _ in games], [note for _, note in games]
        kit.menu(
            canvas,
            room,
            self.menu,
            items,
            notes,
            list(map(self._wait_for_loading, self._minor_buttons(broken))),
        )
        side = Rect(room.right + 40, room.y - 200, min(760, canvas.rect.w - room.right - 80), room.h + 190)
        stored = self.app.window.settings_file
        if stored.problems:
            share = side.h // 2 if self.problem else side.h
            outcome = "The defaults are in use" if stored.unreadable else "Those lines are ignored"
            text = "\n".join(map(str, stored.problems)) + f"\n\n{outcome}, and the file has been kept."
            buttons = [
                kit.Button("Read it again", "f", self._reread_settings),
                kit.Button("Set it aside and start a new file", "w", self._renew_settings),
            ]
            _draw_problem(
                canvas, side, share, "The settings file has a problem", text, buttons, self.scrolls[0]
            )
        if self.problem:
            buttons = [
                kit.Button("Try again", "y", self._load),
                kit.Button("Choose mods", "m", partial(self.app.open, navigation.ModsRoute())),
            ]
            if self.app.mods:
                buttons.append(kit.Button("Play without mods", "p", self._drop_mods))
            title = "The game's content did not load"
            _draw_problem(canvas, side, side.h, title, self.problem, buttons, self.scrolls[1])

    def _wait_for_loading(self, button: kit.Button) -> kit.Button:
        """Returns the button, changed so that a press during background loading waits for it to finish."""

        def press() -> None:
            self.app.finish_loading()
            self.update(0)
            button.on_click()

        return replace(button, on_click=press) if self.app.loading else button

    def _game_buttons(self, broken: str | None) -> list[tuple[kit.Button, str]]:
        """Returns the main buttons, each with its note. `broken` is the reason to disable new games."""
        app = self.app
        entries = []
        if self.saves:
            last = self.saves[0]
            action = (
                partial(self.app.open, navigation.SavesRoute()) if last.problem else partial(app.resume, last)
            )
            note = last.problem or f"{last.character} · {save_summary(last)}"
            entries.append((kit.Button("Continue", "c", action), note))
        today = date.today()
        daily = f"The Long Road of {today.day} {today:%B}, the same for everyone."
        games: list[tuple[str, str, kit.Action, str]] = [
            ("Campaign", "n", app.new_campaign, self.story),
            (
                "Tutorial",
                "t",
                partial(self.app.open, navigation.TutorialRoute()),
                "Learn to fight, in about ten minutes.",
            ),
            ("The Long Road", "r", app.new_road, f"One life, and a fight on every leg. {self.goal}"),
            ("Daily run", "d", partial(app.new_daily, today), daily),
            (
                "Arena",
                "a",
                partial(self.app.open, navigation.ArenaSetupRoute()),
                "Any fighters, on any ground.",
            ),
        ]
        return entries + [(kit.Button(*game[:3], disabled=broken), game[3]) for game in games]

    def _minor_buttons(self, broken: str | None) -> list[kit.Button]:
        app = self.app
        damaged = sum(bool(save.problem) for save in self.saves)
        saves = f"Saves ({damaged} bad)" if damaged else "Saved games"
        return [
            kit.Button(saves, "s", partial(self.app.open, navigation.SavesRoute())),
            kit.Button("Hall of runs", "h", partial(self.app.open, navigation.HallRoute())),
            kit.Button("Codex", "x", app.open_codex, disabled=broken),
            kit.Button("Mods", "m", partial(self.app.open, navigation.ModsRoute())),
            kit.Button("Settings", "o", partial(app.open, navigation.SettingsRoute())),
            kit.Button("Quit", "q", self.app.window.quit),
        ]

    def _reread_settings(self) -> None:
        self.app.finish_loading()
        before = self.app.window.settings.mods
        self.app.window.settings_file.read()
        self.app.window.save_settings()
        if (mods := self.app.window.settings.mods) != before:
            self.app.use_mods([*mods, *(name for name in self.app.mods if name not in before)])
            self._load()

    def _renew_settings(self) -> None:
        self.app.window.toast(f"The old file is now {self.app.window.settings_file.set_aside()}.")

    def _drop_mods(self) -> None:
        self.app.use_mods(())
        self._load()
