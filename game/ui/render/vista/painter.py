"""Paints a vista small: the sky, the ground, the layers from far to near, and the weather."""

from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

import pygame
from pygame import Color, Rect, Surface

from game.content.library import Content
from game.ui.render.ground.effects import WeatherLook
from game.ui.render.ground.looks import Ramp, load_looks
from game.ui.render.title_scene import gradient
from game.ui.render.vista.brush import Brush, shine
from game.ui.render.vista.looks import Sky, Vista, VistaLayer, load_vistas
from game.ui.render.vista.strokes import parse

_HORIZON, _FOCUS = 0.73, 0.55  # shares of the height and the width
_CLEARING = 75  # units either side of a landmark that are kept clear of the biome's shapes


class VistaSubject(NamedTuple):
    """What a vista shows."""

    biome: str
    brightness: float
    weather: tuple[str, ...] = ()  # its tags
    kind: str = ""  # of the landmark: city, settlement, site, ending or grave
    landmark: str = ""
    dark: bool = False  # the landmark's lights are out
    room: bool = False  # a room, in a place that is otherwise under the sky


def _parts(content: Content, subject: VistaSubject) -> tuple[str, Vista, Vista]:
    """Returns the biome's id, its vista and the landmark's vista. Either may be a fallback."""
    art, landmark = load_vistas(content.assets), Vista([])
    if subject.kind:
        table = {"site": art.site, "ending": art.ending}.get(subject.kind, art.town)
        landmark = table.get(subject.landmark, art.fallback[subject.kind])
    biome = landmark.biome or subject.biome
    indoors = subject.room or (biome in content.biome and content.biome[biome].indoors)
    return biome, art.biome.get(biome, art.fallback["indoors" if indoors else "outdoors"]), landmark


def sky_over(content: Content, subject: VistaSubject) -> Sky:
    art, (_, land, landmark) = load_vistas(content.assets), _parts(content, subject)
    fixed = landmark.sky or land.sky
    return art.sky[fixed] if fixed else art.sky_at(subject.brightness)


@lru_cache(maxsize=8)
def paint_vista(content: Content, subject: VistaSubject, size: tuple[int, int]) -> Surface:
    """Returns the vista at `size` art pixels. It is cached, so copy it before drawing on it."""
    ground, shapes = load_looks(content.assets), load_vistas(content.assets).shape
    (biome, land, landmark), sky = _parts(content, subject), sky_over(content, subject)
    width, height = size
    horizon, unit = int(height * _HORIZON), min(height / 100, width / 220)

    @cache
    def ramps(name: str) -> Ramp:
        return ground.colours(name, ground.of_biome(biome))

    indoors = biome in content.biome and content.biome[biome].indoors
    airs = [] if indoors else [ground.air[tag] for tag in subject.weather if tag in ground.air]
    art, mist = _sky(size, sky, horizon, unit), Color(sky.colours[-3:][0]).lerp(sky.colours[-1], 0.3)
    for air in airs:
        mist = mist.lerp(Color(air.colours[0]).lerp(sky.colours[0], sky.glow**2 * 0.8), 0.75)
        _veil(art, mist, 190)
    _floor(art, Brush(art, ramps, sky, mist, haze=0, dark=False), mist, horizon)
    layers = [(layer, bool(landmark.layers) and layer.depth > 0.05) for layer in land.layers]
    layers += [(layer, False) for layer in landmark.layers]
    for layer, aside in sorted(layers, key=lambda each: each[0].depth):
        rng = Random(f"{layer.draw} {layer.depth}")
        haze = layer.haze + (1 - layer.haze) * 0.3 * (1 - layer.depth) if airs else layer.haze
        brush = Brush(art, ramps, sky, mist, haze, subject.dark)
        base = horizon + 1 + layer.depth * (height - horizon) - layer.y * unit
        for x, scale in _places(layer, width / unit, rng):
            if not (aside and abs(x) < _CLEARING):
                for stroke in parse(shapes[rng.choice(layer.draw.split())]):
                    brush.draw(stroke, (width * _FOCUS + x * unit, base), unit * scale, rng)
    for air in airs:
        _weather(art, air, mist, horizon)
    return art


