"""Draws the overworld at any zoom.

The whole map is painted once, at 16 pixels a cell. Each frame copies from square chunks of it, which are
fogged, tinted and scaled when they come into view and cached until they leave it.
"""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.base.memory import for_screen
from game.ui.kit.canvas import padded_surface
from game.ui.render.atlas.country import paint_country
from game.ui.render.atlas.fog import Fog
from game.ui.render.atlas.looks import CELL, AtlasLike, AtlasLooks
from game.ui.render.atlas.marks import scatter_marks
from game.ui.render.atlas.pixel_grid import PixelGrid
from game.ui.render.atlas.tracks import draw_tracks
from game.ui.render.ground.looks import STEPS

_CHUNK = 8 * CELL  # art pixels along a piece that is scaled, and kept while it is in view
UNTINTED: tuple[int, ...] = (255, 255, 255)


class AtlasPainter:
    """Creating one paints the whole map, so keep it for as long as the world lasts. It needs no display."""

    def __init__(self, atlas: AtlasLike, looks: AtlasLooks) -> None:
        grid = PixelGrid((atlas.lands.shape[0], atlas.lands.shape[1]), atlas.seed)
        self._clear, owner = paint_country(atlas, grid, looks)
        draw_tracks(self._clear, atlas, looks.chart)
        scatter_marks(self._clear, atlas, grid, looks, owner)
        grid.forget()
        self._fog = Fog(self._clear, grid, owner, looks.chart)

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
        scaled, whole = _chunk_cache(self, cell_px, tint), self._clear.get_rect()
        changed = None if seen is None else self._fog.lift(seen.astype(np.bool_))
        corner = area.x - round(origin[0] * cell_px), area.y - round(origin[1] * cell_px)
        shown = Rect([n * CELL for n in origin], [n * CELL / cell_px for n in area.size]).inflate(CELL, CELL)
        shown = shown.clip(whole)
        for key in list(scaled):
            piece = Rect(*key[1:], _CHUNK, _CHUNK)
            if not shown.colliderect(piece) or (changed and changed.colliderect(piece)):
                del scaled[key]
        for x in range(shown.x // _CHUNK * _CHUNK, shown.right, _CHUNK):
            for y in range(shown.y // _CHUNK * _CHUNK, shown.bottom, _CHUNK):
                piece = Rect(x, y, _CHUNK, _CHUNK).clip(whole)
                place = _zoomed(piece, cell_px).move(corner)
                if part := place.clip(area):
                    key = seen is None, x, y
                    if key not in scaled:
                        chunk = (
                            self._clear.subsurface(piece).copy() if seen is None else self._fog.piece(piece)
                        )
                        if tint != UNTINTED:
                            chunk.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
                        scaled[key] = padded_surface(place.size)
                        scaled[key].blit(_resized(chunk, place.size, cell_px))
                    target.blit(scaled[key], part, part.move(-place.x, -place.y))


def paint_preview(atlas: AtlasLike, looks: AtlasLooks, seen: NDArray[np.uint8]) -> Surface:
    """Returns a rough map at one pixel per cell, to show while the real one is being painted."""
    lands = [looks.of_land(land) for land in atlas.palette]
    colours = np.array([looks.ramp(land.ramp)[min(int(land.tone), STEPS - 1)] for land in lands])[atlas.lands]
    parchment = pygame.Color(looks.chart.parchment[len(looks.chart.parchment) * 2 // 3])[:3]
    picture = Surface(seen.shape, depth=32)
    faded = (colours + np.array(parchment) * 5) // 6
    pygame.surfarray.blit_array(picture, np.where(seen[..., None] > 0, colours, faded))
    return picture


@for_screen
@lru_cache(maxsize=1)
def _chunk_cache(
    painter: AtlasPainter, cell_px: float, tint: tuple[int, ...]
) -> dict[tuple[bool, int, int], Surface]:
    """Returns the cache of scaled chunks. A new painter, zoom or tint starts an empty one."""
    return {}


def _zoomed(box: Rect, cell_px: float) -> Rect:
    left, top, right, bottom = (round(edge * cell_px / CELL) for edge in (*box.topleft, *box.bottomright))
    return Rect(left, top, right - left, bottom - top)


def _resized(image: Surface, size: tuple[int, int], cell_px: float) -> Surface:
    """Scales an image. A fractional zoom scales up and then averages down, or the dither would shimmer."""
    whole = pygame.transform.scale_by(image, -int(-cell_px // CELL))
    return whole if whole.size == size else pygame.transform.smoothscale(whole, size)
