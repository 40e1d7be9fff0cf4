"""Draws walls and roofs in a biome's style."""

from collections.abc import Mapping, Sequence

import pygame
from pygame import Rect, Surface

from game.base.streams import Stream
from game.ui.render.ground import forms
from game.ui.render.ground.forms import EAST, INSET, NORTH, SOUTH, WEST
from game.ui.render.ground.looks import TILE, Ramp, WallStyle

ROOFED, SHADED, RIDGE, TRIMMED = 16, 32, 64, 128
"""More bits of a tile's `joins` mask: under a roof, on its south slope, on its ridge, and decorated."""
_LIFT = 5  # how far a wall's top is drawn north of its tile
_FACE = 10


class WallPainter:
    def __init__(self, style: WallStyle, inks: Mapping[str, str], roofing: Ramp) -> None:
        self._style, self._inks, self._roofing = style, inks, roofing

    def build(self, ramp: Ramp, joins: int, rng: Stream) -> Surface:
        """Draws one tile of a building: a top or a roof, and a tall face if nothing joins it to the south."""
        image = forms.canvas()
        top = Rect(INSET, INSET - _LIFT, TILE, TILE if joins & SOUTH else TILE + _LIFT - _FACE)
        whole = top.copy()
        if not joins & SOUTH:
            face = Rect(INSET, top.bottom, TILE, _FACE)
            forms.brickwork(image, face, ramp, rng)
            self._tile_pattern(image, face, ramp, self._style.face, rng)
            whole.union_ip(face)
        if joins & ROOFED:
            ramp = self._roofing
            self._roof(image, top, joins, rng)
        else:
            self._top(image, top, ramp, rng)
        if not joins & SOUTH:
            image.fill(ramp[8], (INSET, top.bottom - 1, TILE, 1))
        for side, bevel, step, rim in (
            (NORTH, (top.x, top.y + 1, TILE, 1), 9, (top.x, top.y, TILE, 1)),
            (WEST, (top.x + 1, top.y + 1, 1, top.h - 1), 9, (top.x, top.y, 1, whole.h)),
            (EAST, (top.right - 3, top.y + 1, 2, top.h - 1), 5, (top.right - 1, top.y, 1, whole.h)),
        ):
            if not joins & side:
                image.fill(ramp[step], bevel)
                image.fill(ramp[1], rim)
                if side != NORTH and joins & NORTH:
                    image.fill(ramp[step], Rect(bevel).move(0, -1))
        return image

    def _tile_pattern(
        self, image: Surface, area: Rect, ramp: Ramp, grids: Sequence[str], rng: Stream
    ) -> None:
        """Tiles the area with one of the grids, picked at random."""
        if grids:
            pattern = forms.grid_to_image(ramp, self._inks, rng.pick(grids))
            across, down = (
                range(area.x, area.right, pattern.width),
                range(area.y, area.bottom, pattern.height),
            )
            image.set_clip(area)
            image.fblits([(pattern, (x, y)) for x in across for y in down])
            image.set_clip(None)

    def _top(self, image: Surface, top: Rect, ramp: Ramp, rng: Stream) -> None:
        image.fill(ramp[7], top)
        forms.speckle(image, top, (ramp[6], ramp[6], ramp[8]), 14, rng)
        self._tile_pattern(image, top, ramp, self._style.top, rng)
        x, y = top.x + rng.between(3, 12), top.y + rng.between(1, 4)
        for _ in range(rng.pick((0, 0, 5, 7))):
            image.set_at((x, y), ramp[4])
            x, y = min(max(x + rng.between(-1, 1), top.x), top.right - 1), y + 1

    def _roof(self, image: Surface, top: Rect, joins: int, rng: Stream) -> None:
        ramp = self._roofing
        self._tile_pattern(
            image, top, ramp, self._style.roof or ["4444 5554 5554 2222 4444 5455 5455 2222"], rng
        )
        if joins & SHADED:
            image.fill((190, 180, 205), top, pygame.BLEND_RGB_MULT)
        if joins & RIDGE:
            for row, step in enumerate((9, 7, 2)):
                image.fill(ramp[step], (top.x, top.y + row, TILE, 1))
        if joins & TRIMMED and self._style.trim:
            trim = forms.from_grid(ramp, self._inks, rng.pick(self._style.trim), (1, 1))
            image.blit(trim, (0, -_LIFT))
