"""Draws text with mixed colours, links, wrapping and scrolling.

Text is a plain string or a sequence of `TextRun`s. `_wrap` breaks the runs into pieces that each lie on one
line, and caches that layout.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from pygame import Rect
from pygame.typing import RectLike

from game.ui.kit import fonts
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.controls.scrolling import GUTTER, ScrollState, scroll_area
from game.ui.kit.hotspots import Action, Tooltip
from game.ui.kit.theme import Colour, text_style


@dataclass(frozen=True)
class TextRun:
    """A stretch of text. Colour and style default to the paragraph's; with `on_click` it is a link."""

    text: str
    colour: Colour | None = None
    style: str | None = None
    on_click: Action | None = None
    tip: Tooltip | str | None = None


Prose = str | Sequence[TextRun | str]
_CLOSING_PUNCTUATION = ",.;:!?)"
_WORDS = re.compile(r"\n|[^ \n]+ *| +")


@dataclass
class _Piece:
    """The part of one run that lies on one line. `run` is the run's index."""

    run: int
    text: str
    x: int
    y: int = 0


def _as_runs(prose: Prose) -> list[TextRun]:
    parts = [prose] if isinstance(prose, str) else prose
    return [TextRun(part) if isinstance(part, str) else part for part in parts]


@lru_cache(maxsize=1024)
def _wrap(parts: tuple[tuple[str, str], ...], width: int, scale: float) -> tuple[list[_Piece], int]:
    """Breaks (text, style) pairs into lines. Returns the pieces and their total height."""
    lines: list[list[_Piece]] = [[]]
    room = width * scale

    def extended(run: int, word: str) -> _Piece:
        """Returns the piece that would end the current line if the word were added to it."""
        if not lines[-1]:
            return _Piece(run, word, 0)
        last = lines[-1][-1]
        if last.run == run:
            return _Piece(run, last.text + word, last.x)
        return _Piece(run, word, last.x + ceil(fonts.measure(last.text, parts[last.run][1], scale) / scale))

    def punctuation_width(run: int) -> int:
        """The width of the punctuation that follows a run, which must stay on the line of its last word."""
        text, style = parts[run + 1] if run + 1 < len(parts) else ("", parts[run][1])
        return fonts.measure(text[: len(text) - len(text.lstrip(_CLOSING_PUNCTUATION))], style, scale)

    for run, (text, style) in enumerate(parts):
        words = _WORDS.findall(text)
        for number, word in enumerate(words, 1):
            if word == "\n":
                lines.append([])
                continue
            piece = extended(run, word)
            end = piece.x * scale + fonts.measure(piece.text.rstrip(), style, scale)
            end += punctuation_width(run) if number == len(words) else 0
            if lines[-1] and end > room and word.strip(_CLOSING_PUNCTUATION + " "):
                lines.append([])
                piece = _Piece(run, word.lstrip(), 0)
            while not lines[-1] and piece.text and fonts.measure(piece.text.rstrip(), style, scale) > room:
                cut = max(1, fonts.characters_that_fit(piece.text, style, scale, room))
                lines.insert(-1, [_Piece(run, piece.text[:cut], 0)])
                piece.text = piece.text[cut:]
            if lines[-1] and lines[-1][-1].run == run:
                lines[-1].pop()
            lines[-1].append(piece)
    y = 0
    for line in lines:
        heights = [text_style(parts[piece.run][1]).line for piece in line]
        # An empty line is a paragraph break, which needs less room than a line of text.
        tallest = max(heights, default=10 if line is not lines[-1] else 0)
        for piece, height in zip(line, heights, strict=True):
            piece.y = y + (tallest - height) * 2 // 3
        y += tallest
    return [piece for line in lines for piece in line], y


def _layout(canvas: Canvas, parts: list[TextRun], width: int, style: str) -> tuple[list[_Piece], int]:
    return _wrap(tuple((run.text, run.style or style) for run in parts), width, canvas.scale)


def _draw(
    canvas: Canvas, run: TextRun, text: str, pos: Point, style: str, colour: Colour, width: int | None = None
) -> Rect:
    ink = run.colour or ("teal" if run.on_click else colour)
    box = canvas.text(text, pos, run.style or style, ink, width=width)
    if run.on_click:
        under = box.bottom - 2
        canvas.line((box.x, under), (box.right, under), ink if canvas.hovered(box) else "faint")
    canvas.hotspot(box, run.on_click, run.tip)
    return box


def runs(
    canvas: Canvas,
    prose: Prose,
    pos: Point,
    style: str = "body",
    colour: Colour = "ink",
    *,
    width: int | None = None,
) -> Rect:
    """Draws the runs on a single line, shortened to `width`. Returns the area that they took."""
    box = Rect(pos, (0, canvas.line_height(style)))
    parts = _as_runs(prose)
    for run in parts:
        left = None if width is None else width - box.w
        box.w += _draw(canvas, run, run.text, box.topright, style, colour, left).w
        if left is not None and canvas.text_width(run.text, run.style or style) > left:
            canvas.full_text_tip(box, "".join(part.text for part in parts))
            break
    return box


def paragraph_height(canvas: Canvas, prose: Prose, width: int, style: str = "body") -> int:
    return _layout(canvas, _as_runs(prose), width, style)[1]


def paragraph(
    canvas: Canvas, rect: RectLike, prose: Prose, style: str = "body", colour: Colour = "ink"
) -> Rect:
    """Text wrapped at the rectangle's width, as tall as it needs to be. Returns the room it took."""
    box, parts = Rect(rect), _as_runs(prose)
    pieces, box.h = _layout(canvas, parts, box.w, style)
    for piece in pieces:
        _draw(canvas, parts[piece.run], piece.text, (box.x + piece.x, box.y + piece.y), style, colour)
    return box


def text_area(
    canvas: Canvas,
    rect: RectLike,
    state: ScrollState,
    prose: Prose,
    style: str = "body",
    colour: Colour = "ink",
    *,
    keys: bool = True,
) -> None:
    """Draws wrapped text that scrolls if it is taller than the rectangle."""
    width = Rect(rect).w - GUTTER
    with scroll_area(
        canvas, rect, state, paragraph_height(canvas, prose, width, style), keys=keys
    ) as content:
        paragraph(canvas, (content.topleft, (width, 0)), prose, style, colour)
