"""A fight's result when it has left spoils: their list over the map, and the chosen one in the sidebar.

Each row says how the thing compares with what the party has, and one key takes all and goes on.
"""

from contextlib import suppress
from functools import partial

from pygame import Rect

from game.base.errors import Refusal
from game.base.geometry import Tile
from game.base.words import mid_sentence
from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.fight.panels.prompts import PanelQuestion
from game.ui.widgets.character_parts import item_name, item_note, link, section_heading
from game.ui.widgets.item_list import item_icon
from game.view.comparisons import Comparison
from game.view.records import Offer, Sheet
from game.view.spoils import SpoilView, Taker

_PAD, _ROW, _HEADING, _LINE = 14, 46, 34, 19
_COLOURS: dict[int, kit.Colour] = {1: "teal", 0: "ink", -1: "red"}
_WORDS = {1: "better", 0: "", -1: "worse"}


def verdict(comparison: Comparison) -> tuple[str, kit.Colour]:
    """How an item compares with its rival, in a few words."""
    rows, rival = [row for row in comparison.rows if not row.weight], mid_sentence(comparison.rival)
    signs = {row.better for row in rows} - {0}
    weight = sum(row.better for row in comparison.rows if row.weight)
    if signs == {1}:
        return f"Better than your {rival}{', but heavier' if weight < 0 else ''}", "teal"
    if signs == {-1}:
        return f"Worse than your {rival}{', but lighter' if weight > 0 else ''}", "dim"
    if not signs:
        return f"Much the same as your {rival}", "dim"
    gains = " · ".join(mid_sentence(row.label) for row in rows if row.better > 0)
    return f"Better only in {gains}", "amber"


