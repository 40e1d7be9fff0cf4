"""The dialog for picking up items within reach on the tactical map.

With no foe about, it stays open until the player closes it or nothing is left. In a fight, picking
one thing up takes the phase, so it closes.
"""

from dataclasses import replace
from functools import partial

from game.base.errors import Refusal
from game.protocol.commands import Take
from game.ui import kit
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.panels.popup import ActionItem
from game.ui.widgets import help_rows
from game.ui.widgets.item_list import ItemList, ItemRow, row_for_item
from game.view.records import Offer


def pickup_button(controls: Controls, title: str, key: str) -> ActionItem:
    """Returns the action bar's button that opens the dialog."""
    about = "See what lies within reach, and take it."
    button = kit.Button(f"{title}…", key, partial(_open, controls), tip=about)
    return ActionItem(button, about=about)


def _open(controls: Controls) -> None:
    controls.cancel()
    controls.app.window.push(PickUpScreen(controls))


class PickUpScreen(kit.Screen):
    overlay = rebindable = True
    help_page = kit.HelpPage(
        "picking up",
        "Each thing within reach is shown with its figures. In a fight, taking one takes your phase.",
        help_rows.LIST,
    )

    def __init__(self, controls: Controls) -> None:
        self._controls, self._app = controls, controls.app
        self._item_list = ItemList(self._app, self._take)

    def _offers(self) -> dict[int, Offer]:
        """Returns the offers to take an item, by the item's id."""
        offers = self._app.game.look.offers()
        return {offer.command.item: offer for offer in offers if isinstance(offer.command, Take)}

    def _exploring(self) -> bool:
        campaign = self._app.game.campaign()
        return bool(campaign and campaign.level and campaign.level.exploring)

    def draw(self, canvas: kit.Canvas) -> None:
        view, offers = self._app.game.view(), self._offers()
        if view.field is None:
            return
        member = next((sheet for sheet in view.party if sheet.id == view.field.actor), view.party[0])
        rows: list[ItemRow] = []
        for pile in view.field.piles:
            if offer := offers.get(pile.item.id):
                row = row_for_item(
                    self._app, pile.item, [offer], f"{pile.item.weight:g} kg", lit=not offer.reason
                )
                rows.append(replace(row, compared=(member.id, pile.item)))
        buttons = [kit.Button("Take all", "a", self._take_all)] if self._exploring() else []
        body = kit.dialog(canvas, "Pick up", (960, 560), on_close=self.close, buttons=buttons)
        note = f"{member.name} carries {member.load:g} of {member.carry.value} kg."
        if not self._exploring():
            note += " Picking something up takes the phase."
        canvas.text(note, kit.cut_top(body, 22, 8).topleft, "body", "dim", width=body.w)
        self._item_list.draw(canvas, body, rows, "Nothing lies within reach.")

    def _take(self, offer: Offer) -> None:
        if not self._exploring():
            self.close()
            self._controls.submit(offer.command)
            return
        self._app.submit(offer.command)
        # A scene or a foe may have turned up meanwhile.
        if self._is_open() and not (self._exploring() and self._offers()):
            self.close()
            self._app.window.discard_presses()

    def _is_open(self) -> bool:
        return self in self._app.window.screens

    def _take_all(self) -> None:
        while self._is_open():
            offers = list(self._offers().values())
            allowed = [offer for offer in offers if not offer.reason]
            if not allowed:
                raise Refusal(offers[0].reason)
            self._take(allowed[0])
