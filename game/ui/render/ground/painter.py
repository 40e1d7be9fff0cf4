"""Draws the ground at any zoom, from square chunks that are painted as they come into view.

A chunk is always `SIDE` pixels across. Its "detail" is its pixels per tile, so it covers more tiles when
zoomed out. A screen can draw with `hurried` and call `prepare` in spare time, so as not to wait for painting.
When the ground changes, only the chunks round the change are painted again.
"""

import math
from collections import OrderedDict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from game.base.geometry import Tile
from game.content.assets import Asset
from game.content.schema.combat.ground import Terrain
from game.ui.render.ground.country import FAR, REPEAT, Excerpt
from game.ui.render.ground.land import BORDER, DOTTED, Chunk, chunk_tiles, paint_preview
from game.ui.render.ground.looks import TILE, load_looks
from game.ui.render.ground.props import Props
from game.ui.render.ground.textures import SIDE, texture
from game.ui.render.ground.tile_shading import GroundLike, TileShading

_DETAILS = (1, 2, 4, 8, TILE)  # pixels a tile at which chunks are painted
_SHRINK = 1.35  # how far a chunk may be shrunk before a coarser one is used
_GRAIN = 4  # this many painted pixels are a whole number of screen pixels at every zoom
_AHEAD = 80  # pixels beyond the view that are painted in advance
_MIN_CHUNKS, _MAX_AHEAD = 12, 32  # chunks of 256 KiB: always kept, and the limit for painting ahead

Key = tuple[int, int, int]
"""A chunk's detail, column and row."""