class SpoilsPanel:
    def __init__(self, app: AppContext) -> None:
        self._app = app
        self._list, self._scroll = kit.ListState(), kit.ScrollState()
        self._taker = 0  # the position among the living members of whoever takes and compares
        self._view: object = None
        self.spoils: list[SpoilView] = []

    def refresh(self) -> None:
        """Takes in what has changed since the last command."""
        if (view := self._app.game.view()) is not self._view:
            self._view, self.spoils = view, self._app.game.look.spoils()
            if not self.spoils:
                self._list, self._taker = kit.ListState(), 0

    @property
    def chosen(self) -> SpoilView:
        return self.spoils[min(self._list.index, len(self.spoils) - 1)]

    @property
    def tiles(self) -> list[Tile]:
        return [spoil.tile for spoil in self.spoils]

    def _members(self) -> list[Sheet]:
        takers = [choice.member for choice in self.chosen.takers]
        return [sheet for sheet in self._app.game.view().party if sheet.id in takers]

    def _row(self, spoil: SpoilView) -> kit.Row:
        item, offer = spoil.item, spoil.takers[self._taker].take
        value = f"{item.weight:g} kg · {item.price * item.count}C"
        icon = item_icon(self._app, item)
        # A blank note leaves the second line free for the verdict, which has a colour of its own.
        return kit.Row(item_name(item), value, " ", "dim" if offer.reason else "ink", icon=icon)

    def _draw_verdict(self, canvas: kit.Canvas, index: int, line: Rect) -> None:
        spoil = self.spoils[index]
        taker = spoil.takers[self._taker]
        colour: kit.Colour
        if taker.take.reason:
            text, colour = taker.take.reason, "red"
        elif taker.comparison:
            text, colour = verdict(taker.comparison)
        else:
            text, colour = item_note(spoil.item) or spoil.item.text, "dim"
        left = line.x + _ROW + 16
        canvas.text(
            text, (left, line.bottom - 13), "small", colour, anchor="midleft", width=line.right - left - 8
        )

    def draw_list(self, canvas: kit.Canvas, rect: Rect, result: PanelQuestion) -> None:
        """Draws the result's words, and the spoils under them. The panel is no taller than it needs to be."""
        width = rect.w - 2 * _PAD
        title = kit.paragraph_height(canvas, result.title, width, "heading")
        text = min(kit.paragraph_height(canvas, result.text, width - 14), rect.h // 2)
        height = title + text + _HEADING + _ROW * len(self.spoils) + 2 * _PAD + 12
        room = canvas.panel(rect.move_to(h=min(rect.h, height)), "amber", pad=_PAD)
        kit.paragraph(canvas, kit.cut_top(room, title, 2), result.title, "heading", "amber")
        whole = kit.paragraph_height(canvas, result.text, width - 14)
        with kit.scroll_area(canvas, kit.cut_top(room, text, 6), self._scroll, whole, keys=False) as body:
            kit.paragraph(canvas, body.move_to(w=width - 14), result.text)
        member = self._members()[self._taker]
        section_heading(canvas, room, "Spoils", f"{member.name}: {member.load:g} of {member.carry.value} kg")
        rows = [self._row(spoil) for spoil in self.spoils]
        kit.scroll_list(canvas, room, self._list, rows, draw_row=partial(self._draw_verdict, canvas))

    def draw_details(self, canvas: kit.Canvas, rect: Rect) -> None:
        """Draws the chosen item beside what it would replace."""
        spoil, room = self.chosen, canvas.panel(rect, "amber", pad=10)
        item, comparison = spoil.item, spoil.takers[self._taker].comparison
        head = kit.cut_top(room, 48, 6)
        canvas.sprite(item_icon(self._app, item), kit.cut_left(head, 48, 8))
        kit.runs(canvas, [link(self._app, item_name(item), item.page)], head.topleft, "heading", width=head.w)
        canvas.text(item_note(item), head.bottomleft, "small", "teal", anchor="bottomleft", width=head.w)
        canvas.bind("x", partial(self._app.open_codex, item.page))
        with canvas.clip(room):
            if comparison:
                _draw_comparison(canvas, room, comparison)
            if kit.paragraph_height(canvas, item.text, room.w, "small") <= room.h:
                kit.paragraph(canvas, room, item.text, "small", "dim")

    def buttons(self, go_on: kit.Action, label: str) -> list[kit.Button]:
        """The bar's buttons. `go_on` closes the result, and `label` is what the game calls that."""
        spoil, members = self.chosen, self._members()
        taker = spoil.takers[self._taker]
        refused = taker.take.reason or None
        found = [
            kit.Button(
                f"Take all and {mid_sentence(label)}", "a", partial(self._take_all, go_on), primary=True
            ),
            kit.Button("Take", "g", partial(self._take, taker.take), disabled=refused),
        ]
        if taker.equip:
            use = partial(self._take_and_use, taker)
            about = "What it replaces goes in the pack."
            found.append(kit.Button("Take and use", "e", use, disabled=refused, tip=about))
        if len(members) > 1:
            name, about = members[self._taker].name, "Whose gear is compared, and who takes."
            found.append(kit.Button(f"For {name}", "tab", self._next_taker, tip=about))
        return [*found, kit.Button(label, "enter", go_on, tip="What is left can still be picked up.")]

    def _next_taker(self) -> None:
        self._taker = (self._taker + 1) % len(self.chosen.takers)

    def _take(self, offer: Offer) -> None:
        self._app.submit(offer.command)

    def _take_and_use(self, taker: Taker) -> None:
        self._take(taker.take)
        # What goes into an empty hand or onto a bare back is in use already.
        if taker.equip and not self._app.game.preview(taker.equip).reason:
            self._app.submit(taker.equip)

    def _take_all(self, go_on: kit.Action) -> None:
        """Gives each thing to the chosen member or, failing that, to anyone with room. Then goes on."""
        left = []
        for spoil in self.spoils:
            for taker in (spoil.takers[self._taker], *spoil.takers):
                with suppress(Refusal):
                    self._take(taker.take)
                    break
            else:
                left.append(mid_sentence(spoil.item.name))
        go_on()
        if left:
            self._app.window.toast(f"Nobody can take: {', '.join(dict.fromkeys(left))}.")


def _draw_comparison(canvas: kit.Canvas, room: Rect, comparison: Comparison) -> None:
    def line(*cells: tuple[str, kit.Colour]) -> None:
        boxes = kit.columns(kit.cut_top(room, _LINE, 0), 96, 0, 44, 0, gap=3)
        for box, (text, colour) in zip(boxes, cells, strict=True):
            canvas.text(text, box.topleft, "small", colour, width=box.w)

    against = f"Against your {mid_sentence(comparison.rival)}"
    canvas.text(against, kit.cut_top(room, _LINE, 0).topleft, "small_bold", "amber", width=room.w)
    line(("", "dim"), ("this", "dim"), ("", "dim"), ("yours", "dim"))
    for row in comparison.rows:
        colour = _COLOURS[row.better]
        line((row.label, "dim"), (row.new, colour), (_WORDS[row.better], colour), (row.old, "ink"))
    kit.cut_top(room, 6, 0)
