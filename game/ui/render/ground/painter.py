"""Draws the ground at any zoom, from square chunks that are painted as they come into view.

A chunk is always `SIDE` pixels across. Its "detail" is its pixels per tile, so it covers more tiles when
zoomed out. A screen can draw with `hurried` and call `prepare` in spare time, so as not to wait for painting.
"""

import math
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.content.assets import Asset
from game.content.schema.ground import Terrain
from game.ui.render.ground.land import DOTTED, Chunk, paint_preview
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
        self, ground: GroundLike, terrains: Mapping[str, Terrain] | None = None, modded: Sequence[Asset] = ()
    ) -> None:
        art = load_looks(modded)
        self._shading = TileShading(ground, art, terrains or {})
        self._props = Props(self._shading, art)
        self._painted: OrderedDict[Key, Surface] = OrderedDict()  # the one used longest ago goes first
        self._capacity = _MIN_CHUNKS
        self._textures = sorted({look.texture for look in self._shading.looks if look.texture})
        self.sketch = paint_preview(self._shading)
        """The whole map at a pixel a tile. Do not draw on it."""

    def draw(
        self,
        target: Surface,
        area: Rect,
        origin: tuple[float, float],
        tile_px: float,
        *,
        hurried: bool = False,
    ) -> None:
        """Fill `area`, whose top left is at tile `origin`. What lies beyond the map is left untouched.

        If `hurried`, a blur stands in for whatever has not been painted yet.
        """
        view = Rect([round(edge * tile_px) for edge in origin], area.size)
        shown = view.clip(self.land(tile_px))
        lacking = self.lacking(view, tile_px) if hurried else []

        def lay(picture: Surface, place: Rect) -> None:
            part = place.clip(shown)
            target.blit(picture, part.move(area.x - view.x, area.y - view.y), part.move(-place.x, -place.y))

        if lacking:
            tiles = _covering(shown, tile_px, 1).clip(self.sketch.get_rect())
            place = _zoomed(tiles, tile_px)
            lay(pygame.transform.smoothscale(self.sketch.subsurface(tiles), place.size), place)
        for key in self._chunks(view, tile_px):
            if key not in lacking:
                (_, column, row), zoom = key, tile_px / key[0]
                part = _covering(shown, zoom, _GRAIN).clip(column * SIDE, row * SIDE, SIDE, SIDE)
                place, art = _zoomed(part, zoom), part.move(-column * SIDE, -row * SIDE)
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
        if lacking := self.lacking(view, tile_px) or self.lacking(ahead, tile_px):
            self._chunk(min(lacking, key=lambda key: middle.distance_to(_middle(key))))
        return bool(lacking)

    def picture(self, tile_px: float) -> Surface:
        """The whole map at that zoom."""
        picture = Surface(self.land(tile_px).size, depth=32)
        self.draw(picture, picture.get_rect(), (0, 0), tile_px)
        return picture

    def land(self, tile_px: float) -> Rect:
        """Returns the rectangle of the whole map, in pixels at that zoom."""
        return _zoomed(self.sketch.get_rect(), tile_px)

    def _chunks(self, view: Rect, tile_px: float) -> list[Key]:
        detail, shown = _detail(tile_px), view.clip(self.land(tile_px))
        box = _covering(shown, SIDE / detail * tile_px, 1) if shown else Rect()
        return [(detail, x, y) for x in range(box.left, box.right) for y in range(box.top, box.bottom)]

    def _chunk(self, key: Key) -> Surface:
        if key not in self._painted:
            while len(self._painted) >= self._capacity:
                self._painted.popitem(last=False)
            self._painted[key] = picture = Chunk(self._shading, *key).paint()
            if key[0] >= TILE // 2:
                self._props.scatter_litter(picture, *key)
            if key[0] > DOTTED:
                self._props.stand(picture, *key)
        self._painted.move_to_end(key)
        return self._painted[key]


@lru_cache(maxsize=32)
def _detail(tile_px: float) -> int:
    return max(detail for detail in _DETAILS if detail == 1 or detail <= tile_px * _SHRINK)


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
