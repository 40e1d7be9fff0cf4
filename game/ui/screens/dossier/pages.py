"""Draws the parts of a dossier: the paper, the crew, the rivals, the round, the facts and the notes."""

from functools import partial

from pygame import Rect

from game.content.schema.campaign.hunts import ROUND_HOURS, Haunt
from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.campaign import goals
from game.ui.screens.dossier import words
from game.ui.widgets import faces
from game.ui.widgets.character_parts import section_heading
from game.view.campaign.dossier_records import DossierView, FactView, NoteView
from game.view.campaign.records import QuestView

_PAPER, _PRINT, _STAMP = "#d8c9a3", "#2a2018", "#8a1e12"
_HAUNT_COLOURS: dict[Haunt, kit.Colour] = {"lair": "amber", "bar": "violet", "well": "blue", "road": "green"}
_FACE, _PERSON, _RIVAL = 100, 36, 62
NOTE_HEIGHT = 108
_BRIEFING = (
    ("Alive pays more", "Creep up, trip or net the mark, or wound them and close in. Then walk them home."),
    (
        "No legwork",
        "This paper hides nothing. Later ones hide the lair and the crew, and have rivals on them.",
    ),
)


def draw_paper(
    canvas: kit.Canvas, column: Rect, app: AppContext, file: DossierView, quest: QuestView
) -> None:
    """Draws the wanted poster, and cuts the space used from the top of `column`."""
    height = kit.paragraph_height(canvas, quest.text, column.w - 24, "small")
    sheet = kit.cut_top(column, 96 + _FACE + height, 10)
    room = canvas.panel(sheet, _PRINT, _PAPER)
    canvas.text("WANTED", kit.cut_top(room, 34, 2).midtop, "title", _PRINT, anchor="midtop")
    canvas.text(
        file.mark.name, kit.cut_top(room, 26, 4).midtop, "heading", _PRINT, anchor="midtop", width=room.w
    )
    head = kit.cut_top(room, _FACE, 6)
    faces.draw_bust(canvas, kit.cut_left(head, _FACE, 12), app, file.mark.art, file.mark.face)
    canvas.text(f"{quest.reward}C", kit.cut_top(head, 36, 2).topleft, "title", _STAMP, width=head.w)
    canvas.text(file.mark.part, kit.cut_top(head, 20, 0).topleft, "small", _PRINT, width=head.w)
    canvas.text(goals.deadline(quest), kit.cut_top(head, 21, 0).topleft, "bold", _PRINT, width=head.w)
    if file.warned:
        tip = "The mark has heard of you, keeps a better watch, and sits nearer the bolt-hole."
        canvas.text("FOREWARNED", head.topleft, "bold", _STAMP, width=head.w, tip=tip)
    kit.paragraph(canvas, room, quest.text, "small", _PRINT)


def draw_briefing(canvas: kit.Canvas, column: Rect, goal: str) -> None:
    """Stands in for the facts and the legwork when the paper says all that there is to know."""
    for heading, text in (("The job", goal), *_BRIEFING):
        section_heading(canvas, column, heading)
        kit.paragraph(canvas, kit.cut_top(column, kit.paragraph_height(canvas, text, column.w), 12), text)


def draw_rivals(canvas: kit.Canvas, column: Rect, app: AppContext, file: DossierView) -> None:
    section_heading(canvas, column, "On the same paper", "" if file.rivals else "nobody")
    for rival in file.rivals:
        row = kit.cut_top(column, _RIVAL, 6)
        canvas.hotspot(row, partial(app.open_codex, rival.page), f"{rival.who.part}. Opens the codex.")
        faces.draw_bust(canvas, kit.cut_left(row, 48, 8).move_to(h=48), app, rival.who.art, rival.who.face)
        canvas.text(rival.who.name, kit.cut_top(row, 19, 0).topleft, "bold", width=row.w)
        doing = f"{rival.doing} in {rival.where}" if rival.where else rival.doing
        canvas.text(doing, kit.cut_top(row, 17, 0).topleft, "small", "dim", width=row.w)
        if rival.strikes_at is not None:
            left = f"Takes the mark in {words.duration(rival.strikes_at - file.now)}"
            canvas.text(left, kit.cut_top(row, 19, 0).topleft, "small_bold", "red", width=row.w)
            kit.bar(canvas, kit.cut_top(row, 5), rival.progress, "red")


