"""Caches a panel's pixels and hotspots, and reuses them until what the panel shows changes."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from game.ui.kit.canvas import CORNER, Canvas
from game.ui.kit.hotspots import Frame

_COLOUR_KEY = (255, 0, 255)


class CachedPanel:
    """Saves redrawing the panels beside the map, which is itself redrawn at every step of an animation."""

    def __init__(self, floating: bool = False) -> None:
        """Set `floating` if it lies over a map.

        Only what is drawn on a `Canvas.panel` is then cached, so it must draw nowhere else.
        """
        self._floating = floating
        self._state: object = None
        self._pictures: list[tuple[Surface, Rect]] = []
        self._recorded = Frame()

    def draw(self, canvas: Canvas, rect: Rect, shows: object, draw: Callable[[Rect], object]) -> None:
        """Calls `draw`, or pastes its last result if nothing has changed.

        `shows` is the cache key. It must cover everything that `draw` reads, except the mouse and the size,
        or the panel goes stale.
        """
        area, frame = canvas.pixels(rect).clip(canvas.surface.get_rect()), canvas.frame
        state = (shows, area, canvas.scale, canvas.hovered(rect) and canvas.mouse)
        if self._state == state:
            canvas.surface.blits(self._pictures)
        else:
            self._state = None
            self._recorded = canvas.frame = Frame()
            try:
                draw(rect.copy())
            finally:
                canvas.frame = frame
            if not self._recorded.animating:
                self._state, self._pictures = state, self._capture(canvas, area)
        recorded = self._recorded
        frame.hotspots += recorded.hotspots
        frame.keys |= recorded.keys
        frame.texts += recorded.texts
        frame.hovers += recorded.hovers
        frame.animating |= recorded.animating
        frame.question = recorded.question or frame.question
        frame.suggested = recorded.suggested or frame.suggested

    def _capture(self, canvas: Canvas, area: Rect) -> list[tuple[Surface, Rect]]:
        """Copies the pixels that were just drawn. Returns each picture with its position."""
        if not self._floating:
            spare = (picture for picture, box in self._pictures if box.size == area.size)
            picture = next(spare, None) or Surface(area.size, 0, canvas.surface)
            picture.blit(canvas.surface, (0, 0), area)
            return [(picture, area)]
        panels = [
            spot.area for spot in self._recorded.hotspots if spot.solid and spot.area and not spot.on_mouse
        ]
        return [
            (_with_clear_corners(canvas.surface.subsurface(box).copy(), canvas.px(CORNER)), box)
            for box in panels
        ]


def _with_clear_corners(panel: Surface, radius: int) -> Surface:
    """Makes the pixels outside a panel's rounded corners transparent, so that the map shows there."""
    stencil = Surface((2 * radius + 2,) * 2, pygame.SRCALPHA)
    stencil.fill(_COLOUR_KEY)
    pygame.draw.rect(stencil, (0, 0, 0, 0), stencil.get_rect(), border_radius=radius)
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        place, part = (
            Rect(0, 0, radius, radius).move_to(**{corner: getattr(each.get_rect(), corner)})
            for each in (panel, stencil)
        )
        panel.blit(stencil, place, part)
    panel.set_colorkey(_COLOUR_KEY, pygame.RLEACCEL)
    return panel
