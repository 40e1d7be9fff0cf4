"""One layer of the view as a grid, and the places on it where small pictures go."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from pygame import Rect

from game.ui.render.ground.country import tile_hash
from game.ui.render.maps.camera import Camera
from game.view.records import LayerView

FULL = 3  # the level of a tile with this many rounds left, or more


class Spots(NamedTuple):
    """Places for pictures, from north to south. Each array has a row for every place."""

    pixels: NDArray[np.intp]
    luck: NDArray[np.int64]  # a large random number that stays with the tile
    levels: NDArray[np.uint8]


class Coverage:
    """The tiles that a layer covers. It must cover some."""

    def __init__(self, layer: LayerView) -> None:
        self.layer = layer
        left, top = int(layer.xs.min()), int(layer.ys.min())
        self.tiles = Rect(left, top, int(layer.xs.max()) - left + 1, int(layer.ys.max()) - top + 1)
        self._spots: dict[tuple[float, int], Spots] = {}

    @cached_property
    def _grid(self) -> NDArray[np.uint8]:
        grid, layer = np.zeros(self.tiles.size, np.uint8), self.layer
        grid[layer.xs - self.tiles.x, layer.ys - self.tiles.y] = np.clip(layer.rounds, 1, FULL)
        return grid

    def levels(self, tiles: Rect) -> NDArray[np.uint8]:
        """Returns a level for each of those tiles, from 0 where there is none to `FULL`."""
        levels = np.zeros(tiles.size, np.uint8)
        if shared := tiles.clip(self.tiles):
            to, own = shared.move(-tiles.x, -tiles.y), shared.move(-self.tiles.x, -self.tiles.y)
            levels[to.left : to.right, to.top : to.bottom] = self._grid[
                own.left : own.right, own.top : own.bottom
            ]
        return levels

    def spots(self, camera: Camera, gap: int) -> Spots:
        """Returns a place on the screen in each tile in view. Far out, they are about `gap` pixels apart."""
        key = camera.tile_px, gap
        if key not in self._spots:
            self._spots[key] = self._scatter(*key)
        pixels, luck, levels = self._spots[key]
        pixels = pixels + np.array(camera.corner((0, 0))).round().astype(np.intp)
        view = camera.area.inflate(4 * camera.tile_px, 4 * camera.tile_px)
        shown = ((pixels >= view.topleft) & (pixels < view.bottomright)).all(axis=1)
        return Spots(pixels[shown], luck[shown], levels[shown])

    def _scatter(self, tile_px: float, gap: int) -> Spots:
        ys, xs = np.nonzero(self._grid.T)
        levels, xs, ys = self._grid[xs, ys], xs + self.tiles.x, ys + self.tiles.y
        if (step := math.ceil(gap / tile_px)) > 1:
            _, kept = np.unique(ys // step * 65536 + xs // step, return_index=True)
            xs, ys, levels = xs[kept], ys[kept], levels[kept]
        luck = tile_hash(xs + 11, ys + 7)
        places = np.stack([xs + 0.22 + luck // 7 % 10 / 16, ys + 0.28 + luck // 71 % 8 / 16], axis=1)
        return Spots((places * tile_px).astype(np.intp), luck, levels)


def held_back(
    layers: Sequence[LayerView], before: Sequence[LayerView], boxes: Sequence[Rect]
) -> Sequence[LayerView]:
    """Returns the layers without their tiles in those boxes, except for any that they had `before`."""
    if not boxes:
        return layers
    old, result = {layer.page: layer for layer in before}, []
    for layer in layers:
        xs, ys, kept = layer.xs, layer.ys, np.ones(len(layer.xs), np.bool_)
        for box in boxes:
            kept &= (xs < box.left) | (xs >= box.right) | (ys < box.top) | (ys >= box.bottom)
        if was := old.get(layer.page):
            kept |= np.isin(xs * 65536 + ys, was.xs * 65536 + was.ys)
        result.append(replace(layer, xs=xs[kept], ys=ys[kept], rounds=layer.rounds[kept]))
    return tuple(result)
