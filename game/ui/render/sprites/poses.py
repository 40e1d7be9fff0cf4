"""Putting drawings together: outlines, armor, a weapon in the hand, a rider in the seat, a fallen body."""

from dataclasses import replace

import pygame

from game.ui.render.sprites.drawings import Drawing, Pixels
from game.ui.render.sprites.palette import Colour

_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_LEG_SHARE = 0.3
_SLUMP = 0.7
_HAND_TO_COLLAR = 4


def bounds(pixels: Pixels) -> pygame.Rect:
    xs, ys = zip(*pixels, strict=True)
    return pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def outlined(pixels: Pixels, ink: Colour) -> Pixels:
    return {(x + dx, y + dy): ink for x, y in pixels for dx, dy in _SIDES} | pixels


def feet(pixels: Pixels) -> int:
    """The column a figure stands on: the middle of its lowest third."""
    box = bounds(pixels)
    low = {(x, y): c for (x, y), c in pixels.items() if y >= box.bottom - 1 - box.height // 3}
    return bounds(low).centerx


def dressed(body: Drawing, *layers: Drawing) -> Drawing:
    """Returns the body with armor and signs hung from its collar, leaving the hand visible.

    A body with neither a hand nor a collar is returned unchanged.
    """
    collar = body.collar or (body.mark and (feet(body.pixels), body.mark[1] - _HAND_TO_COLLAR))
    if not (collar and layers):
        return body
    soles = bounds(body.pixels).bottom
    plates: Pixels = {}
    for layer in layers:
        neck_x, neck_y = layer.mark or bounds(layer.pixels).midtop
        plates |= _moved(layer.pixels, collar[0] - neck_x, collar[1] - neck_y)
    shown = {point: colour for point, colour in plates.items() if point[1] < soles and point != body.mark}
    return replace(body, pixels=body.pixels | shown)


def in_hand(body: Drawing, weapon: Drawing, ink: Colour) -> Pixels:
    """The weapon where the body holds it, with the hand over its grip. A handless body holds nothing."""
    if body.mark is None:
        return {}
    box = bounds(weapon.pixels)
    (x, y), (grip_x, grip_y) = body.mark, weapon.mark or (box.left + box.width // 4, box.bottom - 1)
    hand = {point: body.pixels[point] for point in ((x, y), (x - 1, y)) if point in body.pixels}
    return outlined(_moved(weapon.pixels, x - grip_x, y - grip_y), ink) | hand


def mounted(rider: Drawing, held: Pixels, ride: Drawing, ink: Colour) -> Pixels:
    """Draws the rider with its hips on the seat. The near leg hangs outside, unless the ride is enclosed."""
    box, middle = bounds(rider.pixels), feet(rider.pixels)
    hips = box.bottom - round(box.height * _LEG_SHARE)
    seat_x, seat_y = ride.mark or bounds(ride.pixels).midtop
    shift = (seat_x - middle, seat_y - hips)
    seated = {(x, y): c for (x, y), c in rider.pixels.items() if y < hips}
    machine = outlined(ride.pixels, ink)
    if ride.enclosed:
        return _moved(outlined(seated, ink), *shift) | machine | _moved(held, *shift)
    for (x, y), colour in rider.pixels.items():
        if y >= hips and x < middle:
            seated[x + min(y - hips + 2, 4), y] = colour
    return machine | _moved(outlined(seated, ink) | held, *shift)


def lying(body: Drawing, ink: Colour, hurt: bool = True) -> Pixels:
    """Draws a fallen body in dulled colours. One that is hurt lies over its stain, if it has one.

    Figures that have a hand or are tall fall on their backs. Long ones roll over.
    """
    box = bounds(body.pixels)
    upright = body.mark is not None or box.height >= box.width
    turned: Pixels = {}
    for (x, y), colour in body.pixels.items():
        along, across = (y, box.right - x) if upright else (x, box.bottom - y)
        turned[along, int(across * _SLUMP)] = _dulled(colour)
    return (_pool(turned, body.stain) if body.stain and hurt else {}) | outlined(turned, ink)


def standing(pixels: Pixels, column: int) -> pygame.Surface:
    """A surface whose bottom middle is at the given column, however far a weapon sticks out."""
    box = bounds(pixels)
    reach = max(column - box.left, box.right - column)
    return _painted(pixels, pygame.Rect(column - reach, box.top, 2 * reach, box.height))


def centred(pixels: Pixels, side: int) -> pygame.Surface:
    """A square surface, larger than `side` only if the picture needs it."""
    box = bounds(pixels)
    side = max(side, *box.size)
    return _painted(pixels, box.inflate(side - box.width, side - box.height))


def _pool(body: Pixels, stain: Colour) -> Pixels:
    """Returns an oval stain that shows from under a fallen body."""
    box = bounds(body)
    middle_x = sum(x for x, _ in body) / len(body) - 2
    middle_y = sum(y for _, y in body) / len(body) + 3
    wide, deep = box.width * 0.42 + 1, box.height * 0.25 + 3
    return {
        (x, y): stain
        for x in range(int(middle_x - wide), int(middle_x + wide) + 1)
        for y in range(int(middle_y - deep), int(middle_y + deep) + 1)
        if ((x - middle_x) / wide) ** 2 + ((y - middle_y) / deep) ** 2 < 1
    }


def _painted(pixels: Pixels, frame: pygame.Rect) -> pygame.Surface:
    surface = pygame.Surface(frame.size, pygame.SRCALPHA)
    for (x, y), colour in pixels.items():
        surface.set_at((x - frame.left, y - frame.top), colour)
    return surface


def _moved(pixels: Pixels, dx: int, dy: int) -> Pixels:
    return {(x + dx, y + dy): colour for (x, y), colour in pixels.items()}


def _dulled(colour: Colour) -> Colour:
    grey = sum(colour) / 3
    red, green, blue = (round(0.5 * part + 0.27 * grey) for part in colour)
    return red, green, blue
