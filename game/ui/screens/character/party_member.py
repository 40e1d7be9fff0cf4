"""A party member's sheet and inventory, over the camp or a fight."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.content.schema.items import HANDS
from game.protocol.prompts import Acting, Camping
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.vista.frame import figure_of
from game.ui.screens.character.sheet import SheetPage
from game.ui.widgets import help_rows
from game.ui.widgets.character_parts import health, link, portrait, stat_strip, stat_tip
from game.ui.widgets.item_list import ItemList, ItemRow, heading, row_for_item
from game.view.records import ItemView, Offer, Sheet

_NOT_NOW = "Gear can be handled in camp, or in your own phase of a fight."
_GROUPS = ("In hand", "In the pack", "Worn", "Implanted", "Ridden", "Changes and pacts")
_GROUP_OF = dict.fromkeys((*HANDS, "shoulder"), 0) | {"pack": 1, "body": 2, "worn": 2, "ride": 4}


def _group(app: AppContext, item: ItemView) -> str:
    if app.content.item[item.page.partition(".")[2]].change:
        return _GROUPS[-1]
    return _GROUPS[_GROUP_OF.get(item.place, 3)]


def draw_header(canvas: kit.Canvas, head: Rect, app: AppContext, sheet: Sheet) -> None:
    """Draws the top of a character's sheet: portrait, health, main stats, load, experience and credits."""
    portrait(canvas, kit.cut_left(head, head.h, 14), app, sheet)
    figures = kit.cut_right(head, 440, 24)
    dressed = figure_of(app.sprites, sheet, flip=True)
    canvas.sprite(dressed, kit.cut_right(head, 130))
    stat_strip(canvas, kit.cut_top(figures, 56, 14), sheet)
    label = f"Load {sheet.load:g} of {sheet.carry.value} kg"
    over = sheet.load > sheet.carry.value
    tip = stat_tip("Can carry", sheet.carry)
    load = canvas.text(label, figures.topleft, "body", "red" if over else "ink", tip=tip)
    share = sheet.load / max(1, sheet.carry.value)
    kit.bar(
        canvas, (load.right + 12, load.y + 6, figures.w - load.w - 12, 10), share, "red" if over else "dim"
    )
    who = [link(app, sheet.title, sheet.page), kit.TextRun(f"  ·  {sheet.hand}-handed", "dim")]
    kit.runs(canvas, who, kit.cut_top(head, 24).topleft, "large", width=head.w)
    health(canvas, kit.cut_top(head, 24, 14), sheet)
    purse = [
        kit.TextRun(f"{sheet.xp} XP", "amber", tip="Experience, spent on training."),
        kit.TextRun(f"     {sheet.credits}C", tip="Credits."),
        kit.TextRun(
            f"     Heals {sheet.healing.value} LF an hour"
            if sheet.healing.value
            else "     Rest does not heal",
            "dim",
            tip=stat_tip("Healing", sheet.healing),
        ),
    ]
    kit.runs(canvas, purse, head.topleft, width=head.w)


class PartyMemberScreen(kit.Screen):
    overlay = rebindable = True
    help_page = kit.HelpPage(
        "the sheet and the pack",
        "A weapon reads as damage, fire type, and close and long range: 2M+1 is twice your successes, "
        "plus 1. One in the pack is shown beside another of its kind. "
        "In a fight, changing gear takes your phase.",
        (("{sheet} {pack}", "Turn to the sheet or the pack."), *help_rows.TRADE),
    )

    def __init__(
        self, app: AppContext, member: int, *, inventory: bool = False, item: int | None = None
    ) -> None:
        self.app, self.member, self.inventory = app, member, inventory
        self.page = SheetPage(app)
        self.item_list = ItemList(app, self._take_offer)
        self._item_to_select = item

    def draw(self, canvas: kit.Canvas) -> None:
        party = self.app.game.view().party
        place = next((n for n, sheet in enumerate(party) if sheet.id == self.member), 0)
        sheet = party[place]
        body = kit.dialog(canvas, sheet.name, (1100, 760), on_close=self.close)
        draw_header(canvas, kit.cut_top(body, 104, 12), self.app, sheet)
        strip = kit.cut_top(body, kit.BUTTON_HEIGHT, 12)
        pages = [
            kit.Button("Sheet", "c", partial(self._show_inventory, False), selected=not self.inventory),
            kit.Button("Pack", "i", partial(self._show_inventory, True), selected=self.inventory),
        ]
        kit.button_row(canvas, kit.cut_left(strip, 260), pages)
        if len(party) > 1:
            first = max(0, min(place - 2, len(party) - 5))
            shown = party[first : first + 5]
            names = [member.name for member in shown]
            kit.tabs(canvas, strip, names, place - first, lambda n: self._show_member(shown[n].id))
        if self.inventory:
            self.item_list.draw(canvas, body, list(self._item_rows(sheet)), "Nothing is carried.")
        else:
            self.page.draw(canvas, body, sheet, keys=True)

    def _item_rows(self, sheet: Sheet) -> Iterator[ItemRow]:
        loose = [item for item in sheet.items if item.host is None]
        listed: list[ItemView | str] = []
        for group in _GROUPS:
            items = [item for item in loose if _group(self.app, item) == group]
            if items:
                listed.append(group)
            for item in items:
                listed += self._with_fittings(sheet, item)
        for index, entry in enumerate(listed):
            if isinstance(entry, str):
                yield heading(entry)
                continue
            if entry.id == self._item_to_select:
                self.item_list.list.index, self._item_to_select = index, None
            where = "" if entry.place in ("pack", "worn", "ride") else entry.place.replace("_", " ")
            game = self.app.game
            free = isinstance(game.prompt, Acting | Camping)
            row = row_for_item(
                self.app, entry, game.look.item_offers(sheet.id, entry.id) if free else (), where
            )
            yield replace(row, aside="" if free else _NOT_NOW, compared=(sheet.id, entry))

    def _with_fittings(self, sheet: Sheet, host: ItemView) -> Iterator[ItemView]:
        """Yields an item, and then everything that is fitted to it, at any depth."""
        yield host
        for item in sheet.items:
            if item.host == host.id:
                yield from self._with_fittings(sheet, item)

    def _take_offer(self, offer: Offer) -> None:
        fighting = self.app.game.view().field is not None
        self.app.submit(offer.command)
        self._item_to_select = getattr(offer.command, "item", None)
        if fighting:
            self.close()

    def _show_member(self, member: int) -> None:
        self.member = member

    def _show_inventory(self, inventory: bool) -> None:
        self.inventory = inventory


class RecruitScreen(kit.Screen):
    """The sheet of someone who is not in the party."""

    overlay = True
    help_page = kit.HelpPage("a recruit", "The sheet of someone who could join you.")

    def __init__(self, app: AppContext, sheet: Sheet) -> None:
        self.app, self.sheet = app, sheet
        self.page = SheetPage(app)

    def draw(self, canvas: kit.Canvas) -> None:
        body = kit.dialog(canvas, self.sheet.name, (1100, 760), on_close=self.close)
        draw_header(canvas, kit.cut_top(body, 104, 16), self.app, self.sheet)
        self.page.draw(canvas, body, self.sheet, keys=True)
