"""Builds the rows of the lists for selling and for the workbench."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.base.words import mid_sentence
from game.ui import kit
from game.ui.context import AppContext
from game.ui.widgets.character_parts import item_name
from game.ui.widgets.item_list import ItemRow, heading, row_for_item
from game.view.records import Sheet
from game.view.trade.records import BenchView, JunkView

_JUNK = (
    "Junk is what is good only for selling, and common spare weapons and armor. It leaves out the dearest "
    "spare gun, blade and armor, and anything that is in use, has parts, is stolen or has another use."
)


def junk_button(app: AppContext, junk: JunkView) -> kit.Button:
    def sell() -> None:
        for sale in junk.sales:
            app.submit(sale.command)

    names = ", ".join(map(item_name, junk.items))
    reason = None if junk.sales else f"You have no junk. {_JUNK}"
    return kit.Button(f"Sell junk · {junk.credits}C", "a", sell, disabled=reason, tip=f"{names}. {_JUNK}")


def sale_rows(app: AppContext, party: Sequence[Sheet]) -> Iterator[ItemRow]:
    """Yields the junk, then the rest of the packs, and last what is in use."""
    junk = app.game.look.junk()
    groups: dict[str, list[ItemRow]] = {"Sell: junk": [], "Sell: in packs": [], "Sell: in use": []}
    sales = {getattr(sale.command, "item", None): sale for sale in junk.sales}
    for item in junk.items:
        sale = sales[item.id]
        row = row_for_item(app, item, [sale], sale.cost)
        groups["Sell: junk"].append(replace(row, aside=_JUNK, extra=junk_button(app, junk)))
    for member in party:
        for item in member.items:
            if item.host is not None or item.personal or item.id in sales:
                continue
            for offer in app.game.look.item_offers(member.id, item.id):
                if offer.role == "sell" and not offer.reason:
                    value = f"{member.name} · {offer.cost}" if len(party) > 1 else offer.cost
                    group = "Sell: in packs" if item.place == "pack" else "Sell: in use"
                    groups[group].append(row_for_item(app, item, [offer], value))
    for title, rows in groups.items():
        if rows:
            yield heading(title)
            yield from rows


def bench_rows(app: AppContext, bench: BenchView) -> Iterator[ItemRow]:
    """Yields each item that has a part or could take one, with those parts under it. Gear in use is first."""
    hosts = {job.host.id: job.host for job in bench.jobs}
    for host in sorted(hosts.values(), key=lambda host: host.place == "pack"):
        yield heading(host.name, "spare" if host.place == "pack" else host.summary)
        for job in sorted((job for job in bench.jobs if job.host.id == host.id), key=lambda job: job.strips):
            value = f"{'fitted · strip' if job.strips else 'fit'} {job.chance:.0%}"
            swap = f"replaces {mid_sentence(job.replaces.name)}" if job.replaces else ""
            note = " · ".join(filter(None, (job.socket, swap)))
            row = row_for_item(app, job.part, [job.offer], value, lit=not job.offer.reason)
            yield replace(row, row=replace(row.row, indent=0, note=note), caution=job.offer.text)
