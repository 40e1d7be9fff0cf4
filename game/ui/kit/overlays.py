"""Draws what floats over a screen: dialogs, tooltips, toasts and the sign of work."""

from collections.abc import Sequence

from pygame import Rect

from game.ui.kit.canvas import Canvas
from game.ui.kit.controls.buttons import Button, button, button_row, button_row_height
from game.ui.kit.hotspots import Action, Hotspot, Tooltip
from game.ui.kit.layout import cut_bottom, cut_right, cut_top
from game.ui.kit.prose import paragraph, paragraph_height
from game.ui.kit.theme import Colour

_TIP_WIDTH, _TOAST_WIDTH, _TOAST_TOP = 340, 720, 64


def dialog(
    canvas: Canvas,
    title: str,
    size: tuple[int, int],
    *,
    on_close: Action | None = None,
    buttons: Sequence[Button] = (),
) -> Rect:
    """Draws a centred dialog, and returns the area inside it.

    Everything drawn so far is dimmed and gets no input. A dialog with `buttons` counts as a question, so
    presses made before it appeared are ignored.
    """
    canvas.frame.block()
    canvas.fill(canvas.rect, "veil")
    box = Rect((0, 0), size).move_to(center=canvas.rect.center).clip(canvas.rect.inflate(-24, -24))
    body = canvas.panel(box, pad=18)
    head = cut_top(body, 32, 20)
    canvas.line((head.x, head.bottom + 8), (head.right, head.bottom + 8))
    if on_close:
        close = Button("Close", "escape", on_close)
        button(canvas, cut_right(head, close.width(canvas)), close)
    canvas.text(title, head.midleft, "heading", "amber", anchor="midleft", width=head.w)
    if buttons:
        canvas.ask(title)
        button_row(
            canvas, cut_bottom(body, button_row_height(canvas, body.w, buttons), 14), buttons, right=True
        )
    return body


def tooltip(canvas: Canvas, tip: Tooltip, beside: Rect) -> None:
    """Draws a tooltip below `beside` if it fits there, otherwise above, and always on screen."""
    widths = [canvas.text_width(tip.title, "bold"), *map(canvas.text_width, tip.text.split("\n"))]
    widths += [canvas.text_width(row[0]) + 28 + canvas.text_width(row[1], "bold") for row in tip.rows]
    width, line = min(_TIP_WIDTH, max(widths) + 1), canvas.line_height()
    title = paragraph_height(canvas, tip.title, width, "bold")
    text = paragraph_height(canvas, tip.text, width)
    rule = 9 if tip.rows and (title or text) else 0
    box = Rect(beside.x, beside.bottom + 6, width + 24, title + text + rule + line * len(tip.rows) + 16)
    bounds = canvas.rect.inflate(-12, -12)
    if box.bottom > bounds.bottom:
        box.bottom = beside.top - 6
    box.clamp_ip(bounds)
    _card(canvas, box, "faint")
    room = box.inflate(-24, -16)
    paragraph(canvas, cut_top(room, title, 0), tip.title, "bold", "amber")
    paragraph(canvas, cut_top(room, text, rule), tip.text)
    if rule:
        canvas.line((room.x, room.y - 4), (room.right, room.y - 4))
    for row in tip.rows:
        strip = cut_top(room, line, 0)
        colour = row[2] if len(row) == 3 else "ink"
        value = canvas.text(row[1], strip.topright, "bold", colour, anchor="topright", width=width)
        canvas.text(row[0], strip.topleft, "body", "dim", width=value.x - strip.x - 8)


def hints(canvas: Canvas, focus: Hotspot | None, mouse: tuple[int, int] | None) -> None:
    """Draws the focus ring and the focused hotspot's tooltip, or else the tooltip under the mouse."""
    if focus:
        box = Rect(canvas.logical(focus.area.topleft), canvas.logical(focus.area.size))
        canvas.outline(box.inflate(6, 6), "ink")
        if focus.tip:
            tooltip(canvas, focus.tip, box)
    elif mouse and (tip := canvas.frame.tip_at(mouse)):
        x, y = canvas.logical(mouse)
        tooltip(canvas, tip, Rect(x + 12, y - 10, 0, 26))


def toast_box(canvas: Canvas, message: str, top: int = 0) -> Rect:
    width = min(_TOAST_WIDTH, canvas.text_width(message) + 1)
    box = Rect(0, 0, width + 36, paragraph_height(canvas, message, width) + 20)
    return box.move_to(midtop=(canvas.rect.centerx, max(top, _TOAST_TOP)))


def toast(canvas: Canvas, message: str, colour: Colour, top: int = 0) -> None:
    box = toast_box(canvas, message, top)
    _card(canvas, box, colour)
    paragraph(canvas, box.inflate(-36, -20), message)


def busy_sign(canvas: Canvas, seconds: float) -> None:
    """Draws the sign that the game is working, in a toast's place. A light runs along its three dots."""
    label = "Working"
    box = Rect(0, 0, canvas.text_width(label) + 82, 36).move_to(midtop=(canvas.rect.centerx, _TOAST_TOP))
    _card(canvas, box, "amber")
    word = canvas.text(label, (box.x + 16, box.centery), anchor="midleft")
    for place in range(3):
        dot = Rect(word.right + 12 + 14 * place, box.centery - 4, 8, 8)
        canvas.fill(dot, "amber" if place == int(seconds * 6) % 3 else "faint", 4)


def _card(canvas: Canvas, box: Rect, edge: Colour) -> None:
    canvas.fill(box.inflate(4, 4).move(0, 3), "veil", 8)
    canvas.fill(box, "raised", 5)
    canvas.outline(box, edge)
