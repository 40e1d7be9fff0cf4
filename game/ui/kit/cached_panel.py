"""A panel that is drawn once, and pasted back for as long as nothing that it shows has changed."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from game.ui.kit.canvas import CORNER, Canvas
from game.ui.kit.hotspots import Frame

_HOLE = (255, 0, 255)


class CachedPanel:
    """The map redraws at every step of an animation, and the panels beside it need not."""

    def __init__(self, floating: bool = False) -> None:
        """If `floating` over a map, it must draw only on `Canvas.panel`s, as only they are kept."""
        self._floating = floating
        self._state: object = None
        self._pictures: list[tuple[Surface, Rect]] = []
        self._left = Frame()

    def draw(self, canvas: Canvas, rect: Rect, shows: object, draw: Callable[[Rect], object]) -> None:
        """`shows` must stand for everything that `draw` reads, but for the mouse and the size."""
        area, frame = canvas.pixels(rect).clip(canvas.surface.get_rect()), canvas.frame
        state = (shows, area, canvas.scale, canvas.hovered(rect) and canvas.mouse)
        if self._state == state:
            canvas.surface.blits(self._pictures)
        else:
            self._state = None
            self._left = canvas.frame = Frame()
            try:
                draw(rect.copy())
            finally:
                canvas.frame = frame
            if not self._left.animating:
                self._state, self._pictures = state, self._taken(canvas, area)
        left = self._left
        frame.hotspots += left.hotspots
        frame.keys |= left.keys
        frame.texts += left.texts
        frame.hovers += left.hovers
        frame.animating |= left.animating
        frame.question = left.question or frame.question
        frame.suggested = left.suggested or frame.suggested

    def _taken(self, canvas: Canvas, area: Rect) -> list[tuple[Surface, Rect]]:
        if not self._floating:
            spare = (picture for picture, box in self._pictures if box.size == area.size)
            picture = next(spare, None) or Surface(area.size, 0, canvas.surface)
            picture.blit(canvas.surface, (0, 0), area)
            return [(picture, area)]
        panels = [spot.area for spot in self._left.hotspots if spot.solid and spot.area and not spot.on_mouse]
        return [(_rounded(canvas.surface.subsurface(box).copy(), canvas.px(CORNER)), box) for box in panels]


def _rounded(panel: Surface, radius: int) -> Surface:
    """With holes where the map shows past its corners."""
    stencil = Surface((2 * radius + 2,) * 2, pygame.SRCALPHA)
    stencil.fill(_HOLE)
    pygame.draw.rect(stencil, (0, 0, 0, 0), stencil.get_rect(), border_radius=radius)
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        place, part = (
            Rect(0, 0, radius, radius).move_to(**{corner: getattr(each.get_rect(), corner)})
            for each in (panel, stencil)
        )
        panel.blit(stencil, place, part)
    panel.set_colorkey(_HOLE, pygame.RLEACCEL)
    return panel
