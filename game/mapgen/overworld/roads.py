"""Lays roads between the towns along the cheapest paths. Existing road is cheaper, so routes merge."""

from itertools import combinations

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.base.geometry import Tile, adjacent, neighbours, span
from game.base.masks import Mask
from game.mapgen.overworld.draft import EDGE_DISTANCE, OverworldDraft

_PAVED = 24  # the path cost of a cell of road; other cells cost about their land's travel minutes
_WILD = 30  # multiplies the cost in wild lands, so that roads avoid them
_DETOUR = 2.3  # how much longer than the straight line a journey may be before it earns a road
_SHORTCUT = 22  # the greatest length of such an extra road, in cells

Link = tuple[Tile, Tile]


def lay_roads(draft: OverworldDraft) -> None:
    minutes = np.array([draft.content.land[land].minutes for land in draft.palette])[draft.lands]
    travel_cost = minutes * (1.1 + draft.noise.smooth("going", 4) * 0.8) * np.where(EDGE_DISTANCE < 2, 3, 1)
    cost = np.maximum(travel_cost * np.where(draft.wild(), _WILD, 1), _PAVED + 1).astype(np.int32)
    stops = [min(town.orbit or [town.cell], key=lambda cell: span(cell, draft.hub)) for town in draft.places]
    highways = [
        (stops[0], stop) for stop, town in zip(stops[1:], draft.places[1:], strict=True) if town.known
    ]
    for start, end in (*_network(stops), *highways):
        path = _cheapest_path(cost, start, end)
        draft.roads[path] = True
        cost[path] = _PAVED
    _thin(draft.roads, stops)


def _thin(roads: Mask, stops: list[Tile]) -> None:
    """Thins each 2 by 2 block of road, by removing cells whose neighbours stay connected without them."""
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
    """A minimum spanning tree of the stops, plus short links that save a long detour."""
    journeys = np.where(np.eye(len(stops)), 0, np.inf)
    links = []
    for a, b in sorted(combinations(range(len(stops)), 2), key=lambda ab: span(stops[ab[0]], stops[ab[1]])):
        length = span(stops[a], stops[b])
        if np.isinf(journeys[a, b]) or (length <= _SHORTCUT and journeys[a, b] > length * _DETOUR):
            links.append((stops[a], stops[b]))
            through = journeys[:, a, None] + length + journeys[None, b, :]
            journeys = np.minimum(journeys, np.minimum(through, through.T))
    return links


def _cheapest_path(
    cost: NDArray[np.int32], start: Tile, end: Tile
) -> tuple[NDArray[np.intc], NDArray[np.intc]]:
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=5, diagonal=7))
    finder.add_root(start)
    path = finder.path_to(end)
    return path[:, 0], path[:, 1]
