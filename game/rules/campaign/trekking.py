"""Routes across the overworld, by what the party has seen of it."""

from dataclasses import dataclass
from math import fsum

import numpy as np

from game.base.distances import flood
from game.base.geometry import Tile, neighbours, span
from game.rules import clock
from game.rules.campaign import facts
from game.rules.figures import figure
from game.rules.table import Table
from game.state.actor import Actor

STRAIGHT, DIAGONAL = 10, 14


@dataclass(frozen=True, slots=True)
class Trek:
    cells: list[Tile]  # after the start
    minutes: int  # on the move
    danger: int  # the worst that is charted
    encounter_chance: float
    uncharted: int


def pace(table: Table, party: list[Actor], wheels: bool) -> int:
    """Percent of a walker's time. The party keeps to its slowest."""
    tags = frozenset(["wheels"] if wheels else [])
    return max(figure(table, actor, "travel_time", 100, tags) for actor in party)


def murky(table: Table) -> bool:
    light = table.content.light[clock.light_at(table)]
    return light.camp or bool(table.content.weather[facts.saga_of(table).weather].tags)


def step_minutes(table: Table, start: Tile, end: Tile) -> int:
    figures, land = facts.figures_of(table), facts.land_at(table, end)
    road = bool(facts.saga_of(table).atlas.roads[end])
    minutes = land.minutes * span(start, end) * pace(table, table.party, land.wheels or road) / 100
    return round(
        minutes
        * (figures.road_percent if road else 100)
        * (figures.murk_percent if murky(table) else 100)
        / 100**2
    )


def plan(table: Table, goal: Tile) -> Trek:
    """The quickest way, leaning away from dangerous country."""
    saga, figures = facts.saga_of(table), facts.figures_of(table)
    atlas = saga.atlas
    lands = [table.content.land[name] for name in atlas.palette]
    road, charted = atlas.roads > 0, (atlas.seen > 0) | (atlas.roads > 0)
    wheels = np.array([land.wheels for land in lands])[atlas.lands] | road
    minutes = np.array([land.minutes for land in lands])[atlas.lands] * np.where(
        road, figures.road_percent, 100
    )
    minutes = np.where(charted, minutes, figures.uncharted_minutes * 100)
    minutes = (
        minutes
        * np.where(wheels | ~charted, pace(table, table.party, True), pace(table, table.party, False))
        // 100**2
    )
    danger = np.where(charted, np.array([land.danger for land in lands])[atlas.lands], 2)
    cost = np.maximum(1, minutes * (5 + danger) // 5).astype(np.int32)
    distance = flood(cost, goal, STRAIGHT, DIAGONAL)
    cells = [saga.cell]
    while cells[-1] != goal:
        last = cells[-1]
        nearer = [cell for cell in neighbours(last) if atlas.holds(cell) and distance[cell] < distance[last]]
        cells.append(
            min(nearer, key=lambda cell: int(distance[cell]) + int(cost[last]) * STRAIGHT * span(last, cell))
        )
    path = cells[1:]
    known = [cell for cell in path if charted[cell]]
    perils = [facts.land_at(table, cell).peril / 100 for cell in known]
    mean = fsum(perils) / len(perils) if perils else fsum(land.peril for land in lands) / len(lands) / 100
    return Trek(
        path,
        round(fsum(int(minutes[b]) * span(a, b) for a, b in zip(cells, path, strict=False))),
        max((figures.danger.given(danger=int(danger[cell]), act=saga.act) for cell in known), default=0),
        1 - (1 - mean) ** max(0, len(path) - saga.quiet),
        len(path) - len(known),
    )
