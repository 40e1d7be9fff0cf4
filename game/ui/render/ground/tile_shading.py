"""What the painter works out for every tile: light, shade and what lies under each prop."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from game.base.noise import Field
from game.content.schema.combat.ground import Terrain
from game.ui.render.ground.looks import GroundLooks
from game.ui.render.ground.textures import SIDE, blobs

Codes = NDArray[np.uint8]

_TILE_METRES = 2
_PLACES = np.array([1 << 16, 1 << 8, 1], np.uint32)  # of red, green and blue in a pixel
_LEVEL = 5.5  # the step of a ramp that level ground takes


class GroundLike(Protocol):
    """The parts of a map that the painter reads. Grids are indexed [x, y]; elevation is in decimetres."""

    @property
    def biome(self) -> str: ...
    @property
    def seed(self) -> int: ...
    @property
    def palette(self) -> Sequence[str]: ...
    @property
    def terrain(self) -> Codes: ...
    @property
    def elevation(self) -> NDArray[np.int16]: ...


class TileShading:
    """`looks` and `ramps` are indexed by terrain code, and the grids by tile."""

    def __init__(
        self, ground: GroundLike, art: GroundLooks, terrains: Mapping[str, Terrain], endless: bool = False
    ) -> None:
        self._art, self._terrains, self.endless = art, terrains, endless
        self.terrain = ground.terrain.copy()
        self.size = int(ground.terrain.shape[0]), int(ground.terrain.shape[1])
        self.seed = ground.seed
        self.biome = art.of_biome(ground.biome)
        counts = np.bincount(ground.terrain.ravel(), minlength=len(ground.palette))
        self._commonest = int(counts.argmax())
        self._read_palette(ground.palette)
        natural = [not (look.form or look.sheer or look.laid) for look in self.looks]
        self.soil = int((counts * natural).argmax())
        """The code of the commonest natural surface."""
        self.props = self._has_prop[self.terrain]
        self.surface = self._surfaces()
        self.paved = np.array([look.laid for look in self.looks])[self.surface]
        self.set_heights(ground.elevation)

    def _read_palette(self, palette: Sequence[str]) -> None:
        self.palette = list(palette)
        self.looks = [
            self._art.of_terrain(name, self._terrains.get(name), floor=code == self._commonest)
            for code, name in enumerate(self.palette)
        ]
        self.ramps = [self._art.colours(look.ramp, self.biome) for look in self.looks]
        self.colours = np.array(self.ramps, np.uint32).reshape(-1, 3) @ _PLACES
        """Every step of every ramp, as a pixel."""
        self._has_prop = np.array([look.form is not None for look in self.looks])

    def set_heights(self, elevation: NDArray[np.int16]) -> None:
        self.elevation, raw = elevation.copy(), elevation.astype(np.float32) / 10
        self.metres = _softened(raw)
        self.light = _light(raw, self.metres, self.biome.relief)
        self.shade = _shade((raw + self.metres) / 2, self.biome.sun)

    def change(self, ground: GroundLike, changed: NDArray[np.bool_], tiles: Rect) -> None:
        """Takes the `changed` tiles, which all lie within `tiles`, from a later state of the same ground."""
        if len(ground.palette) > len(self.palette):
            self._read_palette(ground.palette)
        np.copyto(self.terrain, ground.terrain, where=changed)
        part = np.s_[tiles.left : tiles.right, tiles.top : tiles.bottom]
        self.props[part] = self._has_prop[self.terrain[part]]
        # A prop that takes another's place stands on the same surface.
        np.copyto(self.surface[part], self.terrain[part], where=~self.props[part])

    @cached_property
    def shores(self) -> Field:
        """How many old waterlines lie below each tile. They wander, so that even level ground has some."""
        x, y = np.indices(self.size, sparse=True)
        wander = (blobs("bays", 32) * 1.1 + blobs("coves", 8) * 0.3)[x % SIDE, y % SIDE]
        return np.asarray(_softened(_softened(self.metres), 2) * self.biome.shores + wander, np.float32)

    def _surfaces(self) -> Codes:
        """Returns each tile's ground terrain. A prop's tile takes that of a neighbour other than a cliff."""
        level = np.array([look.form is None and not look.sheer for look in self.looks])
        surface = np.where(self.props, level.argmax(), self.terrain).astype(np.uint8)
        known, wanted = level[self.terrain], self.props.copy()
        ahead, behind = slice(1, None), slice(None, -1)
        sides = (ahead, behind), (behind, ahead), ((..., ahead), (..., behind)), ((..., behind), (..., ahead))
        for here, there in sides * 2:
            taken = wanted[here] & known[there]
            surface[here][taken] = surface[there][taken]
            known[here] |= taken
            wanted[here] &= ~taken
        return surface


def _softened(values: Field, reach: int = 1) -> Field:
    """Blurs each value with those `reach` tiles to either side, along one axis and then the other."""
    for _ in range(2):
        total = values * np.float32(2)
        total[reach:] += values[:-reach]
        total[:-reach] += values[reach:]
        total[:reach] += values[:1]
        total[-reach:] += values[-1:]
        total /= 4
        values = total.T
    return values


def _light(raw: Field, metres: Field, relief: float) -> Field:
    """The step of the ramp for each tile: lit from the north-west, paler on high ground."""
    # Heights are whole decimetres, which would turn a gentle slope into terraces. So each height moves
    # towards a broadly smoothed one, by up to 4 cm.
    broad = _softened(_softened(metres), 2)
    east, south = np.gradient(metres + np.clip(broad - metres, -0.04, 0.04), _TILE_METRES)
    facing = (east * 0.78 + south * 0.62) * relief
    sun = np.where(facing > 0, 2.5 * np.tanh(facing * 3.2), 3.5 * np.tanh(facing * 2.0))
    altitude = np.tanh((broad - broad.mean()) / 6) * 1.3
    crest = np.clip((raw - broad) * 1.1, -0.6, 0.7)
    return np.asarray(_LEVEL + sun + altitude + _softened(crest), np.float32)


def _shade(metres: Field, sun: float) -> Field:
    """How far each tile lies under the shadow of the land to its north-west; negative in the sun."""
    fall = sun * _TILE_METRES * 2**0.5
    roof = metres - fall
    for x in range(1, metres.shape[0]):
        roof[x, 1:] = np.maximum(roof[x - 1, :-1], metres[x - 1, :-1]) - fall
    return np.asarray(_softened(np.clip(roof - metres, -1.5, 1.5)), np.float32)