def draw_crew(canvas: kit.Canvas, column: Rect, app: AppContext, file: DossierView) -> None:
    """Lists as many of the known crew as there is room for."""
    shown = file.crew[: max(0, (column.h - 30) // (_PERSON + 2))]
    more = len(file.crew) - len(shown)
    aside = f"and {more} more" if more else "" if file.knows("crew") else "number unknown"
    section_heading(canvas, column, "Crew", aside)
    for member in shown:
        row = kit.cut_top(column, _PERSON, 2)
        faces.draw_bust(canvas, kit.cut_left(row, _PERSON, 8), app, member.art, member.face)
        canvas.text(member.name, (row.x, row.centery + 2), "body", anchor="bottomleft", width=row.w)
        part = member.part[:1].upper() + member.part[1:]
        canvas.text(part, (row.x, row.centery), "small", "dim", width=row.w)


def draw_round(canvas: kit.Canvas, column: Rect, file: DossierView, errand_ends: int | None) -> None:
    """Draws the next two days as a strip, with a pointer at the hour when the selected errand would end."""
    now = words.whereabouts(file, file.now)
    section_heading(canvas, column, "The next two days", f"now {now}" if now else "")
    strip, scale = kit.cut_top(column, 28, 0), kit.cut_top(column, 24, 4)
    canvas.fill(strip, "track", 3)

    def x_of(minute: int) -> int:
        return strip.x + strip.w * (minute - file.now) // (ROUND_HOURS * 60)

    if not file.stays:
        blank = "The round is not known" if not file.knows("round") else "Keeps to no round"
        canvas.text(blank, strip.center, "italic", "dim", anchor="center")
    places = {haunt.haunt: haunt.name for haunt in file.haunts}
    for stay in file.stays:
        if stay.haunt == "riding":
            canvas.line((x_of(stay.start), strip.centery), (x_of(stay.end), strip.centery), "dim")
            continue
        box = Rect(x_of(stay.start), strip.y, x_of(stay.end) - x_of(stay.start) - 1, strip.h)
        name = stay.haunt.capitalize()
        canvas.fill(box, _HAUNT_COLOURS[stay.haunt], 3)
        fitting = [text for text in (name, name[0]) if canvas.text_width(text, "small_bold") < box.w]
        if fitting:
            canvas.text(fitting[0], box.center, "small_bold", "ground", anchor="center")
        hours = f"From {words.moment(stay.start, file.now)} to {words.moment(stay.end, file.now)}."
        title = f"{name}: {places.get(stay.haunt, 'not yet found')}"
        canvas.hotspot(box, tip=kit.Tooltip(title, hours), focusable=False)
    first = (file.now // 360 + 1) * 360
    for minute in range(first, file.now + ROUND_HOURS * 60, 360):
        x, hour = x_of(minute), minute // 60 % 24
        canvas.line((x, strip.bottom), (x, strip.bottom + 4), "dim")
        if strip.x + 20 < x < strip.right - 20:
            label = f"{hour:02}" if hour else f"Day {minute // 1440 + 1}"
            canvas.text(label, (x, scale.y + 4), "small", "dim" if hour else "ink", anchor="midtop")
    if errand_ends is not None and (x := x_of(errand_ends)) < strip.right:
        for y in (strip.y - 5, strip.bottom - 4):
            canvas.fill((x - 3, y, 7, 9), "ground")
            canvas.fill((x - 2, y + 1, 5, 7), "ink")


def _fact_prose(app: AppContext, fact: FactView) -> list[kit.TextRun]:
    if not fact.known:
        return [kit.TextRun(f"{fact.title}?  ", "dim", "bold"), kit.TextRun(fact.edge, "dim", "small")]
    link = partial(app.open_codex, fact.page) if fact.page else None
    return [
        *([kit.TextRun("NEW  ", "amber", "small_bold")] if fact.fresh else []),
        kit.TextRun(fact.title, "ink", "bold", link),
        kit.TextRun(f". {fact.text}\n"),
        *([kit.TextRun(f"To do: {fact.to_do}. Then: ", "amber", "small_bold")] if fact.to_do else []),
        kit.TextRun(fact.edge, "dim" if fact.to_do else "teal", "small"),
    ]


def draw_facts(
    canvas: kit.Canvas, room: Rect, app: AppContext, file: DossierView, scroll: kit.ScrollState
) -> None:
    """Draws the facts on ruled lines: the newest first, and the blanks last."""
    known = sum(fact.known for fact in file.facts)
    section_heading(canvas, room, "Facts", f"{known} of {len(file.facts)} known")
    ordered = sorted(file.facts, key=lambda fact: (not fact.fresh, not fact.known))
    lines = [_fact_prose(app, fact) for fact in ordered]
    heights = [kit.paragraph_height(canvas, prose, room.w - 52) + 8 for prose in lines]
    with kit.scroll_area(canvas, room, scroll, sum(heights), keys=False) as sheet:
        for fact, prose, height in zip(ordered, lines, heights, strict=True):
            row = kit.cut_top(sheet, height, 0)
            box = Rect(row.x + 7, row.y + 8, 13, 13)
            if icon := app.sprites.symbol(fact.page):
                canvas.sprite(icon, Rect(row.x, row.y + 6, 28, 28))
            else:
                canvas.outline(box, "teal" if fact.known else "faint", 2)
                if fact.known:
                    canvas.fill(box.inflate(-6, -6), "teal")
            kit.paragraph(canvas, Rect(row.x + 36, row.y + 4, room.w - 52, height), prose)
            canvas.line((row.x, row.bottom - 1), (row.right, row.bottom - 1))


def draw_note(
    canvas: kit.Canvas, card: Rect, app: AppContext, note: NoteView, scroll: kit.ScrollState
) -> None:
    """Draws what a source said, beside their face."""
    room = canvas.panel(card, "amber" if note.passed else "red", "raised", 10)
    source = note.source
    if source.art:
        faces.draw_bust(canvas, kit.cut_left(room, 84, 10).move_to(h=84), app, source.art, source.face)
    who = f"{source.name}, {source.part}" if source.part else source.name
    canvas.text(who or note.title, kit.cut_top(room, 21, 0).topleft, "bold", "amber", width=room.w)
    prose = [kit.TextRun(note.text)]
    if not note.passed:
        prose.append(kit.TextRun(" You get nothing.", "red"))
    if note.warned:
        prose.append(kit.TextRun(" The mark is warned.", "red"))
    kit.text_area(canvas, room, scroll, prose, keys=False)
