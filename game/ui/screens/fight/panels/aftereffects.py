"""Draws what would follow from a manoeuvre on the target card: the next attack's odds, and any shove."""

from pygame import Rect

from game.ui import kit
from game.ui.screens.fight.panels.odds import LINE
from game.ui.widgets.log.sums import percent
from game.view.records import OddsShift, Preview

_COLUMNS = (0, 56, 62, 56)


def height(preview: Preview) -> int:
    """About how much of the card `draw_aftereffects` takes."""
    return LINE * (3 * len(preview.shifts) + 3 * len(preview.pushes))


def _row(canvas: kit.Canvas, room: Rect, texts: list[str], colour: kit.Colour, tip: str = "") -> None:
    row = kit.cut_top(room, LINE, 0)
    name, *cells = kit.columns(row, *_COLUMNS, gap=2)
    canvas.text(texts[0], name.topleft, "small", colour, width=name.w, tip=tip or None)
    for cell, text in zip(cells, texts[1:], strict=True):
        canvas.text(text, cell.topright, "small", colour, anchor="topright")


def _draw_shift(canvas: kit.Canvas, room: Rect, shift: OddsShift) -> None:
    title = "Its worst attack" if shift.theirs else "Your next attack"
    _row(canvas, room, [title, "to hit", "damage", "to drop"], "dim", shift.attack)
    for label, odds, colour in (("as it is", shift.before, "ink"), ("after this", shift.after, "teal")):
        _row(canvas, room, [label, percent(odds.hit), f"{odds.mean:.1f}", percent(odds.down)], colour)


def draw_aftereffects(canvas: kit.Canvas, room: Rect, preview: Preview) -> None:
    for shift in preview.shifts:
        _draw_shift(canvas, room, shift)
    for push in preview.pushes:
        kit.cut_top(
            room, kit.paragraph(canvas, room, push.text, "small", "teal" if push.harmful else "dim").h, 2
        )
