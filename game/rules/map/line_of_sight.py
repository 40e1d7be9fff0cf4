"""Line of sight over ground with heights. One rule serves sight, targeting and cover.

A line runs from eye to eye, and is blocked by any tile whose top rises above it. It is traced in integers, so
the answer is the same in both directions. `rules/perception/viewshed.py` applies the rule to a whole map.
"""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import DIRECTIONS, Tile, span, steps, within_angle
from game.content.schema.ground import Terrain
from game.state.map.ground import Ground

Cover = Literal["none", "soft", "hard"]
COVERS: tuple[Cover, ...] = ("none", "soft", "hard")

# Heights above the feet, in decimetres.
EYE = 16
WAIST = 8
# Rising ground within this many tiles of a target can give it cover.
CREST_TILES = 3
# An adjacent obstacle gives cover if it lies within this many degrees of the line to the shooter.
COVER_ARC = 42

# Lines up to this many steps are walked one tile at a time, and longer ones all at once.
SHORT_LINE = 16
MOST_REMEMBERED = 20_000


def _series(start: int, step: int, count: int) -> NDArray[np.int64]:
    """Returns `start + step * n` for each n from 1 to `count - 1`."""
    if step:
        return np.arange(start + step, start + step * count, step, dtype=np.int64)
    return np.full(count - 1, start, np.int64)


class TerrainGrid:
    """Arrays of height, move cost, cover and hazard for a map, with cached line queries.

    `top` is the height of each tile's terrain, in decimetres. A `cost` of 0 means impassable.
    """

    def __init__(self, ground: Ground, terrains: Mapping[str, Terrain]) -> None:
        kinds = [terrains[name] for name in ground.palette]
        self.ground = ground
        self.kinds = kinds
        self._lit: dict[Tile, bool] = {}
        self._clear: dict[tuple[Tile, Tile], bool] = {}
        self._cover: dict[tuple[Tile, Tile], Cover] = {}
        # For each tile, the steps to what last blocked a line to it, or 0. It is only a hint.
        self.blocked_after = np.zeros(ground.terrain.shape, np.int16)
        codes = ground.terrain.astype(np.intp)
        heights = np.array([round(t.height * 10) for t in kinds], np.int16).take(codes)
        self.top = np.ascontiguousarray(ground.elevation + heights)
        self._tops = self.top.data  # the same numbers, but quicker to read one at a time
        self.cost = np.array([t.move_cost for t in kinds], np.int8).take(codes)
        self.cover_grade = np.array([COVERS.index(t.cover) for t in kinds], np.int8).take(codes)
        self.hazard = np.array([bool(t.triggers) for t in kinds]).take(codes)
        glow = np.array([t.glow for t in kinds], np.int8).take(codes)
        self.lamps = [
            (divmod(at, glow.shape[1]), int(glow.flat[at])) for at in np.flatnonzero(glow != 0).tolist()
        ]

    def kind(self, tile: Tile) -> Terrain:
        return self.kinds[int(self.ground.terrain[tile])]

    def lit(self, tile: Tile, tile_metres: int) -> bool:
        if tile not in self._lit:
            self._lit[tile] = any(span(lamp, tile) * tile_metres <= glow for lamp, glow in self.lamps)
        return self._lit[tile]

    def walkable(self, tile: Tile) -> bool:
        return self.ground.holds(tile) and bool(self.cost.item(tile))

    def floor(self, tile: Tile) -> int:
        """The height of the feet of someone here: on top of whatever cannot be walked through."""
        return int((self.ground.elevation if self.cost.item(tile) else self.top).item(tile))

    def clear(self, a: Tile, b: Tile) -> bool:
        """Whether someone standing at a and someone standing at b can see each other."""
        ends = (a, b) if a < b else (b, a)
        found = self._clear.get(ends)
        if found is None:
            if len(self._clear) > MOST_REMEMBERED:
                self._clear.clear()
            found = self._clear[ends] = self._trace(a, b)
        return found

    def _trace(self, a: Tile, b: Tile) -> bool:
        """Whether the line is clear, without the cache. Where it runs between two tiles, the lower counts."""
        count = steps(a, b)
        if count <= 1:
            return True
        whole, top, start = 2 * count, self._tops, self.floor(a) + EYE
        dx, dy, rise = 2 * (b[0] - a[0]), 2 * (b[1] - a[1]), self.floor(b) + EYE - start
        x, y = (2 * a[0] + 1) * count, (2 * a[1] + 1) * count

        def blocks(part: int) -> bool:
            across, down, line = dx * part + x, dy * part + y, start * count + rise * part
            return bool(
                top[across // whole, down // whole] * count > line
                and top[(across - 1) // whole, (down - 1) // whole] * count > line
            )

        if count <= SHORT_LINE:
            return not any(map(blocks, range(1, count)))
        # Try the last obstacle first: what hid a tile from one place usually hides it from the next.
        for part in (count - self.blocked_after.item(b), self.blocked_after.item(a)):
            if 0 < part < count and blocks(part):
                return False
        # One tile for each step shows where the line may be blocked, and `blocks` then settles those steps.
        tiles = _series(x, dx, count) // whole * self.top.shape[1] + _series(y, dy, count) // whole
        excess = self.top.take(tiles) * np.int64(count) - _series(start * count, rise, count)
        while excess[worst := int(excess.argmax())] > 0:
            if blocks(worst + 1):
                self.blocked_after[a], self.blocked_after[b] = worst + 1, count - worst - 1
                return False
            excess[worst] = 0
        return True

    def cover(self, shooter: Tile, target: Tile) -> Cover:
        """The best shelter that the target has against fire from the shooter's tile."""
        if (shooter, target) not in self._cover:
            if len(self._cover) > MOST_REMEMBERED:
                self._cover.clear()
            self._cover[shooter, target] = self._shelter(shooter, target)
        return self._cover[shooter, target]

    def _shelter(self, shooter: Tile, target: Tile) -> Cover:
        if steps(shooter, target) <= 1:
            return "none"
        grades, (x, y) = self.cover_grade.data, target
        grade = grades[target] if self.cost.item(target) else 0
        width, height = self.cost.shape
        for dx, dy in DIRECTIONS:
            tile = x + dx, y + dy
            if (
                0 <= x + dx < width
                and 0 <= y + dy < height
                and grades[tile] > grade
                and self.top.item(tile) > self.floor(target)
                and within_angle(target, tile, shooter, COVER_ARC)
            ):
                grade = grades[tile]
        return "hard" if grade < 2 and self._behind_crest(shooter, target) else COVERS[grade]

    def _behind_crest(self, shooter: Tile, target: Tile) -> bool:
        count = steps(shooter, target)
        waist, eye = self.floor(target) + WAIST, self.floor(shooter) + EYE
        for part in range(1, min(CREST_TILES, count - 1) + 1):
            x = round(target[0] + (shooter[0] - target[0]) * part / count)
            y = round(target[1] + (shooter[1] - target[1]) * part / count)
            if self.ground.elevation.item(x, y) > waist + (eye - waist) * part / count:
                return True
        return False
