"""Shows the ground at any zoom, from chunks painted as they come into view."""

import math
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.content.assets import Asset
from game.content.schema.ground import Terrain
from game.ui.ground.land import DOTTED, Chunk, sketch
from game.ui.ground.looks import TILE, load_looks
from game.ui.ground.props import Props
from game.ui.ground.survey import GroundLike, Survey
from game.ui.ground.textures import SIDE, texture

_DETAILS = (1, 2, 4, 8, TILE)  # pixels a tile at which chunks are painted
_SHRINK = 1.35  # how far a chunk may be shrunk before a coarser one is used
_PIECE = 340  # the most pixels along a piece of a chunk, as it is shown
_CACHE_PIXELS = 1_000_000  # 4 MB

Key = tuple[float, int, int]


class Shelf:
    """Pictures up to a total area. The one used longest ago goes first."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._pictures: OrderedDict[Key, Surface] = OrderedDict()
        self.pixels = 0

    def get(self, key: Key) -> Surface | None:
        if key in self._pictures:
            self._pictures.move_to_end(key)
        return self._pictures.get(key)

    def put(self, key: Key, picture: Surface) -> Surface:
        self._pictures[key] = picture
        self.pixels += math.prod(picture.size)
        while self.pixels > self.limit:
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
        self._blurred = Shelf(_CACHE_PIXELS // 2)
        self._textures = sorted({look.texture for look in self._survey.looks if look.texture})
        self.sketch = sketch(self._survey)
        """The whole map at a pixel a tile. Do not draw on it."""

    def draw(
        self,
        target: Surface,
        area: Rect,
        origin: tuple[float, float],
        tile_px: float,
        *,
        hurried: bool = False,
    ) -> bool:
        """Fill `area`, whose top left is at tile `origin`. What lies beyond the map is left untouched.

        If `hurried`, a blur stands in for whatever has not been painted yet. Returns whether none did.
        """
        finished = True
        shown, chunks = self._in_view(area, origin, tile_px)
        for column, row, place in chunks:
            picture = self._scaled.get((tile_px, column, row))
            if hurried and self._unpainted(tile_px, column, row):
                picture, finished = self._blur(tile_px, column, row, place.size), False
            part = place.clip(shown)
            picture = picture or self._scale(tile_px, column, row, place.size)
            target.blit(picture, part, part.move(-place.x, -place.y))
        return finished

    def lacking(self, area: Rect, origin: tuple[float, float], tile_px: float) -> int:
        """For how many pieces a hurried `draw` would show a blur."""
        return sum(self._unpainted(tile_px, *piece[:2]) for piece in self._in_view(area, origin, tile_px)[1])

    def prepare(self, area: Rect, origin: tuple[float, float], tile_px: float) -> bool:
        """Do one short piece of the work that `draw` would need. Returns whether there was any."""
        while self._textures:
            made = texture.cache_info().misses
            texture(self._textures.pop(), TILE)
            if texture.cache_info().misses > made:
                return True
        pieces = self._in_view(area, origin, tile_px)[1]
        # Room for the widest view that has been asked for, so memory follows the size of the window.
        self._scaled.limit = max(self._scaled.limit, sum(place.w * place.h for *_, place in pieces))
        missing = [piece for piece in pieces if self._scaled.get((tile_px, *piece[:2])) is None]
        for column, row, place in missing[:1]:
            self._scale(tile_px, column, row, place.size)
        if not missing:
            self._blurred = Shelf(self._blurred.limit)
        return bool(missing)

    def picture(self, tile_px: float) -> Surface:
        """The whole map at that zoom."""
        picture = Surface(self._extent(tile_px), depth=32)
        self.draw(picture, picture.get_rect(), (0, 0), tile_px)
        return picture

    def _extent(self, tile_px: float) -> tuple[int, int]:
        return round(self._survey.size[0] * tile_px), round(self._survey.size[1] * tile_px)

    def _unpainted(self, tile_px: float, column: int, row: int) -> bool:
        if self._scaled.get((tile_px, column, row)):
            return False
        cuts = _cuts(tile_px)
        return not self._painted.get((_detail(tile_px), column // cuts, row // cuts))

    def _chunk(self, detail: int, column: int, row: int) -> Surface:
        if picture := self._painted.get((detail, column, row)):
            return picture
        picture = Chunk(self._survey, detail, column, row).paint()
        if detail >= TILE // 2:
            self._props.strew(picture, detail, column, row)
        if detail > DOTTED:
            self._props.stand(picture, detail, column, row)
        return self._painted.put((detail, column, row), picture)

    def _in_view(
        self, area: Rect, origin: tuple[float, float], tile_px: float
    ) -> tuple[Rect, list[tuple[int, int, Rect]]]:
        corner = area.x - round(origin[0] * tile_px), area.y - round(origin[1] * tile_px)
        shown = Rect(corner, self._extent(tile_px)).clip(area)
        return shown, _chunks(shown, corner, SIDE / _detail(tile_px) / _cuts(tile_px) * tile_px)

    def _scale(self, tile_px: float, column: int, row: int, size: tuple[int, int]) -> Surface:
        cuts = _cuts(tile_px)
        picture, side = self._chunk(_detail(tile_px), column // cuts, row // cuts), SIDE // cuts
        picture = _resized(picture.subsurface(column % cuts * side, row % cuts * side, side, side), size)
        return self._scaled.put((tile_px, column, row), picture)

    def _blur(self, tile_px: float, column: int, row: int, size: tuple[int, int]) -> Surface:
        """The same ground, cut from the sketch."""
        if blur := self._blurred.get((tile_px, column, row)):
            return blur
        tiles = SIDE // _detail(tile_px) // _cuts(tile_px)
        part = Surface((tiles, tiles), depth=32)
        part.blit(self.sketch, (-column * tiles, -row * tiles))
        return self._blurred.put((tile_px, column, row), pygame.transform.smoothscale(part, size))


@lru_cache(maxsize=32)
def _detail(tile_px: float) -> int:
    return max(detail for detail in _DETAILS if detail == 1 or detail <= tile_px * _SHRINK)


@lru_cache(maxsize=32)
def _cuts(tile_px: float) -> int:
    """Into how many pieces each way a chunk is cut, so that little is enlarged beyond what is shown."""
    return 1 << max(0, math.ceil(math.log2(SIDE / _detail(tile_px) * tile_px / _PIECE)))


def _chunks(shown: Rect, corner: tuple[int, int], chunk_px: float) -> list[tuple[int, int, Rect]]:
    """The column, row and place of each piece in view, nearest the middle first."""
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
    multiple = math.ceil(max(size) / picture.width)
    if multiple > 1:
        picture = pygame.transform.scale_by(picture, multiple)
    return picture if picture.size == size else pygame.transform.smoothscale(picture, size)
