"""Draws the strip under the turn order that says what the fight is about, and what is on its way."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.base.words import counted
from game.ui import kit
from game.view.objective_records import ObjectiveView

_PAD = 6
_INDENT = 12
_URGENT_ROUNDS = 2  # a countdown this short is shown in red
_STATE_COLOURS: dict[str, kit.Colour] = {"open": "amber", "done": "teal", "failed": "red"}


def _countdown(text: str, rounds: int, friendly: bool = False) -> kit.TextRun:
    return kit.TextRun(text, "teal" if friendly else "red" if rounds <= _URGENT_ROUNDS else "ink", "bold")


def _passage(objective: ObjectiveView) -> list[kit.TextRun]:
    """The objective's name and order, and then each figure that changes from round to round."""
    title = objective.name if objective.state == "open" else f"{objective.name}: {objective.state}"
    figures = [kit.TextRun(objective.progress, "ink", "bold")] if objective.progress else []
    left = objective.rounds_left
    if left is not None and all(coming.rounds != left for coming in objective.coming):
        figures.append(_countdown(f"{counted(left, 'round')} left", left))
    for coming in objective.coming:
        when = "after this round" if coming.rounds == 1 else f"in {coming.rounds} rounds"
        figures.append(_countdown(f"{coming.name} {when}, {coming.compass}", coming.rounds, coming.friendly))
    runs = [kit.TextRun(f"{title}  ", _STATE_COLOURS[objective.state], "bold"), kit.TextRun(objective.text)]
    for figure in figures:
        runs += [kit.TextRun("  ·  ", "faint"), figure]
    return runs


def height(canvas: kit.Canvas, objective: ObjectiveView, width: int) -> int:
    return kit.paragraph_height(canvas, _passage(objective), width - 2 * _INDENT) + 2 * _PAD


def draw_objective(
    canvas: kit.Canvas, rect: Rect, objective: ObjectiveView, open_page: Callable[[str], object]
) -> None:
    canvas.panel(rect)
    kit.paragraph(canvas, rect.inflate(-2 * _INDENT, -2 * _PAD), _passage(objective))
    stakes = (("Reward", objective.reward), ("Price of failure", objective.price))
    text = " ".join(f"{label}: {words}." for label, words in stakes if words)
    tip = kit.Tooltip(objective.name, f"{text} Click for its page.".strip())
    canvas.hotspot(rect, partial(open_page, objective.page), tip)
