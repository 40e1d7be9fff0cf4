"""Shows the ground at any zoom, from chunks painted as they come into view."""

import math
from collections import OrderedDict

import pygame
from pygame import Rect, Surface

from game.ui.ground.land import DOTTED, Chunk
from game.ui.ground.looks import TILE, load_looks
from game.ui.ground.props import Props
from game.ui.ground.survey import GroundLike, Survey
from game.ui.ground.textures import SIDE

_DETAILS = (1, 2, 4, 8, TILE)  # pixels a tile at which chunks are painted
_SHRINK = 1.35  # how far a chunk may be shrunk before a coarser one is used
_CACHE_PIXELS = 12_000_000  # for each of the two caches: 48 MB

Key = tuple[float, int, int]


class Shelf:
    """Pictures up to a total area. The one used longest ago goes first."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._pictures: OrderedDict[Key, Surface] = OrderedDict()
        self.pixels = 0

    def get(self, key: Key) -> Surface | None:
        if key in self._pictures:
            self._pictures.move_to_end(key)
        return self._pictures.get(key)

    def put(self, key: Key, picture: Surface) -> Surface:
        self._pictures[key] = picture
        self.pixels += math.prod(picture.size)
        while self.pixels > self._limit:
            self.pixels -= math.prod(self._pictures.popitem(last=False)[1].size)
        return picture


class GroundPainter:
    """Needs no display. The ground must not change while its painter is in use."""

    def __init__(self, ground: GroundLike) -> None:
        art = load_looks()
        self._survey = Survey(ground, art)
        self._props = Props(self._survey, art)
        self._painted = Shelf(_CACHE_PIXELS)
        self._scaled = Shelf(_CACHE_PIXELS)
        self._overview: Surface | None = None

    def draw(self, target: Surface, area: Rect, origin: tuple[float, float], tile_px: float) -> None:
        """Fill `area`, whose top left is at tile `origin`. What lies beyond the map is left untouched."""
        detail = max(detail for detail in _DETAILS if detail == 1 or detail <= tile_px * _SHRINK)
        chunk_px = SIDE / detail * tile_px
        left, top = area.x - round(origin[0] * tile_px), area.y - round(origin[1] * tile_px)
        clip = target.get_clip()
        shown = Rect((left, top), self._extent(tile_px)).clip(area).clip(clip)
        if not shown:
            return
        target.set_clip(shown)
        try:
            for column in _chunks(shown.left - left, shown.right - left, chunk_px):
                for row in _chunks(shown.top - top, shown.bottom - top, chunk_px):
                    x, y = math.ceil(column * chunk_px), math.ceil(row * chunk_px)
                    size = math.ceil((column + 1) * chunk_px) - x, math.ceil((row + 1) * chunk_px) - y
                    key = tile_px, column, row
                    picture = self._scaled.get(key) or self._scaled.put(
                        key, _resized(self._chunk(detail, column, row), size)
                    )
                    target.blit(picture, (left + x, top + y))
        finally:
            target.set_clip(clip)

    def overview(self, size: tuple[int, int]) -> Surface:
        """The whole map stretched to exactly that size. The last one asked for is kept: do not draw on it."""
        if self._overview is None or self._overview.size != tuple(size):
            wanted = max(size[0] / self._survey.size[0], size[1] / self._survey.size[1])
            detail = next((detail for detail in _DETAILS if detail >= wanted), TILE)
            self._overview = pygame.transform.smoothscale(self.picture(detail), size)
        return self._overview

    def picture(self, tile_px: float) -> Surface:
        """The whole map at that zoom."""
        picture = Surface(self._extent(tile_px), depth=32)
        self.draw(picture, picture.get_rect(), (0, 0), tile_px)
        return picture

    def _extent(self, tile_px: float) -> tuple[int, int]:
        return round(self._survey.size[0] * tile_px), round(self._survey.size[1] * tile_px)

    def _chunk(self, detail: int, column: int, row: int) -> Surface:
        if picture := self._painted.get((detail, column, row)):
            return picture
        picture = Chunk(self._survey, detail, column, row).paint()
        if detail > DOTTED:
            self._props.stand(picture, detail, column, row)
        return self._painted.put((detail, column, row), picture)


def _chunks(start: int, stop: int, chunk_px: float) -> range:
    return range(math.floor(start / chunk_px), math.floor((stop - 1) / chunk_px) + 1)


def _resized(picture: Surface, size: tuple[int, int]) -> Surface:
    """Whole multiples keep hard pixels. Others go through the next multiple up, lest the dither shimmer."""
    multiple = math.ceil(max(size) / SIDE)
    if multiple > 1:
        picture = pygame.transform.scale_by(picture, multiple)
    return picture if picture.size == size else pygame.transform.smoothscale(picture, size)
