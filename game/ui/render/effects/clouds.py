"""Draws area effects that last some rounds: smoke, gas, fire and the worm's whirlpool."""

import math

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


def _spread(centre: Vector2, radius: float, count: int) -> list[Vector2]:
    """Returns points spread evenly over a disc by the golden angle, sorted from north to south."""
    points = (centre + Vector2(radius * math.sqrt(n / count), 0).rotate(n * 137.5) for n in range(count))
    return sorted(points, key=lambda point: point.y)


def _puffs(sheet: PixelOverlay, centre: Vector2, radius: float, look: CloudLook, time: float) -> None:
    for n, place in enumerate(_spread(centre, radius * 0.76, 22)):
        puff = place + Vector2(radius * 0.05, 0).rotate(time * 50 + n * 83)
        size = radius * (0.22 + 0.07 * hash_noise(n) + 0.025 * math.sin(time * 1.7 + n))
        for layer in range(3):
            lit = puff - Vector2(size * 0.17 * layer)
            sheet.disc(lit, size * (1 - 0.25 * layer), palette_colour(look.colours, layer / 2))


def _flames(sheet: PixelOverlay, centre: Vector2, radius: float, look: CloudLook, time: float) -> None:
    sheet.disc(centre, radius, palette_colour(look.colours, 0), 110)
    for n, foot in enumerate(_spread(centre, radius * 0.85, 20)):
        tall = radius * (0.42 + 0.16 * math.sin(time * 9 + n * 2.4))
        tip = Vector2(math.sin(time * 7 + n) * tall * 0.2, -tall)
        for layer in range(4):
            size, colour = 1 - layer * 0.24, palette_colour(look.colours, layer / 4)
            half = Vector2(radius * 0.13 * size, 0)
            sheet.disc(foot, half.x, colour)
            sheet.shape([foot - half, foot + tip * size, foot + half], colour)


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


_FORMS = {"puffs": (_puffs, 0.62), "flames": (_flames, 0.92), "vortex": (_vortex, 1.0)}


def draw_cloud(pen: Pen, cloud: CloudView, look: CloudLook, time: float) -> None:
    centre, radius = pen.camera.point(cloud.tile), max(2 * art_pixel(pen), cloud.radius * pen.metre)
    draw, opacity = _FORMS[look.form]
    with pixel_overlay(pen, centre, radius * 1.5, opacity) as sheet:
        draw(sheet, centre, radius, look, time)
    pen.ring(centre, radius, look.colours[-1], dashed=True)
