"""Caches the lit ground in square patches, each redrawn only when its light or its marks change.

The patches share one buffer, a little larger than the view. The buffer wraps round at its edges, so a patch
that scrolls in takes the place of one that has left, and a few large blits draw the whole view.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.kit.canvas import padded_surface
from game.ui.render.effects.lighting import Lighting
from game.ui.render.effects.scars import Decal
from game.ui.render.ground.effects import PoolLook
from game.ui.render.ground.painter import GroundPainter, Key
from game.ui.render.maps.camera import Camera
from game.ui.render.maps.haze import tile_over
from game.ui.render.substances import pools
from game.ui.render.substances.coverage import Coverage

_SIDE = 200  # pixels, roughly: small enough to be lit within the processor's cache

_WHITE, _BLACK = b"\xff\xff\xff\xff", b"\0\0\0\xff"


@dataclass
class _Patch:
    tiles: Rect  # its area of the Lighting pictures, which have a pixel per tile
    box: Rect  # its place on the whole map
    picture: Surface  # its area of the buffer
    shroud: Surface | None = None  # black over its unexplored ground, if it has any
    lacking: list[Key] = field(default_factory=list)  # unpainted chunks, shown as a blur
    shows: tuple[object, ...] = ()  # what it was last drawn from, to detect a change


class _LightPatch:
    """The part of `Lighting.light` or `Lighting.veil` that covers one patch."""

    def __init__(self, picture: Surface) -> None:
        self.picture = picture
        self.pixels = pygame.image.tobytes(self.picture, "RGBA")
        self.varies = self.pixels != self.pixels[:4] * (picture.width * picture.height)


@lru_cache(maxsize=1)
def _unknown(size: tuple[int, int]) -> Surface:
    """Returns one black surface, shared by all the patches that are wholly unexplored."""
    return Surface(size, depth=32)


@lru_cache(maxsize=2)
def _uniform_veil(colour: bytes, size: tuple[int, int]) -> Surface:
    """Returns a veil of one colour, shared by all the patches that have that veil all over."""
    veil = Surface(size, pygame.SRCALPHA)
    veil.fill(tuple(colour))
    return veil


def _shade(picture: Surface, veil: _LightPatch, light: _LightPatch) -> None:
    if veil.varies:
        picture.blit(pygame.transform.smoothscale(veil.picture, picture.size))
    elif veil.pixels[3]:
        picture.blit(_uniform_veil(veil.pixels[:4], picture.size))
    if light.varies:
        picture.blit(
            pygame.transform.smoothscale(light.picture, picture.size), (0, 0), None, pygame.BLEND_RGB_MULT
        )
    elif light.pixels[:4] != _WHITE:
        picture.fill(tuple(light.pixels[:4]), special_flags=pygame.BLEND_RGB_MULT)


class GroundCache:
    def __init__(self, painter: GroundPainter) -> None:
        self._painter = painter
        self._patches: dict[tuple[float, int, int], _Patch] = {}
        self._lit_by: tuple[Lighting, list[Decal]] | None = None
        self._corner = Vector2()
        self._buffer = self._backing = Surface((0, 0))
        self.pools: Sequence[tuple[Coverage, PoolLook]] = ()
        """What lies flat on the ground. It takes effect with the next lighting."""
        self.hazy = False
        """Whether `shroud` will be called. It takes effect with the next lighting."""

    def draw(self, surface: Surface, camera: Camera, lighting: Lighting, marks: list[Decal]) -> bool:
        """Draws the ground in view. Returns False while any of it is a blur or out of date."""
        self._corner, size = round(camera.corner((0, 0))), camera.tile_px
        changed = not (self._lit_by and self._lit_by[0] is lighting and self._lit_by[1] is marks)
        self._lit_by = lighting, marks
        view = surface.get_clip().move(-self._corner)
        _, side, shift = _grid(size)
        self._resize_buffer(
            Rect((0, 0), [(math.ceil(length / side) + 1) * side for length in camera.area.size])
        )
        self._patches = {key: self._patches.get(key) or self._blank(*key) for key in _keys(view, size)}
        repainted = self._painter.take_repainted()
        for patch in self._patches.values():
            if patch.tiles.collidelist(repainted) >= 0 or (
                patch.lacking and patch.lacking != self._painter.lacking(patch.box, size)
            ):
                patch.shows = ()
            if changed or not patch.shows:
                self._light(patch, size, lighting, marks)
        tile_over(surface, self._buffer, self._corner - Vector2(shift))
        waiting = any(patch.lacking for patch in self._patches.values())
        return not (waiting or self._painter.outdated(self.covered, size))

    @property
    def covered(self) -> Rect:
        """The pixels of the map that the patches in view take up."""
        boxes = [patch.box for patch in self._patches.values()]
        return boxes[0].unionall(boxes) if boxes else Rect()

    def shroud(self, surface: Surface) -> None:
        """Blacks out the unknown again, after something has been drawn over the whole map."""
        patches = self._patches.values()
        surface.fblits([(each.shroud, self._corner + each.box.topleft) for each in patches if each.shroud])

    def _resize_buffer(self, room: Rect) -> None:
        """Resizes the buffer. Its memory is reused across zooms, because fresh memory is slow to touch."""
        if room.size != self._buffer.size:
            self._patches = {}
            if not self._backing.get_rect().contains(room):
                size = room.union(self._backing.get_rect()).size
                self._buffer = self._backing = Surface((0, 0))  # so that there are never two
                self._backing = padded_surface(size)
            self._buffer = self._backing.subsurface(room)

    def _blank(self, tile_px: float, column: int, row: int) -> _Patch:
        count, side, shift = _grid(tile_px)
        place = Rect(column * side % self._buffer.width, row * side % self._buffer.height, side, side)
        box = Rect(column * side - shift, row * side - shift, side, side)
        return _Patch(
            Rect(column * count, row * count, count + 1, count + 1), box, self._buffer.subsurface(place)
        )

    def _light(self, patch: _Patch, tile_px: float, lighting: Lighting, marks: list[Decal]) -> None:
        """Redraws a patch with its marks and light, unless they are the same as last time."""
        box, (veil, light) = patch.box, map(_LightPatch, lighting.excerpt(patch.tiles))
        picture = patch.picture
        mine = [(image, place.move(-box.x, -box.y)) for image, place in marks if place.colliderect(box)]
        tiles = patch.tiles.move(-1, -1)
        puddles = pools.puddles(self.pools, tiles)
        if patch.shows == (shows := (veil.pixels, light.pixels, mine, self.hazy, puddles)):
            return
        patch.shows, patch.shroud, patch.lacking = shows, None, []
        if not veil.varies and veil.pixels.startswith(_BLACK):
            patch.shroud = _unknown(box.size)
            picture.blit(patch.shroud)
            return
        if self._painter.endless or self._painter.land(tile_px).colliderect(box):
            patch.lacking, origin = self._painter.lacking(box, tile_px), (box.x / tile_px, box.y / tile_px)
            self._painter.draw(picture, picture.get_rect(), origin, tile_px, hurried=True)
            picture.fblits(mine)
            for puddle in puddles:
                pools.paint(picture, tiles, puddle)
            _shade(picture, veil, light)
        if self.hazy and _BLACK[3] in veil.pixels[3::4]:
            unknown = pygame.mask.from_surface(veil.picture, 254).to_surface(
                setcolor="black", unsetcolor=(0, 0, 0, 0)
            )
            patch.shroud = pygame.transform.smoothscale(unknown, box.size)


def _grid(tile_px: float) -> tuple[int, int, int]:
    """Returns a patch's side in tiles and in pixels, and how many pixels before the map the first begins.

    A patch runs from the middle of one tile to the middle of another, because light is interpolated between
    tile centres. A multiple of four tiles is a whole number of pixels at every zoom.
    """
    count = 4 * max(1, round(_SIDE / tile_px / 4))
    return count, round(count * tile_px), math.ceil(tile_px / 2)


def _keys(view: Rect, tile_px: float) -> Iterator[tuple[float, int, int]]:
    """Yields the zoom, column and row of each patch that the view touches."""
    _, side, shift = _grid(tile_px)
    for row in range((view.top + shift) // side, (view.bottom + shift - 1) // side + 1) if view else ():
        for column in range((view.left + shift) // side, (view.right + shift - 1) // side + 1):
            yield tile_px, column, row
