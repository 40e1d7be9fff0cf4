"""The one line rule. It serves sight, targeting and cover, and is the same in both directions."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile, angle, neighbours, span, steps
from game.content.schema.ground import Terrain
from game.state.ground import Ground

Cover = Literal["none", "soft", "hard"]
COVERS: tuple[Cover, ...] = ("none", "soft", "hard")

# The shape of a body and its shelter, in decimetres, tiles and degrees.
EYE = 16
WAIST = 8
CREST_TILES = 3
COVER_ARC = 42


def crossed(a: Tile, b: Tile) -> tuple[NDArray[np.int64], ...]:
    """Tiles strictly between a and b, as x, y, x, y. The pairs differ where the line grazes two tiles."""
    count = steps(a, b)
    part = np.arange(1, count)
    across = 2 * (b[0] - a[0]) * part + (2 * a[0] + 1) * count
    down = 2 * (b[1] - a[1]) * part + (2 * a[1] + 1) * count
    whole = 2 * count
    return (across - 1) // whole, (down - 1) // whole, across // whole, down // whole


class Relief:
    """Grids derived from a ground, and the lines across it."""

    def __init__(self, ground: Ground, terrains: Mapping[str, Terrain]) -> None:
        kinds = [terrains[name] for name in ground.palette]
        self.ground = ground
        self.kinds = kinds
        self._lit: dict[Tile, bool] = {}
        self.top = (
            ground.elevation + np.array([round(t.height * 10) for t in kinds], np.int16)[ground.terrain]
        )
        self.cost = np.array([t.move_cost for t in kinds], np.int8)[ground.terrain]
        self.cover_grade = np.array([COVERS.index(t.cover) for t in kinds], np.int8)[ground.terrain]
        self.hazard = np.array([bool(t.triggers) for t in kinds])[ground.terrain]
        glow = np.array([t.glow for t in kinds], np.int8)[ground.terrain]
        self.lamps = [((int(x), int(y)), int(glow[x, y])) for x, y in np.argwhere(glow)]

    def kind(self, tile: Tile) -> Terrain:
        return self.kinds[int(self.ground.terrain[tile])]

    def lit(self, tile: Tile, tile_metres: int) -> bool:
        if tile not in self._lit:
            self._lit[tile] = any(span(lamp, tile) * tile_metres <= glow for lamp, glow in self.lamps)
        return self._lit[tile]

    def walkable(self, tile: Tile) -> bool:
        return self.ground.holds(tile) and bool(self.cost[tile])

    def floor(self, tile: Tile) -> int:
        """The height of the feet of someone here: on top of whatever cannot be walked through."""
        return int(self.ground.elevation[tile] if self.cost[tile] else self.top[tile])

    def clear(self, a: Tile, b: Tile) -> bool:
        """Whether someone standing at a and someone standing at b can see each other."""
        count = steps(a, b)
        if count <= 1:
            return True
        x0, y0, x1, y1 = crossed(a, b)
        tops = np.minimum(self.top[x0, y0], self.top[x1, y1]).astype(np.int64)
        start, end = self.floor(a) + EYE, self.floor(b) + EYE
        return not (tops * count > start * count + (end - start) * np.arange(1, count)).any()

    def cover(self, shooter: Tile, target: Tile) -> Cover:
        """The best shelter that the target has against fire from the shooter's tile."""
        if steps(shooter, target) <= 1:
            return "none"
        grade = int(self.cover_grade[target]) if self.cost[target] else 0
        feet = self.floor(target)
        for tile in neighbours(target):
            if (
                self.ground.holds(tile)
                and self.cover_grade[tile] > grade
                and self.top[tile] > feet
                and angle(target, tile, shooter) < COVER_ARC
            ):
                grade = int(self.cover_grade[tile])
        return "hard" if grade < 2 and self._behind_crest(shooter, target) else COVERS[grade]

    def _behind_crest(self, shooter: Tile, target: Tile) -> bool:
        count = steps(shooter, target)
        waist, eye = self.floor(target) + WAIST, self.floor(shooter) + EYE
        for part in range(1, min(CREST_TILES, count - 1) + 1):
            x = round(target[0] + (shooter[0] - target[0]) * part / count)
            y = round(target[1] + (shooter[1] - target[1]) * part / count)
            if self.ground.elevation[x, y] > waist + (eye - waist) * part / count:
                return True
        return False
