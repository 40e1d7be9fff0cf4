"""Paints the strokes of a vista's shapes. Everything is lit from the right, where the sun is."""

from collections.abc import Callable
from functools import lru_cache
from math import sin
from random import Random

import pygame
from pygame import Color, Rect, Surface

from game.base.memory import for_screen
from game.ui.render.ground.looks import STEPS, Ramp
from game.ui.render.title_scene import gradient
from game.ui.render.vista.looks import Sky
from game.ui.render.vista.strokes import LANDFORMS, SOLIDS, Stroke

# The share of its width that a solid has, from its foot at 0 to its top at 1.
_PROFILES: dict[str, Callable[[float], float]] = {
    "box": lambda up: 1,
    "cone": lambda up: 1 - up,
    "flare": lambda up: (1 - up) ** 2.6,
    "dome": lambda up: (1 - up * up) ** 0.5,
    "ball": lambda up: 2 * (up - up * up) ** 0.5,
}
# Where each face starts, from -1 at the left to 1; its steps along the ramp; and how much sun it gets.
_FACES = ((-1, -1, 0.0), (-0.3, 0, 0.4), (0.55, 1, 1.0))


@for_screen
@lru_cache(maxsize=48)
def _halo(size: tuple[int, int], colour: tuple[int, ...]) -> Surface:
    halo = Surface(size)
    for ring in range(1, 7):
        paint = Color("black").lerp(colour, (ring / 6) ** 2)
        pygame.draw.ellipse(halo, paint, halo.get_rect().scale_by(1.15 - ring * 0.15))
    return halo


def shine(art: Surface, box: Rect, colour: Color, strength: float) -> None:
    """Adds an oval glow that fills the box."""
    halo = _halo(box.size, Color("black").lerp(colour, strength)[:3])
    art.blit(halo, box, special_flags=pygame.BLEND_RGB_ADD)


