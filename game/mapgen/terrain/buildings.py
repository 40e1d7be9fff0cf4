"""Generates streets, and ruined buildings along them or alone in the open."""

import numpy as np

from game.base.masks import Mask, grown
from game.base.streams import Stream
from game.content.schema.combat.ground import Buildings, Streets
from game.mapgen.rectangles import Plot
from game.mapgen.terrain.draft import TILE_METRES, MapDraft

_SMALLEST_ROOM = 3  # tiles between its walls
_LONGEST_BUILDING = 19
_STEEPEST_SITE = 2.5  # metres between a plot's highest and lowest corners
_BURIED = 0.5  # the level of the drift noise above which paving is lost


def lay_streets(draft: MapDraft, streets: Streets) -> list[Plot]:
    """Pave the grid, and return the plots between its streets."""
    stream = draft.stream("streets")
    columns, rows = (_blocks(stream, streets, length) for length in draft.size)
    plan = np.full(draft.size, draft.code(streets.terrain), np.uint8)
    verge = draft.code(streets.verge)
    paved = draft.noise.smooth("drifts", 17, 2) < _BURIED
    plots = []
    for x, width in columns:
        for y, height in rows:
            block = Plot(x, y, width, height)
            plan[block.tiles] = verge
            paved[block.inset(1).tiles] = False
            plots += _plots(stream, block.inset(1))
    draft.terrain[paved] = plan[paved]
    return plots


def _blocks(stream: Stream, streets: Streets, length: int) -> list[tuple[int, int]]:
    """Where each block starts along one side of the map, and how long it is."""
    block, width = streets.block // TILE_METRES, streets.width // TILE_METRES
    blocks, start = [], -stream.below(block // 2)
    while start < length:
        blocks.append((start, stream.between(block * 2 // 3, block * 4 // 3)))
        start += blocks[-1][1] + stream.between(max(width - 1, 2), width + 1)
    return blocks


def _plots(stream: Stream, block: Plot) -> list[Plot]:
    """A block divided by alleys."""
    longest = max(block.width, block.height)
    if longest <= _LONGEST_BUILDING:
        return [block]
    halves = block.halves(stream.between(7, longest - 10), stream.between(2, 3))
    return [plot for half in halves for plot in _plots(stream, half)]


def lone_plots(draft: MapDraft, buildings: Buildings) -> list[Plot]:
    """At most one plot in each square of the map, on ground that is level enough."""
    stream, square = draft.stream("lone plots"), buildings.apart // TILE_METRES
    plots = []
    for left in range(0, draft.size[0], square):
        for top in range(0, draft.size[1], square):
            for _ in range(6):
                x, y = left + stream.between(2, square - 14), top + stream.between(2, square - 12)
                plot = Plot(x, y, stream.between(6, 12), stream.between(5, 10))
                site = draft.metres[plot.inset(-1).tiles]
                if site.shape == (plot.width + 2, plot.height + 2) and np.ptp(site) < _STEEPEST_SITE:
                    site += (np.sort(site, axis=None)[site.size // 2] - site) / 2
                    plots.append(plot)
                    break
    return plots


def build(draft: MapDraft, buildings: Buildings, plots: list[Plot]) -> None:
    """Draws whole buildings on some of the plots, and then ruins them."""
    stream = draft.stream("buildings")
    inside, walls, doors = (np.zeros(draft.size, bool) for _ in range(3))
    for plot in plots:
        if stream.chance(buildings.built * 100):
            inside[plot.tiles] = True
            for room in _rooms(stream, plot, buildings.room // TILE_METRES):
                walls[room.tiles] = True
                walls[room.inset(1).tiles] = False
                for door in _doors(stream, room):
                    doors[door.tiles] = True
    _decay(draft, buildings, inside, walls & ~doors)


def _rooms(stream: Stream, plot: Plot, typical: int) -> list[Plot]:
    longest, least = max(plot.width, plot.height), _SMALLEST_ROOM + 2
    if longest < max(2 * least - 1, typical * 3 // 2 + 2):
        return [plot]
    halves = plot.halves(stream.between(least, longest - least + 1), -1)
    return [room for half in halves for room in _rooms(stream, half, typical)]


def _doors(stream: Stream, room: Plot) -> list[Plot]:
    """Two doorways in different walls, so that no room is a trap."""
    sides, first = room.doorways(stream), stream.below(4)
    return [Plot(*sides[side % 4], 1, 1) for side in (first, first + stream.between(1, 3))]


def _decay(draft: MapDraft, buildings: Buildings, inside: Mask, walls: Mask) -> None:
    """Lays the buildings' terrain. Noise turns stretches of wall into broken wall, or into rubble."""
    chips = draft.noise.white("chips")
    soundness = 0.5 + draft.noise.smooth("damage", 13) * 0.5 + (chips - 0.5) * 0.25
    fallen = walls & (soundness < buildings.decay * 0.55)
    spill = grown(fallen) & (draft.noise.white("spill") < 0.45)
    for where, terrain_id in (
        (inside & (soundness > buildings.decay * 0.4), buildings.floor),
        (spill, buildings.rubble),
        (walls, buildings.wall),
        (walls & (soundness < buildings.decay), buildings.broken_wall),
        (fallen, buildings.rubble),
    ):
        draft.terrain[where] = draft.code(terrain_id)
