"""What is chalked on the ground: reach, arcs, clouds, paths and the line of fire."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Vector2

from game.base.geometry import Tile
from game.ui import kit
from game.ui.fight.pen import Pen
from game.ui.fight.scene import Scene
from game.view.records import CloudView

_CLOUDS = {"gas": "#a9d15c", "smoke": "#8d8892", "fire": "#ff8a30", "whirlpool": "#7a5230"}
_FINE = 6  # pixels to a tile, below which single tiles are not marked


def _edges(inside: NDArray[np.bool_]) -> Iterator[tuple[Tile, Tile]]:
    wide = np.pad(inside, 1)
    for x, y in np.argwhere(wide[1:, 1:-1] != wide[:-1, 1:-1]).tolist():
        yield (x, y), (x, y + 1)
    for x, y in np.argwhere(wide[1:-1, 1:] != wide[1:-1, :-1]).tolist():
        yield (x, y), (x + 1, y)


def _filled(inside: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Without its holes, so that not every rock gets an outline."""
    filled = np.ones_like(inside)
    for axis in (0, 1):
        filled &= np.logical_or.accumulate(inside, axis)
        filled &= np.flip(np.logical_or.accumulate(np.flip(inside, axis), axis), axis)
    wide = np.pad(inside, 1)
    between = (wide[:-2, 1:-1] & wide[2:, 1:-1]) | (wide[1:-1, :-2] & wide[1:-1, 2:])
    closed: NDArray[np.bool_] = inside | (filled & between)
    return closed


def reach(pen: Pen, scene: Scene) -> list[tuple[str, Vector2, kit.Colour]]:
    """Walking reach is a filled area with a solid edge; running reach is a broken line. Returns labels."""
    field, size, labels = scene.field, pen.camera.tile_px, []
    corner = pen.camera.corner(scene.reach.corner)
    for name, metres, colour in (("run", field.run, "#ffe2a8"), ("walk", field.walk, "teal")):
        walking = name == "walk"
        if metres < field.tile_metres or metres * pen.metre < 14 or (not walking and metres <= field.walk):
            continue
        inside = scene.reach.metres <= metres
        tiles = np.argwhere(inside).tolist()
        if walking:
            film = pygame.Surface((math.ceil(size),) * 2, pygame.SRCALPHA)
            film.fill((150, 255, 238, 52))
            pen.surface.fblits([(film, corner + Vector2(tile) * size) for tile in tiles])
        for ends in _edges(inside if walking else _filled(inside)):
            start, end = (corner + Vector2(point) * size for point in ends)
            if not walking:
                start, end = start.lerp(end, 0.22), start.lerp(end, 0.78)
            pen.line(start, end, colour, 2 if size >= 2 * _FINE else 1)
        points = [corner + (Vector2(tile) + Vector2(0.5)) * size for tile in tiles]
        here, room = pen.camera.point(scene.here), pen.camera.area.scale_by(0.88)
        far = [p for p in points if room.collidepoint(p) and p.distance_to(here) > 0.8 * metres * pen.metre]
        if far and size >= _FINE:
            lowest = max(far, key=lambda point: point.y - 0.1 * abs(point.x - here.x))
            labels.append((f"{name} {metres} m", lowest + Vector2(0, size / 2 + pen.width(13)), colour))
    return [(text, point, colour) for text, point, colour in reversed(labels)]


def threat_reach(pen: Pen, tile: Tile, metres: tuple[int, int]) -> None:
    centre = pen.camera.point(tile)
    towards = (Vector2(pen.camera.area.center) - centre) or Vector2(0, 1)
    pen.disc(centre, metres[0] * pen.metre, "red", 36)
    for name, distance, dashed in (("one phase", metres[0], False), ("two phases", metres[1], True)):
        pen.ring(centre, distance * pen.metre, "red", dashed=dashed)
        edge = centre + towards.normalize().rotate(14) * distance * pen.metre
        pen.label(f"its reach in {name}: {distance} m", edge, "red", needed=False)


def arc(pen: Pen, origin: Tile, towards: Tile, degrees: int, colour: kit.Colour) -> None:
    if origin == towards:
        return
    start, heading = pen.camera.point(origin), Vector2(towards) - origin
    heading.scale_to_length(max(heading.length() * pen.camera.tile_px * 1.2, pen.width(260)))
    heading.clamp_magnitude_ip(4 * pen.camera.area.w)
    rim = [start + heading.rotate(degrees * (n / 16 - 0.5)) for n in range(17)]
    pen.wash([start, *rim], colour, 42)
    for end in (rim[0], rim[-1]):
        pen.dashes(start, end, colour, 5)


def cloud(pen: Pen, shown: CloudView) -> None:
    centre, radius = pen.camera.point(shown.tile), max(4, shown.radius * pen.metre)
    colour = _CLOUDS.get(shown.art, "violet")
    pen.disc(centre, radius, colour, 64)
    if shown.art == "whirlpool":
        for arm in range(0, 360, 90):
            spiral = [centre + Vector2(radius * n / 20, 0).rotate(arm + n * 16) for n in range(21)]
            pygame.draw.lines(pen.surface, kit.rgb("#e0b878"), False, spiral, pen.width(2))
    else:
        for n in range(1, 19):
            # The golden angle spreads the puffs evenly.
            puff = centre + Vector2(0.76 * radius * math.sqrt(n / 18), 0).rotate(n * 137.5)
            hot = shown.art == "fire" and n % 2
            pen.disc(puff, radius * (0.18 + 0.04 * (n % 3)), "#ffd866" if hot else colour, 70)
    pen.ring(centre, radius, colour, dashed=True)


def path(pen: Pen, start: Tile, tiles: Sequence[Tile], colour: kit.Colour) -> None:
    points = [pen.camera.point(tile) for tile in (start, *tiles)]
    for before, after in zip(points, points[1:], strict=False):  # noqa: RUF007
        pen.line(before, after, colour)
    if tiles:
        pen.badge(points[-1], pen.width(4), True, colour, colour)


def brackets(pen: Pen, box: Rect, colour: kit.Colour) -> None:
    arm, middle = min(box.w, box.h) / 4, Vector2(box.center)
    for corner in map(Vector2, (box.topleft, box.topright, box.bottomleft, box.bottomright)):
        for end in (Vector2(middle.x, corner.y), Vector2(corner.x, middle.y)):
            pen.line(corner, corner.move_towards(end, arm), colour)


def cursor(pen: Pen, tile: Tile, colour: kit.Colour) -> None:
    side = max(pen.width(12), round(pen.camera.tile_px))
    brackets(pen, Rect(0, 0, side, side).move_to(center=pen.camera.point(tile)), colour)
