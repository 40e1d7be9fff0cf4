"""What is chalked on the ground: reach, arcs, clouds, paths and the line of fire."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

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
_TURNS = (25, -25, 60, -60, 0, 100, -100, 180)  # where on a ring to try its label
_FINE = 6  # pixels to a tile, below which single tiles are not marked


def _edges(inside: NDArray[np.bool_], beyond: NDArray[np.bool_]) -> Iterator[tuple[Tile, Tile]]:
    """The sides of tiles where `inside` meets `beyond`."""
    near, far = np.pad(inside, 1), np.pad(beyond, 1, constant_values=True)
    for x, y in np.argwhere((near[1:] & far[:-1] | far[1:] & near[:-1])[:, 1:-1]).tolist():
        yield (x, y), (x, y + 1)
    for x, y in np.argwhere((near[:, 1:] & far[:, :-1] | far[:, 1:] & near[:, :-1])[1:-1]).tolist():
        yield (x, y), (x + 1, y)


def _tint(pen: Pen, corner: Tile, inside: NDArray[np.bool_]) -> None:
    for x, y in np.argwhere(inside).tolist():
        start, end = (pen.camera.corner((corner[0] + x + n, corner[1] + y + n)) for n in (0, 1))
        box = Rect(
            round(start.x), round(start.y), round(end.x) - round(start.x), round(end.y) - round(start.y)
        )
        if box := box.clip(pen.camera.area):
            pen.surface.fill((8, 34, 34), box, pygame.BLEND_RGB_ADD)


def reach(pen: Pen, scene: Scene) -> list[tuple[str, Vector2, kit.Colour]]:
    """Walking reach is a lit area with a solid edge; running reach is a broken line. Returns their labels."""
    field, size, window = scene.field, pen.camera.tile_px, scene.reach
    corner, here = pen.camera.corner(window.corner), pen.camera.point(scene.here)
    beyond = ~window.blocked
    for token in field.tokens:
        x, y = token.tile[0] - window.corner[0], token.tile[1] - window.corner[1]
        if 0 <= x < beyond.shape[0] and 0 <= y < beyond.shape[1]:
            beyond[x, y] = False
    labels: list[tuple[str, Vector2, kit.Colour]] = []
    for name, metres, colour in (("run", field.run, "#ffd98a"), ("walk", field.walk, "teal")):
        walking = name == "walk"
        if metres < field.tile_metres or metres * pen.metre < 14 or (not walking and metres <= field.walk):
            continue
        inside, rim = window.metres <= metres, []
        if walking and metres * pen.metre < pen.camera.area.h / 2:
            _tint(pen, window.corner, inside)
        dashes = 1 if walking or size < 3 * _FINE else 3
        for ends in _edges(inside, ~inside if walking else beyond & ~inside):
            start, end = (corner + Vector2(point) * size for point in ends)
            rim.append(start.lerp(end, 0.5))
            gap = 0 if walking else 0.18
            for n in range(dashes):
                dash = start.lerp(end, (n + gap) / dashes), start.lerp(end, (n + 1 - gap) / dashes)
                pen.line(*dash, colour, 2 if size >= 2 * _FINE else 1)
        room = pen.camera.area.scale_by(0.9, 0.78)
        if (shown := [point for point in rim if room.collidepoint(point)]) and size >= _FINE:
            lowest = max(shown, key=lambda point: point.y - 0.1 * abs(point.x - here.x))
            labels.insert(0, (f"{name} {metres} m", lowest + Vector2(0, pen.width(13)), colour))
    return labels


def threat_reach(pen: Pen, tile: Tile, metres: tuple[int, int]) -> None:
    centre = pen.camera.point(tile)
    towards = (Vector2(pen.camera.area.center) - centre) or Vector2(0, 1)
    pen.disc(centre, metres[0] * pen.metre, "red", 36)
    for name, distance, dashed in (("one phase", metres[0], False), ("two phases", metres[1], True)):
        pen.ring(centre, distance * pen.metre, "red", dashed=dashed)
        edges = (centre + towards.normalize().rotate(turn) * distance * pen.metre for turn in _TURNS)
        for edge in edges:
            if pen.label(f"its reach in {name}: {distance} m", edge, "red", needed=False):
                break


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
    for before, after in pairwise(points):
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
