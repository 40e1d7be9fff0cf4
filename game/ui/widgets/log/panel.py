"""The log as a panel, and opened out over the whole screen."""

from itertools import takewhile

from pygame import Rect
from pygame.typing import RectLike

from game.protocol.events import Event
from game.ui import kit
from game.ui.context import AppContext
from game.ui.widgets.log.digest import digest
from game.ui.widgets.log.entries import Kind, LogEntry
from game.ui.widgets.log.rows import draw_row, row_height

_CONTROLS = 26
_FILTERS: dict[str, Kind | None] = {
    "All": None,
    "Your attacks": "ours",
    "Against you": "theirs",
    "Other rolls": "roll",
    "Gear": "gear",
    "Story": "story",
}


class LogPanel:
    """Shows the newest rows that fit, and scrolls by whole rows. Pressing `key` opens the full-screen log."""

    def __init__(self, app: AppContext, key: str = "l") -> None:
        self._app, self._key = app, key
        self._newest: Event | None = None
        self._entries: list[LogEntry] = []
        self._back = 0  # rows scrolled back from the newest
        self._fresh = 0  # rows added by the last command

    @property
    def entries(self) -> list[LogEntry]:
        game = self._app.game
        newest = game.log[-1] if game.log else None
        if newest is not self._newest:
            threshold = game.content.ruleset.d20.threshold
            fresh = list(takewhile(lambda event: event is not self._newest, reversed(game.log)))
            self._fresh = len(digest(reversed(fresh), threshold)) if self._newest else 0
            self._newest, self._back = newest, 0
            self._entries = digest(game.log, threshold, strolls=True)
        return self._entries

    @property
    def shows(self) -> object:
        """A cache key that changes whenever the panel would look different."""
        return id(self.entries), self._back

    def _listed(self, canvas: kit.Canvas, room: Rect) -> list[LogEntry]:
        """Returns the rows to draw. If new rows overflow, moves and then foes' misses are dropped."""
        entries = self.entries
        if self._back:
            return entries[: -self._back]
        fresh = range(max(0, len(entries) - self._fresh), len(entries))
        excess = sum(row_height(canvas, entries[n], room.w) for n in fresh) - room.h
        skipped = set()
        for n in sorted(fresh, key=lambda n: -entries[n].minor):
            if entries[n].minor and excess > 0:
                excess -= row_height(canvas, entries[n], room.w)
                skipped.add(n)
        if skipped:
            return [entries[n] for n in fresh if n not in skipped] or entries
        return entries

    def draw(self, canvas: kit.Canvas, rect: RectLike) -> None:
        room = canvas.panel(rect, pad=5)
        side = kit.cut_right(room, _CONTROLS, 10)
        kit.cut_left(room, 6, 0)
        canvas.hotspot(rect, on_wheel=self._scroll, focusable=False)
        entries, top = self.entries, room.bottom
        shown: list[tuple[LogEntry, Rect]] = []
        for entry in reversed(self._listed(canvas, room)):
            height = row_height(canvas, entry, room.w)
            if top - height < room.y and shown:
                break
            top -= height
            shown.append((entry, Rect(room.x, top, room.w, height)))
        with canvas.clip(room.inflate(12, 4)):
            for entry, box in reversed(shown):
                draw_row(canvas, entry, box.move(0, room.y - top), self._app.open_codex)
        canvas.bind(self._key, self.expand)
        controls: list[tuple[str, str, kit.Action, bool]] = [
            (kit.key_label(self._key), "Open the whole log", self.expand, True),
            ("↑", "Earlier rows", lambda: self._scroll(1), self._back + len(shown) < len(entries)),
            ("↓", "Later rows", lambda: self._scroll(-1), self._back > 0),
        ]
        for label, tip, action, live in controls:
            box = kit.cut_top(side, min(_CONTROLS, side.h), 3)
            canvas.fill(box, "hover" if canvas.hovered(box) else "raised", 4)
            canvas.text(label, box.center, "bold", "amber" if live else "faint", anchor="center")
            canvas.hotspot(box, action if live else None, tip)
        if not self._back and (unread := self._fresh - len(shown)) > 0:
            more = canvas.text(f"+{unread}", side.midtop, "small_bold", "amber", anchor="midtop")
            canvas.hotspot(more, self.expand, "More has just happened than fits here. Open the whole log.")

    def expand(self) -> None:
        self._app.window.push(LogScreen(self._app, self.entries, self._key))

    def _scroll(self, rows: int) -> None:
        self._back = max(0, min(len(self._entries) - 1, self._back + rows))


class LogScreen(kit.Screen):
    overlay = rebindable = True
    help_page = kit.HelpPage(
        "the log",
        "Each row has its die and its working. Successes are the die plus the terms, less 10.",
        (("{left} {right}", "Show only one kind of row."), ("{up} {down}, wheel", "Scroll.")),
    )

    def __init__(self, app: AppContext, entries: list[LogEntry], key: str) -> None:
        self._app, self._entries, self._key = app, entries, key
        self._filter_by(0)

    def _filter_by(self, tab: int) -> None:
        kind = list(_FILTERS.values())[tab]
        self._tab, self._scroll = tab, kit.ScrollState(follow=True)
        self._shown = [entry for entry in self._entries if kind in (None, entry.kind)]

    def draw(self, canvas: kit.Canvas) -> None:
        room = kit.dialog(canvas, "Log", (1240, canvas.rect.h), on_close=self.close)
        canvas.bind(self._key, self.close)
        kit.tabs(canvas, kit.cut_top(room, 30, 10), list(_FILTERS), self._tab, self._filter_by)
        if not self._shown:
            canvas.text("Nothing of this kind has happened lately.", room.topleft, "body", "dim")
        width = room.w - 20
        heights = [row_height(canvas, entry, width) + 2 for entry in self._shown]
        with kit.scroll_area(canvas, room, self._scroll, sum(heights)) as content:
            for entry, height in zip(self._shown, heights, strict=True):
                box = Rect(content.x, content.y, width, height)
                content.y += height
                if box.colliderect(room):
                    draw_row(canvas, entry, box, self._app.open_codex)
