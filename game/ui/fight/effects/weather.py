"""What is in the air: haze, drifting banks and motes."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Surface, Vector2

from game.content.library import Content
from game.ui.fight.camera import Camera
from game.ui.fight.effects.film import luck
from game.ui.fight.effects.lighting import Lighting
from game.ui.fight.scene import Scene
from game.ui.ground.effects import Air
from game.ui.ground.looks import Looks
from game.ui.ground.textures import SIDE, clouds
from game.view.records import FieldView

_STRETCH = (6, 3)  # pixels to each point of a bank


def airs_of(field: FieldView, content: Content, looks: Looks) -> list[Air]:
    tags = () if content.biome[field.ground.biome].indoors else field.weather_tags
    return [looks.air[name] for name in (looks.of_biome(field.ground.biome).air, *tags) if name in looks.air]


@lru_cache(maxsize=3)
def _banks(colour: str, haze: int, banks: int) -> Surface:
    depth = np.clip(clouds("banks", 32) * 0.75 + clouds("wisps", 8) * 0.2 + 0.3, 0, 1)
    sheet = Surface((SIDE, SIDE), pygame.SRCALPHA)
    sheet.fill(colour)
    pygame.surfarray.pixels_alpha(sheet)[:] = np.minimum(haze + np.round(depth * 12) / 12 * banks, 255)
    return pygame.transform.scale_by(sheet, _STRETCH)


def draw_banks(picture: Surface, airs: Sequence[Air], camera: Camera, time: float) -> None:
    for air in airs:
        if air.haze or air.banks:
            sheet = _banks(air.colours[0], air.haze, air.banks)
            drift = Vector2(air.wind) * time * camera.scale * 0.7 - Vector2(camera.origin) * camera.tile_px
            xs = range(int(drift.x) % sheet.width - sheet.width, picture.width, sheet.width)
            ys = range(int(drift.y) % sheet.height - sheet.height, picture.height, sheet.height)
            picture.fblits([(sheet, (x, y)) for x in xs for y in ys])


@lru_cache(maxsize=8)
def _motes(count: int) -> NDArray[np.float64]:
    """For each: where it starts across and down, and how near the eye it is."""
    return np.array([[luck(n, salt) for salt in range(3)] for n in range(count)]).reshape(-1, 3)


def draw_motes(
    picture: Surface, air: Air, camera: Camera, scene: Scene, light: Lighting, time: float
) -> None:
    """Only over ground that is in sight, so that they tell nothing of the rest."""
    seeds, origin = _motes(air.motes), np.array(camera.origin)
    near = seeds[:, 2:]
    drift = (np.array(air.wind) * time * (0.6 + near) + np.sin(time + seeds[:, :2] * 40) * 9) * camera.scale
    points = (seeds[:, :2] * picture.size + drift - origin * camera.tile_px) % picture.size
    tiles = np.floor(points / camera.tile_px + origin).astype(int)
    inside = np.clip(tiles, 0, np.array(scene.sight.shape) - 1)
    shown = (tiles == inside).all(axis=1) & scene.sight[inside[:, 0], inside[:, 1]]
    dimming = 0 if air.glows else light.darkness * 0.6
    colours = [Color(code).lerp(light.sky.lerp("black", 0.5), dimming) for code in air.colours]
    heading = Vector2(air.wind).normalize() * air.streak * camera.scale if any(air.wind) else Vector2()
    for x, y, size in np.hstack([points, near])[shown].tolist():
        colour, side = (
            colours[int(size * 997) % len(colours)],
            max(1, round((1.2 + 2.2 * size) * camera.scale)),
        )
        if air.streak:
            pygame.draw.line(picture, colour, (x, y), (x, y) - heading * (0.4 + size), max(1, side - 1))
        else:
            pygame.draw.rect(picture, colour, (x, y, side, side))
