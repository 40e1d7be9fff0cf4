"""A scrolling list with one selected row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import pygame
from pygame import Rect
from pygame.typing import RectLike

from game.ui.kit.canvas import Canvas
from game.ui.kit.controls.scrolling import ScrollState, scroll_area
from game.ui.kit.hotspots import Action, Tooltip
from game.ui.kit.layout import cut_left
from game.ui.kit.theme import Colour


@dataclass(frozen=True)
class Row:
    """One row of a list.

    `value` is drawn at the right and `note` on a second line. A `header` cannot be selected.
    """

    label: str
    value: str = ""
    note: str = ""
    colour: Colour = "ink"
    value_colour: Colour = "dim"
    icon: pygame.Surface | None = None
    tip: Tooltip | str | None = None
    header: bool = False
    indent: int = 0
    inset: int = 0
    """Room kept free at the right, for `draw_row`."""


@dataclass
class ListState:
    """Drawing moves `index` to a row that can be selected, so read it after the list is drawn."""

    index: int = 0
    view: ScrollState = field(default_factory=ScrollState)
    revealed: int | None = None
    """The index that was last scrolled into view. The list scrolls again when `index` differs."""


def scroll_list(
    canvas: Canvas,
    rect: RectLike,
    state: ListState,
    rows: Sequence[Row | str],
    *,
    on_select: Callable[[int], object] | None = None,
    on_activate: Callable[[int], object] | None = None,
    keys: bool = True,
    row_height: int = 28,
    empty: str = "Nothing here.",
    draw_row: Callable[[int, Rect], object] | None = None,
) -> int | None:
    """Draws the list. Returns the selected index, or None if there is nothing to select.

    Enter, or a click on the selected row, calls `on_activate`. `draw_row` is called with the index and area
    of each visible row that is not a header, to draw more on it.
    """
    box = Rect(rect)
    items = [Row(row) if isinstance(row, str) else row for row in rows]
    choices = [index for index, row in enumerate(items) if not row.header]
    if not choices:
        canvas.text(empty, (box.x + 10, box.y + 4), "italic", "dim", width=box.w - 20)
        return None
    place = min(range(len(choices)), key=lambda n: abs(choices[n] - state.index))
    state.index = choices[place]
    if any(row.note for row in items):
        row_height = max(row_height, 46)
    if state.revealed != state.index:
        state.revealed = state.index
        top = state.index * row_height if place else 0
        state.view.offset = max(min(state.view.offset, top), (state.index + 1) * row_height - box.h)

    def select(index: int) -> None:
        state.index, state.revealed = index, None
        if on_select:
            on_select(index)

    page = max(1, box.h // row_height - 1)
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -len(items), "end": len(items)}
    moves: dict[str, Action] = {
        key: partial(select, choices[max(0, min(len(choices) - 1, place + step))])
        for key, step in steps.items()
    }
    if on_activate:
        moves["enter"] = partial(on_activate, state.index)
    selected = state.index
    with scroll_area(canvas, box, state.view, len(items) * row_height, keys=keys, moves=moves) as content:
        first = state.view.offset // row_height
        for index in range(first, min(len(items), first + box.h // row_height + 2)):
            row, line = items[index], Rect(box.x, content.y + index * row_height, content.w, row_height)
            if row.header:
                _draw_header(canvas, line, row)
                continue
            _draw_row(canvas, line, row, index == selected, keys)
            click = on_activate if on_activate and index == selected else select
            canvas.hotspot(line, partial(click, index), row.tip, focusable=False)
            if draw_row:
                draw_row(index, line)
    return selected


def _draw_header(canvas: Canvas, line: Rect, row: Row) -> None:
    y = line.bottom - 3
    value = canvas.text(row.value, (line.right - 8, y), "small", row.value_colour, anchor="bottomright")
    room = value.x - line.x - 8
    canvas.text(row.label, (line.x + 2, y), "small_bold", "amber", anchor="bottomleft", width=room)
    canvas.line((line.x, y + 1), (line.right - 1, y + 1))


def _draw_row(canvas: Canvas, line: Rect, row: Row, selected: bool, active: bool) -> None:
    if selected:
        canvas.fill(line, "chosen" if active else "raised", 4)
        canvas.fill((line.x, line.y + 3, 3, line.h - 6), "amber" if active else "faint")
    elif canvas.hovered(line):
        canvas.fill(line, "hover", 4)
    room = Rect(line.x + 10 + row.indent, line.y, line.w - 20 - row.indent - row.inset, line.h)
    if row.icon:
        with canvas.clip(line):
            canvas.sprite(row.icon, cut_left(room, line.h, 6))
    y = room.centery - (9 if row.note else 0)
    value = canvas.text(
        row.value, (room.right, y), "body", row.value_colour, anchor="midright", width=room.w // 2
    )
    canvas.text(row.label, (room.x, y), "body", row.colour, anchor="midleft", width=value.x - room.x - 8)
    if row.note:
        canvas.text(row.note, (room.x, y + 19), "small", "dim", anchor="midleft", width=room.w)
