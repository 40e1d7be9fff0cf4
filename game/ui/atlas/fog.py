"""Country that has not been seen, shown as an old chart of it."""

import numpy as np
import pygame
from pygame import Color, Rect, Surface

from game.ui.atlas.looks import CELL, load_atlas_looks
from game.ui.atlas.paper import Mask, Paper

_RULED = 8 * CELL  # pixels between the chart's grid lines
_BLEED = 3  # cells around a changed one whose pixels may change


class Fog:
    """`picture` is the map with the fog on it."""

    def __init__(self, clear: Surface, paper: Paper) -> None:
        self._clear = clear
        self._paper = paper
        self._fray = paper.noise(14) * 0.25 + paper.noise(6) * 0.1 + paper.dither * 0.42
        self._chart = _faded(clear, paper)
        self._seen = np.zeros((paper.size[0] // CELL, paper.size[1] // CELL), np.bool_)
        self.picture = self._chart.copy()

    def lift(self, seen: Mask) -> Rect | None:
        """Shows exactly these cells. Returns the pixels that were repainted, if any."""
        changed = np.argwhere(seen != self._seen)
        if not len(changed):
            return None
        self._seen = seen.copy()
        low, high = (changed.min(axis=0) - _BLEED) * CELL, (changed.max(axis=0) + _BLEED + 1) * CELL
        box = Rect(low.tolist(), (high - low).tolist()).clip(self.picture.get_rect())
        part = slice(box.left, box.right), slice(box.top, box.bottom)
        shown = self._paper.spread(seen, part) > np.clip(self._fray[part] + 0.4, 0.03, 0.8)
        clear, chart = (pygame.surfarray.pixels2d(layer)[part] for layer in (self._clear, self._chart))
        pygame.surfarray.pixels2d(self.picture)[part] = np.where(shown, clear, chart)
        return box


def _faded(clear: Surface, paper: Paper) -> Surface:
    tones = np.array([Color(code)[:3] for code in load_atlas_looks().chart["faded"].split()], np.uint8)
    grey = pygame.surfarray.array_red(pygame.transform.grayscale(clear)).astype(np.float32) / 255
    ruled = ((paper.x % _RULED == 0) | (paper.y % _RULED == 0)) & ((paper.x + paper.y) % 4 < 2)
    step = (grey + paper.noise(70) * 0.05) * len(tones) + paper.dither * 0.5 - ruled * 1.5
    chart = Surface(paper.size, depth=32)
    pygame.surfarray.blit_array(chart, tones.take(step.astype(np.int8), axis=0, mode="clip"))
    return chart
