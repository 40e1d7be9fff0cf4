"""Builds the views of a workbench and of the party's junk."""

from game.base.errors import Refusal
from game.base.words import counted, mid_sentence
from game.protocol import commands as do
from game.rules.context import GameContext
from game.rules.items import gear, junk, market, workbench
from game.state.characters.actor import Actor, ItemInstance
from game.view import sheets
from game.view.offers import offer
from game.view.trade.records import BenchJob, BenchView, JunkView


def bench_job(ctx: GameContext, actor: Actor, job: workbench.Job) -> BenchJob:
    part, host = (sheets.item_view(ctx, item, actor) for item in (job.part, job.host))
    replaced = [] if job.strips else gear.in_socket(ctx, actor, job.part, job.host)
    chance, breaks, text = _terms(ctx, job)
    for old in replaced:
        text += f" The {mid_sentence(gear.display_name(ctx, old))} comes off to make room."
    if job.strips:
        label, command = "Strip", do.Equip(part.id, "pack", by=actor.id)
    else:
        label, command = f"Fit to {mid_sentence(host.name)}", do.Equip(part.id, "fitted", host.id, actor.id)
    work = offer(ctx, label, command, "draw", cost=f"{chance:.0%}" if text else "", text=text)
    replaces = sheets.item_view(ctx, replaced[0], actor) if replaced else None
    spec = ctx.content.item[job.part.kind].part
    return BenchJob(part, host, spec.socket if spec else "", job.strips, work, chance, breaks, replaces)


def _terms(ctx: GameContext, job: workbench.Job) -> tuple[float, float, str]:
    """The chances of success and of breaking the part, and the same in words."""
    if not workbench.needs_bench(ctx, job):
        return 1, 0, "It takes no bench and no roll."
    if ctx.world.map:
        return 0, 0, ""
    try:
        bench, roll = workbench.check(ctx, job)
    except Refusal:
        return 0, 0, ""
    chance, breaks = roll.chance(ctx), workbench.break_chance(ctx, bench, roll)
    text = f"{roll.check.actor.name}: {chance:.0%}, in {counted(bench.minutes, 'minute')}."
    if breaks:
        text += f" {breaks:.0%} to break the part."
    if (fee := workbench.fee(ctx, bench, job)) is not None:
        return chance, breaks, f"{text} After a failure, it is finished for you for {fee}C."
    return chance, breaks, f"{text} {'Any other' if breaks else 'A'} failure loses only the time."


def jobs(ctx: GameContext, actor: Actor, part: ItemInstance) -> list[workbench.Job]:
    """What can be done with a part: stripping it if it is fitted, and otherwise fitting it."""
    if host := actor.item(part.host):
        return [workbench.Job(part, host, strips=True)]
    return [workbench.Job(part, each, strips=False) for each in gear.hosts(ctx, actor, part)]


def bench_view(ctx: GameContext, actor: Actor) -> BenchView | None:
    bench = workbench.bench_here(ctx) if ctx.world.map is None else None
    if bench is None:
        return None
    parts = [item for item in actor.items if ctx.content.item[item.kind].part]
    work = [bench_job(ctx, actor, job) for part in parts for job in jobs(ctx, actor, part)]
    return BenchView(bench.name, tuple(work))


def junk_view(ctx: GameContext) -> JunkView:
    items, sales = [], []
    for actor, item in junk.of_party(ctx) if market.offers_service(ctx, "buys") else ():
        paid = market.offer(ctx, [item], item)
        sale = offer(ctx, "Sell", do.Sell(item.id, actor.id), "sell", cost=f"{paid}C", credits=paid)
        if not sale.reason:
            items.append(sheets.item_view(ctx, item))
            sales += [sale] * item.count
    return JunkView(tuple(items), tuple(sales), sum(sale.credits for sale in sales))
