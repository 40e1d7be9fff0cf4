"""What the Long Road deals: routes, encounters, caches and caravans."""

from msgspec.structs import replace

from game.base.streams import Stream
from game.content.schema.road import Group, Meeting
from game.content.schema.verbs import Roll
from game.flow import contact, staging
from game.rules import clock, making, market, statuses
from game.rules.checks import ablest
from game.rules.table import Table
from game.state.actor import Actor, Possession
from game.state.journey import Caravan, Journey, Route


def journey_of(table: Table) -> Journey:
    assert table.world.journey is not None
    return table.world.journey


def _leg_stream(table: Table, purpose: str) -> Stream:
    """Keyed by the leg alone, so that one seed deals the same road to every character."""
    return Stream(table.world.setup.seed, f"{purpose} {journey_of(table).leg}")


def best_of_party(table: Table, roll: Roll, label: str) -> int:
    contest = ablest(table, roll)
    return contest.resolve(table, label) if contest else 0


def _meetings(table: Table, biome: str, raid: bool) -> dict[str, Meeting]:
    leg = journey_of(table).leg + 1
    every = table.content.encounter
    timely = {
        n: m for n, m in every.items() if m.first_leg <= leg <= (m.last_leg or leg) and (m.raids or not raid)
    }
    return {n: m for n, m in timely.items() if not m.biomes or biome in m.biomes} or timely or every


def _route(table: Table, picks: Stream, biome: str, taken: list[str], raid: bool = False) -> Route:
    content, road = table.content, table.content.road
    meetings = _meetings(table, biome, raid)
    fresh = [name for name in meetings if name not in taken] or list(meetings)
    name = picks.weighted(fresh, [meetings[n].weight for n in fresh])
    counts = tuple(max(1, group.count.value(die=picks.die)) for group in meetings[name].groups)
    weather = picks.weighted(list(content.weather), [max(w.weight, 0) for w in content.weather.values()])
    return Route(
        biome, name, counts, weather, road.leg_hours.value(die=picks.die), road.leg_km.value(die=picks.die)
    )


def routes(table: Table) -> list[Route]:
    """The ways on. Tracks may tell what waits on each, and a navigator shortens them all."""
    road, picks = table.content.road, _leg_stream(table, "routes")
    read = best_of_party(table, road.tracking, "Reading the tracks")
    guided = any(table.has(actor, "never_lost") for actor in table.party)
    lost = not guided and best_of_party(table, road.navigation, "Finding the way") <= 0
    biomes = picks.shuffled(road.biomes)
    found: list[Route] = []
    for index in range(road.routes):
        route = _route(table, picks, biomes[index % len(biomes)], [route.encounter for route in found])
        hours = route.hours + road.detour_hours * lost
        told = "numbers" if read >= road.count_successes else "kind" if read > 0 else "nothing"
        found.append(replace(route, hours=hours, read=told))
    return found


def goods(table: Table, picks: Stream, count: int) -> list[Possession]:
    return market.goods(table, picks, count, table.content.road.tier.given(leg=journey_of(table).leg))


def caravan(table: Table) -> Caravan:
    road, leg = table.content.road, journey_of(table).leg
    picks = _leg_stream(table, "caravan")
    stock = goods(table, picks, road.stock)
    stock += market.staples(table, road.staples, stock)
    haggled = market.haggle(table)
    recruit = making.make(table, picks.pick(road.companions)) if road.companions else None
    fee = road.hire_cost.value(lambda _: leg, picks.die)
    return market.set_prices(Caravan(stock, 0, recruit.id if recruit else None, fee), haggled)


def _muster(table: Table, groups: list[Group], counts: tuple[int, ...]) -> list[Actor]:
    actors: list[Actor] = []
    for group, count in zip(groups, counts, strict=True):
        actors += [making.spawn(table, group.creature) for _ in range(count)]
    return actors


def _haunt(table: Table, meeting: Meeting, foes: list[Actor]) -> None:
    for group in meeting.groups:
        host = next(foe for foe in foes if foe.origin == group.creature)
        if group.haunted and table.stream("making").chance(group.haunted.percent):
            rider = making.spawn(table, group.haunted.by)
            rider.side, rider.tile = host.side, host.tile
            statuses.apply(table, host, group.haunted.status, by=rider)


def meet(table: Table, route: Route) -> None:
    meeting, journey = table.content.encounter[route.encounter], journey_of(table)
    journey.meeting = route.encounter
    foes = _muster(table, meeting.groups, route.counts)
    rivals = _muster(table, meeting.rivals, tuple(max(1, table.roll(g.count)[0]) for g in meeting.rivals))
    light = clock.light_at(table)
    staging.stage(table, route.biome, light, route.weather, [foes, *([rivals] if rivals else [])])
    _haunt(table, meeting, foes)
    dark = bool(table.content.light[light].tags)
    if (
        meeting.sleeps
        and dark
        and not rivals
        and table.stream("making").chance(table.content.road.sleep_percent)
    ):
        for foe in foes:
            statuses.apply(table, foe, table.rules.roles.asleep)
    contact.begin(table)


def raiders(table: Table) -> Route:
    return _route(table, table.stream("raids"), journey_of(table).biome, [], raid=True)


def raid(table: Table, route: Route) -> None:
    """Whatever has been tracking the party, or else a passing band, falls on its camp."""
    journey = journey_of(table)
    tracked, journey.meeting = bool(journey.trackers), None
    if tracked:
        foes = [making.spawn(table, journey.trackers.pop(0))]
    else:
        foes = _muster(table, table.content.encounter[route.encounter].groups, route.counts)
    staging.stage(table, route.biome, clock.light_at(table), route.weather, [foes], close=True)
    table.fight.sides[staging.FOES].implacable = tracked
    for actor in table.party:
        statuses.apply(table, actor, table.rules.roles.asleep)
    contact.begin(table)
