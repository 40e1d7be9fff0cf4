"""The ground as it is lit and seen now."""

import math
from collections.abc import Mapping

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.content.schema.ground import Terrain
from game.ui import kit
from game.ui.fight.camera import Camera
from game.ui.fight.scene import Scene
from game.ui.ground.painter import GroundPainter
from game.ui.ground.survey import GroundLike
from game.view.records import FieldView

_NIGHT = np.array((0.17, 0.23, 0.42), np.float32)
_LAMP = np.array((1.0, 0.88, 0.62), np.float32)
_UNSEEN = np.array((0.63, 0.62, 0.71), np.float32)
_REMEMBERED = np.array((0.42, 0.42, 0.54), np.float32)
_LEVELS = 36
_kept: list[tuple[GroundLike, GroundPainter]] = []
_HAZE = {"mist": (186, 204, 212, 96), "storm": (186, 128, 70, 104)}


def _softened(sight: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """From 0 for the unseen to `_LEVELS` for the seen, blurred at the edges."""
    wide = np.pad(sight.astype(np.uint8), 1, mode="edge")
    across = wide[:-2] + 4 * wide[1:-1] + wide[2:]
    return np.asarray(across[:, :-2] + 4 * across[:, 1:-1] + across[:, 2:], np.uint8)


def _picture(colours: NDArray[np.float32]) -> Surface:
    picture = Surface(colours.shape[:2], depth=32)
    pygame.surfarray.blit_array(picture, (colours * 255).astype(np.uint8))
    return picture


def _lighting(field: FieldView) -> Surface:
    """The sky and the lamps: a pixel to a tile, to multiply the ground by."""
    ambient = _NIGHT + (1 - _NIGHT) * field.brightness**1.2
    light = np.tile(ambient, (*field.ground.size, 1))
    for (x, y), metres in field.lamps if field.brightness < 1 else ():
        radius = math.ceil(1.4 * metres / field.tile_metres) + 1
        left, top = max(0, x - radius), max(0, y - radius)
        part = light[left : x + radius + 1, top : y + radius + 1]
        across, down = np.ogrid[left : left + part.shape[0], top : top + part.shape[1]]
        glow = np.clip(1.3 - 1.3 * np.hypot(across - x, down - y) / radius, 0, 1)[..., None]
        np.maximum(part, ambient + (_LAMP - ambient) * glow, out=part)
    return _picture(light)


def _shading(sight: NDArray[np.bool_], hidden: NDArray[np.float32]) -> Surface:
    """The same for what is out of sight, through a palette, since it is made afresh for every step."""
    levels = pygame.surfarray.make_surface(_softened(sight))
    levels.set_palette(
        [(255 * (hidden + (1 - hidden) * n / _LEVELS)).astype(int).tolist() for n in range(_LEVELS + 1)]
    )
    shade = Surface(levels.size, depth=32)
    shade.blit(levels)
    return shade


def _painter_of(ground: GroundLike, terrains: Mapping[str, Terrain]) -> GroundPainter:
    """The last one is kept, since a town's map closes and opens again at every counter."""
    if not _kept or _kept[0][0] is not ground:
        _kept[:] = [(ground, GroundPainter(ground, terrains))]
    return _kept[0][1]


class Backdrop:
    """Keeps its picture until the camera or the scene changes."""

    def __init__(self, field: FieldView, terrains: Mapping[str, Terrain]) -> None:
        self._painter = _painter_of(field.ground, getattr(terrains, "terrain", terrains))
        self._scene: Scene | None = None
        self._lit = self._light = self._picture = self._overview = Surface((0, 0))
        self._sky: object = None
        self._painted: object = None

    def draw(self, canvas: kit.Canvas, camera: Camera, scene: Scene) -> None:
        self._relight(scene)
        shot = (camera.area.size, camera.origin, camera.tile_px)
        if shot != self._painted:
            self._picture = picture = Surface(camera.area.size, depth=32)
            picture.fill(kit.rgb("ground"))
            if self._painter.draw(picture, picture.get_rect(), camera.origin, camera.tile_px, budget=3):
                self._painted = shot
            else:
                self._painted = None
                canvas.animate()
            self._shade(picture, camera, scene.field)
        canvas.surface.blit(self._picture, camera.area)

    def overview(self, size: tuple[int, int], scene: Scene) -> Surface:
        self._relight(scene)
        if self._overview.size != size:
            self._overview = self._painter.overview(size).copy()
            light = pygame.transform.smoothscale(self._light, size)
            self._overview.blit(light, special_flags=pygame.BLEND_RGB_MULT)
        return self._overview

    def _relight(self, scene: Scene) -> None:
        if scene is not self._scene:
            if self._sky != (sky := (scene.field.brightness, scene.field.lamps)):
                self._sky, self._lit = sky, _lighting(scene.field)
            known = scene.level.seen > 0 if scene.level and not scene.level.seen.all() else None
            self._scene, self._light = scene, _shading(scene.sight, _UNSEEN if known is None else _REMEMBERED)
            if known is not None:
                self._light.blit(
                    _picture(np.dstack([known.astype(np.float32)] * 3)), special_flags=pygame.BLEND_RGB_MULT
                )
            self._light.blit(self._lit, special_flags=pygame.BLEND_RGB_MULT)
            self._painted, self._overview = None, Surface((0, 0))

    def _shade(self, picture: Surface, camera: Camera, field: FieldView) -> None:
        left, top = camera.tile_at(camera.area.topleft)
        right, bottom = camera.tile_at(camera.area.bottomright)
        tiles = Rect(left - 1, top - 1, right - left + 3, bottom - top + 3).clip(self._light.get_rect())
        if not tiles:
            return
        place = Rect(camera.corner(tiles.topleft) - camera.area.topleft, (0, 0))
        place.size = math.ceil(tiles.w * camera.tile_px), math.ceil(tiles.h * camera.tile_px)
        for tag in field.weather_tags:
            if tag in _HAZE:
                haze = Surface(place.size, pygame.SRCALPHA)
                haze.fill(_HAZE[tag])
                picture.blit(haze, place)
        # Enlarging puts each pixel at its tile's corner, so one more is added and all are shifted by half.
        part = pygame.surfarray.array3d(self._light.subsurface(tiles))
        padded = Surface((tiles.w + 2, tiles.h + 2), depth=32)
        pygame.surfarray.blit_array(padded, np.pad(part, ((1, 1), (1, 1), (0, 0)), mode="edge"))
        spread = place.inflate(camera.tile_px, camera.tile_px)
        picture.set_clip(place)
        picture.blit(pygame.transform.smoothscale(padded, spread.size), spread, None, pygame.BLEND_RGB_MULT)
        picture.set_clip(None)
