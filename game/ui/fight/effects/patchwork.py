"""The lit ground, in square patches that are kept until the light or the marks on them change."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.fight.effects.lighting import Lighting
from game.ui.fight.effects.scars import Laid
from game.ui.ground.painter import GroundPainter
from game.ui.maps.camera import Camera

_SIDE = 200  # pixels, roughly: small enough to be lit within the processor's cache

_WHITE, _BLACK = b"\xff\xff\xff\xff", b"\0\0\0\xff"


def _tiles_along(tile_px: float) -> int:
    """A multiple of four makes a whole number of pixels at every zoom."""
    return 4 * max(1, round(_SIDE / tile_px / 4))


def patch_side(tile_px: float) -> int:
    """Also the most pixels by which a patch can stick out of the view."""
    return round(_tiles_along(tile_px) * tile_px)


class _Patch(NamedTuple):
    picture: Surface
    shroud: Surface | None  # over its unknown ground, if it has any
    shows: tuple[object, ...]
    lacking: int  # pieces of its ground that are still a blur
    lighting: Lighting
    marks: list[Laid]


def _part(tiles: Surface, box: Rect) -> tuple[Surface, bytes]:
    part = Surface(box.size, tiles.get_flags(), 32)
    part.blit(tiles, (0, 0), box, pygame.BLEND_RGBA_MAX)
    return part, pygame.image.tobytes(part, "RGBA")


@lru_cache(maxsize=1)
def _unknown(size: tuple[int, int]) -> Surface:
    """Shared by all the patches that are wholly unexplored."""
    return Surface(size, depth=32)


class Patchwork:
    def __init__(self, painter: GroundPainter) -> None:
        self._painter = painter
        self._patches: dict[tuple[float, int, int], _Patch] = {}
        self._shrouds: list[tuple[Surface, Vector2]] = []
        self.hazy = False
        """Whether `shroud` will be called. It takes effect with the next lighting."""

    def draw(self, surface: Surface, camera: Camera, lighting: Lighting, marks: list[Laid]) -> bool:
        """Returns whether every patch is finished."""
        corner = round(camera.corner((0, 0)))
        wanted = list(_patches(camera, surface.get_clip().move(-corner)))
        self._patches = {key: self._patches[key] for key, *_ in wanted if key in self._patches}
        self._shrouds = []
        for key, tiles, box in wanted:
            patch = self._patches.get(key)
            if patch and patch.lacking and patch.lacking != self._lacking(box, camera.tile_px):
                patch = patch._replace(shows=())
            if not (patch and patch.shows and patch.lighting is lighting and patch.marks is marks):
                patch = self._renewed(patch, tiles, box, camera.tile_px, lighting, marks)
            self._patches[key] = patch
            surface.blit(patch.picture, corner + box.topleft)
            if patch.shroud:
                self._shrouds.append((patch.shroud, corner + box.topleft))
        return not any(patch.lacking for patch in self._patches.values())

    def shroud(self, surface: Surface) -> None:
        """Blacks out the unknown again, after something has been drawn over the whole map."""
        surface.fblits(self._shrouds)

    def _lacking(self, box: Rect, tile_px: float) -> int:
        return self._painter.lacking(Rect((0, 0), box.size), (box.x / tile_px, box.y / tile_px), tile_px)

    def _renewed(
        self,
        old: _Patch | None,
        tiles: Rect,
        box: Rect,
        tile_px: float,
        lighting: Lighting,
        marks: list[Laid],
    ) -> _Patch:
        (veil, veiled), (light, lit) = _part(lighting.veil, tiles), _part(lighting.light, tiles)
        mine = [(image, place.move(-box.x, -box.y)) for image, place in marks if place.colliderect(box)]
        shows = (veiled, lit, mine, self.hazy)
        if old and old.shows == shows:
            return old._replace(lighting=lighting, marks=marks)
        count = tiles.w * tiles.h
        if veiled == _BLACK * count:
            return _Patch(_unknown(box.size), _unknown(box.size), shows, 0, lighting, marks)
        picture = old.picture if old and old.picture is not old.shroud else Surface(box.size, depth=32)
        origin = box.x / tile_px, box.y / tile_px
        finished = self._painter.draw(picture, picture.get_rect(), origin, tile_px, hurried=True)
        picture.fblits(mine)
        if any(veiled[3::4]):
            picture.blit(pygame.transform.smoothscale(veil, box.size))
        if lit != lit[:4] * count:
            picture.blit(pygame.transform.smoothscale(light, box.size), special_flags=pygame.BLEND_RGB_MULT)
        elif lit[:4] != _WHITE:
            picture.fill(light.get_at((0, 0)), special_flags=pygame.BLEND_RGB_MULT)
        shroud, lacking = None, 0 if finished else self._lacking(box, tile_px)
        if self.hazy and _BLACK[3] in veiled[3::4]:
            unknown = pygame.mask.from_surface(veil, 254).to_surface(
                setcolor="black", unsetcolor=(0, 0, 0, 0)
            )
            shroud = pygame.transform.smoothscale(unknown, box.size)
        return _Patch(picture, shroud, shows, lacking, lighting, marks)


def _patches(camera: Camera, view: Rect) -> Iterator[tuple[tuple[float, int, int], Rect, Rect]]:
    """The key, the pixels of the light's pictures and the place on the whole map of each patch in view.

    A patch runs from the middle of one tile to the middle of another, as smoothing between their lights does.
    """
    size = camera.tile_px
    count, side, shift = _tiles_along(size), patch_side(size), math.ceil(size / 2)
    for column in range((view.left + shift) // side, (view.right + shift - 1) // side + 1) if view else ():
        for row in range((view.top + shift) // side, (view.bottom + shift - 1) // side + 1):
            tiles = Rect(column * count, row * count, count + 1, count + 1)
            yield (size, column, row), tiles, Rect(column * side - shift, row * side - shift, side, side)
