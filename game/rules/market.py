"""A caravan's prices, and what it will do for them."""

from collections.abc import Callable

from game.base.errors import Refusal
from game.base.streams import Stream
from game.content.schema.items import Item
from game.protocol.commands import Equip
from game.protocol.events import Noted
from game.protocol.rolls import Term, total
from game.rules import gear, handling
from game.rules.checks import ablest
from game.rules.modifiers import max_lf
from game.rules.table import Table
from game.state.actor import Actor, Possession
from game.state.journey import Caravan


def caravan(table: Table) -> Caravan | None:
    journey = table.world.journey
    return journey.camp.caravan if journey and journey.camp else None


def does(table: Table, service: str) -> bool:
    here = caravan(table)
    return here is not None and (here.offers is None or service in here.offers)


def _present(table: Table, service: str | None = None) -> Caravan:
    here = caravan(table)
    if here is None:
        raise Refusal("There is nobody here to deal with.")
    if service and not does(table, service):
        raise Refusal("They do not do that here.")
    return here


def member(table: Table, by: int | None) -> Actor:
    if by is not None and by not in table.world.party:
        raise Refusal("They are not with you.")
    return table.hero if by is None else table.world.actors[by]


def afford(table: Table, cost: int) -> int:
    if cost > table.hero.credits:
        raise Refusal(f"That costs {cost}C, and you have {table.hero.credits}C.")
    return cost


def haggle(table: Table) -> Term:
    """Rolls for better prices and says how it went. The term is the percent that it adds to them."""
    road = table.content.road
    contest = ablest(table, road.haggling)
    if contest is None:
        return Term("Haggling", 0)
    successes = contest.resolve(table, "Haggling")
    cut = road.haggle_percent.given(successes=successes)
    if cut > 0:
        table.tell(Noted(f"Haggling takes {cut}% off the prices."))
    elif cut < 0:
        table.tell(Noted(f"Bad haggling adds {-cut}% to the prices.", loss=True))
    else:
        table.tell(Noted("Haggling leaves the prices as they were."))
    return Term("Haggling" if successes > 0 else "Failed haggling", -cut)


def set_prices(caravan: Caravan, *terms: Term) -> Caravan:
    """Each term is a percent added to the list price."""
    caravan.price_terms = tuple(term for term in terms if term.value)
    caravan.discount = -total(caravan.price_terms)
    return caravan


def asking(table: Table, list_price: int) -> int:
    return max(1, round(list_price * (100 - _present(table).discount) / 100))


def worth(table: Table, items: list[Possession], item: Possession) -> int:
    """The list price of one of an item, with its fittings."""
    return sum(gear.price(table.content.item[each.kind], each.level) for each in gear.lift(list(items), item))


def offer(table: Table, items: list[Possession], item: Possession) -> int:
    """What the caravan pays. It is always less than it asks."""
    value = worth(table, items, item)
    return min(value * table.content.road.sell_percent // 100, asking(table, value) - 1)


def check_buy(table: Table, actor: Actor, item_id: int) -> tuple[Possession, int]:
    stock = _present(table).stock
    item = next((item for item in stock if item.id == item_id and item.host is None), None)
    if item is None:
        raise Refusal("That is not for sale here.")
    one, *fittings = gear.lift(list(stock), item)
    handling.check_room(table, actor, [Possession(one.id, one.kind), *fittings])
    return item, afford(table, asking(table, worth(table, stock, item)))


def check_sell(table: Table, actor: Actor, item_id: int) -> tuple[list[Possession], Possession, int]:
    """Spoils can be sold where they lie."""
    _present(table, "buys")
    spoils = handling.at_hand(table, actor)
    item = next((item for item in spoils if item.id == item_id and item.host is None), None)
    items, item = (spoils, item) if item else (actor.items, handling.check_drop(table, actor, item_id))
    handling.check_not_personal(table, gear.lift(list(items), item))
    if (paid := offer(table, items, item)) <= 0:
        raise Refusal("They will pay nothing for that.")
    return items, item, paid


def check_reload_sale(table: Table, actor: Actor, weapon: str) -> int:
    _present(table, "reloads")
    kind = table.content.item.get(weapon)
    if kind is None or not kind.reload_cost or all(item.kind != weapon for item in actor.items):
        raise Refusal(f"{actor.name} carries no such gun.")
    if table.switched("uncounted_reloads") and all(
        i.supply == "full" for i in actor.items if i.kind == weapon
    ):
        raise Refusal("It is fully supplied.")
    return afford(table, asking(table, kind.reload_cost))


def repair_price(table: Table) -> int:
    """The book's price on the road; in a town, what the law and the shortage make of it."""
    cost = table.content.road.repair_cost
    return cost if _present(table).offers is None else asking(table, cost)


def check_repair(table: Table, actor: Actor) -> tuple[int, int]:
    """The LF that can be paid for, and its cost."""
    _present(table, "robomancer")
    each, lost = repair_price(table), max_lf(table, actor) - actor.lf
    if not table.has(actor, "machine_body") or not lost:
        raise Refusal(f"{actor.name} needs no robomancer.")
    afford(table, each)
    points = min(lost, table.hero.credits // each) if each else lost
    return points, points * each


def check_hire(table: Table) -> tuple[Actor, int]:
    here = _present(table)
    if here.recruit is None:
        raise Refusal("Nobody here is for hire.")
    if len(table.world.party) > table.content.road.max_companions:
        raise Refusal(f"You can lead at most {table.content.road.max_companions} companions.")
    return table.world.actors[here.recruit], afford(table, here.fee)


def fitting_price(table: Table, actor: Actor, item: Possession, host: Possession) -> int:
    """Cybernetics cost more to fit to a suit, unless its wearer has the suit's skill."""
    kind, suit = table.content.item[item.kind], table.content.item[host.kind]
    if not kind.implant or suit.skill is None or suit.skill in actor.skills:
        return 0
    return gear.price(kind, item.level) * table.content.road.suit_surcharge_percent // 100


def fitting_fee(table: Table, actor: Actor, command: Equip) -> int:
    item, host = handling.owned(table, actor, command.item), actor.item(command.host)
    return afford(table, fitting_price(table, actor, item, host)) if host else 0


def staples(table: Table, names: list[str], stock: list[Possession]) -> list[Possession]:
    """What is always on sale, where the stock lacks it."""
    items = [Possession(table.world.new_id(), name) for name in names if all(i.kind != name for i in stock)]
    count = table.content.road.staple_count
    return [Possession(i.id, i.kind, count=count) if gear.stacks(table, i) else i for i in items]


def goods(
    table: Table, picks: Stream, count: int, tier: int, suits: Callable[[Item], bool] = lambda _: True
) -> list[Possession]:
    kinds = [name for name, item in table.content.item.items() if 0 < item.tier <= tier and suits(item)]
    found: list[Possession] = []
    for name in picks.shuffled(kinds)[:count]:
        kind = table.content.item[name]
        level = picks.between(1, min(len(kind.level_costs), tier + 1)) if kind.level_costs else 0
        item = Possession(table.world.new_id(), name, level=level)
        several = gear.stacks(table, item) and any(action.consumes for action in kind.actions)
        found.append(Possession(item.id, name, count=picks.between(1, 3)) if several else item)
    return found
