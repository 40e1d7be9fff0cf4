"""Places the cities and the settlements on the overworld."""

import math

import numpy as np

from game.base.errors import GameError
from game.base.geometry import COMPASS, DIRECTIONS, Tile
from game.content.schema.places.lands import Town
from game.content.schema.places.sites import Band
from game.mapgen.overworld.draft import EDGE_DISTANCE, OverworldDraft, X, Y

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


def place_cities(draft: OverworldDraft) -> None:
    cities = {name: town for name, town in sorted(draft.content.town.items()) if town.city and town.count}
    hubs = [name for name, town in cities.items() if town.hub]
    if len(hubs) != 1:
        raise GameError(f"A world needs exactly one city with `hub = true`, not {len(hubs)}.")
    # The most constrained cities are placed first: the hub, then those that need one side of the map.
    for name in sorted(draft.rng.shuffled(list(cities)), key=lambda n: (n not in hubs, not cities[n].side)):
        town = cities[name]
        x, y = draft.hub if town.hub else _city_cell(draft, town)
        cells = [(x, y)]
        if town.drifts:
            start = draft.rng.below(len(_ORBIT))
            cells = [(x + dx, y + dy) for dx, dy in _ORBIT[start:] + _ORBIT[:start]]
        draft.add("city", name, town.name, cells)


def _city_cell(draft: OverworldDraft, town: Town) -> Tile:
    reach = _ORBIT_REACH if town.drifts else 0
    preferences = [
        draft.clearance > reach,
        _CITY_MARGIN + reach <= EDGE_DISTANCE,
        (draft.hub_distance >= town.lies.least + reach) & (draft.hub_distance <= town.lies.most - reach),
    ]
    if town.side:
        dx, dy = DIRECTIONS[COMPASS.index(town.side)]
        preferences.append((X - draft.hub[0]) * dx + (Y - draft.hub[1]) * dy >= draft.hub_distance * _SIDE)
    return draft.choose(
        town.name, preferences, np.minimum(draft.clearance, _CITY_ROOM) + draft.random_field() * 4
    )


def place_settlements(draft: OverworldDraft) -> None:
    kinds = {name: town for name, town in sorted(draft.content.town.items()) if not town.city}
    left = {}
    for kind, town in kinds.items():
        landmarks = town.landmarks[: town.count]
        for landmark in landmarks:
            _settle(draft, kind, landmark.name, [landmark.land], town.lies)
        left[kind] = town.count - len(landmarks)
    # Kinds take turns, so that none gets all the best ground.
    for turn in range(max(left.values(), default=0)):
        for kind, town in kinds.items():
            if turn < left[kind]:
                name = draft.name(town.names, town.name)
                _settle(draft, kind, name, town.lands, _NEAR if turn < town.near else town.lies)


def _settle(draft: OverworldDraft, kind: str, name: str, lands: list[str], band: Band) -> None:
    preferences = [~draft.wild(), draft.made_of(lands), draft.clearance > _ORBIT_REACH, draft.within(band)]
    draft.add(
        "settlement", kind, name, [draft.choose(name, preferences, draft.clearance_score(_SETTLEMENT_ROOM))]
    )
