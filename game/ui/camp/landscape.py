"""A side view of a biome under a sky, painted small. Its skyline follows from how the biome is built."""

from functools import cache, lru_cache
from math import sin
from random import Random

import pygame
from pygame import Color, Surface

from game.content.library import Content
from game.ui.ground.looks import load_looks
from game.ui.title_scene import gradient

HORIZON = 0.62
# From the least brightness at which each applies: the sky, the tint of the land, and the sun or moon.
_SKIES = (
    (0.9, "#4f6f86 #6d8a94 #96a59c #c2bb9d #e6cf9f", "#fff6e8", "#fff4cf"),
    (0.5, "#291835 #592643 #a54545 #cb6346 #f0a055", "#d8998c", "#ffd98a"),
    (0.0, "#080814 #0f1026 #181a38 #242548 #37335a", "#5a5f94", "#d5d8ea"),
)
_looks = cache(load_looks)


def skyline_of(content: Content, biome_id: str) -> str:
    biome = content.biome[biome_id]
    shapes = {form.shape for form in biome.relief}
    return "streets" if biome.streets else next((s for s in ("mesas", "dunes") if s in shapes), "flat")


def _sky(brightness: float) -> tuple[str, str, str]:
    return next(sky[1:] for sky in _SKIES if brightness >= sky[0])


def tint(brightness: float) -> Color:
    return Color(_sky(brightness)[1])


@lru_cache(maxsize=24)
def landscape(
    size: tuple[int, int], biome: str, skyline: str, brightness: float, haze: bool = False
) -> Surface:
    """Shared, so copy it before drawing on it."""
    width, height = size
    horizon, dice = int(height * HORIZON), Random(biome)
    ramp, _, orb = _sky(brightness)
    art = gradient(size, ramp, 0, horizon)
    if brightness < 0.5:
        for _ in range(width // 5):
            star = (dice.randrange(width), int(dice.random() * horizon * 0.8))
            art.set_at(star, dice.choice(("#4d4a6b", "#8d87a1", "#d9d6e0")))
    low = 0.5 <= brightness < 0.9
    pygame.draw.circle(
        art, orb, (width * 0.72, horizon * (0.62 if low else 0.3)), max(5, height / (7 if low else 12))
    )
    look = _looks().of_biome(biome)
    soil, stone = (_looks().ramp[name].split() for name in (look.soil, look.stone))
    mist = Color(ramp.split()[-2])
    for depth, fade in enumerate((0.62, 0.28)):
        shades = stone[3:6] if skyline in ("streets", "mesas") else soil[3:9:2]
        colours = [_lit(code, brightness).lerp(mist, fade) for code in shades]
        _draw_skyline(art, skyline, horizon, horizon * (0.62 - 0.2 * depth), colours, dice)
    floor = " ".join(_lit(code, brightness).hex[:7] for code in soil[7:2:-1])
    art.blit(gradient(size, floor, horizon, height + 6), (0, horizon), (0, horizon, width, height))
    for _ in range(width // 5):
        near = dice.random()
        x, y, long = dice.randrange(width), horizon + 2 + int(near * (height - horizon)), 1 + int(near * 4)
        art.fill(_lit(soil[3], brightness), (x, y, long, 1))
        art.fill(_lit(soil[8], brightness), (x, y - 1, long - 1, 1))
    if haze:
        veil = Surface(size, pygame.SRCALPHA)
        veil.fill((*_lit(soil[7], brightness).rgb, 130))
        for _ in range(width // 3):
            streak = (dice.randrange(width), dice.randrange(height), dice.randint(5, 22), 1)
            veil.fill((*_lit(soil[9], brightness).rgb, 170), streak)
        art.blit(veil, (0, 0))
    return art


def _lit(code: str, brightness: float) -> Color:
    own, light = Color(code), tint(brightness)
    return Color(own.r * light.r // 255, own.g * light.g // 255, own.b * light.b // 255)


def _draw_skyline(
    art: Surface, skyline: str, base: int, tall: float, colours: list[Color], dice: Random
) -> None:
    shade, body, light = colours
    x = -dice.randrange(20)
    while x < art.width:
        high = max(2, int(tall * dice.uniform(0.35, 1)))
        if skyline == "streets":
            wide = dice.randint(9, 20)
            top = base - high
            for column in range(0, wide, 3):
                top += dice.choice((0, 0, 0, -1, 2, 3))
                art.fill(body if column < wide - 5 else light, (x + column, top, 3, max(0, base - top)))
                for y in range(base - 5, top + 2, -5):
                    if column % 6 and dice.random() < 0.8:
                        art.fill(shade, (x + column, y, 2, 3))
            x += wide + dice.choice((1, 3, 8, 22))
        elif skyline == "mesas":
            wide = dice.randint(12, 46)
            for row in range(high):
                flare = int(row * 0.15 + max(0, row - high * 0.5) * 1.3)
                strip = pygame.Rect(x - flare, base - high + row, wide + 2 * flare, 1)
                pygame.draw.rect(art, shade if row % 5 == 3 else body, strip)
                pygame.draw.rect(art, light, (strip.right - 3 - flare, strip.y, 3 + flare, 1))
            x += wide + dice.randint(20, 60)
        else:
            high = int(high * (0.7 if skyline == "dunes" else 0.18)) + 1
            wide = dice.randint(36, 70)
            for row in range(high):
                down = (row + 1) / high
                half, spine = int(wide * down**1.2), x + int(sin(down * 4) * wide * 0.12 * down)
                pygame.draw.line(art, shade, (x - half, base - high + row), (spine, base - high + row))
                pygame.draw.line(art, light, (spine, base - high + row), (x + half, base - high + row))
            x += wide
