"""Draws the ground of the tactical map, with its lighting, weather and battle scars.

Painting ground is slow, so it is cached and done a little at a time: `Backdrop.draw` asks for more frames
until the view is complete, and `Backdrop.prepare` paints ahead while the map is idle. The painting itself is
in `ui/render/ground`.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from weakref import ref

import pygame
from pygame import Rect, Surface, Vector2

from game.base.geometry import Tile
from game.base.memory import for_place
from game.content.library import Content
from game.session.game import Game
from game.ui.map_scene import Scene
from game.ui.render.effects import weather
from game.ui.render.effects.ground_cache import GroundCache
from game.ui.render.effects.lighting import Lamp, Lighting, glow_colour
from game.ui.render.effects.playback import Flash
from game.ui.render.effects.primitives import bloom, glow, hash_noise
from game.ui.render.effects.scars import Scars
from game.ui.render.ground.looks import load_looks
from game.ui.render.ground.painter import GroundPainter
from game.ui.render.ground.tile_shading import GroundLike
from game.ui.render.maps import markings
from game.ui.render.maps.camera import Camera
from game.ui.render.maps.haze import draw_banks
from game.ui.render.maps.pen import Pen
from game.ui.render.sprites.library import Sprites
from game.ui.render.substances.painter import SubstancePainter
from game.ui.render.substances.vapour import texture_of
from game.view.records import FieldView, LayerView

_MAX_FLICKERING = 24  # the most lamps that flicker at once
_LEVEL_HAZE = 0.35  # haze is thinned on a level, where walls and what is in sight must stay easy to read
_FIRE_GLOWS = 8  # how many flickering glows a fire has


def same_map(one: GroundLike, other: GroundLike) -> bool:
    """Whether two grounds are states of one map, of which `other` may be the later."""
    return (one.biome, one.seed, one.terrain.shape) == (
        other.biome,
        other.seed,
        other.terrain.shape,
    ) and list(other.palette[: len(one.palette)]) == list(one.palette)


@dataclass
class _Land:
    ground: GroundLike  # the latest state that the painter has been told of
    painter: GroundPainter
    patchwork: GroundCache
    scars: Scars
    game: ref[Game] | None = None  # another game may be played on the same ground, without these scars
    later: Collection[Tile] = ()  # its tiles that are still painted as they were


_kept: list[_Land] = []
"""The latest map's painted ground. It is the only reference, so clearing this list frees the pictures.

