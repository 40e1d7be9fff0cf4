"""Works out the light on each tile, and the translucent "veil" that dims tiles out of sight."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface

from game.base.geometry import Tile
from game.base.masks import grown
from game.content.library import Content
from game.ui.map_scene import Scene
from game.ui.render.ground.country import Excerpt, beyond
from game.ui.render.ground.looks import GroundLooks
from game.ui.render.substances.coverage import Coverage
from game.view.records import FieldView

_NIGHT, _MOON = Color(26, 42, 104), (40, 70, 150)
_FLAME, _EYES = "#ffc880", "#ffeed8"
_FIRE = "#ffb464"
_EYES_METRES = 11  # the party is never quite in the dark
_UNSEEN, _REMEMBERED = (34, 26, 66, 84), (38, 44, 72, 178)
_MEMORY_LIGHT = (128, 134, 168)
_LEVELS = 36
_WALL_METRES = 2  # anything this tall stops the light of a fire
# How far past the edge a lamp's light reaches, in tiles, and how far sight does, as a share of the map.
_LIGHT_FADE, _SIGHT_FADE = 6, 0.3


class Lamp(NamedTuple):
    tile: Tile
    metres: int
    colour: str


def sky_colour(looks: GroundLooks, brightness: float, hour: float | None) -> Color:
    """Returns the colour of the ambient light. `hour` is None indoors."""
    light = _NIGHT.lerp("white", brightness**0.75)
    if hour is None:
        return light
    stops = sorted((int(at) + day, code) for at, code in looks.hour.items() for day in (-24, 0, 24))
    start, before = max(stop for stop in stops if stop[0] <= hour)
    end, after = min(stop for stop in stops if stop[0] > hour)
    tint = Color(before).lerp(after, (hour - start) / (end - start))
    return Color([light[n] * tint[n] // 255 for n in range(3)])


def glow_colour(looks: GroundLooks, art: str) -> str:
    """Returns the colour of the light that a glowing substance casts."""
    mote = looks.mote.get(art)
    return mote.light if mote and mote.light else _FIRE


def _hour(scene: Scene, content: Content) -> float | None:
    """Returns the hour to tint the light by, or None indoors.

    It is the clock's hour, unless the fight was set up with a light level that belongs to other hours.
    """
    if content.biome[scene.field.ground.biome].indoors:
        return None
    hour, minute = divmod(scene.view.minute, 60)
    hours = content.light[scene.field.light_id].hours
    return hour + minute / 60 if hour in hours or not hours else hours[-2:][0]


@lru_cache(maxsize=64)
def _pool(tiles: int, colour: str) -> Surface:
    """Returns a lamp's circle of light, at one pixel per tile and with a radius of `tiles`."""
    x, y = np.indices((2 * tiles + 1,) * 2) - tiles
    level = np.clip(1.35 * (1 - np.hypot(x, y) / tiles), 0, 1)[..., None] ** 0.7
    pool = Surface(x.shape, depth=32)
    pygame.surfarray.blit_array(pool, (level * Color(colour).lerp("white", 0.3)[:3]).astype(np.uint8))
    return pool


@lru_cache(maxsize=256)
def _walled_pool(tiles: int, colour: str, walls: bytes) -> Surface:
    """Returns a lamp's circle of light, cut off by the walls round it. `walls` is a mask of its size."""
    pool = _pool(tiles, colour).copy()
    lamp = np.zeros(pool.size, bool)
    lamp[tiles, tiles] = True
    reached = _not_walled_off(lamp, np.frombuffer(walls, bool).reshape(pool.size), tiles)
    pygame.surfarray.pixels3d(pool)[~reached] = 0
    return pool


