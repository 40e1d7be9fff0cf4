"""Draws a whirlpool, such as the one that a worm makes in the sand."""

from pygame import Vector2

from game.ui.render.effects.primitives import (
    PixelOverlay,
    art_pixel,
    hash_noise,
    palette_colour,
    pixel_overlay,
)
from game.ui.render.ground.effects import CloudLook
from game.ui.render.maps.pen import Pen
from game.view.records import CloudView


def _vortex(sheet: PixelOverlay, centre: Vector2, radius: float, look: CloudLook, time: float) -> None:
    rings = 8
    for ring in range(rings):
        depth = ring / rings
        sheet.disc(
            centre, radius * (1 - depth), palette_colour(look.colours, 0.75 - depth * 0.8), 150 + 60 * ring
        )
    for arm in range(7):
        for step in range(2, 14):
            out, angle = step / 14, arm * 360 / 7 + time * 110
            edge = [(out, 0), (out + 1 / 14, 0), (out + 1 / 14, 15), (out, 15)]
            corners = [
                centre + Vector2(radius * r, 0).rotate(angle - r * 230 + wide * (1.15 - r) * 1.6)
                for r, wide in edge
            ]
            sheet.shape(corners, palette_colour(look.colours, 0.15 + out * 0.9))
    for grit in range(36):
        out = 1 - (hash_noise(grit) + time * 0.3) % 1
        place = centre + Vector2(radius * out, 0).rotate(grit * 47 - out * 400)
        sheet.disc(place, radius * 0.03 * (0.4 + out), palette_colour(look.colours, 0.2 + grit % 2))


def draw_vortex(pen: Pen, cloud: CloudView, look: CloudLook, time: float) -> None:
    centre, radius = pen.camera.point(cloud.tile), max(2 * art_pixel(pen), cloud.radius * pen.metre)
    with pixel_overlay(pen, centre, radius * 1.5) as sheet:
        _vortex(sheet, centre, radius, look, time)
    pen.ring(centre, radius, look.colours[-1], dashed=True)
