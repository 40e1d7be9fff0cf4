"""The Long Road: a camp, a choice of routes, the encounter on the chosen one, and the next camp."""

from game.base.streams import Stream
from game.base.words import counted
from game.content.schema.modes.routes import Cache
from game.flow.modes import camp, meetings, routes
from game.protocol.commands import Command, Rest, Travel
from game.protocol.events import Noted, Outcome
from game.protocol.prompts import Camping
from game.rules import camp_legality, clock
from game.rules.campaign import company
from game.rules.context import GameContext
from game.rules.items import finds, gear, market
from game.rules.journey import journey_of, road_of
from game.rules.route_terms import contents, describe, route_terms
from game.rules.sentences import say
from game.state.characters.actor import ItemInstance
from game.state.modes.journey import Camp, Caravan, Journey
from game.state.modes.long_road import LongRoad
from game.state.steps import CampStep, OverStep
from game.state.words import Words


def start(ctx: GameContext) -> None:
    """Starts the Long Road at its first camp."""
    rules = ctx.content.road
    ctx.world.minutes = rules.start_hour * clock.HOUR
    ctx.world.journey = Journey(rules.biomes[0])
    ctx.world.road = LongRoad()
    ctx.push(CampStep())


def advance(ctx: GameContext, step: CampStep) -> Camping | None:
    journey, road = journey_of(ctx), road_of(ctx)
    camp.resolve_deaths(ctx)
    if ctx.hero.gone:
        ctx.finish(step)
        ctx.push(OverStep())
        return None
    if journey.camp is None:
        due = road.caravan_due or routes.caravan_calls(ctx, road.leg)
        road.routes, road.caravan_due = routes.draw(ctx), False
        journey.camp = Camp(hidden=False, called=due, hiding_due=True)
    if journey.camp.called and journey.camp.caravan is None:
        journey.camp.caravan = _caravan(ctx)
    return Camping()


def answer(ctx: GameContext, command: Command) -> None:
    if isinstance(command, Travel):
        _travel(ctx, command.route)
    elif isinstance(command, Rest):
        _rest(ctx, command.hours)
    else:
        camp.answer(ctx, command)


def _rest(ctx: GameContext, hours: int) -> None:
    camp.hide(ctx)
    before, rested = ctx.hero.lf, 0
    raided = False
    while rested < hours and not raided and not ctx.hero.gone:
        raided = ctx.stream("raids").chance(camp_legality.raid_percent(ctx))
        clock.pass_time(ctx, clock.HOUR)
        rested += 1
    gained = f", and regain {ctx.hero.lf - before} LF" if ctx.hero.lf > before else ""
    ctx.tell(Noted(f"You rest for {counted(rested, 'hour')}{gained}."))
    if raided and not ctx.hero.gone:
        ctx.tell(Noted("Something has found the camp.", warning=True))
        camp_legality.camp_of(ctx).raided = True
        meetings.raid(ctx, routes.raiders(ctx, journey_of(ctx).biome))


def _travel(ctx: GameContext, index: int) -> None:
    journey, road = journey_of(ctx), road_of(ctx)
    route = road.routes[index]
    road.route, road.routes = route, []
    journey.camp, journey.spoils, journey.biome = None, [], route.biome
    for actor in ctx.party:
        actor.practised = []
    camp.reload_all(ctx)
    clock.pass_time(ctx, route.hours * clock.HOUR)
    if not ctx.hero.gone:
        meetings.start_encounter(ctx, route, route_terms(ctx, route))


def reward(ctx: GameContext, outcome: Outcome) -> list[Words]:
    """Gives a leg's XP, which needs no fight, and a cache for a win. Returns the summary."""
    journey, route = journey_of(ctx), road_of(ctx).route
    assert route is not None
    rules, danger = ctx.content.road, ctx.content.encounter[route.encounter].danger
    xp = rules.xp_avoided if outcome == "avoided" and not journey.detour else 0
    if outcome in ("won", "parleyed"):
        xp = rules.xp.given(danger=danger)
    for actor in ctx.party:
        actor.xp += xp
    lines: list[Words] = [say("leg_xp", xp)] if xp else []
    if outcome == "won":
        stream = ctx.stream("caches")
        credits = rules.cache_credits.value(lambda _: danger, stream.die)
        ctx.hero.credits += credits
        for item in _goods(ctx, stream, rules.cache_items.value(lambda _: danger, stream.die)):
            gear.add(ctx, journey.spoils, item)
        lines.append(say("salvage", credits))
        if cache := route_terms(ctx, route).cache:
            _open_cache(ctx, cache, danger)
    return lines


def _open_cache(ctx: GameContext, cache: Cache, danger: int) -> None:
    """Gives what the route's card promised."""
    road, journey = road_of(ctx), journey_of(ctx)
    held = contents(ctx, cache, danger)
    ctx.hero.credits += held.credits
    for actor in ctx.party:
        actor.xp += held.xp
    tier = ctx.content.road.tier.given(leg=road.leg) + 1
    found = [ItemInstance(ctx.world.new_id(), kind) for kind in held.items]
    found += finds.prizes(ctx, "loot") if held.goods else []
    for item in (*found, *market.random_goods(ctx, ctx.stream("caches"), held.goods, tier)):
        gear.add(ctx, journey.spoils, item)
    road.caravan_due = cache.caravan
    ctx.tell(Noted(f"{cache.name}: {describe(ctx, cache, danger)}."))


def finish_leg(ctx: GameContext) -> bool:
    """Counts the leg whose encounter has ended. Returns False if the party was not travelling one."""
    road = ctx.world.road
    if road is None or road.route is None:
        return False
    journey_of(ctx).km += road.route.km
    road.route = None
    if not ctx.hero.gone:
        road.leg += 1
    return True


def _goods(ctx: GameContext, picks: Stream, count: int) -> list[ItemInstance]:
    return market.random_goods(ctx, picks, count, ctx.content.road.tier.given(leg=road_of(ctx).leg))


def _caravan(ctx: GameContext) -> Caravan:
    road, leg = ctx.content.road, road_of(ctx).leg
    picks = routes.leg_stream(ctx, "caravan")
    stock = _goods(ctx, picks, road.stock)
    stock += market.staples(ctx, road.staples, stock)
    haggled = market.haggle(ctx)
    recruit = company.make_recruit(ctx, picks.pick(road.companions)) if road.companions else None
    fee = road.hire_cost.value(lambda _: leg, picks.die)
    return market.set_prices(Caravan(stock, 0, recruit, fee), haggled)
