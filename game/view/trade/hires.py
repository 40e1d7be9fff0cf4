"""Builds the offers to hire and to pay off, and a bar's view of them."""

from collections.abc import Iterator

from game.protocol import commands as do
from game.rules.campaign import company, wages
from game.rules.companions import hiring, roster
from game.rules.context import GameContext
from game.view import sheets
from game.view.offers import offer
from game.view.records import HireView, HiringView, Line


def hire_views(ctx: GameContext) -> Iterator[HireView]:
    for index, (recruit, fee) in enumerate(hiring.for_hire(ctx)):
        name, entry = roster.id_of(ctx, recruit), roster.entry_of(ctx, recruit)
        wage = wages.wage_of(ctx, recruit) if ctx.world.campaign else 0
        hire = offer(
            ctx,
            f"Hire {recruit.name}",
            do.Hire(name) if index else do.Hire(),
            "buy",
            cost=f"{fee}C" + (f", then {wage}C a day" if wage else ""),
            credits=fee,
            page=f"companion.{name}" if name else f"template.{recruit.origin}",
            text=" ".join([*company.burdens(ctx, recruit), "Their kit stays their own."]),
        )
        yield HireView(sheets.sheet(ctx, recruit), hire, entry.pitch if entry else "")


def hiring_view(ctx: GameContext, hires: tuple[HireView, ...]) -> HiringView | None:
    """None anywhere but in a bar."""
    if not hiring.in_a_bar(ctx):
        return None
    text = "They keep their own kit, and leave yours. No fee is returned."
    dismissals = tuple(
        offer(ctx, f"Pay off {actor.name}", do.Dismiss(actor.id), "direct", text=text)
        for actor in ctx.party[1:]
    )
    alone = None
    if rules := ctx.content.campaign.alone:
        status = ctx.content.status[rules.status]
        alone = Line(status.name, f"status.{rules.status}", text=status.text)
    return HiringView(hires, dismissals, alone)
