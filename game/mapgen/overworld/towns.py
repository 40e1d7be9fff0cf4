"""Where the cities and the settlements stand."""

import math

import numpy as np

from game.base.errors import GameError
from game.base.geometry import COMPASS, DIRECTIONS, Tile
from game.content.schema.lands import Town
from game.content.schema.sites import Band
from game.mapgen.overworld.draft import INLAND, OverworldDraft, X, Y

# The circle that a drifting city follows, clockwise.
_ORBIT = tuple(
    sorted(
        ((dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if round(math.hypot(dx, dy)) == 2),
        key=lambda step: math.atan2(step[1], step[0]),
    )
)
_ORBIT_REACH = 3
_CITY_ROOM = 22
_CITY_MARGIN = 5
_SETTLEMENT_ROOM = 8
_SIDE = 0.92  # the cosine of the furthest that a city strays from its side's bearing
_NEAR = Band(least=4, most=9)


def found_cities(chart: OverworldDraft) -> None:
    cities = {name: town for name, town in sorted(chart.content.town.items()) if town.city and town.count}
    hubs = [name for name, town in cities.items() if town.hub]
    if len(hubs) != 1:
        raise GameError(f"A world needs exactly one city with `hub = true`, not {len(hubs)}.")
    # The most particular choose first.
    for name in sorted(chart.luck.shuffled(list(cities)), key=lambda n: (n not in hubs, not cities[n].side)):
        town = cities[name]
        x, y = chart.hub if town.hub else _city_cell(chart, town)
        cells = [(x, y)]
        if town.drifts:
            start = chart.luck.below(len(_ORBIT))
            cells = [(x + dx, y + dy) for dx, dy in _ORBIT[start:] + _ORBIT[:start]]
        chart.add("city", name, town.name, cells)


def _city_cell(chart: OverworldDraft, town: Town) -> Tile:
    reach = _ORBIT_REACH * town.drifts
    wishes = [
        chart.room > reach,
        _CITY_MARGIN + reach <= INLAND,
        (chart.out >= town.lies.least + reach) & (chart.out <= town.lies.most - reach),
    ]
    if town.side:
        dx, dy = DIRECTIONS[COMPASS.index(town.side)]
        wishes.append((X - chart.hub[0]) * dx + (Y - chart.hub[1]) * dy >= chart.out * _SIDE)
    return chart.choose(town.name, wishes, np.minimum(chart.room, _CITY_ROOM) + chart.chance() * 4)


def found_settlements(chart: OverworldDraft) -> None:
    kinds = {name: town for name, town in sorted(chart.content.town.items()) if not town.city}
    left = {}
    for kind, town in kinds.items():
        landmarks = town.landmarks[: town.count]
        for landmark in landmarks:
            _settle(chart, kind, landmark.name, [landmark.land], town.lies)
        left[kind] = town.count - len(landmarks)
    # Kinds take turns, so that none gets all the best ground.
    for turn in range(max(left.values(), default=0)):
        for kind, town in kinds.items():
            if turn < left[kind]:
                name = chart.name(town.names, town.name)
                _settle(chart, kind, name, town.lands, _NEAR if turn < town.near else town.lies)


def _settle(chart: OverworldDraft, kind: str, name: str, lands: list[str], band: Band) -> None:
    wishes = [~chart.wild(), chart.made_of(lands), chart.room > _ORBIT_REACH, chart.within(band)]
    chart.add("settlement", kind, name, [chart.choose(name, wishes, chart.roomy(_SETTLEMENT_ROOM))])
