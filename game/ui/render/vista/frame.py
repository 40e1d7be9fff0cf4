"""Puts a vista on the screen, with figures standing in it."""

from collections.abc import Sequence
from math import ceil

import pygame
from pygame import Color, Rect, Surface

from game.content.library import Content
from game.ui import kit
from game.ui.render.sprites.library import Sprites
from game.ui.render.vista.painter import VistaSubject, paint_vista, sky_over
from game.view.records import Sheet

_ROWS = 135  # art pixels from top to bottom, roughly
PlacedFigure = tuple[Surface, float]
"""A figure, and its position from 0 at the vista's left to 1 at its right."""


def art_size(canvas: kit.Canvas, box: Rect, rows: int = _ROWS) -> tuple[int, int]:
    """The size to paint at, so that whole art pixels cover the box."""
    area = canvas.pixels(box)
    times = max(1 + (area.h > rows), round(area.h / rows))
    return max(8, ceil(area.w / times)), max(8, ceil(area.h / times))


def show(canvas: kit.Canvas, box: Rect, art: Surface) -> None:
    """Enlarges the art by a whole multiple and draws it in the box."""
    area = canvas.pixels(box)
    grown = pygame.transform.scale_by(art, max(1, ceil(area.w / art.width)))
    canvas.surface.blit(grown, area, Rect((0, 0), area.size))


def signs_of(member: Sheet) -> tuple[str, ...]:
    """The art of what a character wears, for the sprites that show changes to the body."""
    return tuple(item.art for item in member.items if item.place == "worn")


def figure_of(sprites: Sprites, member: Sheet, flip: bool = False) -> Surface:
    return sprites.figure(
        member.art,
        weapon=member.weapon_art,
        armor=member.armor_art,
        flip=flip,
        face=member.face,
        signs=signs_of(member),
    )


def party_figures(
    sprites: Sprites, party: Sequence[Sheet], wards: Sequence[Surface] = ()
) -> list[PlacedFigure]:
    """Returns the party's figures in single file on the left, with the hero in front and any wards last."""
    file = [*(figure_of(sprites, member) for member in party), *wards]
    first = 0.06 + 0.08 * len(file)
    return [(figure, first - 0.08 * place) for place, figure in enumerate(file)][::-1]


def tint(content: Content, subject: VistaSubject) -> Color:
    """Returns the colour of the light on a figure, brightened so that the figure stays recognisable."""
    return Color(sky_over(content, subject).light).lerp("white", 0.45)


def draw_vista(
    canvas: kit.Canvas,
    box: Rect,
    content: Content,
    subject: VistaSubject,
    figures: Sequence[PlacedFigure] = (),
) -> None:
    art = paint_vista(content, subject, art_size(canvas, box))
    art = art.copy() if figures else art
    for figure, across in figures:
        near = pygame.transform.scale_by(figure, 2 if 2.4 * figure.height < art.height else 1)
        near.fill(tint(content, subject), special_flags=pygame.BLEND_RGB_MULT)
        place = near.get_rect(midbottom=(art.width * across, art.height * 0.96)).clamp(art.get_rect())
        shadow = Surface((near.width + 6, 5), pygame.SRCALPHA)
        pygame.draw.ellipse(shadow, (20, 10, 24, 100), shadow.get_rect())
        art.blit(shadow, shadow.get_rect(center=(place.centerx - 4, place.bottom - 1)))
        art.blit(near, place)
    show(canvas, box, art)
