"""Builds the offers that manage the party: orders to companions, gear and training."""

from collections.abc import Iterator

from game.content.schema.fields import CHARACTERISTICS
from game.content.schema.items import HANDS, Place
from game.protocol import commands as do
from game.rules.characters import experience
from game.rules.combat import companion_orders, sides
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import gear, market
from game.state.characters.actor import Actor, ItemInstance
from game.view import fine_print
from game.view.offers import action_offer, offer
from game.view.records import Offer
from game.view.skill_uses import learnable
from game.view.trade import counters

_ORDERS: dict[do.Instruction, tuple[str, str]] = {
    "attack": ("That one", "go for your target until it drops"),
    "cover": ("Cover me", "shoot at or pin whoever threatens you most"),
    "follow": ("Follow", "keep beside you, and fight from there"),
    "hold": ("Hold", "stay put, and fight from there"),
    "free": ("At will", "fight as seems best"),
}


def order_offers(ctx: GameContext, target: int | None) -> Iterator[Offer]:
    """The orders for all the companions who fight for themselves, then for each if there are several."""
    companions = [each for each in ctx.party[1:] if not each.commanded and sides.standing(ctx, each)]
    if not companions or ctx.map.fight is None:
        return
    groups = [companions, *([each] for each in companions if len(companions) > 1)]
    for group in groups:
        alone = group[0] if group is not companions else None
        orders = [companion_orders.order_of(ctx, each) for each in group]
        for kind, (label, deed) in _ORDERS.items():
            command = do.Instruct(kind, target if kind == "attack" else None, alone.id if alone else None)
            given = all(
                (order.kind, order.target) == (kind, command.target) if order else kind == "free"
                for order in orders
            )
            who = group[0].name if len(group) == 1 else "Your companions"
            yield offer(
                ctx,
                f"{alone.name}: {label.lower()}" if alone else label,
                command,
                "instruct",
                text=f"{who} will {deed}. An order takes no time.",
                cost="in force" if given else "",
            )


def control_offers(ctx: GameContext) -> Iterator[Offer]:
    """For each companion, the offer to switch between player control and AI control."""
    for companion in ctx.party[1:]:
        label = f"Let {companion.name} fight alone" if companion.commanded else f"Control {companion.name}"
        yield offer(ctx, label, do.Direct(companion.id, not companion.commanded), "direct")


_VERBS: dict[Place, str] = {
    "body": "Wear",
    "worn": "Wear",
    "shoulder": "Mount on a shoulder",
    "ride": "Ride",
    "eye": "Implant",
}


def item_offers(ctx: GameContext, actor: Actor, item: ItemInstance) -> Iterator[Offer]:
    """Everything that the actor can try with an item that it has, such as equipping or selling it."""
    by, kind = actor.id, ctx.content.item[item.kind]
    for place in gear.places(ctx, actor, item):
        if place != item.place:
            verb = "Hold in" if place in HANDS else "Implant as"
            label = _VERBS.get(place) or f"{verb} {place.replace('_', ' ')}"
            both = place in HANDS and len(gear.places(ctx, actor, item)) == 1
            clings = "until midnight" if kind.relic and place == "worn" else ""
            yield offer(ctx, "Hold" if both else label, do.Equip(item.id, place, by=by), "draw", cost=clings)
    if kind.part:
        yield from (counters.bench_job(ctx, actor, job).offer for job in counters.jobs(ctx, actor, item))
    for host in [] if kind.part else gear.hosts(ctx, actor, item):
        yield offer(
            ctx,
            f"Fit to {gear.display_name(ctx, host).lower()}",
            do.Equip(item.id, "fitted", host.id, by),
            "draw",
            cost=fine_print.fitting_cost(ctx, actor, item, host),
        )
    if item.place not in ("pack", "ride") and not kind.part:
        yield offer(
            ctx, "Put away" if item.place in HANDS else "Remove", do.Equip(item.id, "pack", by=by), "draw"
        )
    if not item.loaded:
        yield offer(ctx, "Reload", do.Reload(item.id, by), "reload")
    if not (ctx.world.map or ctx.switched("uncounted_reloads")):
        for giver in ctx.party:
            if giver is not actor and (spare := giver.reloads.get(item.kind)):
                label = f"Take a reload from {giver.name} (has {spare})"
                yield offer(ctx, label, do.TakeReload(item.kind, giver.id, by), "gear")
    for owned in actions.available_actions(ctx, actor):
        if owned.source.item and owned.source.item.id == item.id and owned.action.target in ("self", "ally"):
            yield action_offer(ctx, actor, owned, actor)
    if market.offers_service(ctx, "buys") and not ctx.world.map:
        yield offer(
            ctx,
            "Sell",
            do.Sell(item.id, by),
            "sell",
            cost=f"{max(0, market.offer(ctx, actor.items, item))}C",
        )
    yield offer(ctx, "Dismount" if kind.slot == "ride" else "Drop", do.Drop(item.id, by), "drop")


def training(ctx: GameContext, actor: Actor) -> Iterator[Offer]:
    """What XP can buy. A skill that nothing in this game rolls is not sold."""
    content = ctx.content
    wanted = [do.Improve("characteristic", score, actor.id) for score in CHARACTERISTICS]
    wanted += [do.Improve("power", name, actor.id) for name in content.power if ctx.has(actor, "psyker")]
    skills = sorted(learnable(content), key=lambda name: (name not in actor.skills, content.skill[name].name))
    wanted += [do.Improve("skill", name, actor.id) for name in skills]
    had = {source.page for source in ctx.traits(actor).sources}
    wanted += [
        do.Improve("ability", n, actor.id)
        for n, a in content.ability.items()
        if a.taught and f"ability.{n}" not in had
    ]
    for command in wanted:
        bought = experience.training(ctx, actor, command)
        entry = None if command.kind == "characteristic" else content.entries(command.kind)[command.id]
        label = bought.name + {"ability": "", "characteristic": f" {bought.level:+d}"}.get(
            command.kind, f" {bought.level}"
        )
        cost = f"{bought.xp} XP" + (f" and {bought.credits}C" if bought.credits else "")
        page, text = (f"{command.kind}.{command.id}", entry.text or entry.ruling) if entry else ("", "")
        if command.kind == "power":
            text = fine_print.power_lesson(ctx, actor, content.power[command.id], bought.level)
        yield offer(
            ctx,
            label,
            command,
            "learn",
            cost=cost,
            credits=bought.credits,
            xp=bought.xp,
            page=page,
            text=text,
        )
