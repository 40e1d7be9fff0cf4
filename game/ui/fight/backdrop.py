"""The ground as it is lit and seen now."""

import math
from collections.abc import Iterable

import pygame
from pygame import Rect, Surface, Vector2

from game.content.library import Content
from game.ui import kit
from game.ui.art.sprites import Sprites
from game.ui.fight.camera import Camera
from game.ui.fight.effects import weather
from game.ui.fight.effects.film import bloom, glow, luck
from game.ui.fight.effects.lighting import Lamp, Lighting
from game.ui.fight.effects.replay import Flash
from game.ui.fight.effects.scars import Scar, Scars
from game.ui.fight.pen import Pen
from game.ui.fight.scene import Scene
from game.ui.ground.looks import load_looks
from game.ui.ground.painter import GroundPainter
from game.ui.ground.survey import GroundLike
from game.view.records import FieldView

_FLICKERING = 24  # lamps at once, at most
_kept: list[tuple[GroundLike, GroundPainter, Scars]] = []


def _spread(tiles: Surface, shown: Rect, camera: Camera, into: Surface) -> tuple[Surface, Vector2]:
    """Part of a picture of a pixel to a tile, enlarged to the camera's zoom, and where it goes on the map."""
    # Enlarging stretches from the first pixel to the last, which are the middles of their tiles.
    size = math.ceil((shown.w - 1) * camera.tile_px), math.ceil((shown.h - 1) * camera.tile_px)
    if into.size != size:
        into = Surface(size, tiles.get_flags(), 32)
    corner = camera.corner((shown.x - 0.5, shown.y - 0.5)) - camera.area.topleft
    return pygame.transform.smoothscale(tiles.subsurface(shown), size, into), corner


class Backdrop:
    """Each stage of its picture is kept until what it shows has changed."""

    def __init__(self, field: FieldView, content: Content) -> None:
        # The last ground is kept, since a town's map closes and opens again at every counter.
        if not _kept or _kept[0][0] is not field.ground:
            _kept[:] = [(field.ground, GroundPainter(field.ground, content.terrain, content.assets), Scars())]
        _, self._painter, self.scars = _kept[0]
        self._content, self.looks = content, load_looks(content.assets)
        self._lit: tuple[Scene, Lighting] | None = None
        self._ground = self._unlit = self._picture = self._overview = Surface((0, 0))
        self._veil = self._light = Surface((0, 0)), Vector2()
        self._painted: object = None
        self._composed: object = None
        self.restless = False
        """Whether anything in the last picture moves with time."""

    def lighting(self, scene: Scene) -> Lighting:
        if self._lit is None or self._lit[0] is not scene:
            self._lit = scene, Lighting(scene, self._content, self.looks)
            self._painted, self._overview = None, Surface((0, 0))
            self.scars.witness(scene.field)
        return self._lit[1]

    def mark(self, scars: Iterable[Scar]) -> None:
        for scar in scars:
            self.scars.marks.append(scar)
            self._painted = None

    def draw(self, pen: Pen, scene: Scene, sprites: Sprites, time: float) -> None:
        camera, lighting = pen.camera, self.lighting(scene)
        if self._ground.size != camera.area.size:
            self._ground, self._unlit, self._picture = (Surface(camera.area.size, depth=32) for _ in range(3))
        if (shot := (camera.area.size, camera.origin, camera.tile_px)) != self._painted:
            finished = self._paint(camera, lighting, sprites)
            self._painted, self._composed = shot if finished else None, None
            if not finished:
                pen.canvas.animate()
        if time != self._composed:
            self._compose(pen, scene, lighting, time)
            self._composed = time
        pen.surface.blit(self._picture, camera.area)

    def illuminate(self, pen: Pen, scene: Scene, flash: Flash) -> None:
        """Adds the ground as the flash would light it, so that it shows in its own colours."""
        strength = flash.strength * (0.4 + self.lighting(scene).darkness)
        light = glow(max(pen.width(30), flash.metres * pen.metre), flash.colour, strength).copy()
        box = light.get_rect(center=pen.camera.point(flash.tile))
        light.blit(self._unlit, Vector2(pen.camera.area.topleft) - box.topleft, None, pygame.BLEND_RGB_MULT)
        pen.surface.fblits([(light, box)] * 2, pygame.BLEND_RGB_ADD)

    def overview(self, size: tuple[int, int], scene: Scene) -> Surface:
        lighting = self.lighting(scene)
        if self._overview.size != size:
            self._overview = self._painter.overview(size).copy()
            for tiles, blend in ((lighting.veil, 0), (lighting.light, pygame.BLEND_RGB_MULT)):
                within = tiles.subsurface(tiles.get_rect().inflate(-2, -2))
                self._overview.blit(pygame.transform.scale(within, size), special_flags=blend)
        return self._overview

    def _paint(self, camera: Camera, lighting: Lighting, sprites: Sprites) -> bool:
        ground = self._ground
        finished = self._painter.draw(ground, ground.get_rect(), camera.origin, camera.tile_px, budget=1)
        self.scars.draw(ground, camera, sprites)
        left, top = camera.tile_at(camera.area.topleft)
        size = Vector2(camera.area.size) / camera.tile_px + (4, 4)
        whole = lighting.light.get_rect()
        shown = Rect((left, top), size).clamp(whole).clip(whole)
        self._veil = _spread(lighting.veil, shown, camera, self._veil[0])
        self._light = _spread(lighting.light, shown, camera, self._light[0])
        return finished

    def _compose(self, pen: Pen, scene: Scene, lighting: Lighting, time: float) -> None:
        camera, unlit, picture = pen.camera, self._unlit, self._picture
        corner = camera.corner((0, 0)) - camera.area.topleft
        land = Rect(round(corner), round(Vector2(scene.field.ground.size) * camera.tile_px))
        airs = weather.airs_of(scene.field, self._content, self.looks)
        for stage in (unlit, picture):
            if not land.contains(stage.get_rect()):
                stage.set_clip(None)
                stage.fill(kit.rgb("ground"))
            stage.set_clip(land)
        unlit.blit(self._ground)
        weather.draw_banks(unlit, airs, camera, time)
        unlit.blit(*self._veil)
        picture.blit(unlit)
        picture.blit(*self._light, None, pygame.BLEND_RGB_MULT)
        lamps = self._lamps_in_view(camera, scene, lighting)
        for (x, y), metres, colour in lamps:
            waver = math.sin(time * 5 + x) * 0.06 + luck(x * 7 + y, int(time * 9)) * 0.1
            centre = camera.point((x, y - 0.2)) - camera.area.topleft
            bloom(picture, centre, metres * pen.metre * 0.55, colour, lighting.darkness * 0.55 + waver)
        for air in airs:
            weather.draw_motes(picture, air, camera, scene, lighting, time)
        self.restless = bool(airs or lamps)

    @staticmethod
    def _lamps_in_view(camera: Camera, scene: Scene, lighting: Lighting) -> list[Lamp]:
        view = Rect(camera.origin, Vector2(camera.area.size) / camera.tile_px).inflate(6, 6)
        lamps = [lamp for lamp in lighting.lamps if view.collidepoint(lamp.tile) and scene.sight[lamp.tile]]
        return sorted(lamps, key=lambda lamp: -lamp.metres)[:_FLICKERING]
