"""Where two sides stand when they meet, and how much ground that takes."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GameError
from game.base.geometry import Tile
from game.base.streams import Stream
from game.content.schema.ground import Biome, Terrain
from game.mapgen.noise import Field, Mask, grown
from game.mapgen.terrain.passages import open_corners
from game.rules.map.line_of_sight import TerrainGrid
from game.state.map.ground import Ground

MARGIN = 12  # tiles between either side and the map's edge
COVER_REACH = 4  # steps from the first side to its nearest cover
_ROOM = 56  # tiles behind each side, to fall back into
_EYE = 1.6
_STANDS = 90  # places tried for the first side
_BEARINGS = 48  # lines tried from each

Tiles = NDArray[np.int64]


def field_size(biome: Biome, tiles: float) -> tuple[int, int]:
    """A map for a meeting at that range: square while it is small, so that any bearing fits."""
    side = math.ceil(tiles) + (4 * MARGIN if biome.enclosed else 2 * _ROOM)
    side = max(128, -(-side // 16) * 16)
    return side, min(side, 192 if biome.enclosed else 400)


def meeting(ground: Ground, terrains: Mapping[str, Terrain], tiles: float, seed: int) -> tuple[Tile, Tile]:
    """Two walkable tiles that far apart and in sight of each other, the first a few steps from cover.

    If the ground offers no such pair, this changes it: the least obstructed line is cut open. So call it
    before anything else reads the ground.
    """
    kinds = [terrains[terrain_id] for terrain_id in ground.palette]
    relief = TerrainGrid(ground, terrains)
    walkable, cover = relief.cost > 0, relief.cover_grade > 0
    land = ground.elevation.astype(np.float32) / np.float32(10)
    tops = land + np.array([kind.height for kind in kinds], np.float32).take(ground.terrain)
    stream = Stream(str(seed), "meeting")
    ring = _ring(max(tiles, 1))

    exposed = walkable & ~grown(cover)
    wishes = (
        (exposed & grown(cover, COVER_REACH), walkable & ~cover, MARGIN),
        (walkable, walkable, MARGIN),
        (walkable, walkable, 0),
    )
    for firsts, seconds, margin in wishes:
        lines: list[tuple[float, Tile, Tile]] = []
        for a, ends in _pairs(stream, _within(firsts, margin), _within(seconds, margin), land, ring, margin):
            blocked = _obstruction(land, tops, a, ends)
            for index in np.argsort(blocked, kind="stable")[:3]:
                b = int(ends[index, 0]), int(ends[index, 1])
                if blocked[index] == 0 and relief.clear(a, b):
                    return a, b
                lines.append((float(blocked[index]), a, b))
        if lines:
            _, a, b = min(lines)
            _cut(ground, kinds, a, b)
            return a, b
    width, height = ground.size
    raise GameError(f"A map of {width} by {height} tiles has no room for a meeting at {tiles:g} tiles.")


def _ring(tiles: float) -> Tiles:
    """Every offset whose length is within half a tile of the range."""
    reach = math.ceil(tiles) + 1
    x = np.arange(reach + 1)
    y = np.rint(np.sqrt(np.maximum(tiles * tiles - x * x, 0))).astype(np.int64)
    arc = np.stack([x, y], axis=1)[np.abs(np.sqrt(x * x + y * y) - tiles) <= 0.5]
    arc = np.concatenate([arc, arc[:, ::-1]])
    return np.array(sorted({(x * sx, y * sy) for x, y in arc.tolist() for sx in (1, -1) for sy in (1, -1)}))


def _within(mask: Mask, margin: int) -> Mask:
    inner = np.zeros_like(mask)
    window = np.s_[margin : mask.shape[0] - margin, margin : mask.shape[1] - margin]
    inner[window] = mask[window]
    return inner


def _pairs(
    stream: Stream, firsts: Mask, seconds: Mask, land: Field, ring: Tiles, margin: int
) -> Iterator[tuple[Tile, Tiles]]:
    """Places for the first side, each with some places at the right range for the second."""
    size = np.array(land.shape)
    across, down = (np.maximum(np.arange(n) - margin, n - 1 - margin - np.arange(n)) ** 2 for n in land.shape)
    stands = np.flatnonzero(firsts & (down >= (ring**2).sum(axis=1).min() - across[:, None]))
    for attempt in range(_STANDS if len(stands) else 0):
        # Early tries favour the middle of the map; later ones favour height, which sees farther.
        drawn = np.stack(np.divmod(stands[[stream.below(len(stands)) for _ in range(6)]], size[1]), axis=1)
        centred = -np.abs(drawn / size - 0.5).max(axis=1)
        x, y = drawn[
            (centred if attempt < _STANDS // 6 else land[drawn[:, 0], drawn[:, 1]]).argmax()
        ].tolist()
        ends = ring + np.array([x, y])
        ends = ends[((ends >= 0) & (ends < size)).all(axis=1)]
        ends = ends[seconds[ends[:, 0], ends[:, 1]]]
        if len(ends):
            ends = np.roll(ends, stream.below(len(ends)), axis=0)
            yield (x, y), ends[:: -(-len(ends) // _BEARINGS)]


def _obstruction(land: Field, tops: Field, a: Tile, ends: Tiles) -> Field:
    """Roughly how much stands above each line of sight, to choose which deserve the exact test."""
    offsets = (ends - a).astype(np.float32)
    t = np.linspace(0, 1, int(np.abs(offsets).max()) + 1, dtype=np.float32)[1:-1]
    x, y = ((a[axis] + 0.5 + offsets[:, axis, None] * t).astype(np.intp) for axis in (0, 1))
    sight = land[a] + _EYE + (land[ends[:, 0], ends[:, 1]] - land[a])[:, None] * t
    return np.asarray(np.maximum(tops[x, y] - sight, 0).sum(axis=1), np.float32)


def _cut(ground: Ground, kinds: list[Terrain], a: Tile, b: Tile) -> None:
    """Wear a shallow valley along the line, and clear a lane of whatever still stands in the way."""
    x, y = np.indices(ground.size, sparse=True)
    dx, dy = b[0] - a[0], b[1] - a[1]
    t = np.clip(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy), 0, 1)
    aside = np.sqrt((x - a[0] - t * dx) ** 2 + (y - a[1] - t * dy) ** 2)
    start, end = int(ground.elevation[a]), int(ground.elevation[b])
    eye_line = start + (end - start) * t + _EYE * 10
    ceiling = eye_line - 8 + np.maximum(aside - 1.5, 0) * 6
    ground.elevation[:] = np.minimum(ground.elevation, np.floor(ceiling))

    heights = np.array([kind.height for kind in kinds])
    bars = np.array([kind.move_cost == 0 for kind in kinds])
    barred = bars[ground.terrain]
    lane = aside <= 1.1
    cleared = lane & (barred | (ground.elevation + heights[ground.terrain] * 10 > eye_line - 4))
    kept = barred & ~cleared
    open_corners(kept)
    counts = np.bincount(ground.terrain.ravel(), minlength=len(kinds))
    plain = min(range(len(kinds)), key=lambda code: (bars[code], heights[code], -counts[code]))
    ground.terrain[cleared | (barred & ~kept)] = plain
