"""Buttons, and the controls made of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect
from pygame.typing import RectLike

from game.base.errors import Refusal
from game.ui.kit.canvas import Canvas
from game.ui.kit.hotspots import Action, Tooltip
from game.ui.kit.input.keys import key_label

BUTTON_HEIGHT = 34
_PAD, _KEY_GAP, _GAP = 12, 9, 6


@dataclass(frozen=True)
class Button:
    """`key` may be empty. `disabled` is the reason why the button cannot be pressed now."""

    label: str
    key: str
    on_click: Action
    primary: bool = False
    selected: bool = False
    disabled: str | None = None
    tip: Tooltip | str | None = None

    def press(self) -> None:
        if self.disabled:
            raise Refusal(self.disabled)
        self.on_click()

    def width(self, canvas: Canvas) -> int:
        key = canvas.text_width(key_label(self.key), "bold") + _KEY_GAP if self.key else 0
        return key + canvas.text_width(self.label) + 2 * _PAD


def button(canvas: Canvas, rect: RectLike, item: Button, *, centred: bool = False) -> Rect:
    """Draw a button and bind its key. A rectangle of width 0 takes the button's own width."""
    box = Rect(rect)
    box.w = box.w or item.width(canvas)
    highlighted = item.primary and not item.disabled
    hovered = canvas.hovered(box) and not item.disabled
    canvas.fill(
        box, "hover" if hovered else "chosen" if highlighted else "panel" if item.disabled else "raised", 5
    )
    edge = "teal" if item.selected else "amber" if highlighted else "track" if item.disabled else "line"
    canvas.outline(box, edge)
    if item.selected:
        canvas.fill((box.x + 3, box.y + 6, 3, box.h - 12), "teal")
    spare = box.w - item.width(canvas)
    x = box.x + max(4, _PAD + (spare // 2 if centred or spare < 0 else 0))
    if item.key:
        canvas.bind(item.key, item.press)
        colour = "faint" if item.disabled else "amber"
        x = canvas.text(key_label(item.key), (x, box.centery), "bold", colour, anchor="midleft").right
        x += _KEY_GAP
    ink = "faint" if item.disabled else "ink"
    canvas.text(item.label, (x, box.centery), "body", ink, anchor="midleft", width=box.right - x - 4)
    canvas.hotspot(box, item.press, item.disabled or item.tip)
    if highlighted:
        canvas.frame.suggested = canvas.pixels(box)
    return box


def _layout_row(canvas: Canvas, width: int, items: Sequence[Button]) -> list[Rect]:
    """Returns each button's rectangle, relative to the row's top left corner and wrapped at `width`."""
    places, x, y = [], 0, 0
    for item in items:
        own = min(item.width(canvas), width)
        if x and x + own > width:
            x, y = 0, y + BUTTON_HEIGHT + _GAP
        places.append(Rect(x, y, own, BUTTON_HEIGHT))
        x += own + _GAP
    return places


def button_row_height(canvas: Canvas, width: int, items: Sequence[Button]) -> int:
    return max((place.bottom for place in _layout_row(canvas, width, items)), default=0)


def button_row(canvas: Canvas, rect: RectLike, items: Sequence[Button], *, right: bool = False) -> Rect:
    """Buttons from the top of the rectangle, wrapped at its width. Returns the room they took."""
    box = Rect(rect)
    places = _layout_row(canvas, box.w, items)
    for item, place in zip(items, places, strict=True):
        shift = box.w - max(other.right for other in places if other.y == place.y) if right else 0
        button(canvas, place.move(box.x + shift, box.y), item)
    return Rect(box.topleft, (box.w, places[-1].bottom if places else 0))


def tabs(
    canvas: Canvas,
    rect: RectLike,
    labels: Sequence[str],
    current: int,
    on_pick: Callable[[int], object],
    keys: tuple[str, str] | None = ("left", "right"),
) -> None:
    """Draws a strip of tabs. The two `keys` select the previous tab and the next."""
    box = Rect(rect)
    canvas.line(box.bottomleft, box.bottomright)
    if keys and labels:
        for key, step in zip(keys, (-1, 1), strict=True):
            canvas.bind(key, partial(on_pick, (current + step) % len(labels)))
        hint = " / ".join(map(key_label, keys))
        box.w -= canvas.text(hint, box.midright, "small_bold", "amber", anchor="midright").w + _GAP
    widths = [canvas.text_width(label, "bold") + 2 * _PAD for label in labels]
    squeeze = min(1.0, box.w / max(1, sum(widths)))
    x = box.x
    for index, (label, width) in enumerate(zip(labels, widths, strict=True)):
        tab = Rect(x, box.y, int(width * squeeze), box.h)
        if canvas.hovered(tab):
            canvas.fill(tab, "hover", 4)
        if index == current:
            canvas.fill((tab.x, tab.bottom - 2, tab.w, 3), "amber")
        style, colour = ("bold", "amber") if index == current else ("body", "dim")
        canvas.text(label, tab.center, style, colour, anchor="center", width=tab.w - 4)
        canvas.hotspot(tab, partial(on_pick, index))
        x = tab.right


def stepper(
    canvas: Canvas,
    rect: RectLike,
    value: str,
    on_step: Callable[[int], object],
    *,
    keys: tuple[str, str] | None = None,
    no_less: str | None = None,
    no_more: str | None = None,
    tip: Tooltip | str | None = None,
    signs: str = "−+",
) -> None:
    """Draws a value between a minus and a plus button, which call `on_step` with -1 or 1.

    `no_less` and `no_more` each disable a button, and give the reason.
    """
    box = Rect(rect)
    less = Button(signs[0], "", partial(on_step, -1), disabled=no_less)
    more = Button(signs[1], "", partial(on_step, 1), disabled=no_more)
    button(canvas, (box.x, box.y, box.h, box.h), less, centred=True)
    canvas.text(value, box.center, "bold", anchor="center", width=box.w - 2 * box.h - 4, tip=tip)
    button(canvas, (box.right - box.h, box.y, box.h, box.h), more, centred=True)
    if keys:
        canvas.bind(keys[0], less.press)
        canvas.bind(keys[1], more.press)
