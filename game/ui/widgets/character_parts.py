"""The parts of a character that several screens show."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.base.words import signed
from game.protocol.rolls import Terms
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.vista.frame import signs_of
from game.ui.widgets.faces import draw_bust
from game.view.records import Figure, ItemView, Line, Sheet

SCORES = {
    "st": kit.Tooltip("Strength", "Sets LF, MR and what can be carried, and adds to the damage of a blow."),
    "dx": kit.Tooltip("Dexterity", "Adds to attacks, defences and stealth."),
    "in": kit.Tooltip(
        "Intelligence", "Adds to perception and to learned skills, such as tracking and healing."
    ),
    "pw": kit.Tooltip("Psychic power", "Adds to psi powers, and to resisting them."),
}


def term_rows(terms: Terms) -> list[tuple[str, str]]:
    return [(term.label, signed(term.value)) for term in terms]


def stat_tip(title: str, figure: Figure, text: str = "") -> kit.Tooltip:
    """Returns a tooltip that shows a stat's value and the terms that add up to it."""
    return kit.Tooltip(f"{title} {figure.value}", text, term_rows(figure.terms))


def lf_tip(sheet: Sheet) -> kit.Tooltip:
    text = f"{sheet.lf} of {sheet.max_lf.value} left."
    return kit.Tooltip("Life force", text, term_rows(sheet.max_lf.terms))


def link(app: AppContext, name: str, page: str, text: str = "", colour: kit.Colour = "ink") -> kit.TextRun:
    """A name that opens its page of the codex."""
    tip = kit.Tooltip(name, text) if text else None
    return kit.TextRun(name, colour, on_click=partial(app.open_codex, page) if page else None, tip=tip)


def links(app: AppContext, lines: Sequence[Line], colour: kit.Colour = "ink") -> list[kit.TextRun | str]:
    """Names and their levels as running text. A name is never split between lines."""
    prose: list[kit.TextRun | str] = []
    for line in lines:
        name = f"{line.name} {line.detail}".strip().replace(" ", "\xa0")
        prose += [link(app, name, line.page, line.text, "red" if line.harmful else colour), "   "]
    return prose[:-1]


def portrait(canvas: kit.Canvas, box: Rect, app: AppContext, who: Sheet | str) -> None:
    if isinstance(who, str):
        draw_bust(canvas, box, app, who, 0)
    else:
        draw_bust(canvas, box, app, who.art, who.face, signs_of(who))


def health(canvas: kit.Canvas, box: Rect, sheet: Sheet) -> None:
    share, tip = sheet.lf / max(1, sheet.max_lf.value), lf_tip(sheet)
    label = canvas.text(
        f"LF {sheet.lf}/{sheet.max_lf.value}", box.midright, "bold", anchor="midright", tip=tip
    )
    track = (box.x, box.centery - 5, label.x - box.x - 10, 10)
    kit.bar(canvas, track, share, "teal" if share > 0.5 else "amber" if share > 0.25 else "red")


def stat_strip(canvas: kit.Canvas, box: Rect, sheet: Sheet, *, scores: bool = True) -> None:
    """Draws a row of stat boxes: the characteristics if `scores` is set, then LF, MR and AR."""
    cells = [(name.upper(), signed(level), SCORES[name]) for name, level in sheet.scores.items() if scores]
    cells += [
        ("LF", str(sheet.max_lf.value), lf_tip(sheet)),
        ("MR", str(sheet.mr.value), stat_tip("Movement rate", sheet.mr, "Metres walked in a phase.")),
    ]
    if ride := sheet.ride_mr:
        cells.append(
            ("Ride", str(ride.value), stat_tip("Riding: MR", ride, "Used instead of MR while riding."))
        )
    armor = stat_tip("Armor rating", sheet.ar, "Taken off the damage of each hit.")
    cells.append(("AR", str(sheet.ar.value), armor))
    for cell, (label, value, tip) in zip(kit.columns(box, *[0] * len(cells), gap=5), cells, strict=True):
        canvas.fill(cell, "raised", 5)
        canvas.text(label, (cell.centerx, cell.centery - 14), "small", "dim", anchor="center")
        canvas.text(value, (cell.centerx, cell.centery + 9), "heading", anchor="center")
        canvas.hotspot(cell, tip=tip)


def section_heading(canvas: kit.Canvas, room: Rect, title: str, note: str = "") -> None:
    """Draws a small underlined heading, and cuts its height from the top of `room`."""
    strip = kit.cut_top(room, 20, 6)
    head = canvas.text(title, strip.topleft, "small_bold", "amber")
    canvas.text(note, strip.topright, "small", "dim", anchor="topright", width=strip.w - head.w - 12)
    canvas.line(strip.bottomleft, strip.bottomright)


def item_name(item: ItemView) -> str:
    return item.name + (f" ×{item.count}" if item.count > 1 else "")


def item_note(item: ItemView) -> str:
    reloads = "" if item.reloads is None else f"{item.reloads} reload{'' if item.reloads == 1 else 's'}"
    return " · ".join(filter(None, ("" if item.loaded else "empty", item.summary, reloads)))
