"""Draws attacks as they fly and land.

`progress` runs from 0 to 1 while an attack is in flight, and on to 2 as its effect dies away.
"""

import math
from collections.abc import Callable

import pygame
from pygame import Color, Vector2

from game.protocol import events as ev
from game.ui import kit
from game.ui.render.effects.primitives import (
    art_pixel,
    bloom,
    hash_noise,
    pixel_overlay,
    speck,
)
from game.ui.render.ground.effects import ShotLook
from game.ui.render.maps.pen import SHADE, Pen

_WHITE = Color("#fffbe8")


def chest(pen: Pen, tile: tuple[int, int]) -> Vector2:
    """Returns the screen position of the chest of a figure on that tile."""
    return pen.camera.point(tile) - Vector2(0, pen.camera.tile_px * 0.2)


def _streak(pen: Pen, start: Vector2, end: Vector2, colour: Color, dots: float) -> None:
    """Draws a white line inside a wider coloured one."""
    if ends := pen.camera.area.clipline(start, end):
        width = round(art_pixel(pen) * dots)
        pygame.draw.line(pen.surface, colour, *ends, width + 2)
        pygame.draw.line(pen.surface, _WHITE, *ends, max(1, width - 1))


def _tracer(pen: Pen, start: Vector2, end: Vector2, look: ShotLook, progress: float) -> None:
    if progress < 1:
        tail = start.lerp(end, progress).move_towards(start, art_pixel(pen) * 13)
        _streak(pen, tail, start.lerp(end, progress), kit.rgb(look.colour), 0.6)


def _bolt(pen: Pen, start: Vector2, end: Vector2, look: ShotLook, progress: float) -> None:
    if progress < 1:
        head = start.lerp(end, progress)
        bloom(pen.surface, head, art_pixel(pen) * 16, look.colour, 0.9)
        _streak(pen, head.move_towards(start, art_pixel(pen) * 12), head, kit.rgb(look.colour), 2)
        for n in range(1, 6):
            speck(
                pen,
                head.move_towards(start, art_pixel(pen) * (12 + 5 * n)),
                kit.rgb(look.colour),
                1.6 - n / 4,
            )


def _beam(pen: Pen, start: Vector2, end: Vector2, look: ShotLook, progress: float) -> None:
    _streak(pen, start, end, kit.rgb(look.colour), 1.8 * math.sin(progress * math.pi / 2))
    bloom(pen.surface, end, art_pixel(pen) * 14, look.colour, 2 - progress)


def _jet(pen: Pen, start: Vector2, end: Vector2, look: ShotLook, progress: float) -> None:
    colour, side = kit.rgb(look.colour), (end - start).rotate(90) * 0.1
    side = side.clamp_magnitude(art_pixel(pen) * 12) if side else side
    with pixel_overlay(
        pen, start.lerp(end, 0.5), start.distance_to(end) / 2 + art_pixel(pen) * 24, 0.9
    ) as sheet:
        for heat in (0, 1):
            for n in range(40):
                if 0 <= (along := progress - n / 40) <= 1:
                    paint = (
                        colour.lerp(_WHITE, 0.9 - along * 0.6) if heat else colour.lerp(SHADE, along * 0.3)
                    )
                    puff = start.lerp(end, along) + side * (hash_noise(n) * 2 - 1) * along
                    sheet.disc(puff, art_pixel(pen) * (1.5 + along * 6) * (1 - 0.45 * heat), paint)


def _waves(pen: Pen, start: Vector2, end: Vector2, look: ShotLook, progress: float) -> None:
    for n in range(6):
        if 0 <= (along := progress - n * 0.13) <= 1:
            with pixel_overlay(pen, ring := start.lerp(end, along), art_pixel(pen) * 12) as sheet:
                sheet.disc(
                    ring, art_pixel(pen) * (3 + 7 * along), kit.rgb(look.colour), 255 - n * 30, 1 + (n == 0)
                )
    if progress > 1:
        draw_pulse(pen, end, look, progress - 1)


def _lob(pen: Pen, start: Vector2, end: Vector2, look: ShotLook, progress: float) -> None:
    if progress < 1:
        place = start.lerp(end, progress) - Vector2(
            0, start.distance_to(end) * 0.5 * progress * (1 - progress)
        )
        half = Vector2(art_pixel(pen) * 3, 0).rotate(progress * 700)
        pen.line(place - half, place + half, look.colour, 3)


