"""Paints the lands: which one each pixel belongs to, and its colour there."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.ui.render.atlas.looks import AtlasLike, AtlasLooks
from game.ui.render.atlas.pixel_grid import PixelGrid, towards_sun
from game.ui.render.atlas.shading import RELIEFS, LandArea
from game.ui.render.ground.looks import STEPS

_WANDER = 7  # pixels by which a border strays from its cells


def _land_of_pixels(atlas: AtlasLike, grid: PixelGrid) -> NDArray[np.uint8]:
    """Returns the land code of each pixel. Borders between cells are rounded off, bent and dithered."""
    best, owner = np.zeros(grid.size, np.float32), np.zeros(grid.size, np.uint8)
    for code in np.unique(atlas.lands):
        share = grid.spread(atlas.lands == code)
        np.copyto(owner, code, where=share > best)
        np.maximum(best, share, out=best)
    bends = [
        grid.noise(14, n) * _WANDER + grid.noise(6, n) * 4 + dither * 8
        for n, dither in enumerate((grid.dither, np.roll(grid.dither, 1, 0)))
    ]
    x = np.clip(grid.x - grid.columns.start + bends[0], 0, grid.size[0] - 1).astype(np.int32)
    y = np.clip(grid.y + bends[1], 0, grid.size[1] - 1).astype(np.int32)
    return np.asarray(owner[x, y])


def paint_country(atlas: AtlasLike, grid: PixelGrid, art: AtlasLooks) -> tuple[Surface, NDArray[np.uint8]]:
    """Returns the picture of the lands, and the land code of each of its pixels."""
    picture, owner = Surface(grid.size, depth=32), np.zeros(grid.size, np.uint8)
    for strip, columns, kept in grid.strips():
        lands = _land_of_pixels(atlas, strip)
        owner[columns] = lands[kept]
        pygame.surfarray.pixels3d(picture)[columns] = _colours(atlas, strip, art, lands)[kept]
    return picture, owner


def _colours(
    atlas: AtlasLike, grid: PixelGrid, art: AtlasLooks, owner: NDArray[np.uint8]
) -> NDArray[np.uint8]:
    """Returns the RGB of each pixel: its land's ramp, at a step set by light and relief."""
    looks = [art.of_land(land) for land in atlas.palette]
    level = grid.spread(np.array([look.level for look in looks])[atlas.lands])
    light = np.clip((level - towards_sun(level, 2)) * 9, -1.3, 1) + grid.dither * 0.7 + grid.noise(70) * 0.35
    colours = np.array(
        [art.ramp(name) for look in looks for name in (look.ramp, look.accent or look.ramp)], np.uint8
    )
    index = np.zeros(grid.size, np.int16)
    for code, look in enumerate(looks):
        mine = owner == code
        if not mine.any():
            continue
        xs, ys = np.flatnonzero(mine.any(axis=1)), np.flatnonzero(mine.any(axis=0))
        part = slice(xs[0], xs[-1] + 1), slice(ys[0], ys[-1] + 1)
        depth = np.clip(grid.spread(_blurred(atlas.lands == code), part) * 2 - 1, 0, 1)
        steps, accent = RELIEFS[look.relief](LandArea(grid, part, depth))
        step = np.clip(steps + light[part] + (look.tone + 0.5), 0, STEPS - 1).astype(np.int16)
        if accent is not None:
            step += accent * np.int16(STEPS)
        np.copyto(index[part], step + code * 2 * STEPS, where=mine[part])
    return colours.reshape(-1, 3).take(index, axis=0)


def _blurred(cells: NDArray[np.bool_]) -> NDArray[np.floating]:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(cells, 1, "edge"), (3, 3))
    return np.asarray(windows.mean(axis=(2, 3)))
