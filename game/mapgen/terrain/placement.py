"""Chooses where the two sides of an encounter start, and how large a map that needs.

The search samples tiles for the first side, and for each tries tiles at the right range for the second. A
cheap estimate ranks those lines, and only the best get the exact test of line of sight.
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GameError
from game.base.geometry import Tile
from game.base.masks import Mask, grown
from game.base.noise import Field
from game.base.streams import Stream
from game.content.schema.combat.ground import Biome, Terrain
from game.mapgen.terrain.passages import open_corners
from game.rules.map.line_of_sight import TerrainGrid
from game.state.map.ground import Ground

MARGIN = 12  # tiles between either side and the map's edge
COVER_REACH = 4  # steps from the first side to its nearest cover
_ROOM = 56  # tiles behind each side, to fall back into
_EYE = 1.6  # eye height, in metres
_TRIES = 90  # places tried for the first side
_BEARINGS = 48  # lines tried from each

Tiles = NDArray[np.int64]


def field_size(biome: Biome, tiles: float) -> tuple[int, int]:
    """The map size for an encounter at that range. A small map is square, so that any bearing fits."""
    side = math.ceil(tiles) + (4 * MARGIN if biome.enclosed else 2 * _ROOM)
    side = max(128, -(-side // 16) * 16)
    return side, min(side, 192 if biome.enclosed else 400)


def starting_tiles(
    ground: Ground, terrains: Mapping[str, Terrain], tiles: float, seed: int
) -> tuple[Tile, Tile]:
    """Returns two walkable tiles that far apart and in sight of each other, the first near cover if possible.

    If the ground has no such pair, this function changes it by clearing the least obstructed line. So call it
    before anything else reads the ground.
    """
    kinds = [terrains[terrain_id] for terrain_id in ground.palette]
    grid = TerrainGrid(ground, terrains)
    walkable, cover = grid.cost > 0, grid.cover_grade > 0
    land = ground.elevation.astype(np.float32) / np.float32(10)
    tops = land + np.array([kind.height for kind in kinds], np.float32).take(ground.terrain)
    stream = Stream(str(seed), "meeting")
    ring = _ring(max(tiles, 1))

    exposed = walkable & ~grown(cover)
    # Each entry holds the tiles allowed to each side and the margin. Later entries are fallbacks.
    preferences = (
        (exposed & grown(cover, COVER_REACH), walkable & ~cover, MARGIN),
        (walkable, walkable, MARGIN),
        (walkable, walkable, 0),
    )
    for firsts, seconds, margin in preferences:
        lines: list[tuple[float, Tile, Tile]] = []
        for a, ends in _pairs(stream, _within(firsts, margin), _within(seconds, margin), land, ring, margin):
            blocked = _obstruction(land, tops, a, ends)
            for index in np.argsort(blocked, kind="stable")[:3]:
                b = int(ends[index, 0]), int(ends[index, 1])
                if blocked[index] == 0 and grid.clear(a, b):
                    return a, b
                lines.append((float(blocked[index]), a, b))
        if lines:
            _, a, b = min(lines)
            _clear_line(ground, kinds, a, b)
            return a, b
    width, height = ground.size
    raise GameError(f"A map of {width} by {height} tiles has no room for a meeting at {tiles:g} tiles.")


def _ring(tiles: float) -> Tiles:
    """The offsets that measure exactly the range, or if none does, those within half a tile of it."""
    reach = math.ceil(tiles) + 1
    x = np.arange(reach + 1)
    y = np.rint(np.sqrt(np.maximum(tiles * tiles - x * x, 0))).astype(np.int64)
    over = np.sqrt(x * x + y * y) - tiles
    exact = (over > -0.5) & (over <= 0)  # a distance is rounded up to whole metres
    arc = np.stack([x, y], axis=1)[exact if exact.sum() > 1 else np.abs(over) <= 0.5]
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
    for attempt in range(_TRIES if len(stands) else 0):
        # Early tries favour the middle of the map; later ones favour height, which sees farther.
        drawn = np.stack(np.divmod(stands[[stream.below(len(stands)) for _ in range(6)]], size[1]), axis=1)
        centred = -np.abs(drawn / size - 0.5).max(axis=1)
        x, y = drawn[(centred if attempt < _TRIES // 6 else land[drawn[:, 0], drawn[:, 1]]).argmax()].tolist()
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


def _clear_line(ground: Ground, kinds: list[Terrain], a: Tile, b: Tile) -> None:
    """Lowers the ground along the line into a shallow valley, and clears a lane through any obstacles."""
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
