"""Line of sight over ground with heights. One rule serves sight, targeting and cover.

A line runs from eye to eye, and is blocked by any tile whose top rises above it. It is traced in integers, so
the answer is the same in both directions. `rules/perception/viewshed.py` applies the rule to a whole map.
"""

from collections.abc import Collection, Mapping
from itertools import chain
from math import hypot
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import DIRECTIONS, Tile, span, steps, within_angle
from game.content.schema.combat.ground import Terrain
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
# A changed tile matters to lines that pass within this many tiles of it, and to cover beside it.
_MARGIN = 1.5


def _series(start: int, step: int, count: int) -> NDArray[np.int64]:
    """Returns `start + step * n` for each n from 1 to `count - 1`."""
    if step:
        return np.arange(start + step, start + step * count, step, dtype=np.int64)
    return np.full(count - 1, start, np.int64)


class Change(NamedTuple):
    """A circle round some tiles that changed together, with a margin for the lines that graze them."""

    x: float
    y: float
    radius: float
    heights: bool  # some line of sight may have opened or closed
    lamps: bool  # some tile may have been lit or darkened

    def covers(self, tile: Tile) -> bool:
        return hypot(tile[0] - self.x, tile[1] - self.y) <= self.radius

    def crosses(self, a: tuple[Any, Any], b: tuple[Any, Any]) -> Any:
        """Whether the line between two tiles may pass through the circle. Either may be a pair of arrays."""
        dx, dy, x, y = b[0] - a[0], b[1] - a[1], self.x - a[0], self.y - a[1]
        length = (dx * dx + dy * dy) ** 0.5
        margin, ahead = self.radius * length, dx * x + dy * y
        return (abs(dx * y - dy * x) <= margin) & (ahead >= -margin) & (ahead <= length * length + margin)


def _forget_lines(answers: dict[tuple[Tile, Tile], Any], change: Change) -> None:
    """Drops the cached answers about lines that a change touches."""
    lines = list(answers)
    ends = np.fromiter(chain.from_iterable(chain.from_iterable(lines)), float, 4 * len(lines))
    for place in np.flatnonzero(change.crosses((ends[0::4], ends[1::4]), (ends[2::4], ends[3::4]))).tolist():
        del answers[lines[place]]


