"""Roads between the towns, each by the cheapest way. An old road is cheaper than a new one."""

from itertools import combinations

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.base.geometry import Tile, adjacent, neighbours, span
from game.mapgen.noise import Mask
from game.mapgen.overworld.draft import INLAND, OverworldDraft

_PAVED = 24  # the cost of a cell of road, against a land's minutes
_WILD = 30  # times the cost, where roads keep out
_DETOUR = 2.3  # how much longer than the straight line a journey may be before it earns a road
_SHORTCUT = 22  # cells that such a road may span

Link = tuple[Tile, Tile]


def lay_roads(chart: OverworldDraft) -> None:
    minutes = np.array([chart.content.land[land].minutes for land in chart.palette])[chart.lands]
    going = minutes * (1.1 + chart.grain.smooth("going", 4) * 0.8) * np.where(INLAND < 2, 3, 1)
    cost = np.maximum(going * np.where(chart.wild(), _WILD, 1), _PAVED + 1).astype(np.int32)
    stops = [min(town.orbit or [town.cell], key=lambda cell: span(cell, chart.hub)) for town in chart.places]
    highways = [
        (stops[0], stop) for stop, town in zip(stops[1:], chart.places[1:], strict=True) if town.known
    ]
    for start, end in (*_network(stops), *highways):
        way = _cheapest(cost, start, end)
        chart.roads[way] = True
        cost[way] = _PAVED
    _thin(chart.roads, stops)


def _thin(roads: Mask, stops: list[Tile]) -> None:
    """Where roads meet in a block of four cells, takes up any of them that no journey needs."""
    for x, y in np.argwhere(roads[:-1, :-1] & roads[1:, :-1] & roads[:-1, 1:] & roads[1:, 1:]).tolist():
        for cell in ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)):
            if cell in stops or not roads[x : x + 2, y : y + 2].all():
                continue
            around = [
                (i, j) for i, j in neighbours(cell) if min(i, j) >= 0 and roads[i : i + 1, j : j + 1].any()
            ]
            joined = {around[0]}
            for _ in around:
                joined |= {other for other in around if any(adjacent(other, one) for one in joined)}
            roads[cell] = len(joined) < len(around)


def _network(stops: list[Tile]) -> list[Link]:
    """The shortest links that join every stop, and any more that save a long way round."""
    journeys = np.where(np.eye(len(stops)), 0, np.inf)
    links = []
    for a, b in sorted(combinations(range(len(stops)), 2), key=lambda ab: span(stops[ab[0]], stops[ab[1]])):
        length = span(stops[a], stops[b])
        if np.isinf(journeys[a, b]) or (length <= _SHORTCUT and journeys[a, b] > length * _DETOUR):
            links.append((stops[a], stops[b]))
            through = journeys[:, a, None] + length + journeys[None, b, :]
            journeys = np.minimum(journeys, np.minimum(through, through.T))
    return links


def _cheapest(cost: NDArray[np.int32], start: Tile, end: Tile) -> tuple[NDArray[np.intc], NDArray[np.intc]]:
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=5, diagonal=7))
    finder.add_root(start)
    way = finder.path_to(end)
    return way[:, 0], way[:, 1]
