"""The list of saved games."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from game.base.folders import display_path
from game.saves.archive import SaveError
from game.saves.slot import SaveInUse
from game.session.save_folder import SaveInfo
from game.session.watchable import replay_problem
from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.menus.page import page
from game.ui.widgets import help_rows

MODES = {"campaign": "Campaign", "road": "Long Road", "arena": "Arena"}


def save_summary(save: SaveInfo) -> str:
    """Returns a save's mode, place and day as one line."""
    when = ", ".join(filter(None, (save.place, f"day {save.day}")))
    return f"{MODES[save.mode]} · {when}" if save.mode in MODES else when


def watch_replay(app: AppContext, path: Path) -> None:
    """Plays back the game that is recorded in this file."""
    from game.saves.recording import read_recording
    from game.session.replay import Replay
    from game.ui.screens.replay import ReplayScreen

    ReplayScreen(app, Replay(read_recording(path), path.name)).begin()


def _name(save: SaveInfo) -> str:
    return save.character or save.path.name


class SavesScreen(kit.Screen):
    help_page = kit.HelpPage(
        "saved games", "A run is saved after every command, and resumes where it stopped.", help_rows.LIST
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.saves = app.save_folder.saves()
        self.list = kit.ListState()
        self.to_delete: SaveInfo | None = None
        self._replay_problem = cache(replay_problem)

    def draw(self, canvas: kit.Canvas) -> None:
        app = self.app
        back = kit.Button("Back", "escape", app.to_title)
        room = page(canvas, "Saved games", "A run saves itself as you play.", [back], [], (1040, 620))
        left, right = kit.columns(room, 0, 440, gap=12)
        rows = [
            kit.Row(
                _name(save),
                "Cannot be read" if save.problem else "",
                save.problem or save_summary(save),
                value_colour="red",
                icon=app.sprites.portrait(save.art),
            )
            for save in self.saves
        ]
        empty = "No saved games. Start a campaign or the Long Road to make one."
        index = kit.scroll_list(canvas, canvas.panel(left), self.list, rows, row_height=84, empty=empty)
        body = canvas.panel(right, pad=18)
        if index is None:
            return
        save = self.saves[index]
        canvas.sprite(app.sprites.portrait(save.art), kit.cut_top(body, 176))
        kit.cut_top(body, kit.paragraph(canvas, body, _name(save), "heading").h)
        prose = [kit.TextRun(save.problem, "red") if save.problem else save_summary(save)]
        no_replay = "" if save.problem else self._replay_problem(save.path)
        prose.append(kit.TextRun(f"\n\n{display_path(save.path)}", "dim", "small"))
        if no_replay:
            prose.append(kit.TextRun(f"\n\n{no_replay}", "dim", "small"))
        kit.cut_top(body, kit.paragraph(canvas, body, prose).h, 16)
        buttons = [
            kit.Button(
                "Resume", "enter", partial(self._resume, save), primary=True, disabled=save.problem or None
            )
        ]
        if not (save.problem or no_replay):
            buttons.append(kit.Button("Replay", "w", partial(watch_replay, app, save.path)))
        elif save.problem and save.has_backup:
            buttons.append(
                kit.Button("Load the backup", "b", partial(app.resume, save, backup=True), primary=True)
            )
        kit.button_row(
            canvas, body, [*buttons, kit.Button("Delete", "d", partial(self._ask_to_delete, save))]
        )
        if self.to_delete:
            self._draw_confirmation(canvas, self.to_delete)

    def _resume(self, save: SaveInfo) -> None:
        """Resumes a save.

        Some damage shows only when a save is loaded in full; the save is then marked as unreadable, so that
        its backup is offered.
        """
        try:
            self.app.resume(save)
        except SaveInUse:
            raise
        except SaveError as error:
            self.saves[self.saves.index(save)] = replace(save, problem=str(error))

    def _draw_confirmation(self, canvas: kit.Canvas, save: SaveInfo) -> None:
        buttons = [
            kit.Button("Keep it", "escape", partial(self._ask_to_delete, None), primary=True),
            kit.Button("Delete it", "y", partial(self._delete, save)),
        ]
        body = kit.dialog(canvas, "Delete this save?", (520, 220), buttons=buttons)
        kit.paragraph(canvas, body, f"{_name(save)} will be gone for good, and so will the backup.")

    def _ask_to_delete(self, save: SaveInfo | None) -> None:
        self.to_delete = save

    def _delete(self, save: SaveInfo) -> None:
        self.to_delete = None
        self.app.save_folder.delete(save)
        self.saves = self.app.save_folder.saves()
