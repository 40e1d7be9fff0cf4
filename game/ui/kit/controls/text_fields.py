"""A one-line text field."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import Rect
from pygame.typing import RectLike

from game.base.errors import Refusal
from game.ui.kit.canvas import Canvas
from game.ui.kit.fonts import printable
from game.ui.kit.hotspots import Action


@dataclass
class FieldState:
    """`after` counts the characters after the caret, so setting `text` leaves the caret at the end."""

    text: str = ""
    limit: int = 40
    after: int = 0

    @property
    def caret(self) -> int:
        return max(0, len(self.text) - self.after)

    def move(self, step: int) -> None:
        self.after = max(0, min(len(self.text), self.after - step))

    def insert(self, typed: str) -> None:
        typed = printable(typed)
        if typed and len(self.text) >= self.limit:
            raise Refusal(f"There is room for {self.limit} characters.")
        self.text = self.text[: self.caret] + typed[: self.limit - len(self.text)] + self.text[self.caret :]

    def erase(self, count: int) -> None:
        self.text = self.text[: max(0, self.caret - count)] + self.text[self.caret :]

    def delete(self) -> None:
        if self.after:
            self.move(1)
            self.erase(1)


def text_field(
    canvas: Canvas,
    rect: RectLike,
    state: FieldState,
    placeholder: str = "",
    *,
    active: bool = True,
    on_change: Callable[[str], object] | None = None,
    on_click: Action | None = None,
) -> None:
    """Draws a text field.

    While it is active it takes every key that types a character, so those keys press no buttons.
    """
    box = Rect(rect)
    canvas.fill(box, "ground", 5)
    canvas.outline(box, "amber" if active else "line")
    canvas.hotspot(box, on_click)
    room = box.inflate(-20, 0)
    caret = canvas.text_width(state.text[: state.caret])
    x = room.x - (max(0, caret - room.w + 2) if active else 0)
    with canvas.clip(room):
        if state.text:
            canvas.text(state.text, (x, box.centery), anchor="midleft")
        else:
            canvas.text(placeholder, (x + 4, box.centery), "italic", "faint", anchor="midleft")
        if active:
            canvas.fill((x + caret, box.centery - 9, 2, 18), "amber")
    if not active:
        return

    def edit(change: Action) -> None:
        before = state.text
        change()
        if on_change and state.text != before:
            on_change(state.text)

    canvas.frame.on_text = lambda typed: edit(partial(state.insert, typed))
    canvas.frame.text_field = canvas.pixels(box)
    edits: dict[str, Action] = {
        "backspace": partial(state.erase, 1),
        "ctrl+backspace": partial(state.erase, len(state.text)),
        "cmd+backspace": partial(state.erase, len(state.text)),
        "delete": state.delete,
        "left": partial(state.move, -1),
        "right": partial(state.move, 1),
        "home": partial(state.move, -len(state.text)),
        "end": partial(state.move, len(state.text)),
    }
    # An empty field has no use for these keys, so it leaves them to the lists and tabs around it.
    if state.text:
        for key, change in edits.items():
            canvas.bind(key, partial(edit, change))
