"""Draws guides on the map: a foe's reach, arcs, paths and cursors."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect, Vector2

from game.base.geometry import Tile
from game.ui import kit
from game.ui.render.maps.pen import SHADE, Pen

_TURNS = (25, -25, 60, -60, 0, 100, -100, 180)  # where on a ring to try its label


def threat_reach(pen: Pen, tile: Tile, metres: tuple[int, int]) -> None:
    """Draws labelled rings for how far a foe can reach in one phase and in two."""
    centre = pen.camera.point(tile)
    towards = (Vector2(pen.camera.area.center) - centre) or Vector2(0, 1)
    for name, distance, dashed in (("one phase", metres[0], False), ("two phases", metres[1], True)):
        pen.ring(centre, distance * pen.metre, "ink", dashed=dashed)
        edges = (centre + towards.normalize().rotate(turn) * distance * pen.metre for turn in _TURNS)
        for edge in edges:
            if pen.label(f"its reach in {name}: {distance} m", edge, "red", needed=False):
                break


def arc(pen: Pen, origin: Tile, towards: Tile, degrees: int, colour: kit.Colour) -> None:
    """Draws a translucent wedge, `degrees` wide, from `origin` in the direction of `towards`."""
    if origin == towards:
        return
    start, heading = pen.camera.point(origin), Vector2(towards) - origin
    heading.scale_to_length(max(heading.length() * pen.camera.tile_px * 1.2, pen.width(260)))
    heading.clamp_magnitude_ip(4 * pen.camera.area.w)
    rim = [start + heading.rotate(degrees * (n / 16 - 0.5)) for n in range(17)]
    pen.wash([start, *rim], colour, 42)
    for end in (rim[0], rim[-1]):
        pen.dashes(start, end, colour, 5)


def boundary(pen: Pen, size: Sequence[int]) -> None:
    """Draws a faint dotted line round a field, where the ground that can be walked on ends."""
    field = Rect(pen.camera.corner((0, 0)), Vector2(size[0], size[1]) * pen.camera.tile_px)
    shown, step, dot = field.clip(pen.surface.get_clip()), pen.width(14), pen.width(2)
    xs = range(shown.left + (field.left - shown.left) % step, shown.right, step)
    ys = range(shown.top + (field.top - shown.top) % step, shown.bottom, step)
    dots = [(x, y) for y in (field.top, field.bottom) if shown.top <= y <= shown.bottom for x in xs]
    dots += [(x, y) for x in (field.left, field.right) if shown.left <= x <= shown.right for y in ys]
    for x, y in dots:
        pygame.draw.rect(pen.surface, kit.rgb(SHADE), (x + 1, y + 1, dot, dot))
        pygame.draw.rect(pen.surface, kit.rgb("dim"), (x, y, dot, dot))


def _arrowhead(pen: Pen, tip: Vector2, heading: Vector2, colour: kit.Colour, units: float) -> None:
    corners = [tip + heading.rotate(turn) * pen.width(units) for turn in (0, 135, -135)]
    pygame.draw.polygon(pen.surface, kit.rgb(colour), corners)
    pygame.draw.polygon(pen.surface, kit.rgb(SHADE), corners, pen.width(1))


def arrow(pen: Pen, start: Vector2, end: Vector2, colour: kit.Colour, *, dashed: bool = False) -> None:
    if start == end:
        return
    if dashed:
        pen.dashes(start, end, colour, 4)
    else:
        pen.line(start, end, colour, 3)
    _arrowhead(pen, end, (end - start).normalize(), colour, 8)


def in_view(pen: Pen, point: Vector2) -> bool:
    """Whether a point is on screen, and not under the bars along the map's top and bottom."""
    return pen.rim.inflate(pen.width(28), pen.width(44)).collidepoint(point)


def pointer(pen: Pen, point: Vector2, text: str, colour: kit.Colour) -> None:
    """Draws a labelled arrow at the edge of the map, towards a point that is out of view."""
    inner = pen.rim
    if point - inner.center and (ends := inner.clipline(inner.center, point)):
        tip, heading = Vector2(ends[1]), (point - inner.center).normalize()
        _arrowhead(pen, tip, heading, colour, 12)
        pen.keep_clear(Rect(0, 0, pen.width(20), pen.width(20)).move_to(center=tip))
        half = pen.width(pen.canvas.text_width(text, "small") / 2 + 24)
        room = inner.inflate(-2 * half, -pen.width(50))
        pen.label(text, Vector2(Rect(tip, (1, 1)).clamp(room).center), colour)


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