def _places(layer: VistaLayer, width: float, rng: Random) -> list[tuple[float, float]]:
    """Where each of a layer's shapes stands, and its size. A cluster is tallest in the middle."""
    if not layer.every:
        return [(layer.x, layer.size)]
    reach, places = layer.within or width * 0.6 + layer.every, []
    count = int(reach / layer.every)
    for n in sorted(range(-count, count + 1), key=abs):
        x = (n + rng.uniform(-0.35, 0.35)) * layer.every
        fall = 1 - 0.55 * abs(x) / reach if layer.within else 1
        places.append((layer.x + x, layer.size * fall * rng.uniform(0.65, 1.1)))
    return places


def _sky(size: tuple[int, int], sky: Sky, horizon: int, unit: float) -> Surface:
    art, rng, width = gradient(size, " ".join(sky.colours), 0, horizon), Random(7), size[0]
    for _ in range(int(width * horizon * sky.stars / 110)):
        star = rng.randrange(width), int(rng.random() ** 1.6 * horizon * (0.3 + 0.6 * sky.stars))
        art.set_at(star, art.get_at(star).lerp("#fff4e8", rng.choice((0.2, 0.3, 0.45, 0.9))))
    if orb := sky.orb:
        x, y, radius = (
            int(width * _FOCUS + orb.x * unit),
            int(horizon - orb.y * unit),
            int(orb.radius * unit) + 1,
        )
        shine(art, Rect(0, 0, radius * 5, radius * 5).move_to(center=(x, y)), Color(orb.colours[-1]), 0.3)
        disc = gradient((2 * radius, 2 * radius), " ".join(orb.colours), 0, 2 * radius)
        for row in range(-radius, radius):
            half = round((radius**2 - (row + 0.5) ** 2) ** 0.5)
            art.blit(disc, (x - half, y + row), (radius - half, radius + row, 2 * half, 1))
    for _ in range(int(width / unit / 55) + 1 if sky.clouds else 0):
        x, y, long = (
            rng.randrange(width),
            int(horizon * rng.uniform(0.12, 0.7)),
            rng.uniform(35, 85) * unit,
        )
        for row, share in enumerate((0.25, 0.6, 1, 0.55)):
            left = int(x - long * share / 2 + rng.uniform(-6, 6) * unit)
            colour = sky.clouds[row * len(sky.clouds) // 4]
            pygame.draw.rect(art, colour, (left, y + row, long * share, 1))
    return art


def _floor(art: Surface, brush: Brush, mist: Color, horizon: int) -> None:
    (width, height), rng = art.size, Random(5)
    tones = [brush.paint("soil", 7, 1).lerp(mist, 0.4)]
    tones += [
        brush.paint("soil", step, sun) for step, sun in ((7, 0.9), (6, 0.8), (5, 0.6), (4, 0.4), (3, 0.2))
    ]
    deep = height - horizon
    art.blit(gradient((width, deep), " ".join(tone.hex[:7] for tone in tones), 0, deep), (0, horizon))
    for _ in range(width // 3):
        near = rng.random()
        x, y, long = rng.randrange(width), horizon + 2 + int(near * deep), 1 + int(near * rng.random() * 9)
        art.fill(brush.paint("soil", 5 - int(near * 3), 0.2), (x, y, long, 1))
        art.fill(brush.paint("soil", 8 - int(near * 3), 0.8), (x + 1, y - 1, long - 1, 1))


def _veil(art: Surface, colour: Color, opacity: int) -> None:
    veil = Surface(art.size, pygame.SRCALPHA)
    veil.fill((*colour.rgb, opacity))
    art.blit(veil)


def _weather(art: Surface, air: WeatherLook, mist: Color, horizon: int) -> None:
    (width, height), rng = art.size, Random(9)
    _veil(art, mist, air.haze)
    for _ in range(air.banks // 10):
        bank = Surface(
            (rng.randint(width // 5, width // 2), 2 + rng.randrange(height // 12 + 1)), pygame.SRCALPHA
        )
        pygame.draw.ellipse(bank, (*mist.lerp("white", 0.12).rgb, 56), bank.get_rect())
        art.blit(bank, bank.get_rect(center=(rng.randrange(width), horizon + rng.gauss(0, height / 8))))
    for _ in range(air.motes * width * height // 60000):
        x, y, long = rng.randrange(width), rng.randrange(height), rng.random() * air.streak / 3
        colour = art.get_at((x, y)).lerp(rng.choice(air.colours), 0.35)
        pygame.draw.line(art, colour, (x, y), (x + long, y + long / 6))
