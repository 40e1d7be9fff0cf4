"""A panel that is drawn once, and pasted back for as long as nothing that it shows has changed."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.ui.kit.canvas import Canvas
from game.ui.kit.hotspots import Frame


class Still:
    """The map redraws at every step of an animation, and the panels beside it need not."""

    def __init__(self) -> None:
        self._kept: tuple[object, Surface, Frame] | None = None

    def draw(self, canvas: Canvas, rect: Rect, shows: object, draw: Callable[[Rect], object]) -> None:
        """`shows` must stand for everything that `draw` reads, but for the mouse and the size."""
        area, frame = canvas.pixels(rect).clip(canvas.surface.get_rect()), canvas.frame
        state = (shows, area, canvas.scale, canvas.hovered(rect) and canvas.mouse)
        if self._kept and self._kept[0] == state:
            canvas.surface.blit(self._kept[1], area)
        else:
            canvas.frame = Frame()
            try:
                draw(rect.copy())
                reused = self._kept and self._kept[1].size == area.size
                picture = self._kept[1] if self._kept and reused else Surface(area.size, 0, canvas.surface)
                picture.blit(canvas.surface, (0, 0), area)
                self._kept = None if canvas.frame.animating else state, picture, canvas.frame
            finally:
                canvas.frame = frame
        left = self._kept[2]
        frame.hotspots += left.hotspots
        frame.keys |= left.keys
        frame.texts += left.texts
        frame.hovers += left.hovers
        frame.animating |= left.animating
        frame.suggested = left.suggested or frame.suggested
