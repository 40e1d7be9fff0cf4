"""What is in the air: haze, drifting banks and motes."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Surface, Vector2

from game.content.library import Content
from game.ui.fight.camera import Camera
from game.ui.fight.effects.film import luck
from game.ui.fight.scene import Scene
from game.ui.ground.effects import Air
from game.ui.ground.looks import Looks
from game.ui.ground.textures import SIDE, clouds
from game.view.records import FieldView

_STRETCH = (5, 2)  # pixels to each point of a bank


def airs_of(field: FieldView, content: Content, looks: Looks) -> list[Air]:
    tags = () if content.biome[field.ground.biome].indoors else field.weather_tags
    return [looks.air[name] for name in (looks.of_biome(field.ground.biome).air, *tags) if name in looks.air]


@lru_cache(maxsize=3)
def _banks(colour: tuple[int, ...], haze: int, banks: int) -> Surface:
    depth = np.clip(clouds("banks", 32) * 0.75 + clouds("wisps", 8) * 0.2 + 0.3, 0, 1)
    sheet = Surface((SIDE, SIDE), pygame.SRCALPHA)
    sheet.fill(colour)
    pygame.surfarray.pixels_alpha(sheet)[:] = np.minimum(haze + np.round(depth * 12) / 12 * banks, 255)
    return pygame.transform.scale_by(sheet, _STRETCH)


def _under(sky: Color, colour: str) -> tuple[int, ...]:
    """In few enough steps that the passing minutes seldom change it."""
    return tuple(own * (light | 15) // 255 for own, light in zip(Color(colour)[:3], sky[:3], strict=True))


def draw_banks(surface: Surface, air: Air, camera: Camera, sky: Color, time: float) -> None:
    sheet, area = _banks(_under(sky, air.colours[0]), air.haze, air.banks), camera.area
    drift = Vector2(air.wind) * time * camera.scale * 0.7 + camera.corner((0, 0))
    xs = range(int(drift.x) % sheet.width - sheet.width, area.right, sheet.width)
    ys = range(int(drift.y) % sheet.height - sheet.height, area.bottom, sheet.height)
    surface.fblits([(sheet, (x, y)) for x in xs for y in ys])


@lru_cache(maxsize=8)
def _seeds(count: int) -> NDArray[np.float64]:
    """For each mote: where it starts across and down, and how near the eye it is."""
    return np.array([[luck(n, salt) for salt in range(3)] for n in range(count)]).reshape(-1, 3)


@lru_cache(maxsize=128)
def _mote(colour: tuple[int, ...], side: int, east: int, south: int) -> Surface:
    mote = Surface((abs(east) + side, abs(south) + side), pygame.SRCALPHA)
    for n in range(steps := max(abs(east), abs(south)) + 1):
        x, y = east * n // steps - min(east, 0), south * n // steps - min(south, 0)
        mote.fill((*colour, 230 * (n + 1) // steps), (x, y, side, side))
    return mote


def draw_motes(surface: Surface, air: Air, camera: Camera, scene: Scene, sky: Color, time: float) -> None:
    """Only over ground that is in sight."""
    seeds, origin, size = _seeds(air.motes), np.array(camera.origin), np.array(camera.area.size)
    sway = np.sin(time + seeds[:, :2] * 40) * 9
    drift = (np.array(air.wind) * time * (0.6 + seeds[:, 2:]) + sway) * camera.scale
    points = (seeds[:, :2] * size + drift - origin * camera.tile_px) % size
    tiles = np.clip(points / camera.tile_px + origin, 0, np.array(scene.sight.shape) - 1).astype(int)
    shown = scene.sight[tiles[:, 0], tiles[:, 1]]
    streak = Vector2(air.wind).normalize() * air.streak * camera.scale if any(air.wind) else Vector2()
    motes = [
        _mote(
            _under(sky.lerp("white", 1 if air.glows else 0.4), colour),
            round(max(1, near * 3 * camera.scale)),
            round(streak.x * near),
            round(streak.y * near),
        )
        for near in (0.5, 0.8, 1.1)
        for colour in air.colours
    ]
    kinds = (seeds[shown, 2] * len(motes)).astype(int).tolist()
    places = (points[shown] + camera.area.topleft).tolist()
    surface.fblits([(motes[kind], place) for kind, place in zip(kinds, places, strict=True)])
