"""Draws the weather's particles ("motes") over a fight, and keeps weather off roofed tiles."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface, Vector2

from game.ui.render.effects.lighting import Lighting
from game.ui.render.effects.primitives import hash_noise
from game.ui.render.ground.effects import WeatherLook
from game.ui.render.ground.looks import GroundLooks
from game.ui.render.maps.camera import Camera
from game.ui.render.maps.haze import lit_by
from game.view.records import FieldView


def weather_looks(field: FieldView, looks: GroundLooks) -> list[WeatherLook]:
    """Returns the weather looks that apply: the biome's own, then one for each weather tag that has art."""
    names = (looks.of_biome(field.ground.biome).air, *field.weather_tags)
    return [looks.air[name] for name in names if name in looks.air]


@contextmanager
def outdoors_only(surface: Surface, camera: Camera, roofs: NDArray[np.bool_] | None) -> Iterator[None]:
    """Whatever is drawn inside this block is kept off the tiles that have a roof."""
    if roofs is None:
        yield
        return
    # Each stretch of roofed tiles down a column starts at one change and ends at the next.
    changes = np.argwhere(np.diff(roofs, axis=1, prepend=False, append=False)).tolist()
    kept = []
    for (x, top), (_, bottom) in zip(changes[::2], changes[1::2], strict=True):
        start, end = round(camera.corner((x, top))), round(camera.corner((x + 1, bottom)))
        if box := Rect(start, end - start).clip(surface.get_clip()):
            kept.append((surface.subsurface(box).copy(), box))
    yield
    surface.fblits(kept)


@lru_cache(maxsize=8)
def _seeds(count: int) -> NDArray[np.float64]:
    """Returns three numbers from 0 to 1 for each mote: its starting x and y, and its nearness."""
    return np.array([[hash_noise(n, salt) for salt in range(3)] for n in range(count)]).reshape(-1, 3)


def _mote(colour: tuple[int, ...], side: int, east: int, south: int) -> Surface:
    mote = Surface((abs(east) + side, abs(south) + side), pygame.SRCALPHA)
    for n in range(steps := max(abs(east), abs(south)) + 1):
        x, y = east * n // steps - min(east, 0), south * n // steps - min(south, 0)
        mote.fill((*colour, 230 * (n + 1) // steps), (x, y, side, side))
    return mote


@lru_cache(maxsize=8)
def _motes(
    colours: tuple[str, ...], wind: tuple[float, float], length: int, light: tuple[int, ...], scale: float
) -> list[Surface]:
    """Returns a picture of a mote for each distance and colour, from the farthest to the nearest."""
    streak = Vector2(wind).normalize() * length * scale if any(wind) else Vector2()
    return [
        _mote(
            lit_by(Color(light), colour),
            round(max(1, near * 3 * scale)),
            round(streak.x * near),
            round(streak.y * near),
        )
        for near in (0.5, 0.8, 1.1)
        for colour in colours
    ]


def draw_motes(surface: Surface, air: WeatherLook, camera: Camera, lighting: Lighting, time: float) -> None:
    """Draws the drifting particles, but only over tiles that are in sight."""
    seeds, origin, size = _seeds(air.motes), np.array(camera.origin), np.array(camera.area.size)
    sway = np.sin(time + seeds[:, :2] * 40) * 9
    drift = (np.array(air.wind) * time * (0.6 + seeds[:, 2:]) + sway) * camera.scale
    points = (seeds[:, :2] * size + drift - origin * camera.tile_px) % size
    tiles = np.clip(points / camera.tile_px + origin, 0, np.array(lighting.sight.shape) - 1).astype(int)
    shown = lighting.sight[tiles[:, 0], tiles[:, 1]]
    light = lighting.sky.lerp("white", 1 if air.glows else 0.4)
    motes = _motes(tuple(air.colours), air.wind, air.streak, light[:3], camera.scale)
    kinds = (seeds[shown, 2] * len(motes)).astype(int).tolist()
    places = (points[shown] + camera.area.topleft).astype(int).tolist()
    surface.fblits(zip(map(motes.__getitem__, kinds), places, strict=True))
