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


def _stakes(objective: ObjectiveView) -> list[kit.TextRun]:
    """The reward and the price of failure, for as long as they hang in the balance."""
    runs = []
    for label, words, colour in (
        ("Reward", objective.reward, "teal"),
        ("If you fail", objective.price, "red"),
    ):
        if words and objective.state == "open":
            runs += [kit.TextRun(f"{label}: ", colour), kit.TextRun(f"{words}.   ", "dim")]
    return runs


def _risks(objective: ObjectiveView) -> list[kit.TextRun]:
    runs: list[kit.TextRun] = []
    for risk in objective.risks:
        runs.append(kit.TextRun(", or ", "dim") if runs else kit.TextRun("Fails if ", "red"))
        runs.append(kit.TextRun(risk.text, "red", "bold") if risk.near else kit.TextRun(risk.text))
    return [*runs, kit.TextRun(".   ")] if runs else []


def height(canvas: kit.Canvas, objective: ObjectiveView, width: int) -> int:
    width -= 2 * _INDENT
    stakes = kit.paragraph_height(canvas, _risks(objective) + _stakes(objective), width, "small")
    return kit.paragraph_height(canvas, _passage(objective), width) + stakes + 2 * _PAD


def draw_objective(
    canvas: kit.Canvas, rect: Rect, objective: ObjectiveView, open_page: Callable[[str], object]
) -> None:
    canvas.panel(rect)
    room = rect.inflate(-2 * _INDENT, -2 * _PAD)
    kit.cut_top(room, kit.paragraph(canvas, room, _passage(objective)).h, 0)
    kit.paragraph(canvas, room, _risks(objective) + _stakes(objective), "small")
    canvas.hotspot(
        rect, partial(open_page, objective.page), kit.Tooltip(objective.name, "Click for its page.")
    )
