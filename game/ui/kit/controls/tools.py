"""The strip of small buttons in a map's corner."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.ui.kit.canvas import Canvas
from game.ui.kit.hotspots import Action
from game.ui.kit.input.keys import key_label
from game.ui.kit.layout import cut_right
from game.ui.kit.prose import TextRun, runs


class Tool(NamedTuple):
    key: str
    label: str
    action: Action
    tip: str
    lit: bool = False


def tool_strip(canvas: Canvas, rect: Rect, tools: Sequence[Tool]) -> None:
    """Draws the tools at the right of the rectangle, and shrinks the rectangle by the room they take."""
    for key, label, action, tip, lit in reversed(tools):
        words = [TextRun(key_label(key), "amber", "small_bold"), TextRun(f" {label}".rstrip())]
        width = sum(canvas.text_width(run.text, run.style or "small") for run in words)
        box = cut_right(rect, width + 14, 3)
        canvas.panel(box, "amber" if lit else "line", "hover" if canvas.hovered(box) else "panel")
        runs(canvas, words, (box.x + 7, box.y + 3), "small")
        canvas.hotspot(box, action, tip)
        canvas.bind(key, action)
