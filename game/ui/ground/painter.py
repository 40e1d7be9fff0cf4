"""Shows the ground at any zoom, from chunks painted as they come into view."""

import math
from collections import OrderedDict
from collections.abc import Mapping, Sequence

import pygame
from pygame import Rect, Surface

from game.content.assets import Asset
from game.content.schema.ground import Terrain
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
    """Needs no display. `terrains` lets it choose a fitting look for any terrain that has no art."""

    def __init__(
        self, ground: GroundLike, terrains: Mapping[str, Terrain] | None = None, modded: Sequence[Asset] = ()
    ) -> None:
        art = load_looks(modded)
        self._survey = Survey(ground, art, terrains or {})
        self._props = Props(self._survey, art)
        self._painted = Shelf(_CACHE_PIXELS)
        self._scaled = Shelf(_CACHE_PIXELS)
        self._overview: Surface | None = None

    def draw(
        self,
        target: Surface,
        area: Rect,
        origin: tuple[float, float],
        tile_px: float,
        budget: float = math.inf,
    ) -> bool:
        """Fill `area`, whose top left is at tile `origin`. What lies beyond the map is left untouched.

        At most `budget` new chunks are painted, from the middle outwards, and a blur stands in for the rest.
        Returns whether the picture is finished; if not, draw again on the next frame.
        """
        detail = max(detail for detail in _DETAILS if detail == 1 or detail <= tile_px * _SHRINK)
        corner = area.x - round(origin[0] * tile_px), area.y - round(origin[1] * tile_px)
        shown = Rect(corner, self._extent(tile_px)).clip(area)
        finished = True
        for column, row, place in _chunks(shown, corner, SIDE / detail * tile_px):
            picture = self._scaled.get((tile_px, column, row))
            if picture is None:
                new = self._painted.get((detail, column, row)) is None
                if new and budget < 1 and detail > 1:
                    picture, finished = self._blur(detail, column, row, place.size), False
                else:
                    budget -= new
                    picture = _resized(self._chunk(detail, column, row), place.size)
                    self._scaled.put((tile_px, column, row), picture)
            part = place.clip(shown)
            target.blit(picture, part, part.move(-place.x, -place.y))
        return finished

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
        if detail >= TILE // 2:
            self._props.strew(picture, detail, column, row)
        if detail > DOTTED:
            self._props.stand(picture, detail, column, row)
        return self._painted.put((detail, column, row), picture)

    def _blur(self, detail: int, column: int, row: int, size: tuple[int, int]) -> Surface:
        """The same ground, cut from the coarsest picture."""
        tiles = SIDE // detail
        coarse = self._chunk(1, column // detail, row // detail)
        part = coarse.subsurface(column % detail * tiles, row % detail * tiles, tiles, tiles)
        return pygame.transform.smoothscale(part, size)


def _chunks(shown: Rect, corner: tuple[int, int], chunk_px: float) -> list[tuple[int, int, Rect]]:
    """The column, row and place of each chunk in view, nearest the middle first."""
    if not shown:
        return []
    view = shown.move(-corner[0], -corner[1])
    chunks = []
    for column in range(int(view.left / chunk_px), int((view.right - 1) / chunk_px) + 1):
        for row in range(int(view.top / chunk_px), int((view.bottom - 1) / chunk_px) + 1):
            left, top, right, bottom = (math.ceil(n * chunk_px) for n in (column, row, column + 1, row + 1))
            chunks.append((column, row, Rect(left, top, right - left, bottom - top).move(corner)))
    return sorted(chunks, key=lambda chunk: math.dist(chunk[2].center, shown.center))


def _resized(picture: Surface, size: tuple[int, int]) -> Surface:
    """Whole multiples keep hard pixels. Others go through the next multiple up, lest the dither shimmer."""
    multiple = math.ceil(max(size) / SIDE)
    if multiple > 1:
        picture = pygame.transform.scale_by(picture, multiple)
    return picture if picture.size == size else pygame.transform.smoothscale(picture, size)
