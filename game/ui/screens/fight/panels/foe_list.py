"""The list of known foes in the sidebar: what each is about to do, and the odds both ways."""

from functools import partial

from pygame import Rect

from game.ui import kit
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.panels.foe_ways import intent_colour, intent_words
from game.ui.screens.fight.panels.odds import LINE
from game.ui.widgets.log.sums import percent
from game.view.records import Blip, Preview, Token

_PAD = 7
_LEAST_ROWS, _MOST_ROWS = 4, 12


def _known(controls: Controls) -> list[Token | Blip]:
    scene = controls.scene
    return [] if scene.field.outcome else [*scene.foes, *scene.field.blips]


def height(controls: Controls, spare: int) -> int:
    """The list's height, which takes more than `spare` only to show its first few rows. 0 for a lone foe."""
    count = len(_known(controls))
    rows = min(count, _MOST_ROWS, max(_LEAST_ROWS, (spare - 2 * _PAD) // LINE - 1))
    return LINE * (rows + 1) + 2 * _PAD if count > 1 else 0


def _to_hit(preview: Preview) -> str:
    if preview.useless:
        return "nil"
    return percent(preview.forecasts[0].hit) if preview.forecasts else "-"


def _own_attack(controls: Controls, foe: int) -> Preview:
    offer = controls.attack_on(foe)
    return controls.scene.preview(offer.command) if offer else controls.scene.best_preview(foe)


def _cells(canvas: kit.Canvas, row: Rect, *cells: tuple[str, kit.Colour]) -> Rect:
    """Draws a row of the table, and returns the box of its first cell."""
    boxes = kit.columns(row, 0, 84, 28, 36, 36, gap=2)
    for box, (text, colour) in zip(boxes[:2], cells, strict=False):
        canvas.text(text, box.topleft, "small", colour, width=box.w)
    for box, (text, colour) in zip(boxes[2:], cells[2:], strict=True):
        canvas.text(text, box.topright, "small", colour, anchor="topright")
    return boxes[0]


def _name(controls: Controls, foe: Token) -> tuple[str, kit.Colour]:
    """The one whom the objective is about goes by its label, since others may share its name."""
    objective = controls.scene.field.objective
    marker = next((each for each in objective.markers if each.actor == foe.id), None) if objective else None
    return (marker.label, "amber") if marker else (foe.name, "ink")


def _draw_foe(canvas: kit.Canvas, row: Rect, controls: Controls, foe: Token) -> kit.Tooltip:
    scene = controls.scene
    intents = () if controls.hurried else scene.intents
    intent = next((each for each in intents if each.foe == foe.id), None)
    # The first frame after a command keeps the last odds of all but the target, so that it is quick.
    pending = controls.hurried and foe.id != controls.target
    if not pending:
        reading = scene.reading(foe.id) if controls.hurried else None
        threat = scene.coming_attack(reading.intent if reading else intent) or scene.threat(foe.id)
        controls.chances[foe.id] = [_to_hit(_own_attack(controls, foe.id)), _to_hit(threat)]
    ours, theirs = controls.chances.get(foe.id, ["", ""])
    plan = intent_words(intent) if intent else "unaware" if foe.unaware else ""
    name = _cells(
        canvas,
        row,
        _name(controls, foe),
        (plan, intent_colour(scene, intent) if intent else "dim"),
        (str(foe.metres), "dim"),
        (ours, "faint" if pending else "teal"),
        (theirs, "faint" if pending else "red"),
    )
    if foe.lf < foe.max_lf:
        life = Rect(name.x, name.bottom - 2, name.w - 6, 2)
        canvas.fill(life, "line")
        canvas.fill(life.move_to(w=max(1, life.w * foe.lf // foe.max_lf)), "red")
    facts = [("Life force", f"{foe.lf}/{foe.max_lf}"), ("You hit it", ours), ("It hits you", theirs)]
    return kit.Tooltip(foe.name, f"Next: {plan}" if intent else "", facts)


def draw_foe_list(canvas: kit.Canvas, rect: Rect, controls: Controls) -> None:
    """Lists the nearest foes that fit. The target is always among them."""
    room, known = canvas.panel(rect, pad=_PAD).inflate(-6, 0), _known(controls)
    shown = known[: room.h // LINE - 1]
    if target := next((each for each in known[len(shown) :] if each.id == controls.target), None):
        shown[-1] = target
    title = f"Foes: {len(known)}" if len(shown) == len(known) else f"Foes: {len(shown)} of {len(known)}"
    head = kit.cut_top(room, LINE, 0)
    _cells(canvas, head, *((text, "dim") for text in (title, "about to", "m", "you", "it")))
    about = "Each foe's next move, its range in metres, your chance to hit it, and its chance to hit you."
    canvas.hotspot(head, tip=about, focusable=False)
    for mark in shown:
        row, tip = kit.cut_top(room, LINE, 0), None
        if mark.id == controls.target or canvas.hovered(row):
            canvas.fill(row.inflate(8, 0), "hover", 3)
        if isinstance(mark, Token):
            tip = _draw_foe(canvas, row, controls, mark)
        else:
            _cells(canvas, row, *((text, "dim") for text in (mark.name, "unseen", str(mark.metres), "", "")))
        canvas.hotspot(row, partial(controls.choose, mark.id), tip, focusable=False)
