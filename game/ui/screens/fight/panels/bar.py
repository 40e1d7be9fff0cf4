"""Draws the action bar: two rows of buttons. Actions that do not fit are in a menu, and keep their keys."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.ui import kit
from game.ui.screens.fight import actions
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.panels import popup
from game.ui.screens.fight.panels.bar_layout import GAP, ICON, ROW, Placed
from game.ui.screens.fight.panels.popup import ActionItem
from game.view.records import Offer

HEIGHT = 2 * ROW + GAP


def _button(canvas: kit.Canvas, box: Rect, item: ActionItem, selected: bool, useless: bool) -> None:
    """The toolkit's button with less padding, and room for an icon."""
    button, tip = item.button, item.tip() if item.tip and not item.button.disabled else item.button.tip
    kit.button(canvas, box, replace(button, label="", key="", selected=selected, tip=tip))
    canvas.bind(button.key, button.press)
    faint = "faint" if button.disabled else None
    start = (box.x + 10, box.centery)
    x = canvas.text(kit.key_label(button.key), start, "bold", faint or "amber", anchor="midleft").right + 7
    if item.icon:
        canvas.sprite(item.icon, (x - 2, box.centery - ICON // 2, ICON, ICON))
        x += ICON
    colour = faint or ("dim" if useless else "ink")
    canvas.text(button.label, (x, box.centery), "body", colour, anchor="midleft", width=box.right - x - 2)


def draw_bar(canvas: kit.Canvas, rect: Rect, controls: Controls, placed: Sequence[Placed]) -> Offer | None:
    """Draws the bar and any open menu. Returns the offer under the focus or the mouse, if any."""
    focused, considered, opened = None, None, None
    available = [item.offer for item, _ in placed if item.offer and not item.offer.reason]
    if available and controls.focus is not None:
        focused = available[controls.focus % len(available)]
        canvas.bind("enter", partial(controls.take, focused))
        canvas.bind("escape", controls.cancel)
    for item, box in placed:
        menu_owner = next((m for m in (item, *item.menu) if m.menu and m.button.key == controls.menu), None)
        # While the tutorial asks for one thing, the bar does not highlight another.
        highlighted = (
            item.button.key in controls.taught_keys
            if controls.taught_keys or controls.flag
            else item.button.primary
        )
        useless = bool(item.offer and controls.scene.odds(item.offer.command).useless)
        shown = replace(item, button=replace(item.button, primary=highlighted))
        _button(canvas, box, shown, menu_owner is not None, useless)
        if focused and item.offer is focused:
            canvas.outline(box.inflate(4, 4), "ink")
        elif item.button.key in controls.taught_keys:
            canvas.outline(box.inflate(4, 4), "teal")
        if canvas.hovered(box):
            considered = item.offer
        opened = (menu_owner.menu, box) if menu_owner else opened
    if aiming := controls.aiming:
        foot = (rect.x + 8, rect.bottom - ROW // 2)
        canvas.text(aiming.hint, foot, "small", "dim", anchor="midleft", width=rect.w - 8)
        if aiming.offer:
            canvas.bind(actions.aim_key(aiming.offer), controls.confirm)
    if opened:
        bounds = Rect(rect.x, 46, rect.w, rect.y)
        return popup.draw_menu(canvas, opened[0], (opened[1].x, rect.y - 8), bounds, controls)
    return focused or considered
