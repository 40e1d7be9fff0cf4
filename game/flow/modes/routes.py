"""Draws the Long Road's routes, so that they differ in ground, range, objective, risk and reward."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.base.streams import Stream
from game.content.schema.modes.road import Encounter
from game.flow.modes import camp
from game.rules.context import GameContext
from game.rules.journey import road_of
from game.rules.route_terms import route_terms
from game.state.modes.long_road import Route


def leg_stream(ctx: GameContext, purpose: str) -> Stream:
    """Returns a stream for this leg alone, so that a seed gives every character the same road."""
    return Stream(ctx.world.setup.seed, f"{purpose} {road_of(ctx).leg}")


def caravan_calls(ctx: GameContext, legs_done: int) -> bool:
    return legs_done > 0 and legs_done % ctx.content.road.caravan_every == 0


def draw(ctx: GameContext) -> list[Route]:
    """Generates the next routes. Tracking may reveal their encounters; failed navigation adds hours."""
    road, picks = ctx.content.road, leg_stream(ctx, "routes")
    read = camp.best_of_party(ctx, road.tracking, "Reading the tracks")
    guided = any(ctx.has(actor, "never_lost") for actor in ctx.party)
    lost = not guided and camp.best_of_party(ctx, road.navigation, "Finding the way") <= 0
    found = _set_piece(ctx, picks)
    biomes = [
        name for name in picks.shuffled(road.biomes) if all(name != r.biome for r in found)
    ] or road.biomes
    crossings = picks.shuffled(list(road.crossings)) or [""]
    # A caravan is no reward on a leg that ends at one anyway.
    due = caravan_calls(ctx, road_of(ctx).leg + 1)
    caches = picks.shuffled([name for name, cache in road.caches.items() if not (due and cache.caravan)]) or [
        ""
    ]
    for index in range(road.routes - len(found)):
        biome = biomes[index % len(biomes)]
        route = _route(ctx, picks, biome, _unlike(ctx, _possible_encounters(ctx, biome, raid=False), found))
        crossing = "" if ctx.content.biome[biome].enclosed else crossings[index % len(crossings)]
        found.append(replace(route, crossing=crossing, cache=caches[index % len(caches)]))
    told = "numbers" if read >= road.count_successes else "kind" if read > 0 else "nothing"
    return [
        replace(route, hours=route.hours + (road.detour_hours if lost else 0), read=told) for route in found
    ]


def raiders(ctx: GameContext, biome: str) -> Route:
    """Draws whoever falls on the camp."""
    return _route(ctx, ctx.stream("raids"), biome, list(_possible_encounters(ctx, biome, raid=True)))


def _is_timely(encounter: Encounter, leg: int) -> bool:
    return encounter.first_leg <= leg <= (encounter.last_leg or leg)


def _possible_encounters(ctx: GameContext, biome: str, raid: bool) -> dict[str, Encounter]:
    """Returns the encounters that suit this leg and biome, relaxing those limits if none does."""
    leg, every = road_of(ctx).leg + 1, ctx.content.encounter
    timely = {n: m for n, m in every.items() if _is_timely(m, leg) and (m.raids or not raid)}
    return {n: m for n, m in timely.items() if not m.biomes or biome in m.biomes} or timely or every


def _unlike(ctx: GameContext, possible: dict[str, Encounter], others: Sequence[Route]) -> list[str]:
    """The encounters that have least in common with those of the other routes."""
    taken = [(route.encounter, route_terms(ctx, route).objective) for route in others]
    dangers = {ctx.content.encounter[name].danger for name, _ in taken}

    def likeness(name: str) -> tuple[bool, bool, bool]:
        return (
            any(name == other for other, _ in taken),
            any(possible[name].objective == objective for _, objective in taken),
            dangers == {possible[name].danger} and len(taken) == ctx.content.road.routes - 1,
        )

    least = min(map(likeness, possible))
    return [name for name in possible if likeness(name) == least]


def _set_piece(ctx: GameContext, picks: Stream) -> list[Route]:
    """The route to this leg's set piece, if it has one. None comes again while another suits its leg."""
    road, leg = ctx.content.road, road_of(ctx).leg + 1
    queue = Stream(ctx.world.setup.seed, "set pieces").shuffled(list(road.set_pieces))

    def timely(name: str, at: int) -> list[str]:
        return [n for n in road.set_pieces[name].encounters if _is_timely(ctx.content.encounter[n], at)]

    # The order depends only on the seed, so it is worked out again from the first leg and need not be stored.
    for at in range(road.first_set_piece, leg + 1, road.set_piece_every):
        if name := next((name for name in queue if timely(name, at)), None):
            if at == leg:
                return [
                    replace(_route(ctx, picks, road.set_pieces[name].biome, timely(name, at)), piece=name)
                ]
            queue.remove(name)
            queue.append(name)
    return []


def _route(ctx: GameContext, picks: Stream, biome: str, encounters: list[str]) -> Route:
    content, road = ctx.content, ctx.content.road
    name = picks.weighted(encounters, [content.encounter[n].weight for n in encounters])
    counts = tuple(max(1, group.count.value(die=picks.die)) for group in content.encounter[name].groups)
    weather = picks.weighted(list(content.weather), [max(w.weight, 0) for w in content.weather.values()])
    return Route(
        biome, name, counts, weather, road.leg_hours.value(die=picks.die), road.leg_km.value(die=picks.die)
    )
