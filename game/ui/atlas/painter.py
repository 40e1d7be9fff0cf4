"""Shows the overworld at any zoom."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.ui.atlas.country import paint_country
from game.ui.atlas.fog import Fog
from game.ui.atlas.looks import CELL, AtlasLike, AtlasLooks
from game.ui.atlas.marks import strew
from game.ui.atlas.paper import Paper
from game.ui.atlas.tracks import draw_tracks

_CHUNK = 8 * CELL  # art pixels along a piece that is scaled, and kept while it is in view
UNTINTED: tuple[int, ...] = (255, 255, 255)


class AtlasPainter:
    """Needs no display. Making one paints the whole map, so keep it for as long as the world lasts."""

    def __init__(self, atlas: AtlasLike, looks: AtlasLooks) -> None:
        paper = Paper((atlas.lands.shape[0], atlas.lands.shape[1]), atlas.seed)
        self._clear, owner = paint_country(atlas, paper, looks)
        draw_tracks(self._clear, atlas, looks.chart)
        strew(self._clear, atlas, paper, looks, owner)
        paper.forget()
        self._fog = Fog(self._clear, paper, owner, looks.chart)
        self._look = 0.0, UNTINTED
        self._scaled: dict[tuple[bool, int, int], Surface] = {}

    def picture(self, cell_px: float) -> Surface:
        """The whole map at that zoom, with no fog."""
        return _resized(self._clear, _zoomed(self._clear.get_rect(), cell_px).size, cell_px)

    def draw(
        self,
        target: Surface,
        area: Rect,
        origin: tuple[float, float],
        cell_px: float,
        seen: NDArray[np.uint8] | NDArray[np.bool_] | None = None,
        tint: tuple[int, ...] = UNTINTED,
    ) -> None:
        """Fill `area`, whose top left is at cell `origin`. What lies beyond the map is left untouched."""
        if (cell_px, tint) != self._look:
            self._look, self._scaled = (cell_px, tint), {}
        if seen is not None and (changed := self._fog.lift(seen.astype(np.bool_))):
            self._scaled = {
                key: chunk
                for key, chunk in self._scaled.items()
                if not changed.colliderect(key[1], key[2], _CHUNK, _CHUNK)
            }
        source = self._clear if seen is None else self._fog.picture
        corner = area.x - round(origin[0] * cell_px), area.y - round(origin[1] * cell_px)
        shown = Rect([n * CELL for n in origin], [n * CELL / cell_px for n in area.size]).inflate(CELL, CELL)
        shown = shown.clip(source.get_rect())
        self._scaled = {
            k: chunk for k, chunk in self._scaled.items() if shown.colliderect(*k[1:], _CHUNK, _CHUNK)
        }
        for x in range(shown.x // _CHUNK * _CHUNK, shown.right, _CHUNK):
            for y in range(shown.y // _CHUNK * _CHUNK, shown.bottom, _CHUNK):
                piece = Rect(x, y, _CHUNK, _CHUNK).clip(source.get_rect())
                place = _zoomed(piece, cell_px).move(corner)
                if part := place.clip(area):
                    key = seen is None, x, y
                    if key not in self._scaled:
                        chunk = source.subsurface(piece).copy()
                        if tint != UNTINTED:
                            chunk.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
                        self._scaled[key] = _resized(chunk, place.size, cell_px)
                    target.blit(self._scaled[key], part, part.move(-place.x, -place.y))


def _zoomed(box: Rect, cell_px: float) -> Rect:
    left, top, right, bottom = (round(edge * cell_px / CELL) for edge in (*box.topleft, *box.bottomright))
    return Rect(left, top, right - left, bottom - top)


def _resized(image: Surface, size: tuple[int, int], cell_px: float) -> Surface:
    """Between whole zooms the pixels are enlarged and then averaged down, or the dither would shimmer."""
    whole = pygame.transform.scale_by(image, -int(-cell_px // CELL))
    return whole if whole.size == size else pygame.transform.smoothscale(whole, size)
