"""The rules of `sight.py` applied to many tiles at once: what smoke hides, and what fire lights."""

from itertools import product

import numpy as np

from game.base.geometry import Tile
from game.base.masks import Mask, grown
from game.content.library import Content
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.perception.viewshed import add_disc
from game.rules.substances import table
from game.state.map.layers import Layers, TileLayer, coordinates


def unveiled(content: Content, veils: Layers, origin: Tile, asked: Mask, corner: Tile = (0, 0)) -> Mask:
    """Returns those of the asked tiles that none of the layers hides from the origin.

    `asked` is a mask over a part of the map that starts at `corner`.
    """
    seen = asked.copy() if veils else asked
    for layer in veils:
        substance = table.substance_of(content, layer.status)
        if substance and substance.sight is not None:
            for axis, way in product((0, 1), (1, -1)):
                _shade(seen, layer, substance.sight / content.ruleset.scale.tile, origin, corner, axis, way)
    return seen


def _shade(
    seen: Mask, layer: TileLayer, tiles: float, origin: Tile, corner: Tile, axis: int, way: int
) -> None:
    """Hides the tiles in one quarter of the view whose line runs further than `tiles` through the layer.

    A line crosses one tile in each row, so a covered tile stands for a range of slopes. A line's depth is the
    number of nearer ranges that hold its slope.
    """
    places = coordinates(layer.keys)
    steps, sides = way * (places[axis] - origin[axis]), places[1 - axis] - origin[1 - axis]
    ahead = (steps > 0) & (abs(sides) <= steps)
    if not ahead.any():
        return
    steps, sides = steps[ahead], sides[ahead]
    lows, highs = (sides - 0.5) / steps, (sides + 0.5) / steps
    grid = seen.swapaxes(0, axis)
    rows = way * (np.arange(grid.shape[0]) + corner[axis] - origin[axis])
    columns = np.arange(grid.shape[1]) + corner[1 - axis] - origin[1 - axis]
    # Every row beyond the layer has all of it in front, so those rows are done together.
    nearest, farthest = int(steps.min()), int(steps.max())
    for last in range(nearest, farthest + 1):
        which = np.flatnonzero(rows > last if last == farthest else rows == last + 1)
        if not which.size:
            continue
        low, high = np.sort(lows[steps <= last]), np.sort(highs[steps <= last])
        band, count = grid[which[0] : which[-1] + 1], rows[which, None]
        # A diagonal belongs to the quarters of the first axis.
        inside = abs(columns) < count if axis else abs(columns) <= count
        x, y = np.nonzero(band & inside & (columns >= low[0] * count - 1) & (columns <= high[-1] * count + 1))
        far, aside = count[x, 0], columns[y]
        depth = low.searchsorted(aside / far, "right") - high.searchsorted(aside / far, "right")
        hidden = depth > tiles * far / np.hypot(far, aside)
        band[x[hidden], y[hidden]] = False


def firelit(content: Content, layers: Layers, grid: TerrainGrid) -> Mask:
    """Returns the tiles that the layers light."""
    lit = np.zeros(grid.ground.size, bool)
    for layer in layers:
        substance = table.substance_of(content, layer.status)
        if not (substance and substance.glow):
            continue
        xs, ys = coordinates(layer.keys)
        radius, burning = substance.glow // content.ruleset.scale.tile, np.zeros_like(lit)
        burning[xs, ys] = lit[xs, ys] = True
        # Flames that have only flames round them light nothing new.
        rim = grown(~burning)[xs, ys]
        for x, y in zip(xs[rim].tolist(), ys[rim].tolist(), strict=True):
            left, top = max(0, x - radius), max(0, y - radius)
            around = lit[left : x + radius + 1, top : y + radius + 1]
            dark = add_disc(np.zeros_like(around), (x - left, y - top), radius) & ~around
            for i, j in np.argwhere(dark).tolist():
                around[i, j] = grid.clear((x, y), (left + i, top + j))
    return lit
