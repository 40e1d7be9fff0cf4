"""The action bar: one row of what matters now. The rest is in a menu, and keeps its keys."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.ui import kit
from game.ui.fight import actions, popup
from game.ui.fight.controls import Controls
from game.ui.fight.popup import Item
from game.view.records import Offer

HEIGHT = 34
MORE = "0"
_GAP, _ICON, _MOST = 5, 24, 8


def _width(canvas: kit.Canvas, item: Item) -> int:
    return item.button.width(canvas) - 4 + _ICON * bool(item.icon)


def arrange(canvas: kit.Canvas, width: int, controls: Controls, slots: Sequence[actions.Slot]) -> list[Item]:
    """As many as fit, in their own order, and then a menu of the others."""
    needs = [actions.VITAL if item.button.key in controls.taught else need for item, need in slots]
    room = width - _width(canvas, popup.opener(controls, "More", MORE, ()))
    shown: set[int] = set()
    for place in sorted(range(len(slots)), key=lambda n: (needs[n], n != len(slots) - 1)):
        own = _width(canvas, slots[place].item) + _GAP
        calm = len(shown) < _MOST - 1 and needs[place] != actions.TUCKED
        if own <= room and (calm or needs[place] == actions.VITAL):
            shown.add(place)
            room -= own
    rest = [slot.item for place, slot in enumerate(slots) if place not in shown]
    # Powers have a menu of their own.
    listed = [item for item in rest if not item.button.key.isdigit()]
    more = popup.opener(controls, "More", MORE, listed)
    for item in rest:
        canvas.bind(item.button.key, item.button.press)
    return [slots[place].item for place in sorted(shown)] + [more] * bool(listed)


def _button(canvas: kit.Canvas, box: Rect, item: Item, selected: bool) -> None:
    """The toolkit's button with less padding, and room for an icon."""
    button, tip = item.button, item.tip() if item.tip and not item.button.disabled else item.button.tip
    kit.button(canvas, box, replace(button, label="", key="", selected=selected, tip=tip))
    canvas.bind(button.key, button.press)
    faint = "faint" if button.disabled else None
    start = (box.x + 10, box.centery)
    x = canvas.text(kit.key_label(button.key), start, "bold", faint or "amber", anchor="midleft").right + 7
    if item.icon:
        canvas.sprite(item.icon, (x - 2, box.centery - _ICON // 2, _ICON, _ICON))
        x += _ICON
    canvas.text(button.label, (x, box.centery), "body", faint or "ink", anchor="midleft")


def draw_bar(canvas: kit.Canvas, rect: Rect, controls: Controls, items: Sequence[Item]) -> Offer | None:
    """Returns the offer that the player is considering, if there is one."""
    focused, considered, opened = None, None, None
    live = [item.offer for item in items if item.offer and not item.offer.reason]
    if live and controls.focus is not None:
        focused = live[controls.focus % len(live)]
        canvas.bind("enter", partial(controls.take, focused))
        canvas.bind("escape", controls.cancel)
    room = rect.copy()
    for item in items:
        box = kit.cut_left(room, _width(canvas, item), _GAP)
        holder = next((m for m in (item, *item.menu) if m.menu and m.button.key == controls.menu), None)
        # While the tutorial asks for one thing, the bar does not urge another.
        urged = (
            item.button.key in controls.taught if controls.taught or controls.flag else item.button.primary
        )
        _button(canvas, box, replace(item, button=replace(item.button, primary=urged)), holder is not None)
        if focused and item.offer is focused:
            canvas.outline(box.inflate(4, 4), "ink")
        elif item.button.key in controls.taught:
            canvas.outline(box.inflate(4, 4), "teal")
        if canvas.hovered(box):
            considered = item.offer
        opened = (holder.menu, box) if holder else opened
    if aiming := controls.aiming:
        canvas.text(
            aiming.hint, (room.x + 8, room.centery), "small", "dim", anchor="midleft", width=room.w - 8
        )
        if aiming.offer:
            canvas.bind(actions.again_key(aiming.offer), controls.confirm)
    if opened:
        bounds = Rect(rect.x, 46, rect.w, rect.y)
        return popup.draw_menu(canvas, opened[0], (opened[1].x, rect.y - 8), bounds, controls)
    return focused or considered
