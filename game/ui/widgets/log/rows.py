"""Lays out and draws one row of the log. Long rows wrap; none is cut short."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.ui import kit
from game.ui.widgets.log.entries import LogEntry
from game.ui.widgets.log.sums import Word

Opener = Callable[[str], object]
_DIE, _PAD = 22, 2
_NARROW, _WIDE = 620, 1100


def linked(words: Sequence[Word], open_page: Opener, colour: kit.Colour = "dim") -> list[kit.TextRun]:
    """Turns words into text runs, in which a word with a codex page is a link."""
    return [
        kit.TextRun(
            word.text, word.colour or colour, on_click=partial(open_page, word.page) if word.page else None
        )
        for word in words
    ]


def _styles(width: int) -> tuple[str, str]:
    return ("body", "bold") if width >= _WIDE else ("small", "small_bold")


def _places(canvas: kit.Canvas, entry: LogEntry, width: int) -> tuple[Rect, Rect, int]:
    """The headline's room, the working's room and the row's height, from the row's top left corner."""
    style, bold = _styles(width)
    result = canvas.text_width(entry.result, bold) + 12 if entry.result else 0
    dice = (_DIE + 4) * max(1, len(entry.d6s)) + 2
    stacked = width < _NARROW
    head = Rect(0, _PAD, width - result if stacked or not entry.working else min(290, width * 28 // 100), 0)
    head.h = kit.paragraph_height(canvas, entry.headline, head.w, style)
    if stacked:
        work = Rect(dice, head.bottom + _PAD, width - dice, 0)
    else:
        work = Rect(head.right + dice, _PAD, width - head.right - dice - result, 0)
    if not entry.working:
        return head, work, head.bottom + _PAD
    work.h = kit.paragraph_height(canvas, [word.text for word in entry.working], work.w, style)
    return head, work, max(head.bottom, work.bottom) + _PAD


def row_height(canvas: kit.Canvas, entry: LogEntry, width: int) -> int:
    return _places(canvas, entry, width)[2]


def draw_row(canvas: kit.Canvas, entry: LogEntry, box: Rect, open_page: Opener) -> None:
    (style, bold), (head, work, _) = _styles(box.w), _places(canvas, entry, box.w)
    head, work = head.move(box.topleft), work.move(box.topleft)
    if entry.tip and canvas.hovered(box):
        canvas.fill(box.inflate(8, 0), "raised", 4)
    canvas.hotspot(box, tip=entry.tip)
    kit.paragraph(canvas, head, entry.headline, style, entry.colour)
    x, y = work.x - _DIE / 2 - 5, work.y + canvas.line_height(style) / 2
    if roll := entry.roll:
        face = "red" if roll.fumble else "amber" if roll.extra_die is not None else "die"
        kit.d20(canvas, roll.die, (x, y), _DIE, face, "ink" if face == "die" else "ground")
    for place, value in enumerate(reversed(entry.d6s)):
        kit.d6(canvas, value, (x - place * (_DIE + 4), y), _DIE - 4)
    if entry.working:
        kit.paragraph(canvas, work, linked(entry.working, open_page), style)
    if entry.result:
        canvas.text(entry.result, (box.right, head.y), bold, entry.result_colour, anchor="topright")
