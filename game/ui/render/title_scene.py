"""The backdrop of the title and the menus: dusk over the waste, painted small and enlarged."""

from functools import lru_cache
from math import ceil, sin
from random import Random

import pygame
from pygame import Surface

from game.base.memory import for_screen
from game.ui.render.dither import BAYER

_ROWS = 300
_HORIZON = 0.64
_SKY = "#120e1e #1b1329 #291835 #3d1e3e #592643 #7d3245 #a54545 #cb6346 #e88b4c"
_SUN = "#fff0bd #ffe19a #fcc973 #f8ae58 #f29349"
# From far to near: depth below the horizon, height, length, lit ramp, shaded ramp.
_RIDGES = (
    (0.025, 0.028, 70, "#e0894e #c76c48 #b05a46", "#a04e47 #8f4646"),
    (0.085, 0.055, 120, "#e39550 #c47044 #a2553f", "#7f3f43 #6c3641"),
    (0.180, 0.090, 190, "#d9884a #b0613e #83443a", "#5a2e3d #452539"),
    (0.330, 0.150, 330, "#b96a3f #854536 #552e32", "#33202f #211625 #18111d"),
)
_SHADOW, _RIM = "#150f1a", "#f6bd6b"
_HUNTER = """
......###+......
.....#####+.....
.....####oo.....
..#..#####+.....
..#...###.......
..##.######+....
...#########+...
...#########+...
...##########+..
..###########+..
..########.##+..
.#########.##...
.#########+.#...
##########+.....
###.######+.....
#..#######+.....
..##.##.##+.....
.....##..##.....
.....##..##.....
....##...##.....
....##...##.....
....###..###....
"""


def draw_title_scene(surface: Surface, dim: float = 0.0) -> None:
    """Cover the surface. `dim` runs from 0, as painted, to 1, black. The left third is kept dark."""
    surface.blit(_scene(surface.size, dim), (0, 0))


@for_screen
@lru_cache(maxsize=1)
def _scene(size: tuple[int, int], dim: float) -> Surface:
    times = max(1, round(size[1] / _ROWS))
    art = _art((max(64, ceil(size[0] / times)), max(64, ceil(size[1] / times))), dim)
    return pygame.transform.scale_by(art, times)


@lru_cache(maxsize=1)
def _art(size: tuple[int, int], dim: float) -> Surface:
    art = Surface(size)
    _sky(art)
    _city(art)
    _startower(art)
    for index in range(len(_RIDGES)):
        _ridge(art, index)
    for x in range(art.width):
        dusk = max(0.0, 1 - x / (art.width * 0.52))
        light = round(255 * (1 - dim) * (1 - 0.66 * dusk * dusk * (3 - 2 * dusk)))
        art.fill((light, light, light), (x, 0, 1, art.height), pygame.BLEND_RGB_MULT)
    return art


def gradient(size: tuple[int, int], ramp: str, top: float, bottom: float) -> Surface:
    """The ramp's colours from `top` to `bottom`, joined by an ordered dither."""
    colours = [bytes.fromhex(code[1:]) for code in ramp.split()]
    rows = []
    for y in range(size[1]):
        level = min(1.0, max(0.0, (y - top) / (bottom - top))) * (len(colours) - 1)
        rows.append(b"".join([colours[int(level + step / 16)] for step in BAYER[y % 4]]))
    sheet, width = Surface(size), 4
    if rows:
        sheet.blit(pygame.image.frombytes(b"".join(rows), (width, size[1]), "RGB"))
    while width < size[0]:
        sheet.blit(sheet, (width, 0), (0, 0, width, size[1]))
        width *= 2
    return sheet


