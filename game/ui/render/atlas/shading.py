"""Shades each kind of overworld relief, such as hills or dunes.

Each function in `RELIEFS` gives every pixel an offset along its land's colour ramp. The constants only affect
appearance.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.base.masks import Mask
from game.base.noise import Field
from game.ui.render.atlas.looks import Relief
from game.ui.render.atlas.pixel_grid import PixelGrid, sunlit, towards_sun
from game.ui.render.ground.looks import TILE, Texture
from game.ui.render.ground.textures import SIDE, texture


class LandArea(NamedTuple):
    """The rectangle of pixels that bounds one land."""

    paper: PixelGrid
    part: tuple[slice, slice]
    depth: Field  # 0 at the land's border, up to 1 well inside it

    def noise(self, across: int, variant: int = 0) -> Field:
        return self.paper.noise(across, variant)[self.part]

    def rough(self, across: int, variant: int = 0) -> Field:
        """Returns noise with finer noise added, for ragged outlines."""
        return np.asarray(self.noise(across, variant) + (self.noise(14) * 8 + self.noise(6) * 2.4) / across)

    def grid(self) -> tuple[Field, Field]:
        return self.paper.x[self.part[0]], self.paper.y[:, self.part[1]]

    def texture(self, name: Texture) -> Field:
        x, y = (axis.astype(int).ravel() % SIDE for axis in self.grid())
        return np.asarray(texture(name, TILE)[x][:, y])


class Shading(NamedTuple):
    steps: Field  # offsets along the ramp
    accent: Mask | None = None  # where the land's second ramp is used


def _hills(area: LandArea) -> Shading:
    knolls = np.clip(area.rough(22) * 2.2 - 0.3, 0, 1)
    steps = sunlit(area.rough(30) + knolls * 0.55) * 12 + knolls * 0.4 + area.texture("grit") * 0.8 - 0.2
    return Shading(steps, area.rough(30, 1) + area.paper.dither[area.part] * 0.5 > 0.3)


def _waves(area: LandArea, apart: int, lean: float) -> Field:
    x, y = area.grid()
    phase = (x * lean + y + area.noise(30) * apart * 1.15 + area.noise(14) * 3.5) / apart % 1
    profile = np.where(phase < 0.7, phase * 2.6 - 0.6, (phase - 0.7) * 6 - 2.7)
    strength = np.clip(area.noise(30, 1) + 0.85, 0.1, 1) * np.clip(area.depth * 2.5, 0.2, 1)
    return np.asarray(profile * strength + area.noise(70) * 0.5)


def _dunes(area: LandArea) -> Shading:
    return Shading(_waves(area, 12, 0.55))


def _ergs(area: LandArea) -> Shading:
    return Shading(_waves(area, 22, -0.45) * 1.2 + area.texture("ripples") * 0.6)


def _terraced(tiers: Field, drop: int) -> Field:
    """Shades terraces: a bright lip on each tier, and a cliff below its southern and eastern edges."""
    above = np.pad(tiers, ((0, 0), (drop, 0)), "edge")[:, :-drop]
    cliff = (above > tiers) | (towards_sun(tiers) > tiers)
    return np.asarray(
        np.where(cliff, -2.7, (tiers > towards_sun(tiers)) * 1.4 - (towards_sun(tiers, drop + 1) > tiers))
    )


def _mesas(area: LandArea) -> Shading:
    tiers = np.floor(np.clip((area.rough(22) + 0.75) * np.minimum(area.depth * 2, 1) * 2, 0, 3))
    return Shading(_terraced(tiers, 3) + tiers * 0.75 - 0.8 + area.texture("grit") * 0.5)


def _seabed(area: LandArea) -> Shading:
    shores = np.floor(np.clip(area.depth * 3.4 + area.noise(14) * 0.25, 0, 3))
    brine = (area.rough(30, 1) * area.depth) > 0.72
    steps = (
        shores * 0.5
        - 1.2
        - (shores != towards_sun(shores)) * 0.9
        + area.texture("cracks") * (shores > 1) * 1.1
    )
    return Shading(
        np.where(brine, _terraced(-1.0 * brine, 1) * 0.7 - 1 + area.texture("mire") * 0.6, steps), brine
    )


def _blocks(area: LandArea) -> Shading:
    x, y = area.grid()
    east, west = x + 2 * y, x - 2 * y
    built = area.rough(30, 1) + area.depth + area.paper.dither[area.part] * 0.35 > 0.8
    streets = built & ((east % 26 < 2) | (west % 26 < 2)) & (area.noise(6) > -0.3)
    lots = (east // 26 * 7 + west // 26 * 3) % 5 * 0.3 - 0.3
    ground = sunlit(area.rough(30)) * 9 + area.texture("grit") * 0.8
    return Shading(ground + built * (lots - 0.9) - streets * 1.8, built)


def _cinders(area: LandArea) -> Shading:
    seam = np.abs(area.rough(30, 1)) + np.maximum(0.9 - area.noise(30) - area.depth * 0.7, 0) * 0.3
    scorch = np.clip(1 - seam * 6, 0, 1)
    steps = sunlit(area.rough(30)) * 13 + area.texture("grit") * 0.6 - scorch * 2.6
    return Shading(np.where(seam < 0.035, 2.6 - seam * 90, steps), seam < 0.035)


def _craters(area: LandArea) -> Shading:
    x, y = area.grid()
    apart = 52
    row = y // apart
    x = x + row * row * 19
    column = x // apart
    jitter = (column * 37 + row * 101 + column * row * 13) % 17 / 17
    dx, dy = x % apart - 18 - jitter * 16, y % apart - 16 - jitter * 7 % 1 * 20
    radius = np.hypot(dx, dy * 1.25) / (5 + jitter * 3 % 1 * 8) + area.noise(6) * 0.06
    radius += (jitter * 5 % 1 < 0.3) * 9
    bowl = np.where(radius < 1, radius**2, np.clip(1 - (radius - 1) * 2.5, 0, 1) * 0.5 + 0.5)
    glaze = area.texture("plates") * 0.9 + sunlit(area.rough(30)) * 9
    return Shading(np.clip(sunlit(bowl) * 13, -3, 3) + np.where(radius < 1, -1, glaze))


def _ridges(area: LandArea) -> Shading:
    return Shading(sunlit(-np.abs(area.rough(22))) * 13 + area.texture("grit") * 0.6)


def _pools(area: LandArea) -> Shading:
    wet = (
        area.noise(14, 1) * 0.8 + area.noise(6) * 0.3 + area.noise(30) * 0.3 + 0.62
    ) * area.depth**0.5 - 0.75
    pool = wet > 0
    banks = _terraced(-1.0 * pool, 1)
    mud = area.texture("grit") * 0.8 + np.clip(wet * -2, 0, 1.2) - 0.8
    return Shading(banks + np.where(pool, np.minimum(wet * 4.5, 2.6) - 1.4, mud), pool)


RELIEFS: dict[Relief, Callable[[LandArea], Shading]] = {
    "hills": _hills,
    "dunes": _dunes,
    "ergs": _ergs,
    "mesas": _mesas,
    "seabed": _seabed,
    "blocks": _blocks,
    "cinders": _cinders,
    "craters": _craters,
    "ridges": _ridges,
    "pools": _pools,
}
