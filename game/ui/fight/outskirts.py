"""The country round an open field: its own ground, mirrored and dimmed, so that it does not end in a void."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface

from game.ui.maps.camera import Camera

_GRAIN = 3  # pixels to a sample
_DIM = 104, 100, 112  # dark enough that nobody takes it for ground to walk on


def _mirrored(first: int, count: int, tile_px: float, tiles: int) -> NDArray[np.intp]:
    """The tile under each sample along one axis."""
    along = np.floor((first + np.arange(count)) * _GRAIN / tile_px).astype(np.intp) % (2 * tiles)
    return np.minimum(along, 2 * tiles - 1 - along)


class Outskirts:
    def __init__(self, sketch: Surface) -> None:
        """`sketch` is the field at a pixel a tile."""
        self._sketch = sketch
        self._drawn: object = None
        self._strips: list[tuple[Surface, Rect]] = []

    def draw(self, surface: Surface, camera: Camera, land: Rect, sky: Color) -> None:
        """Covers what the camera shows outside `land`, which is the field's place on the surface."""
        area = camera.area
        if (drawn := (tuple(area), tuple(land), tuple(sky))) != self._drawn:
            inner = land.clip(area)
            around = [
                Rect(area.x, area.y, area.w, inner.y - area.y),
                Rect(area.x, inner.bottom, area.w, area.bottom - inner.bottom),
                Rect(area.x, inner.y, inner.x - area.x, inner.h),
                Rect(inner.right, inner.y, area.right - inner.right, inner.h),
            ]
            strips = filter(None, around if inner else [area])
            self._strips = [(self._strip(box, land, camera.tile_px, sky), box) for box in strips]
            self._drawn = drawn
        surface.blits(self._strips)

    def _strip(self, box: Rect, land: Rect, tile_px: float, sky: Color) -> Surface:
        # Samples are counted from the field's corner, so that they do not shimmer as it scrolls.
        (left, right), (top, down) = divmod(box.x - land.x, _GRAIN), divmod(box.y - land.y, _GRAIN)
        size = box.w // _GRAIN + 2, box.h // _GRAIN + 2
        xs = _mirrored(left, size[0], tile_px, self._sketch.width)
        ys = _mirrored(top, size[1], tile_px, self._sketch.height)
        small = Surface(size, 0, self._sketch)
        pygame.surfarray.blit_array(small, pygame.surfarray.pixels2d(self._sketch)[np.ix_(xs, ys)])
        shade = Surface(size, 0, small)
        shade.fill([dim * light // 255 for dim, light in zip(_DIM, sky[:3], strict=True)])
        small.blit(shade, special_flags=pygame.BLEND_RGB_MULT)
        return pygame.transform.scale_by(small, _GRAIN).subsurface((right, down), box.size)
