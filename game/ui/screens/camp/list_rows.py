"""Builds the rows of the camp's lists: spoils, training, and the caravan's goods and services."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.base.words import signed
from game.protocol.commands import Buy, Hire, Improve
from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.camp.trade_rows import sale_rows
from game.ui.screens.character.party_member import RecruitScreen
from game.ui.widgets.character_parts import SCORES
from game.ui.widgets.item_list import ItemRow, heading, row_for_item
from game.view.records import CaravanView, Offer, Sheet, Ware

_LESSONS = {
    "characteristic": "Characteristics",
    "power": "Psi powers",
    "skill": "Skills",
    "ability": "Abilities",
}


def offer_row(offer: Offer, text: str = "") -> ItemRow:
    colour = "dim" if offer.reason else "ink"
    row = kit.Row(offer.label, offer.cost, colour=colour, value_colour="faint" if offer.reason else "teal")
    return ItemRow(row, offer.page, offer.text or text, offers=[offer])


def _ware_row(app: AppContext, ware: Ware, value: str, member: Sheet) -> ItemRow:
    offers = ware.offers
    if change := app.content.item[ware.item.page.partition(".")[2]].change:
        # Only the hero can be changed.
        offers, member = offers[:1], app.game.view().party[0]
        value = f"{change.xp} XP · {value}" if change.xp else value
    item_row = row_for_item(app, ware.item, offers, value, lit=any(not offer.reason for offer in offers))
    purchases = [offer for offer in ware.offers if offer.command == Buy(ware.item.id, member.id)]
    return replace(item_row, compared=(member.id, ware.item), caution=purchases[0].text if purchases else "")


def spoil_rows(app: AppContext, spoils: Sequence[Ware], member: Sheet) -> list[ItemRow]:
    return [_ware_row(app, ware, f"{ware.item.weight:g} kg", member) for ware in spoils]


def training_rows(lessons: Sequence[Offer], member: Sheet) -> Iterator[ItemRow]:
    """Yields the training rows, grouped under headings. The skills and powers already known come first."""
    known = {line.page for line in (*member.skills, *member.powers)}
    groups: dict[str, list[ItemRow]] = {"Skills": [], "Psi powers": []}
    for offer in lessons:
        if isinstance(command := offer.command, Improve):
            title = _LESSONS[command.kind]
            if command.kind in ("skill", "power") and offer.page not in known:
                title = f"New {title.lower()}"
            text = SCORES[command.id].text if command.kind == "characteristic" else ""
            groups.setdefault(title, []).append(offer_row(offer, text))
    for title, rows in groups.items():
        if rows:
            yield heading(title, f"{member.xp} XP to spend")
            yield from rows


def stock_rows(app: AppContext, caravan: CaravanView, buyer: Sheet) -> Iterator[ItemRow]:
    wares = sorted(caravan.stock, key=lambda ware: ware.item.price)
    return (_ware_row(app, ware, ware.offers[0].cost, buyer) for ware in wares)


def price_note(caravan: CaravanView) -> str:
    """Returns a sentence on how far prices are above or below list, and why."""
    cut = caravan.discount
    level = f"Prices are {abs(cut)}% {'under' if cut > 0 else 'over'} list" if cut else "List prices"
    reasons = ", ".join(f"{term.label.lower()} {signed(term.value)}%" for term in caravan.price_terms)
    return f"{level}: {reasons}." if reasons else f"{level}."


def caravan_rows(
    app: AppContext, caravan: CaravanView, party: Sequence[Sheet], buyer: Sheet
) -> Iterator[ItemRow]:
    yield heading("For sale", price_note(caravan))
    yield from stock_rows(app, caravan, buyer)
    if caravan.services:
        yield heading("Reloads, repairs and hire")
    for offer in caravan.services:
        if isinstance(offer.command, Hire) and caravan.recruit:
            yield recruit_row(app, offer, caravan.recruit)
        else:
            yield offer_row(offer)
    yield from sale_rows(app, party)


def recruit_row(app: AppContext, offer: Offer, recruit: Sheet) -> ItemRow:
    item_row = offer_row(offer)
    note = f"{recruit.title} · LF {recruit.max_lf.value} · AR {recruit.ar.value} · MR {recruit.mr.value}"
    if recruit.ride_mr:
        note += f", riding {recruit.ride_mr.value}"
    return replace(
        item_row,
        caution=offer.text,
        row=replace(item_row.row, note=note, icon=app.sprites.portrait(recruit.art, recruit.face)),
        text="\n".join(f"{attack.name}: {attack.detail}" for attack in recruit.attacks),
        extra=kit.Button("Full sheet", "v", lambda: app.window.push(RecruitScreen(app, recruit))),
    )
