"""Divides the overworld among the lands.

Each region has a centre, and each cell goes to the land with the nearest centre, as in a Voronoi diagram.
Distances are scaled by the land's size and stretch, and warped by noise to make the borders wander. Two
passes of majority voting then smooth the result.
"""

import math

import numpy as np

from game.base.geometry import DIRECTIONS, Tile, span
from game.base.masks import Mask, shifted
from game.base.noise import Field
from game.content.schema.places.lands import Land
from game.mapgen.overworld.draft import EDGE_DISTANCE, SIZE, OverworldDraft, X, Y, cell_at, distances

_WARP = 3.2  # cells by which borders wander
_FRINGE = 5  # a land's claim weakens over this many cells as it nears its least distance from the hub

Centre = tuple[str, Tile]  # a land's id, and the centre of one of its regions


def lay_lands(draft: OverworldDraft) -> None:
    kinds = [draft.content.land[land] for land in draft.palette]
    forced = np.full(SIZE, -1)  # the land that a cell must have, or -1
    centres: list[Centre] = []
    for city in draft.places:
        if choices := draft.content.town[city.origin].lands:
            x, y = np.mean(city.orbit or [city.cell], axis=0)
            land, cell = draft.rng.pick(choices), (round(x), round(y))
            centres.append((land, cell))
            forced[distances(cell) <= span(cell, city.cell) + 1.5] = draft.palette.index(land)
    centres += _other_centres(draft, centres)

    east, south = (
        axis + draft.noise.smooth(name, 16) * _WARP + draft.noise.smooth(f"fine {name}", 6) * _WARP / 2
        for name, axis in (("east", X), ("south", Y))
    )
    claims = np.full((len(kinds), *SIZE), np.inf)
    for land, cell in centres:
        code = draft.palette.index(land)
        reach = _scaled_distance(draft, kinds[code], east - east[cell], south - south[cell])
        claims[code] = np.minimum(claims[code], reach)
        forced[(distances(cell) < 2) & (forced < 0) & (draft.hub_distance >= kinds[code].lies.least)] = code

    barred = np.array([draft.hub_distance < kind.lies.least for kind in kinds])
    for code, kind in enumerate(kinds):
        if kind.lies.least:
            claims[code] *= 1 + np.clip(1 - (draft.hub_distance - kind.lies.least) / _FRINGE, 0, 1)
    lands = np.where(barred, np.inf, claims).argmin(axis=0)
    for _ in range(2):
        votes = np.array([_votes(lands == code) for code in range(len(kinds))])
        lands = np.where(forced >= 0, forced, np.where(barred, -1, votes).argmax(axis=0))
    draft.lands = lands.astype(np.uint8)


def _votes(mask: Mask) -> Field:
    """How much of each cell's neighbourhood is in the mask. The cell itself breaks ties."""
    return np.asarray(sum(shifted(mask, dx, dy) for dx, dy in DIRECTIONS) + mask * 1.5)


def _other_centres(draft: OverworldDraft, placed: list[Centre]) -> list[Centre]:
    """Spreads out the centres of the regions that no city has already placed."""
    kinds = draft.content.land
    room: Field = np.full(SIZE, 99.0)
    for land, cell in placed:
        room = np.minimum(room, distances(cell) - kinds[land].size / 2)
    wanted = [
        (turn, land)
        for land in draft.rng.shuffled(draft.palette)
        for turn in range(sum(land == other for other, _ in placed), kinds[land].regions)
    ]
    centres = []
    for turn, land in sorted(wanted, key=lambda want: (not kinds[want[1]].claims, want[0])):
        kind = kinds[land]
        least = kind.lies.least + _FRINGE / 2
        # A land's first region is as near the hub as allowed, so that the country there is varied.
        most = kind.lies.most if turn or kind.claims else min(kind.lies.most, least + _FRINGE * 1.5)
        astray = np.maximum(least - draft.hub_distance, 0) + np.maximum(draft.hub_distance - most, 0)
        score = (
            np.minimum(np.minimum(room, EDGE_DISTANCE * 2 + 2), kind.size * 2)
            + draft.random_field() * 3
            - astray * 9
        )
        cell = cell_at(score.argmax())
        centres.append((land, cell))
        room = np.minimum(room, distances(cell) - kind.size / 2)
    return centres


def _scaled_distance(draft: OverworldDraft, kind: Land, dx: Field, dy: Field) -> Field:
    """The distance from a centre, in multiples of its region's size, stretched in a random direction."""
    turn = math.radians(draft.rng.below(180))
    along = (dx * math.cos(turn) + dy * math.sin(turn)) / math.sqrt(kind.stretch)
    across = (dy * math.cos(turn) - dx * math.sin(turn)) * math.sqrt(kind.stretch)
    # Rounded so that the last bit of a sine cannot move a border from one machine to the next.
    return np.asarray(np.round(np.sqrt(along * along + across * across) / kind.size, 4))