def _sky(art: Surface) -> None:
    width, height = art.size
    horizon, rng = height * _HORIZON, Random(7)
    art.blit(gradient(art.size, _SKY, 0, horizon), (0, 0))
    for _ in range(110):
        star = (int(rng.random() * width), int(rng.random() ** 2 * height * 0.36))
        art.set_at(star, rng.choice(("#5d4a6b", "#8d7791", "#d9c6c0")))
    x, y, radius = int(width * 0.69), int(height * 0.49), int(height * 0.27)
    for reach in (1.5, 1.26, 1.1):
        glow = Surface(art.size)
        pygame.draw.circle(glow, (13, 6, 1), (x, y), radius * reach)
        art.blit(glow, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    sun = gradient(art.size, _SUN, y - radius, horizon)
    for row in range(-radius, radius):
        half = round((radius**2 - (row + 0.5) ** 2) ** 0.5)
        art.blit(sun, (x - half, y + row), (x - half, y + row, 2 * half, 1))
    for across, down, colour in ((0.5, 0.37, "#8f3c48"), (0.86, 0.31, "#7a3247"), (0.57, 0.47, "#c95f48")):
        for row in range(5):
            length = width * (0.2 - abs(row - 2) * 0.06)
            left = width * across - length / 2 + rng.uniform(-14, 14)
            art.fill(colour if row < 4 else "#f5a55a", (left, height * down + row, length, 1))


def _city(art: Surface) -> None:
    width, height = art.size
    base, centre, spread, rng = height * (_HORIZON + 0.03), width * 0.885, width * 0.11, Random(3)
    for colour, tallest in (("#94434a", 0.25), ("#63304a", 0.17)):
        x = centre - spread
        while x < centre + spread:
            wide = rng.randint(4, 9)
            tall = height * (0.04 + tallest * (1 - abs(x - centre) / spread) * rng.uniform(0.5, 1))
            block = art.fill(colour, (x, base - tall, wide, tall))
            art.fill(colour, (block.x + 1, block.y - 3, wide - 2, 3))
            art.fill(colour, (block.centerx, block.y - rng.randint(3, 11), 1, 11))
            for _ in range(int(tall / 6)):
                window = (block.x + rng.randrange(1, wide - 1), block.y + rng.randrange(block.h))
                art.set_at(window, rng.choice(("#f2b04a", "#d9804a", "#5fd3c4")))
            x += wide - 1


def _startower(art: Surface) -> None:
    unit = art.height / 100
    x, base = art.width * 0.615, art.height * (_HORIZON + 0.03)

    def shape(colour: str, *corners: tuple[float, float]) -> None:
        pygame.draw.polygon(art, colour, [(x + across * unit, base - up * unit) for across, up in corners])

    stone, edge = "#4a2540", "#8a4146"
    shape(stone, (-9, 0), (-4.5, 7), (-2.8, 18), (-1.9, 55), (-1, 51), (0, 53), (0.7, 47), (2, 49),
          (2.8, 18), (4.5, 7), (9, 0))  # fmt: skip
    shape(edge, (1.7, 48), (2, 49), (2.8, 18), (4.5, 7), (9, 0), (7, 0), (3.6, 7), (2.1, 18))
    for up, half in ((12, 5.6), (22, 4.6), (33, 4), (42, 3.4)):
        shape(stone, (-half, up), (half, up), (half - 1.2, up - 1.4), (1.2 - half, up - 1.4))
        shape(stone, (-half, up), (-half, up + 2), (0.3 - half, up))
    shape(stone, (12, 0), (13, 4.5), (16, 6), (16.5, 8), (19, 7.5), (21, 10), (23, 7), (19, 0))
    for across, high in ((1.5, 55), (3.4, 52.5), (0.2, 58.5), (4.4, 57)):
        shape(edge, (across, high), (across + 0.8, high + 0.5), (across + 0.2, high + 1.1))
    art.set_at((int(x - 1.9 * unit), int(base - 55.4 * unit)), "#f0664f")


def _ridge(art: Surface, index: int) -> None:
    """A row of dunes. Each has a winding spine, and is lit on the side that faces the sun."""
    depth, rise, length, lit_ramp, shaded_ramp = _RIDGES[index]
    width, height = art.size
    foot, tall, rng = height * (_HORIZON + depth), height * rise, Random(index + 11)
    lit = gradient(art.size, lit_ramp, foot - tall, foot + tall * 0.7)
    shaded = gradient(art.size, shaded_ramp, foot - tall, foot + tall * 0.5)
    nearest = index == len(_RIDGES) - 1
    anchor = width * (0.76 if nearest else 0.31 + 0.13 * index)
    for n in (-6, 6, -5, 5, -4, 4, -3, 3, -2, 2, -1, 1, 0):
        peak = anchor + n * length * (rng.uniform(0.9, 1.1) if n else 0)
        top = int(foot - tall * (rng.uniform(0.6, 0.9) if n else 1))
        left, right = (lit, shaded) if peak > width * 0.69 else (shaded, lit)
        for y in range(top, min(height, int(foot + tall * 2 + 12))):
            down = (y - top) / tall
            half = int(length * (0.03 + 0.42 * down + 0.4 * down * down))
            spine = int(peak + sin(down * 4.2) * length * (0.05 + 0.09 * down))
            for sheet, start, end in ((left, int(peak) - half, spine), (right, spine, int(peak) + half)):
                start = max(0, start)
                if end > start:
                    art.blit(sheet, (start, y), (start, y, end - start, 1))
    if nearest:
        _hunter(art, int(anchor), int(foot - tall))


def _hunter(art: Surface, x: int, ground: int) -> None:
    rows = _HUNTER.split()
    paints = {"#": _SHADOW, "+": _RIM, "o": "#5fd3c4"}
    for y, row in enumerate(rows, ground - len(rows) + 1):
        for across, mark in enumerate(row):
            if mark in paints:
                art.set_at((x + 7 - across, y), paints[mark])
