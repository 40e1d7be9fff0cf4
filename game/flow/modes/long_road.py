"""Generating the Long Road's routes, encounters, loot and caravans."""

from msgspec.structs import replace

from game.base.streams import Stream
from game.content.schema.road import Encounter, Group
from game.content.schema.verbs import Roll
from game.flow.combat import encounters, fight_setup
from game.rules import clock
from game.rules.characters import create
from game.rules.checks import best_party_roll
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.items import market
from game.state.characters.actor import Actor, ItemInstance
from game.state.modes.journey import Caravan, Journey, Route


def journey_of(ctx: GameContext) -> Journey:
    assert ctx.world.journey is not None
    return ctx.world.journey


def _leg_stream(ctx: GameContext, purpose: str) -> Stream:
    """Returns a stream for this leg alone, so that a seed gives every character the same road."""
    return Stream(ctx.world.setup.seed, f"{purpose} {journey_of(ctx).leg}")


def best_of_party(ctx: GameContext, roll: Roll, label: str) -> int:
    """Has the ablest party member make a roll. Returns the successes, or 0 if nobody can try."""
    contest = best_party_roll(ctx, roll)
    return contest.resolve(ctx, label) if contest else 0


def _possible_encounters(ctx: GameContext, biome: str, raid: bool) -> dict[str, Encounter]:
    """Returns the encounters that suit this leg and biome, relaxing those limits if none does."""
    leg = journey_of(ctx).leg + 1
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
    read = best_of_party(ctx, road.tracking, "Reading the tracks")
    guided = any(ctx.has(actor, "never_lost") for actor in ctx.party)
    lost = not guided and best_of_party(ctx, road.navigation, "Finding the way") <= 0
    biomes = picks.shuffled(road.biomes)
    found: list[Route] = []
    for index in range(road.routes):
        route = _route(ctx, picks, biomes[index % len(biomes)], [route.encounter for route in found])
        hours = route.hours + (road.detour_hours if lost else 0)
        told = "numbers" if read >= road.count_successes else "kind" if read > 0 else "nothing"
        found.append(replace(route, hours=hours, read=told))
    return found


def goods(ctx: GameContext, picks: Stream, count: int) -> list[ItemInstance]:
    return market.random_goods(ctx, picks, count, ctx.content.road.tier.given(leg=journey_of(ctx).leg))


def caravan(ctx: GameContext) -> Caravan:
    road, leg = ctx.content.road, journey_of(ctx).leg
    picks = _leg_stream(ctx, "caravan")
    stock = goods(ctx, picks, road.stock)
    stock += market.staples(ctx, road.staples, stock)
    haggled = market.haggle(ctx)
    recruit = create.make(ctx, picks.pick(road.companions)) if road.companions else None
    fee = road.hire_cost.value(lambda _: leg, picks.die)
    return market.set_prices(Caravan(stock, 0, recruit.id if recruit else None, fee), haggled)


def _spawn_groups(ctx: GameContext, groups: list[Group], counts: tuple[int, ...]) -> list[Actor]:
    actors: list[Actor] = []
    for group, count in zip(groups, counts, strict=True):
        actors += [create.spawn(ctx, group.creature) for _ in range(count)]
    return actors


def _possess_hosts(ctx: GameContext, encounter: Encounter, foes: list[Actor]) -> None:
    """Rolls for each haunted group whether a spirit possesses its first member."""
    for group in encounter.groups:
        host = next(foe for foe in foes if foe.origin == group.creature)
        if group.haunted and ctx.stream("making").chance(group.haunted.percent):
            rider = create.spawn(ctx, group.haunted.by)
            rider.side, rider.tile = host.side, host.tile
            statuses.apply(ctx, host, group.haunted.status, by=rider)


def start_encounter(ctx: GameContext, route: Route) -> None:
    """Spawns a route's encounter and starts it."""
    encounter, journey = ctx.content.encounter[route.encounter], journey_of(ctx)
    journey.meeting = route.encounter
    foes = _spawn_groups(ctx, encounter.groups, route.counts)
    rivals = _spawn_groups(
        ctx, encounter.rivals, tuple(max(1, ctx.roll(g.count)[0]) for g in encounter.rivals)
    )
    light = clock.light_at(ctx)
    fight_setup.set_up_fight(ctx, route.biome, light, route.weather, [foes, *([rivals] if rivals else [])])
    _possess_hosts(ctx, encounter, foes)
    dark = bool(ctx.content.light[light].tags)
    if (
        encounter.sleeps
        and dark
        and not rivals
        and ctx.stream("making").chance(ctx.content.road.sleep_percent)
    ):
        for foe in foes:
            statuses.apply(ctx, foe, ctx.rules.roles.asleep)
    encounters.begin(ctx)


def raiders(ctx: GameContext) -> Route:
    """Picks the encounter that raids the camp."""
    return _route(ctx, ctx.stream("raids"), journey_of(ctx).biome, [], raid=True)


def raid(ctx: GameContext, route: Route) -> None:
    """Starts an attack on the sleeping camp, by the party's first tracker or else the route's encounter."""
    journey = journey_of(ctx)
    tracked, journey.meeting = bool(journey.trackers), None
    if tracked:
        foes = [create.spawn(ctx, journey.trackers.pop(0))]
    else:
        foes = _spawn_groups(ctx, ctx.content.encounter[route.encounter].groups, route.counts)
    fight_setup.set_up_fight(ctx, route.biome, clock.light_at(ctx), route.weather, [foes], close=True)
    ctx.map.sides[fight_setup.FOES].implacable = tracked
    for actor in ctx.party:
        statuses.apply(ctx, actor, ctx.rules.roles.asleep)
    encounters.begin(ctx)
