"""The surface that screens draw on.

Positions are in logical units, which the canvas scales to pixels, so that one layout fits any window. While a
screen draws, the canvas records its click areas, tooltips and keys in a `Frame` (see `hotspots.py`), and
input is later delivered to that.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from math import ceil
from typing import Literal

import pygame
from pygame import Rect
from pygame.typing import RectLike

from game.base.memory import for_screen
from game.ui.kit import fonts
from game.ui.kit.hotspots import Action, Frame, Hotspot, Mouse, Tooltip
from game.ui.kit.input.guard import Question
from game.ui.kit.theme import Colour, rgb, text_style

Point = tuple[float, float]
SMALLEST = (1280, 760)
CORNER = 5  # a panel's radius
TextSize = Literal["small", "normal", "large"]
_TEXT_SCALES: dict[TextSize, tuple[float, float]] = {
    "small": (0.7, 0.88),
    "normal": (0.86, 1),
    "large": (1, 1),
}
"""For each text size: the share of the largest scale that fits, and a floor on the resulting scale.

The floor gives way if the window is too small for it.
"""


def scale_for(size: tuple[int, int], text_size: TextSize = "normal") -> float:
    """Returns the pixels per logical unit.

    Unless the text size is large, a big window gives more room as well as bigger text.
    """
    fit = max(0.1, min(size[0] / SMALLEST[0], size[1] / SMALLEST[1]))
    share, least = _TEXT_SCALES[text_size]
    return max(min(fit, least), fit * share)


def padded_surface(size: tuple[int, int]) -> pygame.Surface:
    """Returns a surface for a picture that is copied at every frame and then drawn over.

    Its rows are padded to an odd length. SDL bypasses the processor's cache when it copies rows of a round
    length, which is three times as slow for such pictures.
    """
    return pygame.Surface((size[0] | 1, size[1]), depth=32).subsurface((0, 0), size)


@for_screen
@lru_cache(maxsize=12)
def _translucent_box(size: tuple[int, int], paint: tuple[int, int, int, int], radius: int) -> pygame.Surface:
    box = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(box, paint, box.get_rect(), border_radius=radius)
    return box


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float, mouse: tuple[int, int] | None = None) -> None:
        self.surface = surface
        self.scale = scale
        self.mouse = mouse
        self.frame = Frame()
        self._size = (round(surface.width / scale), round(surface.height / scale))

    @property
    def rect(self) -> Rect:
        """The whole canvas. A fresh rectangle, so it is safe to cut."""
        return Rect((0, 0), self._size)

    def px(self, length: float) -> int:
        """Converts a length from logical units to pixels."""
        return round(length * self.scale)

    def pixels(self, rect: RectLike) -> Rect:
        """Converts a rectangle from logical units to pixels."""
        # Spelled out, as it is called for everything that is drawn.
        (x, y, w, h), scale = pygame.FRect(rect), self.scale
        left, top = round(x * scale), round(y * scale)
        return Rect(left, top, round((x + w) * scale) - left, round((y + h) * scale) - top)

    def logical(self, pixel: Point) -> tuple[int, int]:
        """Converts a point from pixels to logical units."""
        return round(pixel[0] / self.scale), round(pixel[1] / self.scale)

    @contextmanager
    def clip(self, rect: RectLike) -> Iterator[None]:
        """Confine drawing and hotspots to a rectangle."""
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def clear(self, but: Rect | None = None, colour: Colour = "ground") -> None:
        """Fills with a colour, except the pixel area `but`, which the caller will cover."""
        whole = self.surface.get_clip()
        kept = whole.clip(but or Rect()) or Rect(whole.topleft, (0, 0))
        for strip in (
            (whole.x, whole.y, whole.w, kept.y - whole.y),
            (whole.x, kept.y, kept.x - whole.x, kept.h),
            (kept.right, kept.y, whole.right - kept.right, kept.h),
            (whole.x, kept.bottom, whole.w, whole.bottom - kept.bottom),
        ):
            pygame.draw.rect(self.surface, rgb(colour), strip)

    def fill(self, rect: RectLike, colour: Colour, radius: int = 0) -> None:
        area, paint = self.pixels(rect), rgb(colour)
        if area.w <= 0 or area.h <= 0:
            return
        if paint.a == 255:
            pygame.draw.rect(self.surface, paint, area, border_radius=self.px(radius))
        elif radius:
            self.surface.blit(
                _translucent_box(area.size, (paint.r, paint.g, paint.b, paint.a), self.px(radius)), area
            )
        else:
            # Blend in place, as a translucent surface over the whole window would take megabytes.
            area = area.clip(self.surface.get_clip())
            self.surface.fill((255 - paint.a,) * 3, area, pygame.BLEND_RGB_MULT)
            self.surface.fill(paint.premul_alpha(), area, pygame.BLEND_RGB_ADD)

    def outline(self, rect: RectLike, colour: Colour = "line", radius: int = CORNER) -> None:
        pygame.draw.rect(self.surface, rgb(colour), self.pixels(rect), max(1, self.px(1)), self.px(radius))

    def line(self, start: Point, end: Point, colour: Colour = "line", width: int = 1) -> None:
        a, b = ((self.px(x), self.px(y)) for x, y in (start, end))
        pygame.draw.line(self.surface, rgb(colour), a, b, max(1, self.px(width)))

    def panel(self, rect: RectLike, edge: Colour = "line", fill: Colour = "panel", pad: int = 12) -> Rect:
        """Draws a box that hides what is under it from the mouse. Returns the area inside its padding."""
        self.fill(rect, fill, CORNER)
        self.outline(rect, edge)
        self.frame.hotspots.append(Hotspot(self._visible(rect), solid=True))
        return Rect(rect).inflate(-2 * pad, -2 * pad)

    def text_width(self, text: str, style: str = "body") -> int:
        return ceil(fonts.measure(text, style, self.scale) / self.scale)

    def line_height(self, style: str = "body") -> int:
        return text_style(style).line

    def text(
        self,
        text: str,
        pos: Point,
        style: str = "body",
        colour: Colour = "ink",
        *,
        anchor: str = "topleft",
        width: int | None = None,
        tip: Tooltip | str | None = None,
    ) -> Rect:
        """Draws one line and returns its box.

        `anchor` names the point of the box that goes at `pos`, such as "midleft". Text wider than `width` is
        shortened, and a tooltip shows all of it.
        """
        shown = text if width is None else fonts.shorten(text, style, self.scale, width * self.scale + 0.5)
        box = Rect(0, 0, self.text_width(shown, style), self.line_height(style))
        setattr(box, anchor, (round(pos[0]), round(pos[1])))
        area = self.pixels(box)
        if shown and area.colliderect(clip := self.surface.get_clip()):
            image = fonts.render(shown, style, self.scale, colour)
            self.surface.blit(image, image.get_rect(midleft=area.midleft))
            self.frame.texts.append((shown, area.clip(clip)))
        if tip:
            self.hotspot(box, tip=tip)
        if shown != text:
            self.full_text_tip(box, text)
        return box

    def full_text_tip(self, rect: RectLike, whole: str) -> None:
        """Adds a tooltip with the whole text to an area that shows only part of it."""
        self.frame.hotspots.append(Hotspot(self._visible(rect), whole=whole))

    def sprite(self, image: pygame.Surface, rect: RectLike) -> None:
        """Draws pixel art centred, at the largest whole multiple that fits. Art too large is shrunk."""
        area = self.pixels(rect)
        fit = min(area.w / max(1, image.width), area.h / max(1, image.height))
        grown = pygame.transform.scale_by(image, int(fit) or max(0.0, fit))
        self.surface.blit(grown, grown.get_rect(center=area.center))

    def hovered(self, rect: RectLike) -> bool:
        """Returns whether the mouse is over the area, and has the window redraw when that changes."""
        self.frame.hovers.append(area := self._visible(rect))
        return self.mouse is not None and area.collidepoint(self.mouse)

    def hotspot(
        self,
        rect: RectLike,
        on_click: Action | None = None,
        tip: Tooltip | str | None = None,
        *,
        on_wheel: Callable[[int], object] | None = None,
        keys: Mapping[str, Action] | None = None,
        focusable: bool = True,
    ) -> None:
        """Gives an area a click action, a tooltip, a wheel action or keys that work while it has focus."""
        if (on_click or tip or on_wheel or keys) and (area := self._visible(rect)):
            card = Tooltip(text=tip) if isinstance(tip, str) else tip
            spot = Hotspot(area, on_click, card if tip else None, on_wheel, None, keys or {}, focusable)
            self.frame.hotspots.append(spot)

    def region(
        self, rect: RectLike, on_mouse: Callable[[Mouse], object], tip: Tooltip | None = None
    ) -> pygame.Surface:
        """Sends an area's raw mouse events to `on_mouse`. Returns its surface, to draw on in pixels."""
        area = self._visible(rect)
        self.frame.hotspots.append(Hotspot(area, tip=tip, on_mouse=on_mouse, solid=True))
        return self.surface.subsurface(area) if area else pygame.Surface((0, 0))

    def bind(self, key: str, action: Action) -> None:
        """Makes a key run the action while this frame is shown. An empty key is ignored."""
        if key:
            self.frame.keys[key] = action

    def ask(self, name: object, *, unasked: bool = False) -> None:
        """Marks the frame as a question, so that a press made before the player saw it is ignored.

        A different `name` counts as a new question. Set `unasked` if the player had no reason to expect it.
        """
        self.frame.question = Question(name, unasked)

    def animate(self) -> None:
        """Ask for another frame after this one."""
        self.frame.animating = True

    def _visible(self, rect: RectLike) -> Rect:
        return self.pixels(rect).clip(self.surface.get_clip())
