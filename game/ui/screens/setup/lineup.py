"""One side of an arena fight: who can be picked, and how many of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.base.words import signed
from game.content.library import Content
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.vista.frame import draw_vista
from game.ui.render.vista.painter import VistaSubject

_KINDS = {"pregen": "Characters", "template": "Rolled from a template", "creature": "Creatures"}


@dataclass(frozen=True)
class LineupEntry:
    kind: str
    id: str
    name: str
    summary: str
    art: str
    text: str


def _fighters(content: Content) -> Iterator[LineupEntry]:
    for name, pregen in content.pregen.items():
        scores = [
            f"{score.upper()} {signed(level)}" for score, level in pregen.characteristics.items() if level
        ]
        summary = " · ".join([content.template[pregen.template].name, *scores])
        yield LineupEntry("pregen", name, pregen.name, summary, pregen.art or name, pregen.text)
    for name, template in content.template.items():
        arms = [content.item[issued.item].name for issued in template.kit[:2]]
        summary = f"{template.points.text} points · {', '.join(arms)}"
        yield LineupEntry("template", name, template.name, summary, template.art or name, template.text)
    for name, creature in sorted(content.creature.items(), key=lambda pair: pair[1].name):
        summary = f"LF {creature.lf.text} · natural AR {creature.ar.text} · MR {creature.mr}"
        yield LineupEntry("creature", name, creature.name, summary, creature.art or name, creature.text)


class Lineup:
    def __init__(self, app: AppContext, title: str, names: Sequence[str], *, foes: bool) -> None:
        self.app, self.title, self.foes = app, title, foes
        self.fighters = sorted(_fighters(app.content), key=lambda f: (f.kind == "creature") != foes)
        self.counts = Counter(app.content.find(name, *_KINDS)[1] for name in names)
        self.search = kit.FieldState()
        self.searching = False
        listed = [fighter.id if isinstance(fighter, LineupEntry) else None for fighter in self._listed()]
        self.list = kit.ListState(listed.index(self.names()[0]) if self.counts else 0)

    def names(self) -> tuple[str, ...]:
        """Returns the chosen fighters' ids, with one entry for each individual."""
        return tuple(self.counts.elements())

    def draw(
        self, canvas: kit.Canvas, rect: Rect, active: bool, activate: kit.Action, backdrop: VistaSubject
    ) -> None:
        """Draws the panel. Only the `active` side takes keys, and using a side calls `activate`."""
        body = canvas.panel(rect, "amber" if active else "line")
        head = kit.cut_top(body, 32)
        colour = "red" if self.foes else "teal"
        canvas.text(f"{self.title}: {self.counts.total()}", head.midleft, "heading", colour, anchor="midleft")

        def activate_and(action: kit.Action) -> None:
            activate()
            action()

        clear = kit.Button("Clear", "backspace" if active else "", partial(activate_and, self.counts.clear))
        kit.button_row(canvas, head, [clear], right=True)
        self._draw_chosen(canvas, kit.cut_top(body, 84 + max(0, body.h - 600) // 3), backdrop)
        typing = active and self.searching
        hint = "Type a name, then Enter" if typing else "Search  ( / )"
        begin = partial(activate_and, partial(self._search, True))
        kit.text_field(canvas, kit.cut_top(body, 32), self.search, hint, active=typing, on_click=begin)
        listed = self._listed()

        def change(index: int, step: int) -> None:
            activate()
            self.list.index = index
            if isinstance(fighter := listed[index], LineupEntry):
                self.counts[fighter.id] += step
                self.counts = +self.counts  # drops the counts that are zero or less

        def draw_row(index: int, line: Rect) -> None:
            if isinstance(fighter := listed[index], LineupEntry):
                box, count = Rect(line.right - 104, line.centery - 14, 98, 28), self.counts[fighter.id]
                none = None if count else "There are none to take away."
                kit.stepper(canvas, box, str(count or "·"), partial(change, index), no_less=none)

        index = kit.scroll_list(
            canvas,
            body,
            self.list,
            [self._row(fighter) for fighter in listed],
            on_select=lambda _: activate(),
            keys=active,
            row_height=62,
            empty="Nobody has that name.",
            draw_row=draw_row,
        )
        if active:
            canvas.bind("/", begin)
        if active and index is not None:
            for key, step in (("left", -1), ("-", -1), ("right", 1), ("+", 1), ("space", 1)):
                canvas.bind(key, partial(change, index, step))
        if typing:
            canvas.bind("backspace", partial(self.search.erase, 1))
            canvas.bind("enter", partial(self._search, False))
            canvas.bind("escape", self._end_search)

    def _search(self, on: bool) -> None:
        self.searching = on

    def _end_search(self) -> None:
        self.search.text, self.searching = "", False

    def _listed(self) -> list[LineupEntry | str]:
        """Returns the fighters that match the search, with a heading before each kind."""
        wanted = self.search.text.casefold().strip()
        listed: list[LineupEntry | str] = []
        for fighter in self.fighters:
            if wanted in f"{fighter.name} {fighter.summary}".casefold():
                if _KINDS[fighter.kind] not in listed:
                    listed.append(_KINDS[fighter.kind])
                listed.append(fighter)
        return listed

    def _row(self, fighter: LineupEntry | str) -> kit.Row:
        if isinstance(fighter, str):
            return kit.Row(fighter, header=True)
        return kit.Row(
            fighter.name,
            note=fighter.summary,
            colour="amber" if self.counts[fighter.id] else "ink",
            icon=self.app.sprites.figure(fighter.art),
            tip=kit.Tooltip(fighter.name, fighter.text),
            inset=104,
        )

    def _draw_chosen(self, canvas: kit.Canvas, box: Rect, backdrop: VistaSubject) -> None:
        draw_vista(canvas, box, self.app.content, backdrop)
        by_id = {fighter.id: fighter for fighter in self.fighters}
        if not self.counts:
            kit.tag(canvas, "Nobody yet.", box.center, anchor="center")
        width = min(84, box.w // max(1, len(self.counts)))
        with canvas.clip(box):
            for place, (name, count) in enumerate(self.counts.items()):
                cell = Rect(box.x + place * width, box.bottom - 82, width, 80)
                canvas.sprite(self.app.sprites.figure(by_id[name].art, flip=self.foes), cell)
                canvas.hotspot(cell, tip=f"{count} × {by_id[name].name}", focusable=False)
                if count > 1:
                    kit.tag(canvas, f"×{count}", cell.bottomright, anchor="bottomright")
