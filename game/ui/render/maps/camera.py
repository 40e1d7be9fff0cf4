"""Decides which part of a map is shown, and at what zoom.

`centre` jumps straight to where the camera should be. The picture trails it by an offset that `glide` shrinks
each frame, which makes the movement smooth.
"""

import math
from collections.abc import Sequence
from typing import Literal

from pygame import Rect, Vector2

from game.base.geometry import Tile

ZOOMS = (0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 96)
_CLOSE, _CLOSEST = 40, 48  # logical units to a tile
_MARGIN = (70, 72)
_GLIDE = 0.09  # seconds in which the picture makes up about two thirds of its lag


def _clamp_centre(middle: float, half: float, length: int) -> float:
    """Clamps a view's centre so that the view stays on the map, or centres it if the map is the smaller."""
    return length / 2 if 2 * half >= length else min(max(middle, half), length - half)


class Camera:
    """Follows the action in the modes `fight` and `close`. Panning or zooming by hand makes it `free`."""

    def __init__(self, size: Tile) -> None:
        self.mode: Literal["fight", "close", "free"] = "fight"
        self.area = Rect(0, 0, 1, 1)
        self.tile_px: float = 0
        self.centre = Vector2(size) / 2
        self.scale = 1.0
        self.pace = 0.0
        """How long a glide takes, from 1 for the usual time to 0 for a cut."""
        self.held = False  # following is paused
        self.also: Sequence[Tile] = ()  # more tiles to keep in view, beside those that `follow` is given
        self.jolt = Vector2()  # screen shake, in logical units
        self._size = size
        self._lag = Vector2()  # tiles from `centre` to what is shown

    @property
    def origin(self) -> tuple[float, float]:
        """The tile at the top left, rounded to a pixel so that the ground and the figures agree."""
        corner = (
            (self.centre + self._lag) * self.tile_px - Vector2(self.area.size) / 2 + self.jolt * self.scale
        )
        return round(corner.x) / self.tile_px, round(corner.y) / self.tile_px

    def corner(self, tile: Sequence[float]) -> Vector2:
        """Returns the screen position of a tile's top left corner."""
        left, top = self.origin
        return Vector2(tile[0] - left, tile[1] - top) * self.tile_px + self.area.topleft

    def point(self, tile: Sequence[float]) -> Vector2:
        """Returns the screen position of a tile's centre."""
        return self.corner((tile[0] + 0.5, tile[1] + 0.5))

    def tile_at(self, pixel: Sequence[float]) -> Tile:
        place = (Vector2(pixel[0], pixel[1]) - self.area.topleft) / self.tile_px + self.origin
        return math.floor(place.x), math.floor(place.y)

    def place(self, area: Rect, scale: float) -> None:
        self.area, self.scale = area, scale

    def glide(self, seconds: float) -> bool:
        """Lets the picture catch up with `centre`. Returns whether it moved."""
        moved = bool(self._lag)
        self._lag *= math.exp(-seconds / (_GLIDE * self.pace)) if self.pace else 0
        if self._lag.length() * self.tile_px < 1:
            self._lag = Vector2()
        return moved

    def _glide_from(self, shown: Vector2) -> None:
        """Starts a glide from `shown` to `centre`, or cuts if they are more than a screen apart."""
        lag = shown - self.centre
        self._lag = lag if self.pace and lag.length() * self.tile_px < self.area.w else Vector2()

    def _resting(self, tile: Tile) -> Vector2:
        """Returns the tile's screen position once the glide and any shaking are over."""
        return (Vector2(tile) + Vector2(0.5) - self.centre) * self.tile_px + self.area.center

    def follow(self, me: Tile, subjects: Sequence[Tile], clear: Rect) -> None:
        """Keep the subjects within `clear`, moving only when one would leave it or much room is wasted."""
        if self.mode == "free" or (self.held and self.tile_px > ZOOMS[0]):
            return
        tiles = [me] if self.mode == "close" else [me, *subjects, *self.also]
        safe = clear.inflate(-2 * _MARGIN[0] * self.scale, -2 * _MARGIN[1] * self.scale)
        xs, ys = zip(*tiles, strict=True)
        wide, tall = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        fit = min(safe.w / wide, safe.h / tall, _CLOSE * self.scale * 1.05)
        wanted = max((zoom for zoom in ZOOMS if zoom <= fit), default=ZOOMS[0])
        if len(tiles) == 1:
            safe = safe.scale_by(0.45)
        fitting = wanted * (0.7 if self.mode == "fight" else 1) <= self.tile_px <= wanted
        if fitting and all(safe.collidepoint(self._resting(tile)) for tile in tiles):
            return
        shown = self.centre + self._lag if wanted == self.tile_px else None
        self.tile_px = wanted
        middle = Vector2(min(xs) + wide / 2, min(ys) + tall / 2)
        self.centre = middle + (Vector2(self.area.center) - safe.center) / wanted
        half = Vector2(self.area.size) / wanted / 2
        wished = self.centre
        self.centre = Vector2([_clamp_centre(wished[n], half[n], self._size[n]) for n in (0, 1)])
        # Showing only the field is nice, but the subjects must stay clear of the panels.
        if not all(
            clear.inflate(-60 * self.scale, -90 * self.scale).collidepoint(self._resting(t)) for t in tiles
        ):
            self.centre = wished
        self._glide_from(self.centre if shown is None else shown)

    def toggle(self) -> None:
        """Switches between `fight` and `close`, and makes the next `follow` frame the view afresh."""
        self.mode, self.tile_px = "close" if self.mode == "fight" else "fight", ZOOMS[0]
        self.centre = Vector2(-math.prod(self._size))

    def zoom(self, steps: int, about: Sequence[float]) -> None:
        """Zooms by that many levels, keeping the ground under the pixel `about` where it is."""
        whole = min(self.area.w / self._size[0], self.area.h / self._size[1])
        least = max((zoom for zoom in ZOOMS if zoom <= whole), default=ZOOMS[0])
        levels = [zoom for zoom in ZOOMS if least <= zoom <= _CLOSEST * max(1, self.scale)]
        now = min(range(len(levels)), key=lambda n: abs(levels[n] - self.tile_px))
        wanted = levels[max(0, min(len(levels) - 1, now + steps))]
        offset = Vector2(about[0], about[1]) - self.area.center
        centre = self.centre + self._lag + offset / self.tile_px - offset / wanted
        self.tile_px = wanted
        self.look_at(Vector2(self._size) / 2 if wanted == least else centre)

    def pan(self, right: float, down: float) -> None:
        self.look_at(self.centre + self._lag + Vector2(right, down) / self.tile_px)

    def look_at(self, place: Vector2) -> None:
        self.mode, self._lag = "free", Vector2()
        self.centre = Vector2(min(max(place.x, 0), self._size[0]), min(max(place.y, 0), self._size[1]))

    def confine(self) -> None:
        """Show as little as possible of what lies beyond the edge."""
        half = Vector2(self.area.size) / self.tile_px / 2
        shown = self.centre + self._lag
        self.centre = Vector2([_clamp_centre(self.centre[n], half[n], self._size[n]) for n in (0, 1)])
        if self._lag:
            self._glide_from(shown)

    def reveal(self, tile: Tile) -> None:
        """Glides to the tile if it is off screen or near the edge."""
        if not self.area.scale_by(0.85).collidepoint(self._resting(tile)):
            self.glide_to(Vector2(tile))

    def glide_to(self, place: Vector2) -> None:
        shown = self.centre + self._lag
        self.look_at(place)
        self._glide_from(shown)