def _slash(pen: Pen, start: Vector2, end: Vector2, look: ShotLook, progress: float) -> None:
    facing, radius = (end - start).as_polar()[1], art_pixel(pen) * 11
    pivot = end - Vector2(radius * 0.7, 0).rotate(facing)
    first, last = max(0, progress - 1), min(1, progress)
    turns = [first + (last - first) * n / 10 for n in range(11)]
    outer = [pivot + Vector2(radius, 0).rotate(facing - 70 + 140 * turn) for turn in turns]
    inner = [point.lerp(pivot, 0.32 * math.sin(n * math.pi / 10)) for n, point in enumerate(outer)]
    with pixel_overlay(pen, pivot, radius * 1.2) as sheet:
        sheet.shape([*outer, *reversed(inner)], kit.rgb(look.colour))


_FORMS: dict[str, Callable[[Pen, Vector2, Vector2, ShotLook, float], None]] = {
    "tracer": _tracer, "bolt": _bolt, "beam": _beam, "jet": _jet, "waves": _waves, "lob": _lob,
    "slash": _slash,
}  # fmt: skip


def _sparks(
    pen: Pen, centre: Vector2, heading: float, colour: kit.Colour, count: int, progress: float
) -> None:
    for n in range(count):
        fling = Vector2(art_pixel(pen) * (5 + 11 * hash_noise(n, count)) * progress**0.6, 0).rotate(
            heading + hash_noise(n) * 130 - 65
        )
        speck(
            pen,
            centre + fling + Vector2(0, art_pixel(pen) * 5 * progress**2),
            kit.rgb(colour),
            1.8 - progress * 1.2,
        )


def _muzzle(pen: Pen, point: Vector2, heading: float, colour: Color) -> None:
    for size, paint in ((1, colour), (0.55, _WHITE)):
        spikes = ((9, 0), (2.5, 25), (4.5, 65), (1.5, 180), (4.5, -65), (2.5, -25))
        star = [
            point + Vector2(art_pixel(pen) * reach * size, 0).rotate(heading + turn) for reach, turn in spikes
        ]
        pygame.draw.polygon(pen.surface, paint, star)


def draw_attack(pen: Pen, attack: ev.Attacked, look: ShotLook, progress: float) -> None:
    """Draws one frame of an attack. An unseen attacker stays hidden: only the impact is shown."""
    if not attack.target.tile:
        return
    end = chest(pen, attack.target.tile)
    start = (
        chest(pen, attack.who.tile).move_towards(end, pen.camera.tile_px * 0.55) if attack.who.tile else end
    )
    heading, missed = (end - start).as_polar()[1], attack.outcome in ("miss", "defended")
    rounds = 4 if attack.burst and look.form in ("tracer", "bolt") else 1
    for n in range(rounds):
        stray = Vector2(art_pixel(pen) * 9, 0).rotate(heading + 50 * (-1) ** (attack.roll.die + n) + n * 17)
        goal = end if look.form == "slash" else end + stray * (1.5 if missed else 0.15 * n)
        if (own := progress - n * 0.2) < 0:
            continue
        if attack.who.tile or look.form == "slash":
            _FORMS[look.form](pen, start, goal, look, own)
        if attack.who.tile and own < 0.3 and look.form in ("tracer", "bolt", "beam"):
            _muzzle(pen, start, heading, kit.rgb(look.colour))
        if missed and own > 1 and look.form != "slash":
            _sparks(pen, goal, -90, "#e0caab", 5, own - 1)
    if progress > 1 and attack.damage and attack.target.id is not None:
        _sparks(pen, end, heading, "red", min(18, 6 + attack.damage), progress - 1)
    elif progress > 1 and not missed:
        _sparks(pen, end, heading + 180, "#fff3b0", 7, progress - 1)


def draw_pulse(pen: Pen, centre: Vector2, look: ShotLook, progress: float) -> None:
    """Draws the spreading rings of a psychic power. `progress` runs from 0 to 1."""
    bloom(pen.surface, centre, art_pixel(pen) * 22, look.colour, 0.7 * (1 - progress))
    with pixel_overlay(pen, centre, art_pixel(pen) * 24, 1.4 - 1.4 * progress) as sheet:
        for n in range(3):
            sheet.disc(
                centre,
                art_pixel(pen) * 22 * (progress**0.6 - n * 0.22),
                kit.rgb(look.colour),
                255 - 60 * n,
                1,
            )


def draw_throw(pen: Pen, throw: ev.Thrown, progress: float) -> None:
    if throw.who.tile:
        _lob(
            pen,
            chest(pen, throw.who.tile),
            pen.camera.point(throw.landed),
            ShotLook("lob", "#8d9a6a"),
            progress,
        )
