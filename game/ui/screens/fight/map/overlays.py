"""Overlays on the tactical map: cover, what foes can see and reach, and the tutorial's flag."""

import math

import pygame
from pygame import Vector2

from game.base.geometry import Tile
from game.ui import kit
from game.ui.render.maps import markings
from game.ui.render.maps.pen import SHADE, Pen
from game.ui.screens.fight.controls import Controls
from game.view.records import Token

_SHIELD = ((0, -1), (0.85, -0.7), (0.75, 0.35), (0, 1), (-0.75, 0.35), (-0.85, -0.7))
_WATCHED, _WATCHED_ALPHA = "#d01830", 64


def _shield(pen: Pen, tile: Tile, hard: bool) -> None:
    """Draws a shield on the tile: filled for hard cover, and half filled for soft."""
    centre, size = pen.camera.point(tile), max(pen.width(3), min(pen.width(9), pen.camera.tile_px * 0.36))
    if pen.camera.area.collidepoint(centre):
        points = [centre + Vector2(point) * size for point in _SHIELD]
        pygame.draw.polygon(pen.surface, kit.rgb(SHADE), points)
        pygame.draw.polygon(pen.surface, kit.rgb("blue"), points if hard else points[:4])
        pygame.draw.polygon(pen.surface, kit.rgb("ink"), points, 1)


def _draw_watched_tiles(pen: Pen, controls: Controls) -> None:
    """Tints the tiles that known foes can see. The image is cached until the scene or the camera changes."""
    camera, scene = pen.camera, controls.scene
    left, top = (max(0, math.floor(edge)) for edge in camera.origin)
    right, bottom = (max(0, edge + 1) for edge in camera.tile_at(camera.area.bottomright))
    state = scene, left, top, right, bottom, camera.tile_px
    if not controls.threat_overlay or controls.threat_overlay[0] != state:
        window = slice(left, right), slice(top, bottom)
        shown, complete = scene.watched_so_far(window)
        if scene.level:
            shown &= scene.level.seen[window] > 0
        if not complete:
            pen.canvas.animate()
        if not shown.size:
            return
        overlay = pygame.Surface(shown.shape, pygame.SRCALPHA)
        overlay.fill(kit.rgb(_WATCHED))
        pygame.surfarray.pixels_alpha(overlay)[:] = shown * _WATCHED_ALPHA
        controls.threat_overlay = (
            state if complete else None,
            pygame.transform.scale_by(overlay, camera.tile_px),
        )
    pen.surface.blit(controls.threat_overlay[1], camera.corner((left, top)))


def _flag(pen: Pen, tile: Tile) -> None:
    foot, size = pen.camera.point(tile), max(pen.width(22), pen.camera.tile_px)
    pen.disc(foot, size * 0.45, "amber", 110)
    pen.ring(foot, size * 0.45, "ink")
    top = foot - Vector2(0, size * 1.1)
    cloth = [top, top + Vector2(0.65, 0.22) * size, top + Vector2(0, 0.5) * size]
    pygame.draw.polygon(pen.surface, kit.rgb("teal"), cloth)
    pygame.draw.polygon(pen.surface, kit.rgb(SHADE), cloth, pen.width(1))
    pen.line(foot, top, "ink")


def draw_overlays(pen: Pen, controls: Controls) -> None:
    scene = controls.scene
    target = scene.targetable.get(controls.target or 0)
    if controls.show_threat:
        _draw_watched_tiles(pen, controls)
    if controls.show_cover and target:
        for tile, cover in scene.shelters(target.id).items():
            if scene.is_explored(tile):
                _shield(pen, tile, cover == "hard")
    if controls.show_threat and isinstance(target, Token):
        near, far = scene.threat_reach(target.id)
        if far > near:
            markings.threat_reach(pen, target.tile, (near, far))
    if controls.flag:
        _flag(pen, controls.flag)
