"""Divides the overworld among the lands. Each region spreads from a heart until it meets another."""

import math

import numpy as np

from game.base.geometry import Tile, span
from game.content.schema.lands import Land
from game.mapgen.noise import Field, Mask, moved
from game.mapgen.overworld.draft import INLAND, SIZE, OverworldDraft, X, Y, cell_at, distances

_WARP = 3.2  # cells by which borders wander
_FRINGE = 5  # cells over which a land gives way before its nearest limit

Heart = tuple[str, Tile]


def lay_lands(chart: OverworldDraft) -> None:
    kinds = [chart.content.land[land] for land in chart.palette]
    kept = np.full(SIZE, -1)
    hearts: list[Heart] = []
    for city in chart.places:
        if choices := chart.content.town[city.origin].lands:
            x, y = np.mean(city.orbit or [city.cell], axis=0)
            land, cell = chart.luck.pick(choices), (round(x), round(y))
            hearts.append((land, cell))
            kept[distances(cell) <= span(cell, city.cell) + 1.5] = chart.palette.index(land)
    hearts += _other_hearts(chart, hearts)

    east, south = (
        axis + chart.grain.smooth(name, 16) * _WARP + chart.grain.smooth(f"fine {name}", 6) * _WARP / 2
        for name, axis in (("east", X), ("south", Y))
    )
    claims = np.full((len(kinds), *SIZE), np.inf)
    for land, cell in hearts:
        code = chart.palette.index(land)
        reach = _reach(chart, kinds[code], east - east[cell], south - south[cell])
        claims[code] = np.minimum(claims[code], reach)
        kept[(distances(cell) < 2) & (kept < 0) & (chart.out >= kinds[code].lies.least)] = code

    barred = np.array([chart.out < kind.lies.least for kind in kinds])
    for code, kind in enumerate(kinds):
        if kind.lies.least:
            claims[code] *= 1 + np.clip(1 - (chart.out - kind.lies.least) / _FRINGE, 0, 1)
    lands = np.where(barred, np.inf, claims).argmin(axis=0)
    for _ in range(2):
        votes = np.array([_votes(lands == code) for code in range(len(kinds))])
        lands = np.where(kept >= 0, kept, np.where(barred, -1, votes).argmax(axis=0))
    chart.lands = lands.astype(np.uint8)


def _votes(mask: Mask) -> Field:
    """How much of each cell's neighbourhood is in the mask. The cell itself breaks ties."""
    row = mask * 1.0 + moved(mask, 1, 0) + moved(mask, -1, 0)
    padded = np.pad(row, ((0, 0), (1, 1)))
    return np.asarray(row + padded[:, 2:] + padded[:, :-2] + mask / 2)


def _other_hearts(chart: OverworldDraft, placed: list[Heart]) -> list[Heart]:
    kinds = chart.content.land
    room: Field = np.full(SIZE, 99.0)
    for land, cell in placed:
        room = np.minimum(room, distances(cell) - kinds[land].size / 2)
    wanted = [
        (turn, land)
        for land in chart.luck.shuffled(chart.palette)
        for turn in range(sum(land == other for other, _ in placed), kinds[land].regions)
    ]
    hearts = []
    for turn, land in sorted(wanted, key=lambda want: (not kinds[want[1]].claims, want[0])):
        kind = kinds[land]
        least = kind.lies.least + _FRINGE / 2
        # A land's first region lies as near as it may, so that the country round the hub is varied.
        most = kind.lies.most if turn or kind.claims else min(kind.lies.most, least + _FRINGE * 1.5)
        astray = np.maximum(least - chart.out, 0) + np.maximum(chart.out - most, 0)
        score = np.minimum(np.minimum(room, INLAND * 2 + 2), kind.size * 2) + chart.chance() * 3 - astray * 9
        cell = cell_at(score.argmax())
        hearts.append((land, cell))
        room = np.minimum(room, distances(cell) - kind.size / 2)
    return hearts


def _reach(chart: OverworldDraft, kind: Land, dx: Field, dy: Field) -> Field:
    """Distance from a heart, in multiples of its region's size."""
    turn = math.radians(chart.luck.below(180))
    along = (dx * math.cos(turn) + dy * math.sin(turn)) / math.sqrt(kind.stretch)
    across = (dy * math.cos(turn) - dx * math.sin(turn)) * math.sqrt(kind.stretch)
    # Rounded so that the last bit of a sine cannot move a border from one machine to the next.
    return np.asarray(np.round(np.sqrt(along * along + across * across) / kind.size, 4))
