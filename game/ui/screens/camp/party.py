"""The camp's sidebar: the party's cards, resting, treatment and the chosen member's kit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, repeat

from pygame import Rect

from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.widgets.character_parts import (
    health,
    item_name,
    item_note,
    links,
    portrait,
    section_heading,
    stat_strip,
    stat_tip,
    term_rows,
)
from game.ui.widgets.item_list import OfferHandler, item_icon, offer_button
from game.view.records import CampView, ItemView, Offer, Sheet

REST_KEYS, _ACTION_KEYS = "rty", "fgmnz"
_CELL = 52
_STEP = kit.BUTTON_HEIGHT + 5


def draw_party(
    canvas: kit.Canvas,
    room: Rect,
    app: AppContext,
    party: tuple[Sheet, ...],
    chosen: Sheet,
    pick: Callable[[int], object],
) -> None:
    """Draws a card for each member, in full for the chosen one, and cuts the space from the top of `room`."""
    for member in party:
        full = member is chosen
        status = links(app, member.statuses, "teal") if full else []
        extra = 146 + kit.paragraph_height(canvas, status, room.w - 20) if full else 0
        card = kit.cut_top(room, (106 if full else 60) + extra, 6)
        body = canvas.panel(card, "amber" if full and len(party) > 1 else "line", pad=10)
        canvas.hotspot(card, None if full else partial(pick, member.id))
        head = kit.cut_top(body, 86 if full else 40)
        portrait(canvas, kit.cut_left(head, head.h, 10), app, member)
        style = "heading" if full and canvas.text_width(member.name, "heading") <= head.w - 8 else "bold"
        canvas.text(member.name, (head.x, head.y - 3), style, width=head.w - 8)
        health(canvas, kit.cut_bottom(head, 20), member)
        if not full:
            continue
        canvas.text(f"{member.title} · {member.xp} XP", (head.x, head.y + 28), colour="dim", width=head.w)
        stat_strip(canvas, kit.cut_top(body, 50), member)
        kit.button_row(
            canvas,
            kit.cut_bottom(body, kit.BUTTON_HEIGHT),
            [
                kit.Button("Sheet", "c", partial(app.open, navigation.SheetRoute(member.id))),
                kit.Button("Pack", "i", partial(app.open, navigation.InventoryRoute(member.id))),
                *(
                    [kit.Button("Next", "p", partial(pick, _next_member_id(party, member)))]
                    if len(party) > 1
                    else []
                ),
            ],
        )
        line = kit.cut_top(body, 21, 0)
        if member.attacks:
            attack = member.attacks[0]
            rating = "empty" if attack.harmful else attack.detail
            right = canvas.text(
                rating, line.topright, colour="red" if attack.harmful else "dim", anchor="topright"
            )
            canvas.text(attack.name, line.topleft, width=right.x - line.x - 8)
        line, over = kit.cut_top(body, 21, 0), member.load > member.carry.value
        canvas.text("Overloaded" if over else "Load", line.topleft, colour="red" if over else "ink")
        load, tip = f"{member.load:g} of {member.carry.value} kg", stat_tip("Can carry", member.carry)
        canvas.text(load, line.topright, colour="dim", anchor="topright", tip=tip)
        kit.paragraph(canvas, body, status)


def _next_member_id(party: tuple[Sheet, ...], member: Sheet) -> int:
    return party[(party.index(member) + 1) % len(party)].id


def _raid_risk(camp: CampView) -> str:
    if not camp.raid_percent:
        return "No risk of a raid"
    if camp.hide_chance is None:
        return f"{camp.raid_percent}% chance of a raid each hour"
    return f"{camp.hide_chance:.0%} to hide; if not, {camp.raid_percent}% raid risk an hour"


def draw_camp_actions(
    canvas: kit.Canvas,
    body: Rect,
    app: AppContext,
    camp: CampView,
    member: Sheet,
    scroll: kit.ScrollState,
    give: OfferHandler,
) -> None:
    """Draws the buttons for resting and treatment, and a grid of the member's items."""
    height = 26 + len(camp.rests) * _STEP + (32 + len(camp.actions) * _STEP if camp.actions else 0)
    items = [item for item in member.items if item.host is None]
    columns = (body.w - 14) // _CELL
    height += 32 + -(-len(items) // columns) * _CELL
    with kit.scroll_area(canvas, body, scroll, height, keys=False) as room:
        section_heading(canvas, room, "Rest", _raid_risk(camp))
        for offer, key in zip(camp.rests, chain(REST_KEYS, repeat("")), strict=False):
            rows = [(m.name, f"{m.healing.value} LF an hour") for m in app.game.view().party]
            tip = kit.Tooltip(offer.label, offer.text, rows)
            kit.button(
                canvas, kit.cut_top(room, _STEP - 5, 5), replace(offer_button(offer, key, give), tip=tip)
            )
        if camp.actions:
            kit.cut_top(room, 6, 0)
            section_heading(canvas, room, "Treatment and orders")
        for offer, key in zip(camp.actions, chain(_ACTION_KEYS, repeat("")), strict=False):
            _draw_action(canvas, kit.cut_top(room, _STEP - 5, 5), app, offer, key, give)
        kit.cut_top(room, 6, 0)
        section_heading(canvas, room, "Kit")
        for index, item in enumerate(items):
            cell = Rect(
                room.x + index % columns * _CELL, room.y + index // columns * _CELL, _CELL - 4, _CELL - 4
            )
            _draw_item(canvas, cell, app, member, item)


def _draw_item(canvas: kit.Canvas, cell: Rect, app: AppContext, member: Sheet, item: ItemView) -> None:
    canvas.fill(cell, "hover" if canvas.hovered(cell) else "raised", 5)
    canvas.sprite(item_icon(app, item), cell)
    count = f"×{item.count}" if item.count > 1 else "" if item.reloads is None else f"+{item.reloads}"
    if count:
        badge = Rect(0, 0, canvas.text_width(count, "small_bold") + 4, 15).move_to(
            bottomright=cell.bottomright
        )
        canvas.fill(badge, "veil", 3)
        canvas.text(count, badge.center, "small_bold", "red" if item.reloads == 0 else "ink", anchor="center")
    tip = kit.Tooltip(item_name(item), item_note(item) or item.text)
    canvas.hotspot(
        cell, partial(app.open, navigation.InventoryRoute(member.id, item.id)), tip, focusable=False
    )


def _draw_action(
    canvas: kit.Canvas, box: Rect, app: AppContext, offer: Offer, key: str, give: OfferHandler
) -> None:
    preview = app.game.preview(offer.command)
    tip = kit.Tooltip(offer.label, offer.text, term_rows(preview.terms))
    if preview.chance is not None:
        odds = kit.cut_right(box, 42, 4)
        canvas.text(f"{preview.chance:.0%}", odds.midright, "bold", "teal", anchor="midright", tip=tip)
    kit.button(canvas, box, replace(offer_button(offer, key, give), tip=tip))
