"""The party's card in the sidebar of the tactical screen."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.base.words import counted, signed
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.map_scene import Scene
from game.ui.render.vista.frame import signs_of
from game.ui.widgets import faces
from game.ui.widgets.log.sums import sum_tip
from game.view.records import Line, Sheet

_SCORES = {"st": "Strength", "dx": "Dexterity", "in": "Intelligence", "pw": "Psychic power"}
_COMPANION, _CHIP = 24, 20
_MOST_ROWS, _MOST_LISTED = 3, 16  # of companions: the rows on the card, and the names in a tooltip


def _chips(canvas: kit.Canvas, width: int, statuses: Sequence[Line]) -> list[tuple[str, Rect]]:
    """Lays out the statuses in wrapping rows. Returns each one's text and its box, relative to (0, 0)."""
    chips, x, y = [], 0, 0
    for line in statuses:
        text = line.name + (f" ({line.detail})" if line.detail else "")
        own = min(width, _CHIP + 2 + canvas.text_width(text, "small"))
        if x and x + own > width:
            x, y = 0, y + _CHIP
        chips.append((text, Rect(x, y, own, _CHIP)))
        x += own + 10
    return chips


def statuses_height(canvas: kit.Canvas, width: int, statuses: Sequence[Line]) -> int:
    return max((box.bottom for _, box in _chips(canvas, width, statuses)), default=0)


def draw_statuses(canvas: kit.Canvas, room: Rect, app: AppContext, statuses: Sequence[Line]) -> None:
    """Draws each status with its icon, and cuts the space used from the top of `room`."""
    strip = kit.cut_top(room, statuses_height(canvas, room.w, statuses), 0)
    for line, (text, place) in zip(statuses, _chips(canvas, room.w, statuses), strict=True):
        box = place.move(strip.topleft)
        tip = kit.Tooltip(line.name, line.text, [("Rounds left", line.detail)] if line.detail else [])
        canvas.hotspot(box, partial(app.open_codex, line.page), tip)
        if icon := app.sprites.symbol(line.page):
            canvas.sprite(icon, kit.cut_left(box, _CHIP, 2))
        colour = "amber" if line.harmful else "blue"
        canvas.text(text, box.midleft, "small", colour, anchor="midleft", width=box.w)


def _ammunition(sheet: Sheet, weapon: Line) -> str:
    """Returns text such as "loaded +2", counting spare reloads, or "" if the weapon needs no ammunition."""
    if weapon.harmful:
        state = "empty"
    elif any(item.page == weapon.page and item.reloads is not None for item in sheet.items):
        state = "loaded"
    else:
        return ""
    spare = next((item.reloads for item in sheet.items if item.page == weapon.page), None)
    return state if spare is None else f"{state} +{spare}"


def _life_colour(sheet: Sheet) -> kit.Colour:
    return "teal" if sheet.lf * 3 > sheet.max_lf.value else "red"


def _draw_life_force(canvas: kit.Canvas, row: Rect, sheet: Sheet) -> None:
    tip = sum_tip(f"Life force: {sheet.lf} left of", sheet.max_lf.terms)
    text = canvas.text(
        f"LF {sheet.lf}/{sheet.max_lf.value}", row.midright, "bold", anchor="midright", tip=tip
    )
    bar = (row.x, row.centery - 4, text.x - row.x - 10, 9)
    kit.bar(canvas, bar, sheet.lf / max(1, sheet.max_lf.value), _life_colour(sheet), tip)


