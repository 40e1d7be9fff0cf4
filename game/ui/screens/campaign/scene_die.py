"""Animates the d20 of a scene's check, rolling across the scene's picture."""

from math import cos, sin

import pygame
from pygame import Rect, Vector2

from game.protocol.rolls import Result
from game.ui import kit

TUMBLE, SETTLED = 0.45, 1.0  # seconds until the die stops, and until all is still
_DIE, _ROOM = 76, 130


def verdict_of(roll: Result, passed: bool) -> tuple[str, kit.Colour]:
    """Returns the outcome's word and colour. `passed` decides, as a megasuccess can lose an opposed roll."""
    if passed:
        return ("MEGASUCCESS", "amber") if roll.extra_die else ("SUCCESS", "green")
    return ("FUMBLE" if roll.fumble else "FAILURE"), "red"


def draw_scene_die(
    canvas: kit.Canvas, picture: Rect, roll: Result, passed: bool, age: float, tints: bool
) -> None:
    """Draws the die and its outcome, `age` seconds after the throw. Draws nothing in too low a picture."""
    if picture.h < _ROOM + 60:
        return
    if age < SETTLED:
        canvas.animate()
    centre = Vector2(picture.centerx, picture.bottom - _ROOM + _DIE / 2)
    if age < TUMBLE:
        left = 1 - age / TUMBLE
        centre -= (160 * left**2, 50 * left * abs(cos(age * 20)))
        kit.d20(canvas, (roll.die + 7 * int(left * 9) + 6) % 20 + 1, (centre.x, centre.y), _DIE)
        return
    word, colour = verdict_of(roll, passed)
    landing = min(1, (age - TUMBLE) / (SETTLED - TUMBLE))
    rare = roll.fumble or (passed and roll.extra_die is not None)
    if roll.fumble:
        if tints:
            canvas.fill(picture, "#58081060")
        centre.x += 9 * (1 - landing) * sin(age * 70)
    elif rare:
        _draw_rays(canvas, centre, colour, 1 - (1 - landing) ** 3)
    kit.d20(canvas, roll.die, (centre.x, centre.y), _DIE + 8, "ground")
    kit.d20(canvas, roll.die, (centre.x, centre.y), _DIE, *((colour, "ground") if rare else ("die", "ink")))
    plate = Rect(0, 0, canvas.text_width(word, "heading") + 32, 32)
    plate.midtop = picture.centerx, picture.bottom - _ROOM + _DIE + 10
    canvas.fill(plate, "ground", 5)
    canvas.outline(plate, colour)
    canvas.text(word, plate.center, "heading", colour, anchor="center")


def _draw_rays(canvas: kit.Canvas, centre: Vector2, colour: kit.Colour, grown: float) -> None:
    for ray in range(16):
        reach = _DIE * (0.6 + grown * (0.35 if ray % 2 else 0.6))
        arms = ((_DIE * 0.4, -12), (reach, 0), (_DIE * 0.4, 12))
        points = [(centre + Vector2(long, 0).rotate(ray * 22.5 + turn)) * canvas.scale for long, turn in arms]
        pygame.draw.polygon(canvas.surface, kit.rgb(colour), points)
