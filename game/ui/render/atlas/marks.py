"""The small things that stand on the map: peaks, ruins, thorn bushes, bones."""

import random
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.ui.render.atlas.icons import grid_to_image
from game.ui.render.atlas.looks import CELL, AtlasLike, AtlasLooks
from game.ui.render.atlas.pixel_grid import PixelGrid
from game.ui.render.ground.looks import Ramp

_SHADOW = (24, 12, 30, 80)
_PEAK_SHAPES = 8


def scatter_marks(
    picture: Surface, atlas: AtlasLike, pixel_grid: PixelGrid, art: AtlasLooks, owner: NDArray[np.uint8]
) -> None:
    """Scatters each land's decorations over the picture, in uneven clumps and clear of the roads."""
    rng, looks = random.Random(atlas.seed), [art.of_land(land) for land in atlas.palette]
    ramps = [art.ramp(look.ramp) for look in looks]
    roadside = pixel_grid.spread(atlas.roads > 0) > 0.13
    thickness = pixel_grid.noise(30, 1)
    standing: list[tuple[int, int, Surface]] = []
    for (column, row), code in np.ndenumerate(atlas.lands):
        look = looks[code]
        around = atlas.lands[max(column - 2, 0) : column + 3, max(row - 2, 0) : row + 3]
        for name, density in (("", look.peaks), *look.marks.items()):
            x, y = column * CELL + rng.randrange(CELL), row * CELL + rng.randrange(CELL)
            if rng.random() >= density * (1 + thickness[x, y]) or owner[x, y] != code or roadside[x, y]:
                continue
            if name:
                image = rng.choice(_drawings(art, name))
            else:
                height = 5 + int((around == code).mean() ** 2 * rng.uniform(5, 19))
                if roadside[x, max(y - height, 0) : y + 1].any():
                    height = 6
                image = _peak(ramps[code], height, rng.randrange(_PEAK_SHAPES))
            standing.append((y, x, image))
    standing.sort(key=lambda mark: mark[:2])
    picture.fblits([(image, (x - image.width // 2, y + 2 - image.height)) for y, x, image in standing])


@lru_cache(maxsize=64)
def _drawings(art: AtlasLooks, name: str) -> list[Surface]:
    mark = art.tables.mark[name]
    inks = {str(step): colour for step, colour in enumerate(art.ramp(mark.ramp))}
    return [_shadowed(grid_to_image(grid, inks)) for grid in mark.grids]


def _shadowed(image: Surface) -> Surface:
    shadow = pygame.mask.from_surface(image).to_surface(setcolor=_SHADOW, unsetcolor=(0, 0, 0, 0))
    result = Surface((image.width + 2, image.height + 1), pygame.SRCALPHA)
    result.blit(shadow, (2, 1))
    result.blit(image)
    return result


@cache
def _peak(colours: Ramp, height: int, shape: int) -> Surface:
    """Draws a mountain: a lit face and a dark one, either side of a crooked ridge, fading out at the foot."""
    rng = random.Random(height * _PEAK_SHAPES + shape)
    middle = height * 2
    image = Surface((middle * 2, height + 1), pygame.SRCALPHA)
    left = right = spine = middle
    for y in range(height + 1):
        cap = height > 14 and y < height * 0.3 + rng.random() * 2
        for x in range(left, right + 1):
            foot = y - height + abs(x - middle) * 0.3
            if foot > 0 or (foot > -2 and (x + y) % 2):
                continue
            gully = (x + y if x <= spine else x - y) % 5 == shape % 5 and y > height // 3
            if x > spine:
                step = 0 if x == right else 5 if cap else 3 if gully else 2
            elif x == left and y:
                step = 3
            elif cap or x == spine:
                step = 9 if cap else 8
            else:
                step = 5 if gully else 7
                if foot > -4:
                    step -= 1
            image.set_at((x, y), colours[step])
        left -= rng.choice((0, 1, 1, 1, 2))
        right += rng.choice((0, 1, 1, 1, 2))
        spine = min(max(spine + rng.choice((-1, 0, 1)), left + 1), right - 1)
    return image
