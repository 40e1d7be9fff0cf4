"""The Long Road: a camp, a choice of routes, the encounter on the chosen one, and the next camp."""

from msgspec.structs import replace

from game.base.streams import Stream
from game.base.words import counted
from game.content.schema.road import Encounter
from game.flow.modes import camp, meetings
from game.protocol.commands import Command, Rest, Travel
from game.protocol.events import Noted, Outcome
from game.protocol.prompts import Camping
from game.rules import camp_legality, clock
from game.rules.campaign import company
from game.rules.context import GameContext
from game.rules.items import gear, market
from game.rules.journey import journey_of, road_of
from game.rules.sentences import say
from game.state.characters.actor import ItemInstance
from game.state.modes.journey import Camp, Caravan, Journey
from game.state.modes.long_road import LongRoad, Route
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
        due = road.leg > 0 and road.leg % ctx.content.road.caravan_every == 0
        road.routes = routes(ctx)
        journey.camp = Camp(hidden=False, called=due, hiding_due=True)
    if journey.camp.called and journey.camp.caravan is None:
        journey.camp.caravan = _caravan(ctx)
    return Camping()


def answer(ctx: GameContext, command: Command) -> None:
    if isinstance(command, Travel):
        camp_legality.check(ctx, command)
        _travel(ctx, command.route)
    elif isinstance(command, Rest):
        camp_legality.check(ctx, command)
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
        meetings.raid(ctx, _route(ctx, ctx.stream("raids"), journey_of(ctx).biome, [], raid=True))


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
        meetings.start_encounter(ctx, route)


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
    return lines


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


def _leg_stream(ctx: GameContext, purpose: str) -> Stream:
    """Returns a stream for this leg alone, so that a seed gives every character the same road."""
    return Stream(ctx.world.setup.seed, f"{purpose} {road_of(ctx).leg}")


def _possible_encounters(ctx: GameContext, biome: str, raid: bool) -> dict[str, Encounter]:
    """Returns the encounters that suit this leg and biome, relaxing those limits if none does."""
    leg = road_of(ctx).leg + 1
    every = ctx.content.encounter
    timely = {
        n: m for n, m in every.items() if m.first_leg <= leg <= (m.last_leg or leg) and (m.raids or not raid)
    }
    return {n: m for n, m in timely.items() if not m.biomes or biome in m.biomes} or timely or every


def _route(ctx: GameContext, picks: Stream, biome: str, taken: list[str], raid: bool = False) -> Route:
    content, road = ctx.content, ctx.content.road
    possible = _possible_encounters(ctx, biome, raid)
    unused = [name for name in possible if name not in taken] or list(possible)
    name = picks.weighted(unused, [possible[n].weight for n in unused])
    counts = tuple(max(1, group.count.value(die=picks.die)) for group in possible[name].groups)
    weather = picks.weighted(list(content.weather), [max(w.weight, 0) for w in content.weather.values()])
    return Route(
        biome, name, counts, weather, road.leg_hours.value(die=picks.die), road.leg_km.value(die=picks.die)
    )


def routes(ctx: GameContext) -> list[Route]:
    """Generates the next routes. Tracking may reveal their encounters; failed navigation adds hours."""
    road, picks = ctx.content.road, _leg_stream(ctx, "routes")
    read = camp.best_of_party(ctx, road.tracking, "Reading the tracks")
    guided = any(ctx.has(actor, "never_lost") for actor in ctx.party)
    lost = not guided and camp.best_of_party(ctx, road.navigation, "Finding the way") <= 0
    biomes = picks.shuffled(road.biomes)
    found: list[Route] = []
    for index in range(road.routes):
        route = _route(ctx, picks, biomes[index % len(biomes)], [route.encounter for route in found])
        hours = route.hours + (road.detour_hours if lost else 0)
        told = "numbers" if read >= road.count_successes else "kind" if read > 0 else "nothing"
        found.append(replace(route, hours=hours, read=told))
    return found


def _goods(ctx: GameContext, picks: Stream, count: int) -> list[ItemInstance]:
    return market.random_goods(ctx, picks, count, ctx.content.road.tier.given(leg=road_of(ctx).leg))


def _caravan(ctx: GameContext) -> Caravan:
    road, leg = ctx.content.road, road_of(ctx).leg
    picks = _leg_stream(ctx, "caravan")
    stock = _goods(ctx, picks, road.stock)
    stock += market.staples(ctx, road.staples, stock)
    haggled = market.haggle(ctx)
    recruit = company.make_recruit(ctx, picks.pick(road.companions)) if road.companions else None
    fee = road.hire_cost.value(lambda _: leg, picks.die)
    return market.set_prices(Caravan(stock, 0, recruit, fee), haggled)
