"""Lays out and draws one row of the log. Long rows wrap; none is cut short."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.ui import kit
from game.ui.log.entries import Entry
from game.ui.log.sums import Word

Opener = Callable[[str], object]
_DIE, _PAD, _NARROW = 22, 2, 620


def linked(words: Sequence[Word], open_page: Opener, colour: kit.Colour = "dim") -> list[kit.Run]:
    return [
        kit.Run(
            word.text, word.colour or colour, on_click=partial(open_page, word.page) if word.page else None
        )
        for word in words
    ]


def _places(canvas: kit.Canvas, entry: Entry, width: int) -> tuple[Rect, Rect, int]:
    """The headline's room, the working's room and the row's height, from the row's top left corner."""
    result = canvas.text_width(entry.result, "small_bold") + 12 if entry.result else 0
    dice = (_DIE + 4) * max(1, len(entry.d6s)) + 2
    stacked = width < _NARROW
    head = Rect(0, _PAD, width - result if stacked or not entry.working else min(270, width * 28 // 100), 0)
    head.h = kit.paragraph_height(canvas, entry.headline, head.w, "small")
    if stacked:
        work = Rect(dice, head.bottom + _PAD, width - dice, 0)
    else:
        work = Rect(head.right + dice, _PAD, width - head.right - dice - result, 0)
    if not entry.working:
        return head, work, head.bottom + _PAD
    work.h = kit.paragraph_height(canvas, [word.text for word in entry.working], work.w, "small")
    return head, work, max(head.bottom, work.bottom) + _PAD


def row_height(canvas: kit.Canvas, entry: Entry, width: int) -> int:
    return _places(canvas, entry, width)[2]


def draw_row(canvas: kit.Canvas, entry: Entry, box: Rect, open_page: Opener) -> None:
    head, work, _ = _places(canvas, entry, box.w)
    head, work = head.move(box.topleft), work.move(box.topleft)
    if entry.tip and canvas.hovered(box):
        canvas.fill(box.inflate(8, 0), "raised", 4)
    canvas.hotspot(box, tip=entry.tip)
    kit.paragraph(canvas, head, entry.headline, "small", entry.colour)
    if roll := entry.roll:
        face = "red" if roll.fumble else "amber" if roll.extra_die is not None else "die"
        ink = "ink" if face == "die" else "ground"
        kit.d20(canvas, roll.die, (work.x - _DIE / 2 - 5, work.y + 9), _DIE, face, ink)
    for place, value in enumerate(reversed(entry.d6s)):
        kit.d6(canvas, value, (work.x - _DIE / 2 - 5 - place * (_DIE + 4), work.y + 9), _DIE - 4)
    if entry.working:
        kit.paragraph(canvas, work, linked(entry.working, open_page), "small")
    if entry.result:
        canvas.text(entry.result, (box.right, head.y), "small_bold", entry.result_colour, anchor="topright")
