"""Makes up the country beyond the edge of an open field, so that the land runs on as far as the view does.

It is a quilt of pieces of the field itself, each taken from a random place. Where pieces meet, their light
and height are blended, and the seam is left bare so that no wall or cliff is cut in half.
"""

from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from game.base.masks import Mask
from game.base.noise import Field
from game.ui.render.ground.textures import SIDE, blobs

_Value = TypeVar("_Value", bound=np.generic)
_Places = NDArray[np.intp]

REPEAT = 1024  # tiles after which the country repeats
FAR = 64  # tiles beyond the edge from which on the hem and the roads have surely ended
_HEM = 6  # tiles beyond the edge over which the field's own ground gives way to the quilt
_ROADS = 9  # tiles beyond the edge for which a road runs straight on
_SEAM = 0.62  # a tile is on a seam if no piece has this much of it


def tile_hash(xs: _Places, ys: _Places) -> NDArray[np.int64]:
    """Hashes each tile's position to a large number, with no pattern between neighbours."""
    mixed = (xs.astype(np.int64) * 73856093 ^ ys.astype(np.int64) * 19349663) % 2147483647
    return np.asarray(mixed * mixed % 2147483647 >> 4)


def beyond(tiles: Rect, size: tuple[int, int]) -> Field:
    """Returns how many tiles outside a map of that size each of these tiles lies."""
    xs, ys = np.arange(tiles.left, tiles.right)[:, None], np.arange(tiles.top, tiles.bottom)[None]
    across, down = xs - np.clip(xs, 0, size[0] - 1), ys - np.clip(ys, 0, size[1] - 1)
    return np.asarray(np.sqrt(across.astype(np.float32) ** 2 + down.astype(np.float32) ** 2))


@cache
def _raggedness() -> Field:
    return np.asarray(np.exp(blobs("seams", 16) * 0.7 + blobs("frayed seams", 4) * 0.25), np.float32)


class Excerpt:
    """A rectangle of tiles, which may reach past the edge of the map, and reads its grids for them.

    Unless the map is `endless`, its outermost tiles are simply repeated. If it is, they are drawn out only
    a little way, or further where they are `paved`.
    """

    def __init__(self, tiles: Rect, size: tuple[int, int], endless: bool, paved: Mask | None = None) -> None:
        xs, ys = np.arange(tiles.left, tiles.right)[:, None], np.arange(tiles.top, tiles.bottom)[None]
        self._pieces: list[tuple[_Places, _Places]] = []
        self._source = np.clip(xs, 0, size[0] - 1), np.clip(ys, 0, size[1] - 1)
        self.bare = np.zeros(tiles.size, np.bool_)
        """The tiles that are plain soil."""
        self.cleared = self.bare
        """The tiles on which nothing is to stand."""
        if endless and not Rect((0, 0), size).contains(tiles):
            self._quilt(xs, ys, size, beyond(tiles, size), paved)
        elif not endless:
            self.bare = self.cleared = beyond(tiles, size) > 0

    def _quilt(
        self, xs: _Places, ys: _Places, size: tuple[int, int], outside: Field, paved: Mask | None
    ) -> None:
        """Covers each tile with four overlapping pieces and the hem, and gives each its share."""
        # A power of two, so that a whole number of pieces fills `REPEAT`.
        half, ragged = 1 << max(0, (min(size) * 2 // 5).bit_length() - 1), _raggedness()
        claims = []
        for east, south in ((0, 0), (0, 1), (1, 0), (1, 1)):
            columns, rows = xs // half + east, ys // half + south
            across, down = xs - (columns - 1) * half, ys - (rows - 1) * half
            columns, rows = columns % max(1, REPEAT // half), rows % max(1, REPEAT // half)
            luck = tile_hash(columns + 4099, rows + 4111)
            left, top = luck % max(1, size[0] - 2 * half), luck // 1021 % max(1, size[1] - 2 * half)
            self._pieces.append((np.minimum(left + across, size[0] - 1), np.minimum(top + down, size[1] - 1)))
            tent_x, tent_y = (
                np.float32(1) - abs(way.astype(np.float32) / half - 1) for way in (across, down)
            )
            claim = tent_x * tent_y * ragged[(xs + 67 * columns) % SIDE, (ys + 101 * rows) % SIDE]
            claims.append(np.square(np.square(claim)))
        edge_x, edge_y = self._source
        hem = np.clip(1.25 - outside / (_HEM * ragged[xs % SIDE, ys % SIDE]), 0, 1)
        shares = np.stack(claims)
        self._shares = np.concatenate([shares / shares.sum(axis=0) * (1 - hem), hem[None]])
        self._pieces.append((edge_x, edge_y))
        strongest = self._shares.argmax(axis=0)
        across, down = (np.choose(strongest, places) for places in zip(*self._pieces, strict=True))
        self.bare = self._shares.max(axis=0) < _SEAM
        # What stands on the edge is not repeated, or it would make a row.
        self.cleared = self.bare | ((strongest == len(claims)) & (outside > 0))
        if paved is not None:
            # Past a corner, one paved tile would spread into a whole square.
            road = paved[edge_x, edge_y] & ((xs == edge_x) | (ys == edge_y))
            road &= outside < _ROADS * ragged[xs % SIDE, ys % SIDE] ** 0.5
            across, down = np.where(road, edge_x, across), np.where(road, edge_y, down)
            self.bare &= ~road
            self.cleared |= road & (outside > 0)
        self._source = across, down

    def pick(self, grid: NDArray[_Value]) -> NDArray[_Value]:
        """Reads a grid whose values cannot be blended, such as terrain codes."""
        return np.asarray(grid[self._source])

    def blend(self, grid: Field) -> Field:
        """Reads a grid that varies smoothly, such as height."""
        if not self._pieces:
            return self.pick(grid)
        values = np.stack([grid[piece] for piece in self._pieces])
        return np.asarray((values * self._shares).sum(axis=0), np.float32)
