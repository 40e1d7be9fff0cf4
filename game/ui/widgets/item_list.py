"""A list of items or services, beside a panel with the selected one's details and action buttons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect, Surface

from game.base.words import mid_sentence
from game.ui import kit
from game.ui.context import AppContext
from game.ui.kit.controls.scrolling import GUTTER
from game.ui.widgets.character_parts import item_name, item_note, link
from game.view.comparisons import Comparison
from game.view.records import ItemView, Offer
from game.view.trade.records import OddsChange

OfferHandler = Callable[[Offer], object]
_TableRow = tuple[str, str, str, int]  # a label, the old and new values, and a key of `_VERDICTS`
_LINE = 19
_STUD, _STUD_EDGE, _MOST_STUDS = "#ffe782", "#1b1420", 4
_VERDICTS = {1: ("better", "teal"), 0: ("", "ink"), -1: ("worse", "red")}


@dataclass(frozen=True)
class ItemRow:
    """One row of the list, and what the details panel shows when it is selected."""

    row: kit.Row
    page: str = ""  # its codex page
    text: str = ""
    facts: str = ""  # a line under the name, such as weight and price
    offers: Sequence[Offer] = ()
    extra: kit.Button | None = None  # a button after the offers' buttons
    aside: str = ""  # dim text after the description
    caution: str = ""  # a warning to read before paying
    compared: tuple[int, ItemView] | None = None  # a member's id, and the item to compare with theirs


def heading(title: str, note: str = "") -> ItemRow:
    return ItemRow(kit.Row(title, note, header=True))


def item_icon(app: AppContext, item: ItemView) -> Surface:
    """An item's icon, with a stud along its foot for each thing that is fitted to it."""
    icon = app.sprites.icon(item.art)
    if item.fittings:
        icon = icon.copy()
    for index in range(min(item.fittings, _MOST_STUDS)):
        stud = Rect(0, 0, 5, 5).move_to(bottomright=(icon.width - 4 * index, icon.height))
        icon.fill(_STUD_EDGE, stud)
        icon.fill(_STUD, stud.inflate(-2, -2))
    return icon


def row_for_item(
    app: AppContext, item: ItemView, offers: Sequence[Offer], value: str, *, lit: bool = True
) -> ItemRow:
    """Returns the row for an item. `value` is the text at its right, which is faint unless `lit`."""
    row = kit.Row(
        item_name(item),
        value,
        item_note(item),
        value_colour="ink" if lit else "faint",
        icon=item_icon(app, item),
        indent=0 if item.host is None else 28,
    )
    worth = "their own, not for sale" if item.personal else f"list price {item.price}C"
    return ItemRow(row, item.page, item.text, f"{item.weight:g} kg · {worth}", offers)


def offer_button(offer: Offer, key: str, give: OfferHandler) -> kit.Button:
    verb = "Learn" if offer.role == "learn" else offer.label
    label = f"{verb} · {offer.cost}" if offer.cost else verb
    return kit.Button(label, key, partial(give, offer), disabled=offer.reason or None, tip=offer.text or None)


def _draw_table(canvas: kit.Canvas, room: Rect, titles: Sequence[str], rows: Sequence[_TableRow]) -> None:
    def line(*cells: tuple[str, str, kit.Colour]) -> None:
        boxes = kit.columns(kit.cut_top(room, _LINE, 0), 0, 68, 68, 42, gap=4)
        for box, (text, style, colour) in zip(boxes, cells, strict=True):
            canvas.text(text, box.topleft, style, colour, width=box.w)

    line(*((title, "small_bold", "amber") for title in (*titles, "")))
    canvas.line(room.topleft, room.topright)
    kit.cut_top(room, 3, 0)
    for label, old, new, better in rows:
        verdict, colour = _VERDICTS[better]
        line(
            (label, "small", "dim"),
            (old, "small", "ink"),
            (new, "small_bold", colour),
            (verdict, "small", colour),
        )


def _draw_comparison(canvas: kit.Canvas, room: Rect, comparison: Comparison) -> None:
    rows = [(row.label, row.old, row.new, row.better) for row in comparison.rows]
    _draw_table(canvas, room, (f"Beside {mid_sentence(comparison.rival)}", "Yours", "This"), rows)


def _draw_odds(canvas: kit.Canvas, room: Rect, changes: Sequence[OddsChange]) -> None:
    rows = [(row.label, row.before, row.after, 1 if row.gain > 0 else -1) for row in changes]
    _draw_table(canvas, room, ("What changes", "Now", "After"), rows)


