"""A column of buttons that the arrow keys walk through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from game.ui.kit.canvas import Canvas
from game.ui.kit.controls.buttons import BUTTON_HEIGHT, Button, button
from game.ui.kit.input.keys import key_label
from game.ui.kit.layout import columns, cut_top

_MINOR_PER_ROW, _GAP = 3, 5


@dataclass
class MenuState:
    index: int = 0

    def step(self, count: int, change: int) -> None:
        self.index = (self.index + change) % count


def menu(
    canvas: Canvas,
    rect: Rect,
    state: MenuState,
    items: Sequence[Button],
    notes: Sequence[str] = (),
    minor: Sequence[Button] = (),
) -> None:
    """Draws a menu in which Enter presses the highlighted button.

    Each of `notes` goes on its item's second line. The `minor` buttons are smaller, and share rows below the
    items.
    """
    room, all_items = rect.copy(), [*items, *minor]
    state.index = min(state.index, len(all_items) - 1)
    for index, item in enumerate(items):
        note = notes[index] if index < len(notes) else ""
        box = cut_top(room, 54 if notes else 40, _GAP)
        highlighted = index == state.index
        button(canvas, box, replace(item, label="", key="", primary=highlighted))
        canvas.bind(item.key, item.press)
        y = box.y + (18 if notes else 20)
        ink = "faint" if item.disabled else "amber" if highlighted else "ink"
        key = canvas.text(key_label(item.key), (box.right - 14, y), "bold", "amber", anchor="midright")
        canvas.text(item.label, (box.x + 16, y), "heading", ink, anchor="midleft", width=key.x - box.x - 24)
        if note:
            canvas.text(note, (box.x + 16, y + 13), "small", "dim", width=box.w - 30)
    cut_top(room, _GAP, 0)
    for first in range(0, len(minor), _MINOR_PER_ROW):
        cells = columns(cut_top(room, BUTTON_HEIGHT, _GAP), *[0] * _MINOR_PER_ROW, gap=_GAP)
        for index, (item, cell) in enumerate(zip(minor[first:], cells, strict=False), len(items) + first):
            button(canvas, cell, replace(item, primary=index == state.index))
    steps = {"up": -1, "down": 1}
    if (place := state.index - len(items)) >= 0:
        steps = {"left": -1, "right": 1, "up": max(-_MINOR_PER_ROW, -place - 1)}
        steps["down"] = min(_MINOR_PER_ROW, len(minor) - place)
    for direction, step in steps.items():
        canvas.bind(direction, partial(state.step, len(all_items), step))
    canvas.bind("enter", all_items[state.index].press)
