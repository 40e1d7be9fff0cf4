"""The hall of runs: a list of finished runs, with their obituaries and replays."""

from functools import cache, partial

from game.base.folders import display_path
from game.session.hall import HallEntry
from game.session.watchable import replay_problem
from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.menus.page import page
from game.ui.screens.menus.saves import MODES, watch_replay
from game.ui.widgets import help_rows


class HallScreen(kit.Screen):
    help_page = kit.HelpPage("the hall of runs", "Every finished run, and how it ended.", help_rows.LIST)

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.entries = app.save_folder.hall()
        self.list, self.scroll = kit.ListState(), kit.ScrollState()
        self._text = cache(HallEntry.text)
        self._replay_problem = cache(replay_problem)

    def draw(self, canvas: kit.Canvas) -> None:
        lead = f"{len(self.entries)} ended, {sum(entry.won for entry in self.entries)} won."
        room = page(canvas, "Hall of runs", lead, [kit.Button("Back", "escape", self.close)], [], (1240, 760))
        left, right = kit.columns(room, 0, 0, gap=12)
        rows = [
            kit.Row(
                entry.character,
                f"{MODES[entry.mode]}, day {entry.day}" if entry.mode in MODES else "",
                f"Won: {entry.fate}" if entry.won else entry.fate,
                "amber" if entry.won else "ink",
                icon=self.app.sprites.portrait(entry.art),
            )
            for entry in self.entries
        ]
        empty = "No run has ended yet."
        index = kit.scroll_list(canvas, canvas.panel(left), self.list, rows, row_height=72, empty=empty)
        body = canvas.panel(right, pad=20)
        if index is not None:
            entry = self.entries[index]
            if entry.replay and (problem := self._replay_problem(entry.replay)):
                height = kit.paragraph_height(canvas, problem, body.w)
                kit.paragraph(canvas, kit.cut_bottom(body, height), problem, colour="dim")
            elif entry.replay:
                button = kit.Button("Watch the replay", "w", partial(watch_replay, self.app, entry.replay))
                kit.button_row(canvas, kit.cut_bottom(body, kit.BUTTON_HEIGHT), [button])
            prose: kit.Prose = [
                self._text(entry),
                kit.TextRun(f"\n{display_path(entry.path)}", "dim", "small"),
            ]
            kit.text_area(canvas, body, self.scroll, prose, "large", keys=False)
