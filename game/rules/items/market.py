"""Trade: prices, and checks on buying, selling, repairs and hiring. A town's shop is also a `Caravan`."""

from collections.abc import Callable, Collection, Sequence

from game.base.errors import Refusal
from game.base.streams import Stream
from game.content.schema.items import Item
from game.protocol.commands import Equip
from game.protocol.events import Noted
from game.protocol.rolls import Term, total
from game.rules import wording
from game.rules.checks import best_party_roll
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.rules.items import figures, gear, inventory_actions
from game.rules.sentences import term
from game.state.characters.actor import Actor, ItemInstance
from game.state.modes.journey import Caravan


def caravan(ctx: GameContext) -> Caravan | None:
    """The trader whom the party can deal with: the open shop, or a caravan at its camp."""
    journey, campaign = ctx.world.journey, ctx.world.campaign
    if journey is None or journey.camp is None:
        return None
    if campaign and campaign.stall:
        return campaign.stalls[campaign.stall].counter
    return journey.camp.caravan


def offers_service(ctx: GameContext, service: str) -> bool:
    here = caravan(ctx)
    return here is not None and (here.offers is None or service in here.offers)


def _require_trader(ctx: GameContext, service: str | None = None) -> Caravan:
    here = caravan(ctx)
    if here is None:
        raise Refusal("There is nobody here to deal with.")
    if service and not offers_service(ctx, service):
        raise Refusal("They do not do that here.")
    return here


def member(ctx: GameContext, by: int | None) -> Actor:
    """Returns the party member with that id, or the hero for None."""
    if by is not None and by not in ctx.world.party:
        raise Refusal("They are not with you.")
    return ctx.hero if by is None else ctx.world.actors[by]


def check_afford(ctx: GameContext, cost: int) -> int:
    """Returns the cost, or raises Refusal if the hero cannot pay it."""
    if cost > ctx.hero.credits:
        raise Refusal(f"That costs {cost}C, and you have {ctx.hero.credits}C.")
    return cost


def haggle(ctx: GameContext) -> Term:
    """Rolls and reports haggling. Returns a term holding the percent that it adds to prices."""
    road = ctx.content.road
    contest = best_party_roll(ctx, road.haggling)
    if contest is None:
        return term("haggling", 0)
    successes = contest.resolve(ctx, "Haggling")
    cut = road.haggle_percent.given(successes=successes)
    if cut > 0:
        ctx.tell(Noted(f"Haggling takes {cut}% off the prices."))
    elif cut < 0:
        ctx.tell(Noted(f"Bad haggling adds {-cut}% to the prices.", loss=True))
    else:
        ctx.tell(Noted("Haggling leaves the prices as they were."))
    return term("haggling" if successes > 0 else "failed_haggling", -cut)


def set_prices(caravan: Caravan, *terms: Term) -> Caravan:
    """Each term is a percent added to the list price."""
    caravan.price_terms = wording.store_terms(each for each in terms if each.value)
    caravan.discount = -total(terms)
    return caravan


def asking_price(ctx: GameContext, list_price: int) -> int:
    return max(1, round(list_price * (100 - _require_trader(ctx).discount) / 100))


def worth(ctx: GameContext, items: Sequence[ItemInstance], item: ItemInstance) -> int:
    """The list price of one of an item, with its fittings."""
    return figures.of(ctx.content, item, items).cost


