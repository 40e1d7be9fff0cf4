"""Routes across the overworld, by what the party has seen of it."""

from dataclasses import dataclass
from math import fsum

import numpy as np

from game.base.distances import cached_distance_map
from game.base.geometry import Tile, neighbours, span
from game.rules import clock
from game.rules.campaign import facts
from game.rules.characters.stats import modified_stat
from game.rules.context import GameContext
from game.state.characters.actor import Actor

STRAIGHT, DIAGONAL = 10, 14


@dataclass(frozen=True, slots=True)
class TravelRoute:
    """A planned overworld route, with estimates for the player."""

    cells: list[Tile]  # after the start
    minutes: int  # on the move
    danger: int  # the highest among the charted cells
    encounter_chance: float
    uncharted: int  # how many of the cells the party has not seen


def pace(ctx: GameContext, party: list[Actor], wheels: bool) -> int:
    """Returns the slowest member's travel time, as a percent of a walker's."""
    tags = frozenset(["wheels"] if wheels else [])
    return max(modified_stat(ctx, actor, "travel_time", 100, tags) for actor in party)


def poor_visibility(ctx: GameContext) -> bool:
    """Whether darkness or bad weather slows travel."""
    light = ctx.content.light[clock.light_at(ctx)]
    return light.camp or bool(ctx.content.weather[facts.campaign_state(ctx).weather].tags)


def step_minutes(ctx: GameContext, start: Tile, end: Tile) -> int:
    rules, land = facts.campaign_rules(ctx), facts.land_at(ctx, end)
    road = bool(facts.campaign_state(ctx).atlas.roads[end])
    minutes = land.minutes * span(start, end) * pace(ctx, ctx.party, land.wheels or road) / 100
    return round(
        minutes
        * (rules.road_percent if road else 100)
        * (rules.murk_percent if poor_visibility(ctx) else 100)
        / 100**2
    )


def plan(ctx: GameContext, goal: Tile) -> TravelRoute:
    """The quickest way, leaning away from dangerous country."""
    campaign, rules = facts.campaign_state(ctx), facts.campaign_rules(ctx)
    atlas = campaign.atlas
    lands = [ctx.content.land[name] for name in atlas.palette]
    road, charted = atlas.roads > 0, (atlas.seen > 0) | (atlas.roads > 0)
    wheels = np.array([land.wheels for land in lands])[atlas.lands] | road
    minutes = np.array([land.minutes for land in lands])[atlas.lands] * np.where(
        road, rules.road_percent, 100
    )
    minutes = np.where(charted, minutes, rules.uncharted_minutes * 100)
    minutes = (
        minutes
        * np.where(wheels | ~charted, pace(ctx, ctx.party, True), pace(ctx, ctx.party, False))
        // 100**2
    )
    danger = np.where(charted, np.array([land.danger for land in lands])[atlas.lands], 2)
    cost = np.maximum(1, minutes * (5 + danger) // 5).astype(np.int32)
    distance = cached_distance_map(cost, goal, STRAIGHT, DIAGONAL)
    cells = [campaign.cell]
    while cells[-1] != goal:
        last = cells[-1]
        nearer = [cell for cell in neighbours(last) if atlas.holds(cell) and distance[cell] < distance[last]]
        cells.append(
            min(nearer, key=lambda cell: int(distance[cell]) + int(cost[last]) * STRAIGHT * span(last, cell))
        )
    path = cells[1:]
    known = [cell for cell in path if charted[cell]]
    perils = [facts.land_at(ctx, cell).peril / 100 for cell in known]
    mean = fsum(perils) / len(perils) if perils else fsum(land.peril for land in lands) / len(lands) / 100
    return TravelRoute(
        path,
        round(fsum(int(minutes[b]) * span(a, b) for a, b in zip(cells, path, strict=False))),
        max((rules.danger.given(danger=int(danger[cell]), act=campaign.act) for cell in known), default=0),
        1 - (1 - mean) ** max(0, len(path) - campaign.quiet),
        len(path) - len(known),
    )
