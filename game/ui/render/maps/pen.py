"""Drawing on the map: lines, rings and labels that read against any ground."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.base.memory import for_screen
from game.ui import kit
from game.ui.kit.theme import for_palette
from game.ui.render.maps.camera import Camera

SHADE = "#1a1016"
_SHADE = pygame.Color(SHADE)
_DROP = Vector2(1, 1)


@for_screen
@lru_cache(maxsize=256)
def scaled_image(image: Surface, times: float) -> Surface:
    """Scales an image by `times`. Whole multiples keep hard pixels, and others are smoothed."""
    grown = pygame.transform.scale_by(image, math.ceil(times))
    return grown if times % 1 == 0 else pygame.transform.smoothscale_by(grown, times / math.ceil(times))


@for_screen
@for_palette
@lru_cache(maxsize=32)
def _badge(radius: float, friend: bool, fill: kit.Colour, edge: kit.Colour, rim: int) -> Surface:
    half = math.ceil(radius * 1.25) + rim
    image, centre = Surface((2 * half + 1,) * 2, pygame.SRCALPHA), Vector2(half)
    corners = [centre + Vector2(radius * 1.25, 0).rotate(turn) for turn in range(0, 360, 90)]
    image.fill((*kit.rgb(edge).rgb, 0))  # or its soft rim would be mixed with black
    for colour, width in ((fill, 0), (edge, rim)):
        if friend:
            pygame.draw.aacircle(image, kit.rgb(colour), centre, radius, width)
        else:
            pygame.draw.polygon(image, kit.rgb(colour), corners, width)
    return image


class Pen:
    """Draws in screen pixels. Labels avoid the rectangles in `taken`, which are in logical
    units.
    """

    def __init__(self, canvas: kit.Canvas, camera: Camera, tile_metres: int) -> None:
        self.canvas, self.camera, self.surface = canvas, camera, canvas.surface
        self.metre = camera.tile_px / tile_metres  # pixels per metre
        self._reach = self.surface.get_clip().inflate(16, 16)
        self.taken: list[Rect] = []
        self.bounds = Rect(canvas.logical(camera.area.topleft), canvas.logical(camera.area.size))
        self.rim = camera.area.inflate(-self.width(28), -self.width(100))
        """Where arrows go that point to things out of view."""

    def width(self, units: float) -> int:
        """Converts logical units to pixels, never rounding down to 0."""
        return round(units * self.canvas.scale) or 1

    def line(self, start: Vector2, end: Vector2, colour: kit.Colour, units: float = 2) -> None:
        if self._reach.clipline(start, end):
            width = self.width(units)
            pygame.draw.line(self.surface, _SHADE, start + _DROP, end + _DROP, width)
            pygame.draw.line(self.surface, kit.rgb(colour), start, end, width)

    def dashes(self, start: Vector2, end: Vector2, colour: kit.Colour, dash: int = 9) -> None:
        if shown := self.camera.area.clipline(start, end):
            start, end = Vector2(shown[0]), Vector2(shown[1])
            step = self.width(dash)
            for along in range(0, int(start.distance_to(end)), 2 * step):
                self.line(start.move_towards(end, along), start.move_towards(end, along + step), colour)

    def ring(self, centre: Vector2, radius: float, colour: kit.Colour, *, dashed: bool = False) -> None:
        count = 2 * max(8, min(150, int(radius / 3.5)))
        points = [centre + Vector2(radius, 0).rotate(360 * n / count) for n in range(count + 1)]
        for n in range(0, count, 1 + dashed):
            self.line(points[n], points[n + 1], colour)

    def wash(self, points: Sequence[Vector2], colour: kit.Colour, alpha: int) -> None:
        """Fills a polygon with a translucent colour."""
        xs, ys = [point.x for point in points], [point.y for point in points]
        box = Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2).clip(self.camera.area)
        film, paint = pygame.Surface(box.size, pygame.SRCALPHA), kit.rgb(colour)
        pygame.draw.polygon(film, (paint.r, paint.g, paint.b, alpha), [p - box.topleft for p in points])
        self.surface.blit(film, box)

    def disc(self, centre: Vector2, radius: float, colour: kit.Colour, alpha: int) -> None:
        self.wash([centre + Vector2(radius, 0).rotate(turn) for turn in range(0, 360, 6)], colour, alpha)

    def badge(self, centre: Vector2, radius: float, friend: bool, fill: kit.Colour, edge: kit.Colour) -> None:
        """Round for a friend and a diamond for a foe, so that colour is not the only sign."""
        image = _badge(radius, friend, fill, edge, self.width(1.6))
        self.surface.blit(image, centre - Vector2(image.width // 2))

    def cover(self, panels: Sequence[Rect]) -> None:
        """Keeps labels off these panels, which are in logical units, and arrows below any bar at the top."""
        self.taken += panels
        bars = [panel for panel in panels if panel.w > self.bounds.w / 2 and panel.y < self.bounds.centery]
        self.rim.top = max([self.rim.top, *(self.canvas.pixels(bar).bottom + self.width(14) for bar in bars)])
        self.rim.h = self.camera.area.bottom - self.width(50) - self.rim.top

    def keep_clear(self, pixels: Rect) -> None:
        """Keeps later labels off this rectangle."""
        self.taken.append(Rect(self.canvas.logical(pixels.topleft), self.canvas.logical(pixels.size)))

    def label(
        self, text: str, near: Vector2, colour: kit.Colour = "ink", *, needed: bool = True
    ) -> Rect | None:
        """Draws a label as near the point as there is room, and returns its rectangle.

        A label that is not `needed` is left out rather than moved far, and None is returned.
        """
        x, y = self.canvas.logical((near.x, near.y))
        box = Rect(0, 0, self.canvas.text_width(text, "small") + 16, 22).move_to(center=(x, y))
        if not (needed or self.bounds.collidepoint(x, y)):
            return None
        shifts = [(0, 24 * math.ceil(n / 2) * (-1) ** n) for n in range(17 if needed else 3)]
        places = [box.move(shift).clamp(self.bounds.inflate(-12, -12)) for shift in shifts]
        free = [place for place in places if place.collidelist(self.taken) < 0]
        if not (free or needed):
            return None
        place = (free or places)[0]
        self.taken.append(place)
        return kit.tag(self.canvas, text, place.topleft, colour)
