"""A town's counters, and coming to and leaving a town."""

from copy import deepcopy

from game.base.streams import Stream
from game.content.schema.items import Item
from game.content.schema.sites import Counter
from game.flow import camp, road
from game.protocol.prompts import Camping
from game.protocol.rolls import Term
from game.rules import making, market
from game.rules.campaign import facts, quests, wages
from game.rules.campaign.legality import open_stall
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.state.atlas import Place
from game.state.campaign import Checkpoint, Stall, Task
from game.state.journey import Camp, Caravan
from game.state.level import Fixture
from game.state.steps import CounterStep


def _contracts(table: Table, picks: Stream) -> list[Task]:
    scope = Scope(table, table.hero)
    open_ = {
        name: contract for name, contract in table.content.contract.items() if not scope.unmet(contract.when)
    }
    posted: list[Task] = []
    while open_ and len(posted) < facts.figures_of(table).contracts_offered:
        name = picks.weighted(list(open_), [contract.weight for contract in open_.values()])
        posted.append(quests.draw_up(table, "contract", name, picks, *posted))
        open_ = {other: contract for other, contract in open_.items() if contract.kind != open_[name].kind}
    return sorted(posted, key=lambda task: (task.danger, task.reward))


def _stock_up(table: Table, place: Place, name: str, counter: Counter) -> Stall:
    town, world, figures = table.content.town[place.origin], table.world, facts.figures_of(table)
    picks = Stream(
        world.setup.seed,
        f"stall {place.id} {name} {world.day // figures.restock_days} {facts.saga_of(table).act}",
    )

    def barred(item: Item) -> bool:
        return any(tag in town.banned for tag in item.tags)

    def stocks(item: Item) -> bool:
        suits = item.slot in counter.slots or any(tag in counter.tags for tag in item.tags)
        if counter.illicit:
            return suits or barred(item)
        return suits and not barred(item) and item.implant == ("surgeon" in counter.offers)

    stock = market.goods(table, picks, counter.stock, town.tier + counter.illicit, stocks)
    staples = dict.fromkeys([*counter.staples, *town.staples.get(name, [])])
    allowed = [kind for kind in staples if counter.illicit or not barred(table.content.item[kind])]
    stock += market.staples(table, allowed, stock)
    terms = [
        Term("Local rates", counter.markup + town.markup.get(name, 0)),
        Term("Shortage", facts.shortage(table)),
    ]
    if stock or "robomancer" in counter.offers:
        terms.append(market.haggle(table))
    shop = Caravan(stock, 0, name=table.content.feature[name].name, offers=list(counter.offers))
    stall = Stall(name, world.day, market.set_prices(shop, *terms))
    if "hires" in counter.offers and table.content.road.companions:
        stall.recruit = world.actors.pop(making.make(table, picks.pick(table.content.road.companions)).id)
        stall.counter.recruit = stall.recruit.id
        stall.counter.fee = figures.hire_cost.value(lambda _: facts.saga_of(table).act, picks.die)
    if "contracts" in counter.offers:
        stall.contracts = _contracts(table, picks)
    return stall


def open_counter(table: Table, place: Place, fixture: Fixture) -> None:
    saga, counter = facts.saga_of(table), table.content.feature[fixture.kind].counter
    assert counter is not None
    key = f"{place.id}/{fixture.kind}"
    old = saga.stalls.get(key)
    if old is None or table.world.day - old.day >= facts.figures_of(table).restock_days:
        saga.stalls[key] = _stock_up(table, place, fixture.kind, counter)
    saga.stall = key
    table.push(CounterStep())


def advance(table: Table, step: CounterStep) -> Camping | None:
    """A counter, or a halt on a level. It closes if a scene has moved the party or started a fight."""
    saga, journey = facts.saga_of(table), road.journey_of(table)
    camp.bury(table)
    if table.hero.gone or saga.inside is None or saga.ending or saga.routed:
        close(table, step)
        return None
    stall = open_stall(table)
    if stall and stall.recruit:
        table.world.actors.setdefault(stall.recruit.id, stall.recruit)
    journey.camp = Camp([], hidden=True, caravan=stall.counter if stall else None)
    return Camping()


def step_back(table: Table) -> None:
    """Someone who is only for hire must not be swept into a scene or a fight."""
    world, stall = table.world, open_stall(table)
    if stall and stall.recruit:
        stall.recruit = (
            None if stall.recruit.id in world.party else world.actors.pop(stall.recruit.id, stall.recruit)
        )
    road.journey_of(table).camp = None


def close(table: Table, step: CounterStep) -> None:
    step_back(table)
    facts.saga_of(table).stall = None
    table.finish(step)


def keep_checkpoint(table: Table) -> None:
    place = facts.here(table)
    if table.world.setup.checkpoints and place:
        facts.saga_of(table).checkpoint = Checkpoint(place.id, deepcopy(table.party))


def leave_town(table: Table) -> None:
    saga = facts.saga_of(table)
    wages.reckon(table)
    keep_checkpoint(table)
    if saga.rewarded:
        saga.rewarded = False
        for actor in table.party:
            actor.practised = []


def passing_trader(table: Table) -> Caravan:
    stock = market.goods(table, table.stream("loot"), table.content.road.stock, facts.saga_of(table).act + 1)
    return market.set_prices(Caravan(stock, 0), Term("Shortage", facts.shortage(table)))