def _softened(sight: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Returns each tile's visibility, from 0 (unseen) to `_LEVELS` (seen), blurred at the edges."""
    wide = np.pad(sight.astype(np.uint8), 2, mode="edge")
    across = wide[:-2] + 4 * wide[1:-1] + wide[2:]
    return np.asarray(across[:, :-2] + 4 * across[:, 1:-1] + across[:, 2:], np.uint8)


def _walls(field: FieldView, content: Content, tiles: Rect) -> NDArray[np.bool_]:
    """Returns which of those tiles stop light. They may reach past the edge of the map."""
    ground = field.ground
    tall = np.array([content.terrain[name].height >= _WALL_METRES for name in ground.palette])
    return np.asarray(tall[Excerpt(tiles, ground.size, endless=False).pick(ground.terrain)])


def _not_walled_off(sources: NDArray[np.bool_], walls: NDArray[np.bool_], steps: int) -> NDArray[np.bool_]:
    """Returns the tiles that light reaches in so many steps. It falls on a wall, and goes no further."""
    lit, open_ground = sources, sources | ~walls
    for _ in range(steps):
        lit = grown(lit & open_ground)
    return lit


def _graded(levels: NDArray[np.uint8], unseen: Color, seen: Color) -> Surface:
    """Turns levels into colours: 0 is `unseen`, `_LEVELS` is `seen`, and `_LEVELS + 1` is black."""
    picture = Surface(levels.shape, pygame.SRCALPHA)
    colours = [*(unseen.lerp(seen, n / _LEVELS) for n in range(_LEVELS + 1)), Color(0, 0, 0)]
    codes = np.array([picture.map_rgb(colour) & 0xFFFFFFFF for colour in colours], np.uint32)
    pygame.surfarray.blit_array(picture, codes.take(levels))
    return picture


def _cut(whole: Surface, pixels: Rect) -> Surface:
    """Returns that part of a picture, with nothing where it reaches past the edge."""
    part = Surface(pixels.size, whole.get_flags(), 32)
    part.blit(whole, (0, 0), pixels, pygame.BLEND_RGBA_MAX)
    return part


def _faded(whole: Surface, pixels: Rect, viewer: Tile, far: Color, fade: NDArray[np.floating]) -> Surface:
    """Returns that part of a picture. Its edge is drawn out from the viewer, to `far` where `fade` is 1."""
    part = Surface(pixels.size, whole.get_flags(), 32)
    part.fill(far)
    if fade.min() < 1:
        start = np.array(viewer)[:, None, None] + 1
        rays = np.mgrid[pixels.left : pixels.right, pixels.top : pixels.bottom] - start
        room = np.where(rays > 0, np.array(whole.size)[:, None, None] - 1 - start, start)
        xs, ys = start + (rays / np.maximum(1, (abs(rays) / room).max(axis=0))).round().astype(np.intp)
        # The two pictures have one format, so their bytes can be blended in whatever order they lie.
        near, distant = (
            np.ascontiguousarray(codes)[..., None].view(np.uint8).astype(np.float32)
            for codes in (pygame.surfarray.pixels2d(whole)[xs, ys], pygame.surfarray.array2d(part))
        )
        mixed = (near + (distant - near) * np.minimum(fade, 1)[..., None]).astype(np.uint8)
        pygame.surfarray.blit_array(part, mixed.view(np.uint32)[..., 0])
    return part


class Lighting:
    """The light of one scene. `veil` is drawn over the ground, and the result is multiplied by `light`.

    Both have one pixel per tile, plus a one-pixel border so that they can be smoothed up to the map's edge.
    """

    def __init__(
        self,
        scene: Scene,
        content: Content,
        looks: GroundLooks,
        tints: bool = True,
        coverages: Sequence[Coverage] = (),
    ) -> None:
        """Without `tints` the light is as bright or as dark, but has no colour."""
        field, hour = scene.field, _hour(scene, content)
        self.sight, self.tints = scene.sight, tints
        self._viewer = scene.here
        self._open = scene.level is None and hour is not None
        self.sky = sky_colour(looks, field.brightness, hour)
        unknown = scene.level.seen == 0 if scene.level and not scene.level.seen.all() else None
        self.darkness = 1 - field.brightness
        self.lamps = self._lamps(scene, looks) if self.darkness else []
        self.light = Surface((field.ground.size[0] + 2, field.ground.size[1] + 2), depth=32)
        self.light.fill(self.sky)
        eyes = [
            Lamp(friend.tile, _EYES_METRES, _EYES)
            for friend in scene.friends
            if unknown is not None or field.brightness < 0.5
        ]
        for (x, y), metres, colour in (*self.lamps, *eyes):
            tiles = math.ceil(1.4 * metres / field.tile_metres) + 1
            pool = _pool(tiles, colour)
            if scene.level:
                around = Rect(x - tiles, y - tiles, 2 * tiles + 1, 2 * tiles + 1)
                pool = _walled_pool(tiles, colour, _walls(field, content, around).tobytes())
            self.light.blit(pool, (x + 1 - tiles, y + 1 - tiles), special_flags=pygame.BLEND_RGB_MAX)
        for coverage in coverages:
            if coverage.layer.glow and self.darkness:
                self._add_glow(coverage, glow_colour(looks, coverage.layer.art), field, content)
        levels = _softened(scene.sight)
        moonlight = Color(*_MOON, 0 if hour is None else round(90 * self.darkness**2))
        if not tints:
            self.sky, moonlight = self.sky.grayscale(), moonlight.grayscale()
            self.light = pygame.transform.grayscale(self.light)
        self._distant = Color(_UNSEEN).lerp(_REMEMBERED, self.darkness * 0.6)
        if unknown is not None:
            # What is remembered looks the same at any hour, and no lamp shows in it.
            self.light.blit(_graded(levels, Color(_MEMORY_LIGHT), Color(*_MEMORY_LIGHT, 0)))
            levels[np.pad(unknown, 1, mode="edge")] = _LEVELS + 1
            self.veil = _graded(levels, Color(_REMEMBERED), moonlight)
        else:
            unseen = Color(_UNSEEN).lerp(_REMEMBERED, self.darkness * 0.6)
            self.veil = _graded(levels, moonlight.lerp(unseen, 0.55 if scene.exploring else 1), moonlight)

    def _add_glow(self, coverage: Coverage, colour: str, field: FieldView, content: Content) -> None:
        """Lights the ground round a glowing layer. A broad fire throws its light further than a small one."""
        reach = math.ceil(coverage.layer.glow / field.tile_metres * 1.7) + 1
        tiles = coverage.tiles.inflate(4 * reach, 4 * reach)
        burning = coverage.levels(tiles) > 0
        level = burning.astype(np.float32)
        for _ in range(4):
            sums = np.cumsum(np.pad(level, ((reach // 2 + 1, reach // 2), (0, 0))), axis=0)
            span = reach // 2 * 2 + 1
            level = ((sums[span:] - sums[:-span]) / span).T
        level *= _not_walled_off(burning, _walls(field, content, tiles), 2 * reach)
        # It takes the place of the sky's light, for the brighter of orange and blue would be pink.
        glow = Surface(tiles.size, pygame.SRCALPHA)
        glow.fill(Color(colour).lerp("white", 1 - self.darkness**0.4))
        pygame.surfarray.pixels_alpha(glow)[:] = np.tanh(np.sqrt(np.maximum(level, 0)) * 4.5) * 255
        self.light.blit(glow, tiles.move(1, 1))

    def excerpt(self, pixels: Rect) -> tuple[Surface, Surface]:
        """Returns that part of `veil` and of `light`. Past their edge, they fade to unseen country."""
        if self.veil.get_rect().contains(pixels):
            return self.veil.subsurface(pixels), self.light.subsurface(pixels)
        if not self._open:
            return _cut(self.veil, pixels), _cut(self.light, pixels)
        outside, middle = beyond(pixels, self.veil.size), self._viewer
        return (
            _faded(self.veil, pixels, middle, self._distant, outside / (_SIGHT_FADE * self.veil.width)),
            _faded(self.light, pixels, middle, self.sky, outside / _LIGHT_FADE),
        )

    @staticmethod
    def _lamps(scene: Scene, looks: GroundLooks) -> list[Lamp]:
        ground = scene.field.ground
        halos = [look.halo if (look := looks.terrain.get(name)) else None for name in ground.palette]
        return [
            Lamp(tile, metres, halos[ground.terrain[tile]] or _FLAME) for tile, metres in scene.field.lamps
        ]

    def tint(self, tile: Tile) -> tuple[int, int, int]:
        """Returns the light on a figure: brighter than the ground's, and rounded to help caching."""
        r, g, b = (
            min(255, 16 * round(level / 16))
            for level in self.light.get_at((tile[0] + 1, tile[1] + 1)).lerp("white", 0.55)[:3]
        )
        return r, g, b