class TerrainGrid:
    """Arrays of height, move cost, cover and hazard for a map, with cached line queries.

    `top` is the height of each tile's terrain, in decimetres. A `cost` of 0 means impassable.
    The grid is mended in place when tiles change, so a cache that depends on it must watch `revision`.
    """

    def __init__(self, ground: Ground, terrains: Mapping[str, Terrain]) -> None:
        kinds = [terrains[name] for name in ground.palette]
        self.ground = ground
        self.kinds = kinds
        self._terrains = terrains
        self.changes: list[Change] = []
        self._lit: dict[Tile, bool] = {}
        self._all_lit: NDArray[np.bool_] | None = None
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
        self.bursts = np.array([t.broken is not None for t in kinds]).take(codes)
        self.handled = np.array([bool(t.worked or t.throw) for t in kinds]).take(codes)  # worked or thrown
        glow = np.array([t.glow for t in kinds], np.int8).take(codes)
        self.lamps = [
            (divmod(at, glow.shape[1]), int(glow.flat[at])) for at in np.flatnonzero(glow != 0).tolist()
        ]

    @property
    def revision(self) -> int:
        return len(self.changes)

    def mend(self, ground: Ground, tiles: Collection[Tile]) -> None:
        """Follows a new ground whose terrain differs only at these tiles, and keeps the answers that hold."""
        self.ground = ground
        if not tiles:
            return
        self.kinds = [self._terrains[name] for name in ground.palette]
        heights, lamps = False, dict(self.lamps)
        for tile in tiles:
            kind, before = self.kind(tile), (self.top.item(tile), self.floor(tile))
            self.top[tile] = ground.elevation.item(tile) + round(kind.height * 10)
            self.cost[tile], self.cover_grade[tile] = kind.move_cost, COVERS.index(kind.cover)
            self.hazard[tile], self.bursts[tile] = bool(kind.triggers), kind.broken is not None
            self.handled[tile] = bool(kind.worked or kind.throw)
            heights = heights or before != (self.top.item(tile), self.floor(tile))
            lamps[tile] = kind.glow
        lit = sorted((tile, glow) for tile, glow in lamps.items() if glow)
        low, high = np.min(list(tiles), axis=0), np.max(list(tiles), axis=0)
        x, y = ((low + high) / 2).tolist()
        radius = hypot(*(high - low)) / 2 + _MARGIN
        # A wall that rises or falls near a lamp moves its light. No lamp lights more tiles than metres.
        shadows = heights and any(hypot(at[0] - x, at[1] - y) <= radius + glow for at, glow in lit)
        change = Change(x, y, radius, heights, shadows or lit != self.lamps)
        self.changes.append(change)
        if change.lamps:
            self.lamps, self._lit, self._all_lit = lit, {}, None
        if heights:
            _forget_lines(self._clear, change)
        _forget_lines(self._cover, change)

    def kind(self, tile: Tile) -> Terrain:
        return self.kinds[self.ground.terrain.item(tile)]

    def lit(self, tile: Tile, tile_metres: int) -> bool:
        """Whether a lamp lights the tile. Its light does not pass through walls."""
        if tile not in self._lit:
            self._lit[tile] = any(
                span(lamp, tile) * tile_metres <= glow and self.clear_to_foot(tile, lamp)
                for lamp, glow in self.lamps
            )
        return self._lit[tile]

    def lit_tiles(self, tile_metres: int) -> NDArray[np.bool_]:
        """`lit` for the whole map, as a mask that must not be changed."""
        if self._all_lit is None:
            mask = np.zeros(self.cost.shape, bool)
            for (x, y), glow in self.lamps:
                around = range(-(glow // tile_metres), glow // tile_metres + 1)
                for tile in ((x + dx, y + dy) for dx in around for dy in around):
                    if self.ground.holds(tile):
                        mask[tile] = self.lit(tile, tile_metres)
            self._all_lit = mask
        return self._all_lit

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
            found = self._clear[ends] = self._trace(a, b, self.floor(a), self.floor(b))
        return found

    def clear_to_foot(self, viewer: Tile, thing: Tile) -> bool:
        """Whether someone has a line to the side of what stands on a tile, rather than to its top."""
        return self._trace(viewer, thing, self.floor(viewer), self.ground.elevation.item(thing))

    def clear_between_feet(self, a: Tile, b: Tile) -> bool:
        """Whether there is a line between the sides of what stands on two tiles."""
        return self._trace(a, b, self.ground.elevation.item(a), self.ground.elevation.item(b))

    def _trace(self, a: Tile, b: Tile, floor_a: int, floor_b: int) -> bool:
        """Whether the line is clear, without the cache. Where it runs between two tiles, the lower counts."""
        count = steps(a, b)
        if count <= 1:
            return True
        whole, top, start = 2 * count, self._tops, floor_a + EYE
        dx, dy, rise = 2 * (b[0] - a[0]), 2 * (b[1] - a[1]), floor_b + EYE - start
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
        tile = self.sheltering_tile(shooter, target)
        grade = self.cover_grade.item(tile) if tile else 0
        return "hard" if grade < 2 and self._behind_crest(shooter, target) else COVERS[grade]

    def sheltering_tile(self, shooter: Tile, target: Tile) -> Tile | None:
        """The tile whose terrain gives the target its best cover against the shooter, if any does."""
        grades, (x, y) = self.cover_grade.data, target
        grade = grades[target] if self.cost.item(target) else 0
        best = target if grade else None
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
                grade, best = grades[tile], tile
        return best

    def _behind_crest(self, shooter: Tile, target: Tile) -> bool:
        count = steps(shooter, target)
        waist, eye = self.floor(target) + WAIST, self.floor(shooter) + EYE
        for part in range(1, min(CREST_TILES, count - 1) + 1):
            x = round(target[0] + (shooter[0] - target[0]) * part / count)
            y = round(target[1] + (shooter[1] - target[1]) * part / count)
            if self.ground.elevation.item(x, y) > waist + (eye - waist) * part / count:
                return True
        return False
