"""What floats over the figures in a playback: damage, and the d20 of each roll that matters."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.protocol import events as ev
from game.protocol.rolls import Result
from game.ui import kit
from game.ui.kit import fonts
from game.ui.render.effects.gunfire import HARMLESS
from game.ui.render.effects.primitives import bloom
from game.ui.render.effects.timing import TimedEvent
from game.ui.render.maps.pen import SHADE, Pen

LANDINGS: dict[ev.Landing, str] = {
    "miss": "miss",
    "defended": "defended",
    "immune": "immune",
    "stopped": "stopped by armor",
    "hit": "hit",
}
LIFE = 1.3  # seconds, at the normal pace
_TUMBLE, _FADE, _POP = 0.16, 0.3, 0.12  # seconds
_DIE = 18  # radius, in logical units


class Caption(NamedTuple):
    """Text that floats up from a figure, such as the damage that it took."""

    start: float
    who: ev.Who
    text: str
    colour: str


class Die(NamedTuple):
    """A d20 that is shown rolling below a figure."""

    start: float
    who: ev.Who  # the one it is shown beside
    roll: Result
    label: str = ""


def captions_of(cues: Sequence[TimedEvent]) -> Iterator[Caption]:
    for _, impact, event in cues:
        match event:
            case ev.Attacked() if HARMLESS in event.tags:
                pass
            case ev.Attacked(damage=0):
                yield Caption(impact, event.target, LANDINGS[event.outcome].split()[0], "ink")
            case ev.Attacked(target=ev.Who(id=None)):
                pass  # The damage done to terrain shows in the terrain.
            case ev.Attacked() | ev.Harmed() if event.damage:
                victim = event.target if isinstance(event, ev.Attacked) else event.who
                yield Caption(impact, victim, f"−{event.damage}", "red" if victim.friend else "amber")
            case ev.Healed():
                yield Caption(impact, event.who, f"+{event.amount}", "green")
            case ev.StatusChanged(gained=True):
                yield Caption(impact, event.who, event.name, "blue")


def dice_of(cues: Sequence[TimedEvent]) -> Iterator[Die]:
    """Yields the dice to show: the party's attacks, throws and checks, and attacks on the party.

    Perception checks for first sight are left out. Consecutive events that share a roll get one die.
    """
    last: Die | None = None
    for start, _, event in cues:
        match event:
            case ev.Attacked() if event.who.friend or event.target.friend:
                die = Die(start, event.who if event.who.tile else event.target, event.roll)
            case ev.Thrown() if event.who.friend:
                die = Die(start, event.who, event.roll)
            case ev.Checked() if event.who.friend and not event.perception:
                die = Die(start, event.who, event.roll, event.label)
            case _:
                continue
        if last is None or die.roll is not last.roll:
            yield die
        last = die


@lru_cache(maxsize=128)
def _outlined(face: Surface, width: int) -> Surface:
    rim = face.copy()
    rim.fill(kit.rgb(SHADE), special_flags=pygame.BLEND_RGB_MIN)
    image = Surface((face.width + 2 * width, face.height + 2 * width), pygame.SRCALPHA)
    image.fblits([(rim, (x * width, y * width)) for x in range(3) for y in range(3)])
    image.blit(face, (width, width))
    return image


def _words(pen: Pen, text: str, style: str, colour: str) -> Surface:
    return _outlined(fonts.render(text, style, pen.canvas.scale, colour), pen.width(1.5))


def _show(pen: Pen, image: Surface, centre: Vector2, age: float, swell: float = 0) -> None:
    """Draws an image that fades out with age. With `swell`, it starts that much larger and shrinks."""
    if swell and 0 <= age < _POP:
        image = pygame.transform.smoothscale_by(image, 1 + swell * (1 - age / _POP))
    image.set_alpha(round(255 * min(1, (LIFE - age) / _FADE)))
    pen.surface.blit(image, image.get_rect(center=centre).clamp(pen.camera.area))


def _box(pen: Pen, who: ev.Who, boxes: dict[int, Rect]) -> Rect | None:
    """Returns the screen rectangle of a figure, or None if it is unseen or off screen."""
    box = boxes.get(who.id or 0)
    if box is None and who.tile:
        box = Rect(0, 0, pen.camera.tile_px, pen.camera.tile_px).move_to(center=pen.camera.point(who.tile))
    return box if box is not None and pen.camera.area.collidepoint(box.center) else None


def draw_captions(
    pen: Pen, shown: Sequence[tuple[Caption, float]], boxes: dict[int, Rect], reduced_motion: bool
) -> None:
    """Draws (caption, age) pairs. A new caption pushes up older ones, even those of nearby figures."""
    taken: list[Rect] = []
    for caption, age in reversed(shown):
        if box := _box(pen, caption.who, boxes):
            image = _words(
                pen, caption.text, "bold" if caption.text[:1].isalpha() else "title", caption.colour
            )
            room = Rect(0, 0, image.width, round(image.height * 0.72))
            room.midbottom = box.centerx, box.y - pen.width(12 if reduced_motion else 10 + 20 * age**0.5)
            while (under := room.collidelist(taken)) >= 0:
                room.bottom = taken[under].top
            taken.append(room)
            _show(pen, image, Vector2(room.center), age, 0 if reduced_motion else 0.6)


@lru_cache(maxsize=64)
def _icosahedron(radius: int, colour: tuple[int, ...], turn: int) -> Surface:
    """Draws a d20 as a triangle in a hexagon with shaded facets. It is drawn large, then shrunk smooth."""
    big = radius * 3
    image, middle, paint = Surface((2 * big, 2 * big), pygame.SRCALPHA), Vector2(big), pygame.Color(colour)
    rim = [middle + Vector2(0, -big * 0.94).rotate(turn + 60 * n) for n in range(6)]
    front = [middle.lerp(corner, 0.7) for corner in rim[::2]]
    facets = [[front[n // 2 if n % 2 == 0 else (n + 1) // 2 % 3], rim[n], rim[(n + 1) % 6]] for n in range(6)]
    facets += [[front[n], rim[2 * n + 1], front[(n + 1) % 3]] for n in range(3)]
    for facet in facets:
        lean = (sum(facet, Vector2()) / 3 - middle).normalize().dot((0.6, 0.8))
        pygame.draw.polygon(image, paint.lerp(SHADE, 0.2 + 0.18 * lean), facet)
        pygame.draw.polygon(image, paint.lerp(SHADE, 0.4), facet, 2)
    pygame.draw.polygon(image, paint, front)
    pygame.draw.polygon(image, kit.rgb(SHADE), rim, big // 9)
    return pygame.transform.smoothscale(image, (2 * radius, 2 * radius))


def _rays(pen: Pen, centre: Vector2, colour: str, age: float) -> None:
    reach = pen.width(_DIE * 3.4) * min(1, age / _POP) * min(1, (LIFE - age) / _FADE)
    bloom(pen.surface, centre, pen.width(_DIE * 4), colour, 1 - age / LIFE)
    for n in range(12):
        ray = Vector2(reach * (1 - 0.3 * (n % 2)), 0).rotate(n * 30 + age * 50)
        foot = ray.rotate(90) * 0.09
        pygame.draw.polygon(pen.surface, kit.rgb(colour), [centre + foot, centre + ray, centre - foot])


def _die(pen: Pen, die: Die, centre: Vector2, age: float, reduced_motion: bool) -> None:
    roll, rolling = die.roll, age < _TUMBLE and not reduced_motion
    mega, fumble = roll.extra_die is not None and not rolling, roll.fumble and not rolling
    colour = "amber" if mega else "red" if fumble else "ink"
    radius = pen.width(_DIE * (1.35 if mega or fumble else 1))
    if rolling:
        centre = centre - Vector2(0, pen.width(14) * math.sin(age / _TUMBLE * math.pi))
    elif mega and not reduced_motion:
        _rays(pen, centre, colour, age - _TUMBLE)
    elif fumble and not reduced_motion:
        centre = centre + Vector2(pen.width(7) * math.sin(age * 55) * max(0, 1 - age * 1.6), 0)
    turn = int(age / _TUMBLE * 6) * 20 if rolling else 180 if fumble else 0
    _show(pen, _icosahedron(radius, tuple(kit.rgb(colour)), turn), centre, age)
    if not rolling:
        number = fonts.render(str(roll.die), "heading" if mega or fumble else "bold", pen.canvas.scale, SHADE)
        _show(pen, number, centre, age)
    if label := "MEGASUCCESS" if mega else "FUMBLE" if fumble else die.label:
        style, ink = ("heading", colour) if mega or fumble else ("small_bold", "ink")
        below = centre + Vector2(0, radius + pen.width(10))
        _show(pen, _words(pen, label, style, ink), below, age, 0 if reduced_motion else 0.5)


def draw_dice(
    pen: Pen, shown: Sequence[tuple[Die, float]], boxes: dict[int, Rect], reduced_motion: bool
) -> None:
    """Draws (die, age) pairs below their figures, moved sideways so that they do not overlap."""
    taken: list[Rect] = []
    for die, age in shown:
        if box := _box(pen, die.who, boxes):
            grand = die.roll.fumble or die.roll.extra_die is not None
            size = pen.width(
                130 if grand else max(2.2 * _DIE, pen.canvas.text_width(die.label, "small_bold") + 8)
            )
            room = Rect(0, 0, size, pen.width(_DIE * (2.8 if grand else 2.2)))
            room.midtop = box.centerx, box.bottom + pen.width(6)
            places = [room.move(pen.width(_DIE) * n * (-1) ** n / 2, 0) for n in range(40)]
            taken.append(next((place for place in places if place.collidelist(taken) < 0), room))
            _die(pen, die, Vector2(taken[-1].center), age, reduced_motion)
