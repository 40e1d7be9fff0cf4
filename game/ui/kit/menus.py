"""A column of buttons that the arrow keys walk through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from game.ui.kit.buttons import Button, button
from game.ui.kit.canvas import Canvas
from game.ui.kit.keys import key_label
from game.ui.kit.layout import cut_top


@dataclass
class MenuState:
    index: int = 0

    def step(self, count: int, change: int) -> None:
        self.index = (self.index + change) % count


def menu(
    canvas: Canvas, rect: Rect, state: MenuState, items: Sequence[Button], notes: Sequence[str] = ()
) -> None:
    """Enter presses the lit button. An item with a note has it on a second line."""
    room = rect.copy()
    state.index = min(state.index, len(items) - 1)
    for index, item in enumerate(items):
        note = notes[index] if index < len(notes) else ""
        box = cut_top(room, 62 if note else 40, 6)
        lit = index == state.index
        button(canvas, box, replace(item, label="", key="", primary=lit))
        canvas.bind(item.key, item.press)
        y = box.y + (22 if note else 20)
        ink = "faint" if item.disabled else "amber" if lit else "ink"
        key = canvas.text(key_label(item.key), (box.right - 14, y), "bold", "amber", anchor="midright")
        canvas.text(item.label, (box.x + 16, y), "heading", ink, anchor="midleft", width=key.x - box.x - 24)
        if note:
            canvas.text(note, (box.x + 16, y + 13), "small", "dim", width=box.w - 30)
    canvas.bind("up", partial(state.step, len(items), -1))
    canvas.bind("down", partial(state.step, len(items), 1))
    canvas.bind("enter", items[state.index].press)
