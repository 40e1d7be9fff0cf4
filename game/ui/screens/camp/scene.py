"""Paints the camp's picture: the party around a fire, with any mounts, caravan and spoils."""

import pygame
from pygame import Rect, Surface

from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.vista.frame import art_size, figure_of, show, tint
from game.ui.render.vista.painter import VistaSubject, paint_vista
from game.view.records import CampView

_ROWS = 88
_FIRE = """
.....r.....
....rr.....
....ror..r.
.r.roor....
...royorr..
..rroyyor..
..roywyyor.
..roywwyor.
.bbboyyobb.
sbbBBbbBBbs
.ss.sss.ss.
"""
_FIRE_INKS = {
    "r": "#e0502f",
    "o": "#f58a32",
    "y": "#ffd05a",
    "w": "#fff6cf",
    "b": "#3a2220",
    "B": "#6b3a26",
    "s": "#4d4348",
}
# Each member's offset from the fire, and whether the figure is flipped to face it.
_SEATS = ((-19, False), (20, True), (-42, False), (43, True))


def draw_camp(canvas: kit.Canvas, box: Rect, app: AppContext, camp: CampView, outlook: VistaSubject) -> None:
    size, sprites, party = art_size(canvas, box, max(_ROWS, box.h // 4)), app.sprites, app.game.view().party
    art = paint_vista(app.content, outlook, size).copy()
    x, ground = int(art.width * 0.56), int(art.height * 0.93)
    things = Surface(size, pygame.SRCALPHA)

    def stand(image: Surface, across: int, back: int = 0) -> None:
        foot = (x + across, ground - back)
        pygame.draw.ellipse(things, (20, 10, 20, 80), Rect(0, 0, image.width - 2, 4).move_to(center=foot))
        things.blit(image, image.get_rect(midbottom=(foot[0], foot[1] + 1)))

    stand(_tent(), -72, 5)
    for index, member in enumerate(member for member in party if member.ride_art):
        stand(sprites.figure(member.ride_art or ""), -108 - 30 * index, 3)
    if camp.caravan:
        stand(_stall(), 88, 6)
        if recruit := camp.caravan.recruit:
            stand(figure_of(app.sprites, recruit, flip=True), 64, 3)
    for index, ware in enumerate(camp.spoils[:4]):
        things.blit(sprites.icon(ware.item.art), (x - 116 - 13 * index, ground - 12 + index % 2 * 2))
    for member, (across, flip) in zip(party, _SEATS, strict=False):
        stand(figure_of(app.sprites, member, flip), across, abs(across) // 20)
    things.fill(tint(app.content, outlook), special_flags=pygame.BLEND_RGB_MULT)
    art.blit(things, (0, 0))
    _draw_fire(art, x, ground, camp.brightness)
    show(canvas, box, art)
    canvas.outline(box, radius=0)


def _draw_fire(art: Surface, x: int, ground: int, brightness: float) -> None:
    warmth = 5 + int(16 * (1 - brightness))
    for reach in (62, 42, 25):
        glow = Surface((2 * reach, reach * 2 // 3))
        pygame.draw.ellipse(glow, (warmth, warmth // 2, 1), glow.get_rect())
        art.blit(glow, glow.get_rect(center=(x, ground - 2)), special_flags=pygame.BLEND_RGB_ADD)
    rows = _FIRE.split()
    for y, row in enumerate(rows, ground - len(rows) + 2):
        for across, mark in enumerate(row, x - len(row) // 2):
            if mark in _FIRE_INKS:
                art.set_at((across, y), _FIRE_INKS[mark])
    for puff in range(7):
        smoke = Surface((2 + puff // 2, 2), pygame.SRCALPHA)
        smoke.fill((200, 190, 190, 130 - 16 * puff))
        art.blit(smoke, (x + puff * puff // 4 - puff % 2, ground - 14 - 4 * puff))


def _tent() -> Surface:
    tent = Surface((44, 22), pygame.SRCALPHA)
    pygame.draw.polygon(tent, "#55503c", ((0, 21), (9, 2), (31, 2), (22, 21)))
    pygame.draw.polygon(tent, "#857a55", ((21, 21), (31, 2), (43, 21)))
    pygame.draw.polygon(tent, "#1d161c", ((28, 21), (31, 8), (36, 21)))
    tent.fill("#7a4a38", (10, 11, 5, 4))
    pygame.draw.lines(tent, "#1d161c", True, ((0, 21), (9, 2), (31, 2), (43, 21)))
    for pole in (9, 31):
        tent.fill("#1d161c", (pole, 0, 1, 3))
    return tent


def _stall() -> Surface:
    stall = Surface((46, 32), pygame.SRCALPHA)
    for pole in (3, 41):
        stall.fill("#2d1e1c", (pole, 6, 2, 20))
    for stripe in range(0, 46, 4):
        stall.fill("#b8433a" if stripe % 8 else "#e6d6b6", (stripe, 2, 4, 7 + stripe % 8 // 4))
    stall.fill("#2d1e1c", (0, 1, 46, 1))
    for left, high, colour in ((7, 6, "#8a6a44"), (15, 4, "#4f6f6a"), (22, 7, "#a58650"), (32, 5, "#6c5a78")):
        pygame.draw.rect(stall, "#1d161c", stall.fill(colour, (left, 20 - high, 7, high + 1)), 1)
    pygame.draw.rect(stall, "#1d161c", stall.fill("#6b4630", (1, 20, 44, 7)), 1)
    for hub in (10, 36):
        pygame.draw.circle(stall, "#1d161c", (hub, 27), 5)
        pygame.draw.circle(stall, "#766c6f", (hub, 27), 2)
    return stall