def offer(ctx: GameContext, items: Sequence[ItemInstance], item: ItemInstance) -> int:
    """What the caravan pays. It is always less than it asks."""
    value = worth(ctx, items, item)
    usual = min(value * ctx.content.road.sell_percent // 100, asking_price(ctx, value) - 1)
    if item.stolen:
        return usual * _hot_percent(ctx) // 100
    # An item counts as stolen if a stolen part is fitted to it.
    hot = sum(worth(ctx, (), part) for part in figures.fitted_to(items, item) if part.stolen)
    return usual - usual * hot * (100 - _hot_percent(ctx)) // (100 * value) if hot else usual


def _hot_percent(ctx: GameContext) -> int:
    """How much of the usual offer this trader pays for stolen goods. Only a fence pays much."""
    towns, campaign = ctx.content.campaign.towns, ctx.world.campaign
    if towns is None:
        return 100
    stall = campaign.stalls[campaign.stall] if campaign and campaign.stall else None
    counter = ctx.content.feature[stall.feature].counter if stall else None
    return towns.fence_percent if counter and counter.illicit else towns.hot_percent


def check_buy(ctx: GameContext, actor: Actor, item_id: int) -> tuple[ItemInstance, int]:
    stock = _require_trader(ctx).stock
    item = next((item for item in stock if item.id == item_id and item.host is None), None)
    if item is None:
        raise Refusal("That is not for sale here.")
    one, *fittings = gear.remove_with_fittings(list(stock), item)
    inventory_actions.check_room(ctx, actor, [ItemInstance(one.id, one.kind), *fittings])
    return item, check_afford(ctx, asking_price(ctx, worth(ctx, stock, item)))


def check_sell(ctx: GameContext, actor: Actor, item_id: int) -> tuple[gear.Holder, ItemInstance, int]:
    """Returns whatever holds the item, the item and its price. Spoils need not be picked up first."""
    _require_trader(ctx, "buys")
    spoils = inventory_actions.at_hand(ctx, actor)
    item = next((item for item in spoils if item.id == item_id and item.host is None), None)
    holder: gear.Holder = spoils if item else actor
    items = spoils if item else actor.items
    item = item or inventory_actions.check_drop(ctx, actor, item_id)
    inventory_actions.check_not_personal(ctx, gear.remove_with_fittings(list(items), item))
    if (paid := offer(ctx, items, item)) <= 0:
        raise Refusal("They will pay nothing for that.")
    return holder, item, paid


def check_reload_sale(ctx: GameContext, actor: Actor, weapon: str) -> int:
    _require_trader(ctx, "reloads")
    kind = ctx.content.item.get(weapon)
    if kind is None or not kind.reload_cost or all(item.kind != weapon for item in actor.items):
        raise Refusal(f"{actor.name} carries no such gun.")
    if ctx.switched("uncounted_reloads") and all(i.supply == "full" for i in actor.items if i.kind == weapon):
        raise Refusal("It is fully supplied.")
    return check_afford(ctx, asking_price(ctx, kind.reload_cost))


def repair_price(ctx: GameContext) -> int:
    """The price of one LF of repair: the list price on the road, and the local price in a town."""
    cost = ctx.content.road.repair_cost
    return cost if _require_trader(ctx).offers is None else asking_price(ctx, cost)


def check_repair(ctx: GameContext, actor: Actor) -> tuple[int, int]:
    """Returns the LF of repair that the hero can afford, and its total cost."""
    _require_trader(ctx, "robomancer")
    each, lost = repair_price(ctx), max_lf(ctx, actor) - actor.lf
    if not ctx.has(actor, "machine_body") or not lost:
        raise Refusal(f"{actor.name} needs no robomancer.")
    check_afford(ctx, each)
    points = min(lost, ctx.hero.credits // each) if each else lost
    return points, points * each


def fitting_price(ctx: GameContext, actor: Actor, item: ItemInstance, host: ItemInstance) -> int:
    """Cybernetics cost more to fit to a suit, unless its wearer has the suit's skill."""
    kind, suit = ctx.content.item[item.kind], ctx.content.item[host.kind]
    if not kind.implant or suit.skill is None or suit.skill in actor.skills:
        return 0
    return gear.price(kind, item.level) * ctx.content.road.suit_surcharge_percent // 100


def fitting_fee(ctx: GameContext, actor: Actor, command: Equip) -> int:
    item, host = inventory_actions.owned(ctx, actor, command.item), actor.item(command.host)
    return check_afford(ctx, fitting_price(ctx, actor, item, host)) if host else 0


def staples(ctx: GameContext, names: list[str], stock: list[ItemInstance]) -> list[ItemInstance]:
    """Returns new items for those of the always-stocked `names` that the stock lacks."""
    items = [ItemInstance(ctx.world.new_id(), name) for name in names if all(i.kind != name for i in stock)]
    count = ctx.content.road.staple_count
    return [ItemInstance(i.id, i.kind, count=count) if gear.stacks(ctx, i) else i for i in items]


def random_goods(
    ctx: GameContext,
    picks: Stream,
    count: int,
    tier: int,
    suits: Callable[[Item], bool] = lambda _: True,
    without: Collection[str] = (),
) -> list[ItemInstance]:
    """Returns up to `count` random items of different kinds, of the given tier or lower."""
    kinds = [name for name, item in ctx.content.item.items() if 0 < item.tier <= tier and suits(item)]
    found: list[ItemInstance] = []
    for name in picks.shuffled([name for name in kinds if name not in without])[:count]:
        kind = ctx.content.item[name]
        level = picks.between(1, min(len(kind.level_costs), tier + 1)) if kind.level_costs else 0
        item = ItemInstance(ctx.world.new_id(), name, level=level)
        several = gear.stacks(ctx, item) and any(action.consumes for action in kind.actions)
        found.append(ItemInstance(item.id, name, count=picks.between(1, 3)) if several else item)
    return found