def draw_party(canvas: kit.Canvas, column: Rect, app: AppContext, scene: Scene) -> None:
    """Draws the party's card, and cuts the space used from the top of `column`.

    The member whose phase it is appears in full, and the others in brief.
    """
    sheet = scene.sheet
    others = [member for member in scene.view.party if member is not sheet]
    psi = bool(sheet.powers and scene.acting)
    status_height = statuses_height(canvas, column.w - 20, sheet.statuses) + (20 if psi else 0)
    weapons = [line for n, line in enumerate(sheet.attacks) if not n or _ammunition(sheet, line)][:3]
    height = 122 + 20 * len(weapons) + status_height + _COMPANION * _companion_grid(len(others))[1]
    wards = app.campaign.wards if scene.view.mode == "campaign" else ()
    room = canvas.panel(kit.cut_top(column, height + faces.WARD_HEIGHT * len(wards), 6), pad=10)
    head = kit.cut_top(room, 62, 2)
    canvas.hotspot(head, partial(app.open, navigation.SheetRoute(sheet.id)), focusable=False)
    canvas.sprite(
        app.sprites.portrait(sheet.art, sheet.face, signs_of(sheet)), kit.cut_left(head, 68, 8).inflate(6, 10)
    )
    canvas.text(sheet.name.upper(), (head.x, head.y - 3), "heading", width=head.w)
    canvas.text(sheet.title, (head.x, head.y + 21), "small", "dim", width=head.w)
    _draw_life_force(canvas, kit.cut_bottom(head, 20), sheet)
    cells = [
        (
            name.upper(),
            signed(value),
            kit.Tooltip(_SCORES[name], "Added to each roll that uses it."),
        )
        for name, value in sheet.scores.items()
    ]
    cells.append(("MR", str(sheet.mr.value), sum_tip("Movement rate: metres at a walk", sheet.mr.terms)))
    if ride := sheet.ride_mr:
        cells.append(("Ride", str(ride.value), sum_tip("Movement rate while riding", ride.terms)))
    cells.append(("AR", str(sheet.ar.value), sum_tip("Armor rating: taken off each hit", sheet.ar.terms)))
    for cell, (name, value, tip) in zip(
        kit.columns(kit.cut_top(room, 40, 0), *[0] * len(cells)), cells, strict=True
    ):
        canvas.text(name, cell.midtop, "small", "dim", anchor="midtop")
        canvas.text(value, (cell.centerx, cell.y + 14), "heading", anchor="midtop")
        canvas.hotspot(cell, tip=tip)
    for line in weapons:
        row = kit.cut_top(room, 20, 0)
        if icon := app.sprites.symbol(line.page):
            canvas.sprite(icon, kit.cut_left(row, _CHIP, 4).move(0, -1))
        colour, meaning = "red" if line.harmful else "dim", "In the gun, and spare reloads."
        ammo = canvas.text(
            _ammunition(sheet, line), row.topright, "small", colour, anchor="topright", tip=meaning
        )
        link = kit.TextRun(line.name, "ink", None, partial(app.open_codex, line.page))
        figures = kit.TextRun(
            f"  {line.detail}", "dim", tip=f"{line.detail}\nDamage · fire type · close and long range"
        )
        kit.runs(canvas, [link, figures], row.topleft, "small", width=ammo.x - row.x - 4)
    if psi:
        left = f"{counted(scene.field.powers_left, 'power')} left this round"
        canvas.text(left, kit.cut_top(room, 20, 0).topleft, "small", "violet")
    draw_statuses(canvas, room, app, sheet.statuses)
    _draw_companions(canvas, room, app, others)
    for ward in wards:
        faces.draw_ward(canvas, kit.cut_top(room, faces.WARD_HEIGHT, 0), app, ward)


def _companion_grid(count: int) -> tuple[int, int]:
    """The columns and rows that hold the companions. A large party takes no more rows than a small one."""
    columns = 1 if count <= 2 else 2 if count <= 2 * _MOST_ROWS else 3
    return columns, min(_MOST_ROWS, -(-count // columns))


def _draw_companions(canvas: kit.Canvas, room: Rect, app: AppContext, others: Sequence[Sheet]) -> None:
    """Draws the other members. If they do not all fit, the worst hurt are shown, and the rest counted."""
    columns, rows = _companion_grid(len(others))
    cells = [
        cell for _ in range(rows) for cell in kit.columns(kit.cut_top(room, _COMPANION, 0), *[0] * columns)
    ]
    if len(others) > len(cells):
        by_health = sorted(others, key=lambda member: member.lf / max(1, member.max_lf.value))
        others, rest = by_health[: len(cells) - 1], by_health[len(cells) - 1 :]
        tip = kit.Tooltip(
            rows=[(each.name, f"LF {each.lf}/{each.max_lf.value}") for each in rest[:_MOST_LISTED]]
        )
        canvas.text(f"{len(rest)} more", cells[-1].midleft, "small", "dim", anchor="midleft", tip=tip)
    for member, cell in zip(others, cells, strict=False):
        about = ", ".join(line.name for line in (*member.attacks[:1], *member.statuses))
        name_box = kit.cut_left(cell, 120) if columns == 1 else cell
        if columns == 1:
            canvas.text(member.name, name_box.midleft, "body", "teal", anchor="midleft", width=name_box.w)
            _draw_life_force(canvas, cell, member)
        else:
            colour = _life_colour(member)
            end = canvas.text(str(member.lf), cell.topright, "small_bold", anchor="topright")
            canvas.text(member.name, cell.topleft, "small", colour, width=end.x - cell.x - 4)
            kit.bar(canvas, (cell.x, cell.y + 17, cell.w, 4), member.lf / max(1, member.max_lf.value), colour)
        tip = kit.Tooltip(member.name, about, [("Life force", f"{member.lf}/{member.max_lf.value}")])
        canvas.hotspot(name_box, partial(app.open, navigation.SheetRoute(member.id)), tip)