class Brush:
    """Paints one layer. `haze`, from 0 to 1, blends its colours towards `mist`. `dark` leaves out lights."""

    def __init__(
        self, art: Surface, ramps: Callable[[str], Ramp], sky: Sky, mist: Color, haze: float, dark: bool
    ) -> None:
        self._art, self._ramps, self._sky = art, ramps, sky
        self._mist, self._haze, self._dark = mist, haze, dark
        self._paints: dict[tuple[str, int, float], Color] = {}

    def paint(self, ramp: str, step: int, sun: float = 0.4) -> Color:
        """Returns the colour of a ramp's step under this sky and haze. `sun` runs from 0 (shade) to 1."""
        if (key := (ramp, step, sun)) not in self._paints:
            if ramp.startswith("#"):
                self._paints[key] = Color(ramp).lerp(self._mist, self._haze * 0.5)
            else:
                light = Color(self._sky.shade).lerp(self._sky.light, sun)
                own = self._ramps(ramp)[min(max(step, 0), STEPS - 1)]
                lit = Color([part * light[n] // 255 for n, part in enumerate(own)])
                self._paints[key] = lit.lerp(self._mist, self._haze)
        return self._paints[key]

    def draw(self, stroke: Stroke, foot: tuple[float, float], unit: float, rng: Random) -> None:
        if self._dark and stroke.ramp.startswith("#"):
            return
        verb, numbers, colour = stroke.verb, stroke.numbers, self.paint(stroke.ramp, stroke.step)
        left, base = foot[0] + stroke.shift[0] * unit, foot[1] - stroke.shift[1] * unit
        if verb in ("poly", "line"):
            pairs = zip(numbers[::2], numbers[1::2], strict=True)
            points = [(round(left + x * unit), round(base - y * unit)) for x, y in pairs]
            if verb == "poly":
                pygame.draw.polygon(self._art, colour, points)
            else:
                pygame.draw.lines(self._art, colour, False, points)
            return
        x, y, wide, tall = (number * unit for number in numbers[:4])
        west, east = round(left + x - wide / 2), round(left + x + wide / 2)
        top, bottom = round(base - y - tall), round(base - y)
        box = Rect(west, top, max(1, east - west), max(1, bottom - top))
        if verb in SOLIDS:
            self._solid(stroke, box, rng)
        elif verb in LANDFORMS:
            self._landform(stroke, box, rng)
        elif verb == "lamps":
            self._lamps(colour, box, rng)
        elif verb == "smoke":
            self._smoke(colour, box, rng)
        else:
            shine(self._art, box, colour, 0.42 * self._sky.glow)

    def _solid(self, stroke: Stroke, box: Rect, rng: Random) -> None:
        profile, half = _PROFILES[stroke.verb], (box.w - 1) / 2
        tip = stroke.numbers[4] / stroke.numbers[2] if len(stroke.numbers) > 4 else 0
        pieces = 1 if stroke.verb in ("box", "cone") else min(box.h, 20)
        rows = [
            (half * (tip + (1 - tip) * profile(n / pieces)), round(box.bottom - 1 - (box.h - 1) * n / pieces))
            for n in range(pieces + 1)
        ]
        east = [(round(box.x + half + reach), y) for reach, y in reversed(rows)]
        for start, steps, sun in _FACES[: 3 if box.w > 2 else 2]:
            west = [(round(box.x + half + reach * start), y) for reach, y in rows]
            pygame.draw.polygon(self._art, self.paint(stroke.ramp, stroke.step + steps, sun), west + east)
        if stroke.verb == "box" and min(box.size) > 4:
            for _ in range(box.w * box.h // 30):
                stain = rng.randrange(box.left, box.right - 1), rng.randrange(box.top, box.bottom), 2, 1
                pygame.draw.rect(self._art, self.paint(stroke.ramp, stroke.step - 1), stain)
            pygame.draw.rect(self._art, self.paint(stroke.ramp, stroke.step + 1, 1), (*box.topleft, box.w, 1))

    def _landform(self, stroke: Stroke, box: Rect, rng: Random) -> None:
        """Draws a landform as two faces either side of a ridge. The lit one fades into the ground."""
        ramp, step, dune = stroke.ramp, stroke.step, stroke.verb == "dune"
        faces = ((step - 3, step - 2, step - 1), 0.0), ((step + 2, step + 1, step, step - 1), 1.0)
        shaded, lit = (
            gradient(box.size, " ".join(self.paint(ramp, n, sun).hex[:7] for n in steps), 0, box.h)
            for steps, sun in faces
        )
        middle, west, east, crook = box.w / 2, 0.0, 0.0, 0.0
        for row in range(box.h):
            down = (row + 1) / box.h
            if dune:
                half, spine = 0.03 + 0.5 * down + 0.47 * down**2, sin(down * 4.2) * (0.1 + 0.2 * down)
            else:
                rough = min(0.06, 2 / middle)
                west, east, crook = (n * 0.8 + rng.uniform(-rough, rough) * 0.6 for n in (west, east, crook))
                half = down if stroke.verb == "peak" else 0.42 + down * 0.1 + max(0, down - 0.55) * 1.05
                spine = crook * 2 + (half * 0.15 if stroke.verb == "mesa" else 0)
            start, end = max(0, int(middle * (1 - half + west))), int(middle * (1 + half + east))
            fold = min(max(int(middle * (1 + spine)), start), end)
            band = min(box.h - 1, row + 9) if stroke.verb == "mesa" and row % 5 == 3 else row
            self._art.blit(shaded, (box.x + start, box.y + row), (start, band, fold - start, 1))
            self._art.blit(lit, (box.x + fold, box.y + row), (fold, band, end - fold, 1))

    def _lamps(self, colour: Color, box: Rect, rng: Random) -> None:
        for y in range(box.top, box.bottom, 3):
            for x in range(box.left, box.right, 2):
                if rng.random() < 0.25 + 0.3 * self._sky.glow:
                    self._art.set_at((x, y), colour)

    def _smoke(self, colour: Color, box: Rect, rng: Random) -> None:
        """Draws smoke that rises from the bottom middle of the box and is blown to the left."""
        for puff in range(12):
            up = puff / 11
            radius = max(1, round(box.w * (0.07 + 0.25 * up) * rng.uniform(0.7, 1.1)))
            cloud = Surface((3 * radius, 2 * radius), pygame.SRCALPHA)
            pygame.draw.ellipse(cloud, (*colour.rgb, 170 - 11 * puff), cloud.get_rect())
            self._art.blit(
                cloud, cloud.get_rect(center=(box.centerx - box.w * up**2, box.bottom - box.h * up))
            )
