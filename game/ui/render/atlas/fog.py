"""Fog of war on the overworld: unexplored cells are drawn as an old parchment chart."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface

from game.base.masks import Mask
from game.ui.render.atlas.looks import CELL, ChartLook
from game.ui.render.atlas.pixel_grid import PixelGrid, towards_sun

_RULED = 8 * CELL  # pixels between the chart's grid lines
_WASH = 44  # of 255: how much of the lands' own colour is washed over the parchment
_SOFT = 8  # pixels per sample of that wash
_RIM = 0.16  # width of the scorched rim, on the scale from 0 (unseen) to 1 (seen)
_BLEED = 3  # cells around a changed one whose pixels may change


class Fog:
    """Combines the full-colour map with its parchment version, one piece at a time."""

    def __init__(self, clear: Surface, grid: PixelGrid, owner: NDArray[np.uint8], chart: ChartLook) -> None:
        self._clear = clear
        self._grid = grid
        self._edge = np.zeros(grid.size, np.uint8)  # the visibility, of 255, at which each pixel shows
        for strip, columns, kept in grid.strips():
            fray = strip.noise(14) * 0.25 + strip.noise(6) * 0.1 + strip.dither * 0.06
            self._edge[columns] = np.clip(fray[kept] + 0.42, _RIM + 0.02, 0.8) * 255
        self._wash = pygame.transform.smoothscale_by(clear, 1 / _SOFT)
        self._ink = _inked(clear, self._wash, grid, owner, chart)
        self._seen = np.zeros((grid.size[0] // CELL, grid.size[1] // CELL), np.bool_)

    def lift(self, seen: Mask) -> Rect | None:
        """Reveals exactly these cells. Returns the area of pixels that may have changed, or None."""
        changed = np.argwhere(seen != self._seen)
        if not len(changed):
            return None
        self._seen = seen.copy()
        low, high = (changed.min(axis=0) - _BLEED) * CELL, (changed.max(axis=0) + _BLEED + 1) * CELL
        return Rect(low.tolist(), (high - low).tolist())

    def piece(self, box: Rect) -> Surface:
        """Returns a new picture of that part of the map, with the fog on it."""
        left, top = (max(0, edge // CELL - _BLEED) for edge in box.topleft)
        near = self._seen[left : box.right // CELL + _BLEED + 1, top : box.bottom // CELL + _BLEED + 1]
        picture = self._clear.subsurface(box).copy() if near.all() else self._parchment(box)
        if near.all() or not near.any():
            return picture
        part = slice(box.left, box.right), slice(box.top, box.bottom)
        within = self._grid.spread(self._seen, part) - self._edge[part] / np.float32(255)
        clear, chart = pygame.surfarray.pixels2d(self._clear)[part], pygame.surfarray.pixels2d(picture)
        half, quarter = chart >> 1 & 0x7F7F7F, chart >> 2 & 0x3F3F3F
        bands = [within > 0, within > -_RIM / 4, within > -_RIM]
        chart[:] = np.select(bands, [clear, quarter, half + quarter], chart)
        return picture

    def _parchment(self, box: Rect) -> Surface:
        """Colours part of the chart on demand. The whole chart in colour would take four times the memory."""
        picture = Surface(box.size, depth=32)
        picture.blit(self._ink, (0, 0), box)
        samples = Rect([edge // _SOFT for edge in box.topleft], [side // _SOFT + 1 for side in box.size])
        wash = pygame.transform.smoothscale(
            self._wash.subsurface(samples.clip(self._wash.get_rect())), box.size
        )
        wash.set_alpha(_WASH)
        picture.blit(wash)
        return picture


def _inked(
    clear: Surface, wash: Surface, grid: PixelGrid, owner: NDArray[np.uint8], chart: ChartLook
) -> Surface:
    """Returns the 8-bit chart. Borders, grid lines and pixels darker than their surroundings are inked."""
    blurred, tones = pygame.transform.smoothscale(wash, grid.size), chart.parchment
    sheet = Surface(grid.size, depth=8)
    sheet.set_palette([Color(code) for code in tones])
    for strip, columns, kept in grid.strips():
        sharp, soft = (
            pygame.surfarray.pixels_green(each)[strip.columns] / np.float32(255) for each in (clear, blurred)
        )
        lands = owner[strip.columns].astype(np.float32)
        ruled = ((strip.x % _RULED == 0) | (strip.y % _RULED == 0)) & ((strip.x + strip.y) % 4 < 2)
        shade = np.minimum((sharp - soft) * 3.4 + 0.06, 0.1) + soft * 0.28 + strip.noise(70) * 0.05 + 0.5
        shade -= (ruled | (lands != towards_sun(lands))) * np.float32(0.2)
        step = np.clip(shade * len(tones) + strip.dither * 0.5, 0, len(tones) - 1)
        pygame.surfarray.pixels2d(sheet)[columns] = step[kept]
    return sheet
