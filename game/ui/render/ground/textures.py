"""Generates the ground's repeating textures, at 16 pixels a tile.

A texture holds no colours. Each pixel is an offset along a colour ramp, so any texture suits any ramp.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.noise import Field, tiling_noise, white_noise
from game.base.streams import derive_seed
from game.ui.render.ground.looks import TILE, Texture

SIDE = 256  # pixels along a texture, and along a chunk

_X, _Y = np.indices((SIDE, SIDE), sparse=True)


class Cells(NamedTuple):
    """A Voronoi pattern, used for cracks and stones. Each field has a value for every pixel."""

    rim: Field  # pixels to the edge of the pixel's cell
    lean: Field  # pixels from its centre, towards the sun
    radius: Field  # pixels from its centre
    luck: Field  # a random number from 0 to 1, the same over the cell


def _speckle(name: str, side: int = SIDE) -> Field:
    """Returns a square of white noise from 0 to 1, seeded by `name`."""
    return white_noise(derive_seed(name), (side, side))


def blobs(name: str, across: int) -> Field:
    """Returns smooth, repeating noise from about -1 to 1, in blobs `across` pixels wide."""
    return tiling_noise(derive_seed(name), SIDE, across * 1.5, step=across // 2)


def cells(name: str, count: int) -> Cells:
    across = SIDE / count
    x, y = ((axis + blobs(f"{name} {n}", 8) * across / 16) / across for n, axis in enumerate((_X, _Y)))
    column, row = (_X / across).astype(int), (_Y / across).astype(int)
    x, y = (x - column).astype(np.float32), (y - row).astype(np.float32)
    east, south, lucks = (_speckle(f"{name} {part}", count) for part in "xyz")
    first, second, lean, luck = (np.full((SIDE, SIDE), 9, np.float32) for _ in range(4))
    for i in (-1, 0, 1):
        for j in (-1, 0, 1):
            columns, rows = (column[:, 0] + i) % count, (row[0] + j) % count
            dx = east.take(rows, 1)[columns] * 0.8 + (i + 0.1) - x
            dy = south.take(rows, 1)[columns] * 0.8 + (j + 0.1) - y
            distance = np.sqrt(dx * dx + dy * dy)
            np.copyto(lean, dx * 0.6 + dy * 0.8, where=distance < first)
            np.copyto(luck, lucks.take(rows, 1)[columns], where=distance < first)
            second = np.minimum(second, np.maximum(first, distance))
            first = np.minimum(first, distance)
    scale = np.float32(across)
    return Cells((second - first) * scale / 2, lean * scale, first * scale, luck)


def _embossed(raised: NDArray[np.bool_]) -> Field:
    """Light on the raised pixels and shade just below them."""
    return raised * 1.0 - (np.roll(raised, 1, 1) & ~raised) * 1.3


def _pebbles(name: str, share: float) -> Field:
    seeds = _speckle(name) < share
    return _embossed(seeds | (np.roll(seeds, 1, 0) & (_speckle(f"{name} size") < 0.6))) * 1.6


def _ripples() -> Field:
    return _pebbles("ripples", 0.0009) + (_speckle("sand") - 0.5) * 0.25


def _grit() -> Field:
    mottle = blobs("grit", 16) * 0.22 + blobs("fine grit", 4) * 0.2
    return mottle + _pebbles("grit", 0.003) + (_speckle("dust") - 0.5) * 0.4


def _polygons() -> Field:
    """Dished plates, whose edges have buckled up against each other into ridges that cast a shadow."""
    pattern = cells("polygons", 9)
    ridges = pattern.rim < 0.75 + blobs("worn", 32) * 0.55 + (_speckle("crystals") - 0.5) * 0.45
    near, far = (np.roll(ridges, (step, step), (0, 1)) & ~ridges for step in (1, 2))
    dish = np.exp(-pattern.rim / 3) * 0.5 - pattern.lean * 0.028 + (pattern.luck - 0.5) * 0.45
    crazing = (cells("crazing", 30).rim < 0.35) & (blobs("crazed", 16) > 0.15)
    plates = dish - crazing * 0.7 + _pebbles("salt", 0.002) * 0.6 - 0.2
    return np.asarray(np.select([ridges, near, far], [2.3, -2.1, plates - 0.8], plates))


def _cracks() -> Field:
    pattern = cells("cracks", 26)
    return (pattern.luck - 0.5) * 0.5 - (pattern.rim < 0.5) * np.clip(1 + blobs("healed", 32), 0.2, 1.4)


def _plates() -> Field:
    pattern = cells("plates", 9)
    seams = (pattern.rim < 0.55) & (blobs("seams", 16) > -0.35)
    return (pattern.luck - 0.5) * 0.7 - _embossed(seams) * np.where(seams, 1.5, 0.6) + _grit() * 0.5


def _stones() -> Field:
    pattern = cells("stones", 44)
    stone = (pattern.radius < 1 + pattern.luck * 2.2) & (pattern.rim > 0.45) & (pattern.luck > 0.2)
    beneath = (np.roll(stone, 1, 1) | np.roll(stone, 1, 0)) & ~stone
    return np.asarray(stone * (0.7 + pattern.lean * 0.6 + pattern.luck * 0.6) - beneath * 1.9)


def _mire() -> Field:
    depth = blobs("mire", 8) + blobs("pools", 16)
    return _embossed(depth > 0.35) * 1.3 + np.minimum(depth, 0) * 0.7 + _pebbles("bubbles", 0.003)


def _crags() -> Field:
    pattern = cells("crags", 20)
    return np.asarray(
        (pattern.luck - 0.5) * 1.5 + np.clip(pattern.lean * 0.3, -0.8, 0.8) - (pattern.rim < 0.55) * 1.7
    )


def _blacktop() -> Field:
    splits = (cells("blacktop", 7).rim < 0.5) & (blobs("splits", 32) > -0.1)
    wear = blobs("wear", 32) * 0.5 + (_speckle("tar") - 0.5) * 0.7
    return np.asarray(wear - _embossed(splits) * np.where(splits, 2.2, 0.7) + _pebbles("tar", 0.002))


def _squares(name: str, side: int, joint: float) -> Field:
    luck = _speckle(name, SIDE // side)[_X // side, _Y // side]
    joints = (_X % side == 0) | (_Y % side == 0)
    bevels = ((_X % side == 1) | (_Y % side == 1)) & ~joints
    splits = (cells(name, 12).rim < 0.45) & (luck < 0.3)
    return np.asarray((luck - 0.5) * 1.1 - (joints | splits) * joint + bevels * joint * 0.35 + _grit() * 0.5)


def _slabs() -> Field:
    return _squares("slabs", TILE, 1.6)


def _tiles() -> Field:
    return _squares("tiles", TILE // 2, 1.0) + ((_X // (TILE // 2) + _Y // (TILE // 2)) % 2 - 0.5) * 0.6


def _planks() -> Field:
    along = _X + (_speckle("stagger", SIDE // 4)[0, _Y // 4] * 32).astype(int)
    luck = _speckle("planks", SIDE // 4)[along // 32 % (SIDE // 32), _Y // 4]
    grain = _speckle("grain")[_X // 6, _Y] * 0.6
    return np.asarray(luck * 1.2 + grain - 0.7 - ((_Y % 4 == 0) | (along % 32 == 0)) * 1.8)


def _treads() -> Field:
    x, y = _X % TILE, _Y % TILE
    studs = (x % 4 == 2) & (y % 4 == 2) & (blobs("trodden", 16) > -0.4)
    plate = _speckle("treads", SIDE // TILE)[_X // TILE, _Y // TILE] - 0.5
    return np.asarray(_embossed(studs) * 1.1 + plate * 0.9 - ((x == 0) | (y == 0)) * 1.7)


def _waves() -> Field:
    swell = np.sin((_Y + blobs("swell", 8) * 3) * (np.pi / 4))
    return np.asarray(blobs("depths", 32) * 0.6 + ((swell > 0.9) & (blobs("crests", 4) > 0.25)) * 2.2)


def _billows() -> Field:
    height = blobs("billows", 32) + blobs("tufts", 8) * 0.3
    return np.asarray(np.clip(height * 4, -1.2, 2.4) + (np.roll(height, -3, 1) - height) * 3 * (height > 0))


_RECIPES: dict[Texture, Callable[[], Field]] = {
    "ripples": _ripples,
    "grit": _grit,
    "polygons": _polygons,
    "cracks": _cracks,
    "plates": _plates,
    "stones": _stones,
    "mire": _mire,
    "crags": _crags,
    "blacktop": _blacktop,
    "slabs": _slabs,
    "tiles": _tiles,
    "planks": _planks,
    "treads": _treads,
    "waves": _waves,
    "billows": _billows,
}


@lru_cache(maxsize=24)
def texture(name: Texture, detail: int) -> Field:
    """The texture as seen at that many pixels a tile, repeated to fill the same square."""
    if detail == TILE:
        return _RECIPES[name]().astype(np.float32)
    shrink, side = TILE // detail, SIDE * detail // TILE
    small = texture(name, TILE).reshape(side, shrink, side, shrink).mean(axis=(1, 3))
    # Averaging washes a texture out, and rough ground must still look rough from afar.
    return np.tile(small + (small - small.mean()) * 0.3, (shrink, shrink)).astype(np.float32)
