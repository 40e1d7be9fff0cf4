"""The first menu."""

from functools import partial

from pygame import Rect

from game.base.errors import GameError
from game.ui import kit
from game.ui.app import App
from game.ui.menus.arena import ArenaScreen
from game.ui.menus.hall import HallScreen
from game.ui.menus.saves import SavesScreen, whereabouts
from game.ui.menus.splash import draw_logo


class TitleScreen(kit.Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self.menu = kit.MenuState()
        self.scroll = kit.ScrollState()
        self.problem = ""
        self.goal = ""
        self._load()

    def _load(self) -> None:
        self.saves = self.app.shelf.saves()
        try:
            self.goal, self.problem = self.app.content.road.text, ""
        except GameError as error:
            self.problem = str(error)

    def draw(self, canvas: kit.Canvas) -> None:
        room = draw_logo(canvas)
        entries = self._entries()
        kit.menu(canvas, room, self.menu, [item for item, _ in entries], [note for _, note in entries])
        if self.problem:
            self._draw_problem(canvas, Rect(room.right + 40, 60, canvas.rect.w - room.right - 80, 0))

    def _entries(self) -> list[tuple[kit.Button, str]]:
        app = self.app
        broken = "The game's content has to load first." if self.problem else None
        damaged = sum(bool(save.problem) for save in self.saves)
        entries = []
        if self.saves:
            last = self.saves[0]
            action = self._open_saves if last.problem else partial(app.resume, last)
            note = last.problem or f"{last.character} · {whereabouts(last)}"
            entries.append((kit.Button("Continue", "c", action), note))
        return [
            *entries,
            (
                kit.Button("Campaign", "n", app.new_campaign, disabled=broken),
                "Cross Avernus, take contracts, and find the last Drakonium.",
            ),
            (
                kit.Button("The Long Road", "r", app.new_road, disabled=broken),
                f"One life, and a fight on every leg. {self.goal}",
            ),
            (kit.Button("Arena", "a", self._open_arena, disabled=broken), "Any fighters, on any ground."),
            (kit.Button("Codex", "x", app.open_codex, disabled=broken), ""),
            (
                kit.Button("Saved games", "s", self._open_saves),
                f"{damaged} cannot be read." if damaged else "",
            ),
            (kit.Button("Hall of runs", "h", lambda: self.window.push(HallScreen(app))), ""),
            (kit.Button("Quit", "q", self.window.quit), ""),
        ]

    def _draw_problem(self, canvas: kit.Canvas, box: Rect) -> None:
        box.h = min(canvas.rect.h - 130, kit.paragraph_height(canvas, self.problem, box.w - 50) + 130)
        body = canvas.panel(box, "red", pad=18)
        canvas.text("The game's content did not load", kit.cut_top(body, 28).topleft, "heading", "red")
        buttons = [kit.Button("Try again", "t", self._load)]
        if self.app.mods:
            buttons.append(kit.Button("Play without mods", "m", self._drop_mods))
        kit.button_row(canvas, kit.cut_bottom(body, kit.BUTTON_HEIGHT), buttons)
        kit.text_area(canvas, body, self.scroll, self.problem, keys=False)

    def _drop_mods(self) -> None:
        self.app.mods = ()
        self._load()

    def _open_arena(self) -> None:
        self.window.push(ArenaScreen(self.app))

    def _open_saves(self) -> None:
        self.window.push(SavesScreen(self.app))