It outlives the screen because a town's map closes and opens again at every shop counter.
"""
for_place.forgetters.append(_kept.clear)


class Backdrop:
    def __init__(self, field: FieldView, content: Content) -> None:
        self._ground, self._content, self.looks = field.ground, content, load_looks(content.assets)
        self._endless = False
        self._scene: Scene | None = None
        self.lighting: Lighting
        self.substances = SubstancePainter((), self.looks)
        self._lighting_stale, self._scene_changed = True, False
        self._overview = Surface((0, 0))
        self._finished = True
        self._wanted: tuple[Rect, float] | None = None  # area and zoom still to be painted ahead
        self._just_drawn = False
        self.has_ambient_motion = False
        """Whether anything in the last picture moves with time."""

    @property
    def _land(self) -> _Land:
        if not _kept or not same_map(_kept[0].ground, self._ground):
            _kept.clear()
            painter = GroundPainter(
                self._ground, self._content.terrain, self._content.assets, endless=self._endless
            )
            _kept.append(_Land(self._ground, painter, GroundCache(painter), Scars()))
        return _kept[0]

    @property
    def scars(self) -> Scars:
        return self._land.scars

    def relight(self, scene: Scene, layers: Sequence[LayerView], hurried: bool, tints: bool = True) -> None:
        """Updates the lighting; call it before `draw`. If `hurried`, the update may wait one frame."""
        changed, self._scene = scene is not self._scene, scene
        if changed:
            self._ground = scene.scenery
            self._endless = not (scene.level or self._content.biome[self._ground.biome].indoors)
            if _kept and _kept[0].game and _kept[0].game() is not scene.game:
                _kept.clear()
            self._land.game = ref(scene.game)
            self.scars.witness(scene.field)
            self.scars.stain(scene.level.blood if scene.level else ())
            self.scars.wear(self._worn(scene))
        if layers != self.substances.layers:
            self.substances, changed = SubstancePainter(layers, self.looks), True
        if changed and hurried and not self._lighting_stale:
            self._lighting_stale = True
        elif changed or self._lighting_stale or tints != self.lighting.tints:
            self.lighting = Lighting(scene, self._content, self.looks, tints, self.substances.coverages)
            self._overview, self._land.patchwork.pools = Surface((0, 0)), self.substances.pools
            self._lighting_stale = False
        self._scene_changed = changed

    def _worn(self, scene: Scene) -> dict[Tile, int]:
        """Returns the damage that each tile has taken, for those that are solid enough to show holes."""
        ground = scene.field.ground
        damage = {divmod(number, ground.size[1]): amount for number, amount in ground.damage.items()}
        kinds = self._content.terrain
        return {
            tile: amount for tile, amount in damage.items() if not kinds[ground.terrain_at(tile)].move_cost
        }

    def follow_ground(self, later: Collection[Tile]) -> None:
        """Shows what has changed in the ground, except at the tiles that an animation has yet to reach."""
        land = self._land
        if land.ground is not self._ground or land.later != later:
            land.ground, land.later = self._ground, later
            if land.painter.follow(self._ground, later):
                self._overview, self._finished = Surface((0, 0)), False

    def draw(self, pen: Pen, scene: Scene, sprites: Sprites, time: float) -> None:
        camera, surface = pen.camera, pen.surface
        painter, cache, scars = self._land.painter, self._land.patchwork, self._land.scars
        # The first frame after a command paints no new ground, so that it appears quickly.
        if self._wanted and self._wanted[1] == camera.tile_px and not (self._finished or self._scene_changed):
            painter.prepare(*self._wanted)
        self._just_drawn = True
        lighting, clip = self.lighting, surface.get_clip()
        if not painter.endless:
            land = painter.land(camera.tile_px).move(round(camera.corner((0, 0))))
            # Past a level's edge it is as black as unexplored ground, which keeps the level's size secret.
            pen.canvas.clear(but=land, colour="#000000" if scene.level else "ground")
            surface.set_clip(land.clip(clip))
        airs = weather.weather_looks(scene.field, self.looks)
        lamps = self._lamps_in_view(camera, lighting)
        hazy = [air for air in airs if lighting.tints and (air.haze or air.banks)]
        cache.hazy = bool(hazy)
        self._finished = cache.draw(surface, camera, lighting, scars.laid(camera.tile_px, sprites))
        self._wanted = cache.covered, camera.tile_px
        if painter.endless:
            markings.boundary(pen, self._ground.terrain.shape)
        # Unexplored ground counts as roofed, or haze would fringe the walls of a room.
        level = scene.level
        roofs = level.roofs | (level.seen == 0) if level and level.roofs is not None else None
        if hazy:
            with weather.outdoors_only(surface, camera, roofs):
                draw_banks(surface, hazy[-1], camera, lighting.sky, time, _LEVEL_HAZE if level else 1)
            cache.shroud(surface)
        for (x, y), metres, colour in lamps:
            waver = math.sin(time * 5 + x) * 0.06 + hash_noise(x * 7 + y, int(time * 9)) * 0.1
            bloom(
                surface,
                camera.point((x, y - 0.2)),
                metres * pen.metre * 0.5,
                colour,
                lighting.darkness * 0.5 + waver,
            )
        self._flicker(pen, time)
        self.substances.draw(pen, lighting.light, scene.field, time)
        for air in airs:
            with weather.outdoors_only(surface, camera, roofs):
                weather.draw_motes(surface, air, camera, lighting, time)
        surface.set_clip(clip)
        self.has_ambient_motion = bool(airs or lamps or self.substances.layers)
        if not self._finished:
            pen.canvas.animate()

    def _flicker(self, pen: Pen, time: float) -> None:
        """Draws a few wavering glows over whatever burns or sparks."""
        for coverage in self.substances.coverages:
            if coverage.layer.glow:
                pixels, luck, _ = coverage.spots(pen.camera, pen.width(60))
                colour = glow_colour(self.looks, coverage.layer.art)
                radius = min(pen.width(110), max(pen.width(24), pen.camera.tile_px * 3))
                for n in luck.argsort()[:_FIRE_GLOWS].tolist():
                    waver = 0.55 + 0.45 * hash_noise(n, int(time * 9))
                    strength = (0.12 + self.lighting.darkness * 0.16) * waver
                    bloom(pen.surface, Vector2(pixels[n].tolist()), radius, colour, strength)

    def prepare(self) -> None:
        """Paints a little of the ground just out of view. Call it when the map is idle."""
        busy, self._just_drawn = self._just_drawn, False
        if self._wanted and not busy and not self._land.painter.prepare(*self._wanted):
            self._wanted = None
            # Smoke and blasts share this texture, and making it at the first bang would drop a frame.
            texture_of("puffs")

    def illuminate(self, pen: Pen, flash: Flash) -> None:
        """Draws a flash. It multiplies the ground's own colours, so that unknown ground stays black."""
        light = glow(max(pen.width(30), flash.metres * pen.metre), flash.colour, flash.strength).copy()
        box = light.get_rect(center=pen.camera.point(flash.tile))
        light.blit(pen.surface, (-box.x, -box.y), None, pygame.BLEND_RGB_MULT)
        # Ground that a fire or a lamp has lit already would be bleached by as much as dark ground needs.
        gloom = 1 - self.lighting.light.get_at((flash.tile[0] + 1, flash.tile[1] + 1)).r / 255
        pen.surface.fblits([(light, box)] * round(1 + 4 * gloom), pygame.BLEND_RGB_ADD)

    def overview(self, size: tuple[int, int]) -> Surface:
        """Returns the whole map, lit and scaled to that size, for the minimap."""
        lighting = self.lighting
        if self._overview.size != size:
            lit = self._land.painter.sketch.copy()
            self.substances.mark(lit)
            lit.blit(lighting.veil, (-1, -1))
            lit.blit(lighting.light, (-1, -1), None, pygame.BLEND_RGB_MULT)
            resize = pygame.transform.scale if size[0] > 2 * lit.width else pygame.transform.smoothscale
            self._overview = resize(lit, size)
        return self._overview

    @staticmethod
    def _lamps_in_view(camera: Camera, lighting: Lighting) -> list[Lamp]:
        view = Rect(camera.origin, Vector2(camera.area.size) / camera.tile_px).inflate(6, 6)
        lamps = [
            lamp for lamp in lighting.lamps if view.collidepoint(lamp.tile) and lighting.sight[lamp.tile]
        ]
        return sorted(lamps, key=lambda lamp: -lamp.metres)[:_MAX_FLICKERING]
