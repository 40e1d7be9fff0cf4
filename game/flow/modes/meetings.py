"""Stages the encounters that a travelling party meets, and the raids on its camp."""

from typing import Literal

from game.content.schema.modes.road import Encounter, Group
from game.flow.combat import encounters, fight_setup
from game.rules import clock
from game.rules.characters import create
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.journey import journey_of
from game.rules.route_terms import RouteTerms
from game.state.characters.actor import Actor
from game.state.modes.journey import Meeting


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


def start_encounter(ctx: GameContext, meeting: Meeting, terms: RouteTerms | None = None) -> None:
    """Spawns an encounter and starts it. On the Long Road, `terms` are what the route's card has shown."""
    encounter, journey = ctx.content.encounter[meeting.encounter], journey_of(ctx)
    journey.meeting = meeting.encounter
    foes = _spawn_groups(ctx, encounter.groups, meeting.counts)
    rivals = _spawn_groups(
        ctx, encounter.rivals, tuple(max(1, ctx.roll(g.count)[0]) for g in encounter.rivals)
    )
    light = clock.light_at(ctx)
    fight_setup.set_up_fight(
        ctx,
        meeting.biome,
        light,
        meeting.weather,
        [foes, *([rivals] if rivals else [])],
        staging=terms.scenery if terms else encounter.staging,
        range_dice=terms.range if terms else None,
    )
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
    first: Literal["party"] | None = "party" if terms and terms.scouted else None
    encounters.begin(ctx, first, objective=terms.objective if terms else encounter.objective)


def raid(ctx: GameContext, meeting: Meeting) -> None:
    """Starts an attack on the sleeping camp, by the party's first tracker or else the given encounter."""
    journey = journey_of(ctx)
    tracked, journey.meeting = bool(journey.trackers), None
    if tracked:
        foes = [create.spawn(ctx, journey.trackers.pop(0))]
    else:
        foes = _spawn_groups(ctx, ctx.content.encounter[meeting.encounter].groups, meeting.counts)
    fight_setup.set_up_fight(ctx, meeting.biome, clock.light_at(ctx), meeting.weather, [foes], close=True)
    ctx.map.sides[fight_setup.FOES].implacable = tracked
    for actor in ctx.party:
        statuses.apply(ctx, actor, ctx.rules.roles.asleep)
    encounters.begin_unplanned(ctx)
