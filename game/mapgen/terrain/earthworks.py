"""`Earthworks`, the tools that set scenery on generated ground: stamping, levelling, heaping and digging.

Whatever they do, the walkable tiles stay one region.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GameError
from game.base.geometry import Tile, span, steps
from game.base.noise import smooth_noise
from game.content.library import Content
from game.content.schema.combat.scenery import AS_IT_WAS, CLEARED, Scenery
from game.mapgen.drawings import Marks, marks_of
from game.mapgen.noise import smoothstep
from game.mapgen.rectangles import Plot
from game.mapgen.terrain.draft import TILE_METRES
from game.mapgen.terrain.passages import join_regions, open_corners
from game.rules.map.line_of_sight import EYE
from game.state.map.ground import Ground

Window = tuple[slice, slice]
Floats = NDArray[np.floating]

_SKIRT = 8  # tiles over which levelled ground blends into the land round it
_HALF_ROAD = 1.6  # tiles
_BEND, _BANKS_APART = 16, 5  # the size of the noise that makes a gully wind, and the rows that are read
_LUMPS = 0.4  # the share by which a knoll strays from a circle
_RAMP = 5  # tiles over which a gully deepens at each end


class Earthworks:
    """Edits the ground in place, so it is for ground that nothing else has read yet."""

    def __init__(self, content: Content, ground: Ground) -> None:
        self.ground = ground
        self._terrains = content.terrain
        self._floor = self.code(content.biome[ground.biome].floor)
        self._old_elevation = ground.elevation.copy()
        self._old_terrain = ground.terrain.copy()
        self._drawn = np.zeros(ground.size, bool)  # the tiles that a drawing has given their terrain

    def code(self, terrain_id: str) -> int:
        palette = self.ground.palette
        if terrain_id not in palette:
            if len(palette) > np.iinfo(np.uint8).max:
                raise GameError("A map can use at most 256 kinds of terrain.")
            palette.append(terrain_id)
        return palette.index(terrain_id)

    def blocked(self, window: Window = np.s_[:, :]) -> NDArray[np.bool_]:
        bars = np.array([self._terrains[name].move_cost == 0 for name in self.ground.palette])
        return bars.take(self.ground.terrain[window])

    def is_open(self, tile: Tile) -> bool:
        return self.ground.holds(tile) and self._terrains[self.ground.terrain_at(tile)].move_cost > 0

    def stamp(self, scenery: Scenery, marks: Marks, corner: Tile) -> None:
        """Copies a drawing on to the ground, with a clear way all round it. What is off the map is lost."""
        marks = np.pad(marks, 1, constant_values=AS_IT_WAS)
        window, x, y = self._window(Plot(corner[0] - 1, corner[1] - 1, *marks.shape))
        self._paint(scenery, marks[x - corner[0] + 1, y - corner[1] + 1], window)
        blocked = self.blocked(window)
        still_blocked = blocked.copy()
        join_regions(still_blocked)
        self.ground.terrain[window][blocked & ~still_blocked] = self._floor

    def level(self, plot: Plot, decimetres: int) -> None:
        """Brings a plot to one height."""
        window, x, y = self._window(plot.inset(-_SKIRT))
        across = np.maximum(np.maximum(plot.x - x, x - plot.x - plot.width + 1), 0)
        down = np.maximum(np.maximum(plot.y - y, y - plot.y - plot.height + 1), 0)
        self._blend(window, decimetres, 1 - np.sqrt(across * across + down * down) / _SKIRT)

    def heap(self, middle: Tile, flat: float, foot: float, decimetres: int) -> None:
        """Raises a knoll to that height. Its top has a radius of `flat` tiles, and its base of `foot`."""
        reach = math.ceil(foot / (1 - _LUMPS))
        window, x, y = self._window(Plot(middle[0], middle[1], 1, 1).inset(-reach))
        radius = np.sqrt((x - middle[0]) ** 2 + (y - middle[1]) ** 2)
        radius *= 1 + _LUMPS * smooth_noise(self.ground.seed, radius.shape, foot, step=1, octaves=2)
        self._blend(window, decimetres, (foot - radius) / (foot - flat))

    def dig(self, scenery: Scenery, start: Tile, end: Tile) -> None:
        """Repeats a drawing along a line, with its middle row on the line. It lays no obstacles."""
        marks, length = marks_of(scenery.rows), span(start, end)
        half, east, south = marks.shape[1] // 2, (end[0] - start[0]) / length, (end[1] - start[1]) / length
        # Each bank winds by itself, so that the bed narrows and widens.
        noise = smooth_noise(
            self.ground.seed, (math.ceil(length) + 1, _BANKS_APART + 1), _BEND, step=1, octaves=2
        )
        stray = noise[:, ::_BANKS_APART] * (scenery.winding / TILE_METRES)
        # One short stretch at a time, since the box round a long slanting line is most of the map.
        for first in range(-_RAMP, math.ceil(length) + _RAMP, 32):
            middle = round(start[0] + east * (first + 16)), round(start[1] + south * (first + 16))
            window, x, y = self._window(Plot(*middle, 1, 1).inset(-18 - half - scenery.winding))
            x, y = x - start[0], y - start[1]
            ahead = np.floor(x * east + y * south).astype(int)
            aside = y * east - x * south
            aside -= stray[ahead.clip(0, len(stray) - 1), (aside > 0).astype(int)]
            row = np.rint(aside).astype(int) + half
            inside = (row >= 0) & (row < marks.shape[1]) & (ahead >= first)
            inside &= ahead < min(first + 32, length + _RAMP)
            laid = np.where(inside, marks[ahead % marks.shape[0], row % marks.shape[1]], "")
            self._paint(scenery, laid, window, np.minimum(np.minimum(ahead, length - ahead) / _RAMP + 1, 1))
            self.ground.terrain[window][inside & self.blocked(window)] = self._floor

    def pave(self, terrain_id: str, a: Tile, b: Tile) -> None:
        """Lays a road on the walkable tiles along the line through two tiles, right across the map."""
        x, y = np.indices(self.ground.size, sparse=True)
        aside = np.abs((x - a[0]) * (b[1] - a[1]) - (y - a[1]) * (b[0] - a[0]))
        self.ground.terrain[~self.blocked() & (aside <= _HALF_ROAD * span(a, b))] = self.code(terrain_id)

    def keep_in_sight(self, a: Tile, b: Tile) -> None:
        """Undoes whatever has been raised into the line of sight between two tiles."""
        ground, count = self.ground, steps(a, b)
        part = np.arange(1, count)
        start, end = int(ground.elevation[a]), int(ground.elevation[b])
        line = EYE + start + (end - start) * part // count
        heights = np.array([round(self._terrains[name].height * 10) for name in ground.palette])
        x, y = (
            ((2 * a[axis] + 1) * count + 2 * (b[axis] - a[axis]) * part) // (2 * count) for axis in (0, 1)
        )
        changed = (ground.terrain != self._old_terrain)[x, y] | (ground.elevation != self._old_elevation)[
            x, y
        ]
        high = changed & (ground.elevation[x, y] + heights[ground.terrain[x, y]] > line)
        x, y = x[high], y[high]
        ground.terrain[x, y] = self._floor
        ground.elevation[x, y] = np.minimum(ground.elevation[x, y], line[high])

    def finish(self) -> None:
        """Parts obstacles that touch only at a corner, unless drawn so, and keeps every height above 0."""
        blocked = self.blocked()
        still_blocked = blocked.copy()
        open_corners(still_blocked)
        self.ground.terrain[blocked & ~still_blocked & ~self._drawn] = self._floor
        self.ground.elevation -= self.ground.elevation.min()

    def _window(self, plot: Plot) -> tuple[Window, NDArray[np.intp], NDArray[np.intp]]:
        """The part of a plot that is on the map, with the x and the y of its tiles."""
        width, height = self.ground.size
        x = np.arange(max(plot.x, 0), min(plot.x + plot.width, width))
        y = np.arange(max(plot.y, 0), min(plot.y + plot.height, height))
        left, top = max(plot.x, 0), max(plot.y, 0)
        return np.s_[left : left + len(x), top : top + len(y)], x[:, None], y[None, :]

    def _blend(self, window: Window, decimetres: int, share: Floats) -> None:
        land = self.ground.elevation[window]
        land += np.rint((decimetres - land) * smoothstep(share.astype(np.float32))).astype(np.int16)

    def _paint(self, scenery: Scenery, marks: Marks, window: Window, depth: Floats | float = 1) -> None:
        """Lays the terrain and height of each mark. An empty mark changes nothing."""
        terrain, land = self.ground.terrain[window], self.ground.elevation[window]
        kinds = [self._terrains[name] for name in self.ground.palette]
        awkward = np.array([kind.move_cost != 1 or bool(kind.triggers) for kind in kinds]).take(terrain)
        # People start on the marks that have no terrain of their own, so those get easy and harmless ground.
        bare = np.where(marks == AS_IT_WAS, self.blocked(window), awkward & (marks != ""))
        terrain[bare | (marks == CLEARED)] = self._floor
        for mark, terrain_id in scenery.legend.items():
            terrain[marks == mark] = self.code(terrain_id)
            self._drawn[window] |= marks == mark
        for mark, metres in scenery.heights.items():
            land += np.rint((marks == mark) * metres * 10 * depth).astype(np.int16)
