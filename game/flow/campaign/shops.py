"""A town's shops and services, and the bookkeeping for entering and leaving a town."""

from copy import deepcopy

from game.base.streams import Stream
from game.content.schema.items import Item
from game.content.schema.places.sites import Counter
from game.flow.modes import camp
from game.protocol.prompts import Camping
from game.rules import timetable, wording
from game.rules.campaign import company, facts, occurrences, wages
from game.rules.campaign.story import quests
from game.rules.companions import roster
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.items import finds, market
from game.rules.journey import journey_of
from game.rules.sentences import term
from game.rules.towns import law, townsfolk
from game.state.campaign.atlas import Place
from game.state.campaign.records import Checkpoint, QuestState, Stall
from game.state.modes.journey import Camp, Caravan
from game.state.steps import CounterStep
from game.state.timetable import Restock
from game.state.words import ContentText


def _contracts(ctx: GameContext, stream: Stream) -> list[QuestState]:
    """Draws up the contracts on offer, with at most one of each kind."""
    scope = Scope(ctx, ctx.hero)
    replaced = {name for contract in ctx.content.contract.values() for name in contract.replaces}
    eligible = {
        name: contract
        for name, contract in ctx.content.contract.items()
        if name not in replaced and not scope.unmet(contract.when)
    }
    posted: list[QuestState] = []
    while eligible and len(posted) < facts.campaign_rules(ctx).contracts_offered:
        name = stream.weighted(list(eligible), [contract.weight for contract in eligible.values()])
        posted.append(quests.generate_quest(ctx, "contract", name, stream))
        eligible = {
            other: contract for other, contract in eligible.items() if contract.kind != eligible[name].kind
        }
    return sorted(posted, key=lambda task: (task.danger, task.reward))


def _stock_up(ctx: GameContext, place: Place, name: str, counter: Counter) -> Stall:
    """Creates a shop's stock, prices, recruit and contracts."""
    town, world, rules = ctx.content.town[place.origin], ctx.world, facts.campaign_rules(ctx)
    stream = Stream(
        world.setup.seed,
        f"stall {place.id} {name} {world.day // rules.restock_days} {facts.campaign_state(ctx).act}",
    )

    def banned(item: Item) -> bool:
        return any(tag in town.banned for tag in item.tags)

    def stocks(item: Item) -> bool:
        suits = item.slot in counter.slots or any(tag in counter.tags for tag in item.tags)
        if counter.illicit:
            return suits or banned(item)
        return suits and not banned(item) and item.implant == ("surgeon" in counter.offers)

    def racks(item: Item) -> bool:
        return stocks(item) and item.slot == "hand" and bool(item.attack and item.attack.fire)

    tier, unsold = town.tier + counter.illicit, finds.unsold_weapons(ctx)
    stock = market.random_goods(ctx, stream, counter.stock, tier, stocks, unsold)
    if counter.guns:
        stock += market.random_goods(ctx, stream, counter.guns, tier, racks, unsold | {i.kind for i in stock})
    staples = dict.fromkeys([*counter.staples, *town.staples.get(name, [])])
    allowed = [kind for kind in staples if counter.illicit or not banned(ctx.content.item[kind])]
    stock += market.staples(ctx, allowed, stock)
    if "buys" in counter.offers:
        stock += finds.for_shop(ctx, f"{place.id} {name} {world.day // rules.restock_days}")
    terms = [
        term("local_rates", counter.markup + town.markup.get(name, 0)),
        term("shortage", facts.shortage(ctx)),
    ]
    shop = Caravan(stock, 0, name=ContentText("feature", name), offers=list(counter.offers))
    stall = Stall(name, world.day, market.set_prices(shop, *terms), haggled=False)
    if "hires" in counter.offers and (templates := roster.nameless_templates(ctx.content)):
        stall.counter.recruit = company.make_recruit(ctx, stream.pick(templates))
        stall.counter.fee = rules.hire_cost.value(lambda _: facts.campaign_state(ctx).act, stream.die)
    if "contracts" in counter.offers:
        stall.contracts = _contracts(ctx, stream)
    return stall


def stall_of(ctx: GameContext, place: Place, name: str) -> Stall:
    """Returns the stock of one of a town's services, restocking it first if that is due."""
    campaign, counter = facts.campaign_state(ctx), ctx.content.feature[name].counter
    assert counter is not None
    key = f"{place.id}/{name}"
    occurrences.run_due(ctx)  # a restock may have been waiting for this shop to close
    if key not in campaign.stalls:
        campaign.stalls[key] = _stock_up(ctx, place, name, counter)
        last_day = ctx.world.day + facts.campaign_rules(ctx).restock_days - 1
        timetable.schedule(ctx.world, timetable.end_of_day(last_day), Restock(key))
    return campaign.stalls[key]


def _set_prices(ctx: GameContext, stall: Stall) -> None:
    """Haggles on the first call for each stocking, and adds what the party's crimes cost it today."""
    shop, ledger = stall.counter, townsfolk.town_ledger(ctx)
    markups = law.markups(ctx, ledger, stall.feature) if ledger else {}
    if stall.haggled and not markups:
        return
    terms = [each for each in wording.terms(ctx.content, shop.price_terms) if each.id not in markups]
    if not stall.haggled and (shop.stock or "robomancer" in (shop.offers or ())):
        terms.append(market.haggle(ctx))
    stall.haggled = True
    market.set_prices(shop, *terms, *(term(key, percent) for key, percent in markups.items()))


def open_shop(ctx: GameContext, place: Place, name: str) -> None:
    _set_prices(ctx, stall_of(ctx, place, name))
    facts.campaign_state(ctx).stall = f"{place.id}/{name}"
    wording.fill_in_names(ctx.world, ctx.content)
    ctx.push(CounterStep())


def advance(ctx: GameContext, step: CounterStep) -> Camping | None:
    """Waits for a command at a shop, or in a camp on a level.

    The step closes if a scene has moved the party, or if the hero has died, the party has been driven off or
    the story has ended.
    """
    campaign, journey = facts.campaign_state(ctx), journey_of(ctx)
    camp.resolve_deaths(ctx)
    if ctx.hero.gone or campaign.inside is None or campaign.ending or campaign.routed:
        close(ctx, step)
        return None
    journey.camp = Camp(hidden=True)
    return Camping()


def step_away(ctx: GameContext) -> None:
    """Stops trading, as for a scene. A shop that has not been closed opens again afterwards."""
    journey_of(ctx).camp = None


def close(ctx: GameContext, step: CounterStep) -> None:
    step_away(ctx)
    facts.campaign_state(ctx).stall = None
    ctx.finish(step)


def save_checkpoint(ctx: GameContext) -> None:
    """Stores a copy of the party to return to after a death, if this game uses checkpoints."""
    place = facts.here(ctx)
    if ctx.world.setup.checkpoints and place:
        facts.campaign_state(ctx).checkpoint = Checkpoint(place.id, deepcopy(ctx.party))


def leave_town(ctx: GameContext) -> None:
    campaign = facts.campaign_state(ctx)
    wages.settle_on_leaving(ctx)
    save_checkpoint(ctx)
    if campaign.rewarded:
        campaign.rewarded = False
        for actor in ctx.party:
            actor.practised = []


def passing_trader(ctx: GameContext) -> Caravan:
    count, tier = ctx.content.road.stock, facts.campaign_state(ctx).act + 1
    stock = market.random_goods(ctx, ctx.stream("loot"), count, tier, without=finds.unsold_weapons(ctx))
    return market.set_prices(Caravan(stock, 0), term("shortage", facts.shortage(ctx)))
