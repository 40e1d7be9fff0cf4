"""The codex: categories, a list that can be searched, and the page."""

from dataclasses import dataclass, field, replace
from functools import partial

from pygame import Rect

from game.content.library import Content
from game.ui import kit
from game.ui.kit.controls.scrolling import GUTTER
from game.ui.render.sprites.library import Sprites
from game.ui.screens.codex.front import front_page
from game.ui.screens.codex.page import PagePainter
from game.ui.screens.codex.pictures import Pictures
from game.ui.widgets import help_rows
from game.view.codex.book import codex_of
from game.view.codex.page import CATEGORY, Page

_ROW = 28
_HINTS = (
    ("← →", "subject"),
    ("↑ ↓", "entry"),
    ("PgUp PgDn", "scroll"),
    ("Tab", "links"),
    ("Enter", "follow"),
)


@dataclass
class _Location:
    """One entry in the browsing history. With no kind and no query, it is the front page."""

    kind: str = ""
    page: str = ""
    query: str = ""
    search: kit.FieldState = field(default_factory=kit.FieldState)
    entries: kit.ListState = field(default_factory=kit.ListState)
    view: kit.ScrollState = field(default_factory=kit.ScrollState)


class CodexScreen(kit.Screen):
    overlay = True
    help_page = kit.HelpPage(
        "the codex", "Every rule, creature and item, written from what the game runs.", help_rows.LIST
    )

    def __init__(self, content: Content, sprites: Sprites, page: str | None = None) -> None:
        self._codex = codex_of(content)
        self._pictures = Pictures(content, sprites)
        self._subjects = kit.ListState()
        self._history: list[_Location] = []
        self._location = self._location_of(page or "")

    @property
    def page(self) -> Page | None:
        """The page that is open."""
        return self._codex.pages.get(self._location.page)

    def draw(self, canvas: kit.Canvas) -> None:
        body = kit.dialog(canvas, "Codex", (1340, 960), on_close=self.close)
        footer = kit.cut_bottom(body, kit.BUTTON_HEIGHT, 10)
        subjects = kit.cut_left(body, 176, 14)
        search = kit.cut_top(subjects.copy(), kit.BUTTON_HEIGHT)
        if self._location.kind or self._location.query:
            entries = kit.cut_left(body, 280, 14)
            self._draw_page(canvas, body)
            self._draw_entries(canvas, entries)
        else:
            front_page(canvas, self._draw_background(canvas, body), self._codex, self._browse)
        kit.cut_top(subjects, search.h, 10)
        self._draw_subjects(canvas, subjects)
        self._draw_footer(canvas, footer)
        for key, step in (("pageup", -1), ("pagedown", 1)):
            canvas.bind(key, partial(self._location.view.scroll, step * (body.h - 120)))
        kit.text_field(canvas, search, self._location.search, "Type to search", on_change=self._on_search)

    def _location_of(self, key: str) -> _Location:
        page = self._codex.pages.get(key)
        return _Location(page.kind, key) if page else _Location()

    def _listed(self) -> list[Page]:
        """Returns the pages in the list: the search results, or else the open category."""
        location = self._location
        if location.query:
            return self._codex.search(location.query)
        return self._codex.by_kind.get(location.kind, [])

    def _go_to(self, location: _Location) -> None:
        self._history.append(self._location)
        self._location = location

    def _follow_link(self, key: str) -> None:
        if key != self._location.page:
            self._go_to(self._location_of(key))

    def _back(self) -> None:
        self._location = self._history.pop()

    def _browse(self, kind: str) -> None:
        self._go_to(self._location_of(self._codex.by_kind[kind][0].key) if kind else _Location())

    def _show(self, page: Page | None) -> None:
        self._location.page, self._location.view = page.key if page else "", kit.ScrollState()

    def _on_search(self, text: str) -> None:
        location = self._location
        if text.strip() == location.query:
            return
        if not location.query:
            self._history.append(replace(location, search=kit.FieldState()))
        location.query, location.entries = text.strip(), kit.ListState()
        self._show(next(iter(self._listed()), None))

    def _draw_footer(self, canvas: kit.Canvas, strip: Rect) -> None:
        reason = None if self._history else "This is the first page that you opened."
        kit.button(
            canvas, kit.cut_left(strip, 176, 14), kit.Button("Back", "alt+left", self._back, disabled=reason)
        )
        hints = [
            run
            for key, use in _HINTS
            for run in (kit.TextRun(key, "amber", "small_bold"), f"  {use}        ")
        ]
        kit.runs(canvas, hints, (strip.x + 4, strip.y + 8), "small", "dim", width=strip.w)

    def _draw_subjects(self, canvas: kit.Canvas, rect: Rect) -> None:
        rows = [kit.Row("Front page")]
        rows += [kit.Row(c.title, str(len(self._codex.by_kind[c.kind]))) for c in self._codex.categories]
        kinds = ["", *(category.kind for category in self._codex.categories)]
        page = self.page
        current = self._subjects.index = kinds.index(page.kind if page else self._location.kind)
        kit.scroll_list(
            canvas,
            rect,
            self._subjects,
            rows,
            on_select=lambda n: self._browse(kinds[n]),
            keys=False,
            row_height=min(_ROW, rect.h // len(rows)),
        )
        steps = {"left": -1, "right": 1}
        if not (self._location.kind or self._location.query):
            steps |= {"up": -1, "down": 1}
        for key, step in steps.items():
            canvas.bind(key, partial(self._browse, kinds[(current + step) % len(kinds)]))

    def _draw_entries(self, canvas: kit.Canvas, rect: Rect) -> None:
        location, searching = self._location, bool(self._location.query)
        rows: list[kit.Row] = []
        pages: dict[int, Page] = {}
        group = ""
        for page in self._listed():
            if not searching and page.facts.group != group:
                group = page.facts.group
                rows.append(kit.Row(group, header=True))
            if page.key == location.page:
                location.entries.index = len(rows)
            pages[len(rows)] = page
            icon = None if searching else self._pictures.icon(page)
            rows.append(kit.Row(page.name, CATEGORY[page.kind].singular if searching else "", icon=icon))
        if not location.entries.view.limit:
            # A list that has not been drawn yet opens with the page in the middle of it.
            location.entries.view.offset = max(0, location.entries.index * _ROW - rect.h // 2)
        kit.scroll_list(
            canvas,
            rect,
            location.entries,
            rows,
            on_select=lambda index: self._show(pages[index]),
            row_height=_ROW,
            empty="No page has those words." if searching else "Nothing here.",
        )

    def _draw_background(self, canvas: kit.Canvas, rect: Rect) -> Rect:
        return canvas.panel(rect, fill="ground", pad=0).inflate(-44, -36)

    def _draw_page(self, canvas: kit.Canvas, rect: Rect) -> None:
        room, page = self._draw_background(canvas, rect), self.page
        if page is None:
            canvas.text("Try fewer words, or pick a subject.", room.center, "italic", "dim", anchor="center")
            return
        # Drawn once with everything clipped away, to learn its height.
        with canvas.clip((0, 0, 0, 0)):
            trial = PagePainter(canvas, room, self._codex, self._follow_link)
            trial.draw(page, self._pictures)
        window = Rect(room.x, room.y, room.w + GUTTER, room.h)
        with kit.scroll_area(canvas, window, self._location.view, trial.y - room.y - 12, moves={}) as content:
            PagePainter(canvas, content.move_to(width=room.w), self._codex, self._follow_link).draw(
                page, self._pictures
            )