class ItemList:
    def __init__(self, app: AppContext, give: OfferHandler) -> None:
        self.app, self.give = app, give
        self.list = kit.ListState()
        self.scroll = kit.ScrollState()
        self._odds: tuple[ItemRow, Sequence[OddsChange]] | None = None

    def _odds_for(self, item_row: ItemRow) -> Sequence[OddsChange]:
        """What the row's offer would change, for the member whom it is compared for."""
        if self._odds is None or self._odds[0] is not item_row:
            member = item_row.compared[0] if item_row.compared else None
            offers = [o for o in item_row.offers if member in (None, getattr(o.command, "by", None))]
            wanted = offers and (item_row.compared or item_row.caution or offers[0].role == "learn")
            self._odds = item_row, self.app.game.look.odds_if(offers[0].command) if wanted else ()
        return self._odds[1]

    def draw(self, canvas: kit.Canvas, rect: Rect, item_rows: Sequence[ItemRow], empty: str) -> None:
        left, right = kit.columns(rect, 0, rect.w * 44 // 100, gap=14)
        rows = [item_row.row for item_row in item_rows]
        index = kit.scroll_list(
            canvas, left if item_rows else rect, self.list, rows, row_height=30, empty=empty
        )
        if index is not None:
            self._draw_details(canvas, canvas.panel(right, fill="ground", pad=14), item_rows[index])

    def _draw_details(self, canvas: kit.Canvas, body: Rect, item_row: ItemRow) -> None:
        head = kit.cut_top(body, 60 if item_row.row.icon else 28)
        if item_row.row.icon:
            frame = kit.cut_left(head, 60, 12)
            canvas.fill(frame, "die", 5)
            canvas.sprite(item_row.row.icon, frame)
        kit.runs(
            canvas, [link(self.app, item_row.row.label, item_row.page)], head.topleft, "heading", width=head.w
        )
        if item_row.row.icon:
            kit.cut_top(head, 26, 0)
            for fact, colour in ((item_row.row.note, "teal"), (item_row.facts, "dim")):
                if fact:
                    canvas.text(fact, kit.cut_top(head, 17, 0).topleft, "small", colour, width=head.w)
        if item_row.page:
            canvas.bind("x", partial(self.app.open_codex, item_row.page))
        # Enter never sells or drops, so that pressing it by habit cannot lose an item.
        keys = [str(n) if n < 10 else "" for n in range(1, len(item_row.offers) + 1)]
        buttons = [
            offer_button(offer, key, self.give) for offer, key in zip(item_row.offers, keys, strict=True)
        ]
        if buttons and item_row.offers[0].role not in ("sell", "drop"):
            canvas.bind("enter", buttons[0].press)
        buttons += [item_row.extra] if item_row.extra else []
        height = kit.button_row_height(canvas, body.w, buttons)
        kit.button_row(canvas, kit.cut_bottom(body, height), buttons)
        reasons = dict.fromkeys(offer.reason for offer in item_row.offers if offer.reason)
        warnings = "\n".join(filter(None, [*reasons, item_row.caution]))
        comparison = self.app.game.look.compare(*item_row.compared) if item_row.compared else None
        width = body.w - GUTTER
        table = _LINE * (len(comparison.rows) + 1) + 16 if comparison else 0
        # Warnings come first, since what follows them may have to be scrolled to.
        warned = kit.paragraph_height(canvas, warnings, width) + 8 if warnings else 0
        changes = self._odds_for(item_row)
        odds = _LINE * (len(changes) + 1) + 16 if changes else 0
        # The description says what an item is good for, so it goes above the tables.
        described = kit.paragraph_height(canvas, item_row.text, width) + 8 if item_row.text else 0
        height = warned + described + odds + table + kit.paragraph_height(canvas, item_row.aside, width)
        with kit.scroll_area(canvas, body, self.scroll, height, keys=False) as room:
            room.w = width
            if warnings:
                kit.paragraph(canvas, kit.cut_top(room, warned, 0), warnings, colour="amber")
            if described:
                kit.paragraph(canvas, kit.cut_top(room, described, 0), item_row.text)
            if changes:
                _draw_odds(canvas, kit.cut_top(room, odds, 0), changes)
            if comparison:
                _draw_comparison(canvas, kit.cut_top(room, table, 0), comparison)
            kit.paragraph(canvas, room, item_row.aside, colour="dim")
