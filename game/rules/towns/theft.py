"""What there is to steal, and taking it. Goods come out of the shop's real stock, so they run out."""

from msgspec.structs import replace

from game.base.streams import Stream
from game.content.schema.places.town_verbs import Booty
from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.items import gear, inventory_actions, market
from game.rules.towns import townsfolk
from game.state.campaign.ledger import Ledger, Losses
from game.state.characters.actor import ItemInstance


def _stock(ctx: GameContext, ledger: Ledger) -> list[ItemInstance]:
    campaign = facts.campaign_state(ctx)
    stall = campaign.stalls.get(f"{campaign.inside}/{ledger.shop}")
    return stall.counter.stock if stall else []


def _losses(ctx: GameContext, ledger: Ledger) -> Losses:
    """What the shop in hand has lost lately. Older losses have been made good."""
    losses = ledger.losses.get(ledger.shop or "")
    if losses and ctx.world.day - losses.since < facts.campaign_rules(ctx).restock_days:
        return losses
    return Losses(ctx.world.day)


def _word_is_out(ctx: GameContext, ledger: Ledger) -> bool:
    """Whether so much has gone missing lately that every shop in town has locked its things away."""
    days = facts.campaign_rules(ctx).restock_days
    recent = (each for each in ledger.losses.values() if ctx.world.day - each.since < days)
    return sum(each.goods + each.till for each in recent) >= townsfolk.town_rules(ctx).thefts_per_town


def goods(ctx: GameContext, ledger: Ledger, what: Booty) -> ItemInstance | None:
    """The item that a theft would take: the dearest that the hero can carry off."""
    rules = townsfolk.town_rules(ctx)
    losses = _losses(ctx, ledger)
    if what not in ("shelf", "case") or losses.goods >= rules.thefts_per_stock or _word_is_out(ctx, ledger):
        return None
    if what == "case" and losses.case:
        return None
    least, most = (0, rules.shelf_price) if what == "shelf" else (rules.shelf_price, rules.case_price)
    stock = _stock(ctx, ledger)
    portable = [
        item
        for item in stock
        if item.host is None
        and least < market.worth(ctx, stock, item) <= most
        and ctx.content.item[item.kind].slot != "ride"
        and not ctx.content.item[item.kind].change
        and inventory_actions.has_room(ctx, ctx.hero, [replace(item, count=1)])
    ]
    return max(portable, key=lambda item: market.worth(ctx, stock, item), default=None)


def worth(ctx: GameContext, ledger: Ledger, what: Booty) -> int:
    """The credits that a theft would take, or the list price of the goods. 0 if there is nothing."""
    if what == "purse":
        person = ctx.world.actors.get(ledger.person or 0)
        return person.credits if person else 0
    if what != "till":
        item = goods(ctx, ledger, what)
        return market.worth(ctx, _stock(ctx, ledger), item) if item else 0
    premises = ctx.content.feature[ledger.shop].premises if ledger.shop else None
    if premises is None or _losses(ctx, ledger).till or _word_is_out(ctx, ledger):
        return 0
    key = f"till {facts.campaign_state(ctx).inside} {ledger.shop} {ctx.world.day}"
    return max(0, premises.till.value(die=Stream(ctx.world.setup.seed, key).die))


def steal(ctx: GameContext, ledger: Ledger, what: Booty) -> None:
    ledger.taken, item, losses = worth(ctx, ledger, what), goods(ctx, ledger, what), _losses(ctx, ledger)
    if not ledger.taken:
        return
    if item:
        _take_goods(ctx, _stock(ctx, ledger), item)
        losses.goods += 1
    else:
        ledger.taken_cash = ledger.taken
        ctx.hero.credits += ledger.taken
        ctx.tell(Noted(f"You steal {ledger.taken}C."))
    if what == "purse":
        ctx.world.actors[ledger.person or 0].credits = 0
    elif ledger.shop:
        losses.till |= what == "till"
        losses.case |= what == "case"
        ledger.losses[ledger.shop] = losses


def _take_goods(ctx: GameContext, stock: list[ItemInstance], item: ItemInstance) -> None:
    if item.count > 1:
        stock[stock.index(item)] = replace(item, count=item.count - 1)
        taken = [replace(item, id=ctx.world.new_id(), count=1)]
    else:
        taken = gear.remove_with_fittings(stock, item)
    inventory_actions.receive(ctx, ctx.hero, [replace(each, stolen=True) for each in taken])
    inventory_actions.report(ctx, ctx.hero, "takes", taken[0])


def hot_goods(ctx: GameContext) -> list[ItemInstance]:
    """The stolen items that a guard would find on the hero."""
    return [item for item in ctx.hero.items if item.stolen and not item.host]
