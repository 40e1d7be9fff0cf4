"""The part of a foe's card that says what it is about to do, what its habits are, and how to beat it."""

from functools import partial

from pygame import Rect

from game.base.words import counted
from game.ui import kit
from game.ui.context import AppContext
from game.ui.map_scene import Scene
from game.ui.screens.fight.panels.odds import LINE
from game.view.records import Intent, Reading


def intent_words(intent: Intent) -> str:
    return f"{intent.label} in {counted(intent.rounds, 'round')}" if intent.rounds else intent.label


def intent_colour(scene: Scene, intent: Intent) -> kit.Colour:
    """Red for what is aimed at the active character or at an area, and dim for doing nothing."""
    if intent.target == scene.field.actor or intent.radius:
        return "red"
    return "dim" if intent.kind in ("wait", "reload", "flee") else "amber"


def _advice(app: AppContext, reading: Reading) -> list[list[kit.TextRun]]:
    """The wordings of a foe's habits and counters, from the fullest to the shortest."""
    names: list[kit.TextRun] = []
    full: list[kit.TextRun] = []
    for habit in reading.habits:
        tip = kit.Tooltip(habit.name, f"{habit.text} {habit.detail}")
        name = kit.TextRun(habit.name, "ink", None, partial(app.open_codex, habit.page), tip)
        names += [name, kit.TextRun(". ")]
        full += [name, kit.TextRun(f". {habit.text} ", "dim"), kit.TextRun(f"{habit.detail}\n", "teal")]
    counter = reading.habits[0].detail if reading.habits else reading.counter
    whole = [*full, kit.TextRun(reading.counter, "teal")]
    return [whole, [*names, kit.TextRun(counter, "teal", tip=reading.counter or None)]]


def draw_ways(
    canvas: kit.Canvas, room: Rect, app: AppContext, scene: Scene, reading: Reading, most: int
) -> None:
    """Draws the intent, and as much of the habits as fits in the height `most`, but at least a line."""
    if scene.acting and (intent := reading.intent):
        link = partial(app.open_codex, intent.page) if intent.page else None
        tip = "What it will do in its next phase, unless something changes first."
        runs = [
            kit.TextRun("Next: ", "dim"),
            kit.TextRun(intent_words(intent), intent_colour(scene, intent), "small_bold", link, tip),
        ]
        if reading.role:
            runs.append(kit.TextRun(f" · {reading.role}", "dim", tip=reading.role))
        kit.runs(canvas, runs, kit.cut_top(room, LINE, 0).topleft, "small", width=room.w)
        most -= LINE
    if not (reading.habits or reading.counter):
        return
    wordings = _advice(app, reading)
    for prose in wordings:
        if kit.paragraph_height(canvas, prose, room.w, "small") <= most:
            kit.cut_top(room, kit.paragraph(canvas, room, prose, "small").h, 2)
            return
    row = kit.cut_top(room, LINE, 0)
    kit.runs(canvas, wordings[-1], row.topleft, "small", width=room.w)
    canvas.hotspot(row, tip="".join(run.text for run in wordings[0]), focusable=False)