class GroundPainter:
    """Paints one map, and needs no display. `terrains` lets it choose a look for terrain that has no art."""

    def __init__(
        self,
        ground: GroundLike,
        terrains: Mapping[str, Terrain] | None = None,
        modded: Sequence[Asset] = (),
        *,
        endless: bool = False,
    ) -> None:
        """An `endless` map has country beyond its edge."""
        self.endless = endless
        art = load_looks(modded)
        self._shading = TileShading(ground, art, terrains or {}, endless)
        self._props = Props(self._shading, art)
        self._painted: OrderedDict[Key, Surface] = OrderedDict()  # the one used longest ago goes first
        self._capacity = _MIN_CHUNKS
        self._textures = sorted({look.texture for look in self._shading.looks if look.texture})
        self.sketch = paint_preview(self._shading, Rect((0, 0), self._shading.size))
        """The whole map at a pixel a tile. Do not draw on it."""
        self._average = pygame.transform.average_color(self.sketch)[:3]
        self._outdated: dict[Key, Rect] = {}  # painted chunks that show old ground, and the tiles that differ
        self._repainted: list[Rect] = []
        self._far: dict[tuple[int, int], Surface] = {}

    def follow(self, ground: GroundLike, later: Collection[Tile] = ()) -> bool:
        """Takes in a new state of the same ground, but for the tiles in `later`. Returns whether it differed.

        Its palette must begin with the old one. Chunks show the old ground until `prepare` reaches them.
        """
        shading, whole = self._shading, self.sketch.get_rect()
        changed = ground.terrain != shading.terrain
        for tile in later:
            changed[tile] = False
        if not later and (moved := ground.elevation != shading.elevation).any():
            shading.set_heights(ground.elevation)
            changed |= moved
        if not changed.any():
            return False
        tiles = _bounds(changed)
        shading.change(ground, changed, tiles)
        self.sketch.blit(paint_preview(shading, tiles), tiles)
        changed |= self._props.rearrange()
        for key in self._painted:
            near = chunk_tiles(*key).clip(whole)
            if (part := changed[near.left : near.right, near.top : near.bottom]).any():
                differing = _bounds(part).move(near.topleft)
                self._outdated[key] = differing.union(self._outdated.get(key, differing))
        return True

    def take_repainted(self) -> list[Rect]:
        """Returns rectangles round the tiles that have changed their look since the last call."""
        taken, self._repainted = self._repainted, []
        return taken

    def outdated(self, view: Rect, tile_px: float) -> list[Key]:
        """The chunks that show old ground. `view` is in pixels from the map's corner."""
        return [key for key in self._chunks(view, tile_px) if key in self._outdated] if self._outdated else []

    def draw(
        self,
        target: Surface,
        area: Rect,
        origin: tuple[float, float],
        tile_px: float,
        *,
        hurried: bool = False,
    ) -> None:
        """Fill `area`, whose top left is at tile `origin`. Only an endless map draws past its edge.

        If `hurried`, a blur stands in for whatever has not been painted yet.
        """
        view = Rect([round(edge * tile_px) for edge in origin], area.size)
        shown = self._shown(view, tile_px)
        lacking = self.lacking(view, tile_px) if hurried else []

        def lay(picture: Surface, place: Rect) -> None:
            part = place.clip(shown)
            target.blit(picture, part.move(area.x - view.x, area.y - view.y), part.move(-place.x, -place.y))

        if lacking and self.endless:
            target.fill(self._average, area)
        if lacking and (tiles := _covering(shown, tile_px, 1).clip(self.sketch.get_rect())):
            place = _zoomed(tiles, tile_px)
            lay(pygame.transform.smoothscale(self.sketch.subsurface(tiles), place.size), place)
        for key in self._chunks(view, tile_px):
            if key not in lacking:
                (_, column, row), zoom = key, tile_px / key[0]
                part = _covering(shown, zoom, _GRAIN).clip(column * SIDE, row * SIDE, SIDE, SIDE)
                place, art = _zoomed(part, zoom), part.move(-column * SIDE, -row * SIDE)
                if not hurried:
                    self._forget_if_outdated(key)
                lay(_resized(self._chunk(key).subsurface(art), place.size), place)

    def lacking(self, view: Rect, tile_px: float) -> list[Key]:
        """The chunks that are still unpainted. `view` is in pixels from the map's corner."""
        return [key for key in self._chunks(view, tile_px) if key not in self._painted]

    def prepare(self, view: Rect, tile_px: float) -> bool:
        """Do one short piece of painting, in the view or else just beyond. Returns whether there was any."""
        while self._textures:
            made = texture.cache_info().misses
            texture(self._textures.pop(), TILE)
            if texture.cache_info().misses > made:
                return True
        ahead, middle = view.inflate(2 * _AHEAD, 2 * _AHEAD), Vector2(view.center) / tile_px
        if len(self._chunks(ahead, tile_px)) > _MAX_AHEAD:
            ahead = view
        wanted = self._chunks(ahead, tile_px)
        self._capacity = max(_MIN_CHUNKS, len(wanted))
        for key in wanted:
            if key in self._painted:
                self._painted.move_to_end(key)
        if (
            lacking := self.outdated(view, tile_px)
            or self.lacking(view, tile_px)
            or self.lacking(ahead, tile_px)
        ):
            nearest = min(lacking, key=lambda key: middle.distance_to(_middle(key)))
            self._forget_if_outdated(nearest)
            self._chunk(nearest)
        return bool(lacking)

    def picture(self, tile_px: float) -> Surface:
        """The whole map at that zoom."""
        picture = Surface(self.land(tile_px).size, depth=32)
        self.draw(picture, picture.get_rect(), (0, 0), tile_px)
        return picture

    def land(self, tile_px: float) -> Rect:
        """Returns the rectangle of the whole map, in pixels at that zoom."""
        return _zoomed(self.sketch.get_rect(), tile_px)

    def _forget_if_outdated(self, key: Key) -> None:
        if key in self._outdated:
            self._repainted.append(self._outdated.pop(key).inflate(2 * BORDER, 2 * BORDER))
            self._painted.pop(key, None)

    def _shown(self, view: Rect, tile_px: float) -> Rect:
        return view if self.endless else view.clip(self.land(tile_px))

    def _chunks(self, view: Rect, tile_px: float) -> list[Key]:
        detail, shown = _detail(tile_px), self._shown(view, tile_px)
        box = _covering(shown, SIDE / detail * tile_px, 1) if shown else Rect()
        return [(detail, x, y) for x in range(box.left, box.right) for y in range(box.top, box.bottom)]

    def _chunk(self, key: Key) -> Surface:
        if key not in self._painted:
            while len(self._painted) >= self._capacity:
                self._painted.popitem(last=False)
            self._painted[key] = self._far_chunk(key) if self._is_far(key) else self._paint(key)
        self._painted.move_to_end(key)
        return self._painted[key]

    def _paint(self, key: Key) -> Surface:
        tiles = Excerpt(chunk_tiles(*key), self._shading.size, self.endless, self._shading.paved)
        picture = Chunk(self._shading, tiles, *key).paint()
        if key[0] >= TILE // 2:
            self._props.scatter_litter(picture, tiles, *key)
        if key[0] > DOTTED:
            self._props.stand(picture, tiles, *key)
        return picture

    def _is_far(self, key: Key) -> bool:
        """Whether the chunk is of the coarsest kind, and all country."""
        return key[0] == 1 and not chunk_tiles(*key).colliderect(
            self.sketch.get_rect().inflate(2 * FAR, 2 * FAR)
        )

    def _far_chunk(self, key: Key) -> Surface:
        """The widest views take in dozens of these. The country repeats, so they share a few pictures."""
        place = key[1] % (REPEAT // SIDE), key[2] % (REPEAT // SIDE)
        if place not in self._far:
            self._far[place] = self._paint(key)
        return self._far[place]


@lru_cache(maxsize=32)
def _detail(tile_px: float) -> int:
    return max(detail for detail in _DETAILS if detail == 1 or detail <= tile_px * _SHRINK)


def _bounds(mask: NDArray[np.bool_]) -> Rect:
    """Returns the smallest rectangle round a mask's tiles. It must have some."""
    xs, ys = (np.flatnonzero(mask.any(axis=axis)).tolist() for axis in (1, 0))
    return Rect(xs[0], ys[0], xs[-1] - xs[0] + 1, ys[-1] - ys[0] + 1)


def _middle(key: Key) -> Vector2:
    """Returns the centre of a chunk, in tiles."""
    return (Vector2(key[1:]) + Vector2(0.5)) * SIDE / key[0]


def _covering(box: Rect, zoom: float, grain: int) -> Rect:
    """Returns the smallest rectangle, with edges at multiples of `grain`, that covers `box` once zoomed."""
    left, top = (math.floor(edge / zoom / grain) * grain for edge in box.topleft)
    right, bottom = (math.ceil(edge / zoom / grain) * grain for edge in box.bottomright)
    return Rect(left, top, right - left, bottom - top)


def _zoomed(box: Rect, zoom: float) -> Rect:
    left, top, right, bottom = (round(edge * zoom) for edge in (*box.topleft, *box.bottomright))
    return Rect(left, top, right - left, bottom - top)


def _resized(picture: Surface, size: tuple[int, int]) -> Surface:
    """Scales a picture. A fractional zoom scales up and then averages down, or the dither would shimmer."""
    multiple = math.ceil(size[0] / picture.width)
    if multiple > 1:
        picture = pygame.transform.scale_by(picture, multiple)
    return picture if picture.size == size else pygame.transform.smoothscale(picture, size)
