"""Paints the bare land of one chunk, without its props.

Each pixel gets a surface (a terrain code) and a tone, which adds up light, shadow and texture. The tone is
dithered to a whole step, which picks a colour from that surface's ramp.
"""

from functools import cache, cached_property, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.base.noise import Field
from game.ui.render.dither import DITHER_OFFSETS
from game.ui.render.ground.country import Excerpt
from game.ui.render.ground.looks import STEPS, TILE
from game.ui.render.ground.textures import SIDE, blobs, texture
from game.ui.render.ground.tile_shading import Codes, TileShading
from game.ui.render.interpolation import blend_weights

DOTTED = 2  # at this many pixels a tile or fewer, props are dots of colour
BORDER = 3  # tiles around a chunk that affect its pixels
_DITHER = np.tile(np.array(DITHER_OFFSETS, np.float32), (SIDE // 4, SIDE // 4))
_SHADOW_STEPS = 1.5
_RIPPLES_PER_TILE = 2.6
_clouds = lru_cache(maxsize=8)(blobs)


@cache
def _winds() -> tuple[Field, Field]:
    """Returns two noise fields: how far sand ripples stray from straight lines, and how deep they are."""
    return blobs("sway", 32) * 0.75 + blobs("forks", 8) * 0.14, blobs("calm", 64) * 0.25 + 0.42


@cache
def _spline(detail: int, width: float) -> Field:
    """The weight of each tile in each pixel along one side of a chunk."""
    return blend_weights(SIDE // detail, detail, width, BORDER)


def _coloured(shading: TileShading, surface: Codes, steps: Codes) -> pygame.Surface:
    picture = pygame.Surface(steps.shape, depth=32, masks=(0xFF0000, 0xFF00, 0xFF, 0))
    pygame.surfarray.blit_array(picture, shading.colours.take(surface * np.uint16(STEPS) + steps))
    return picture


def _dots(shading: TileShading) -> Codes:
    """Returns, for each terrain, the ramp step of the dot that stands for its prop when zoomed far out."""
    return np.array([8 if look.form == "wall" else 4 for look in shading.looks], np.uint8)


def paint_preview(shading: TileShading, tiles: pygame.Rect) -> pygame.Surface:
    """Returns those tiles of the map at one pixel each. It has no textures, so it is quick to make."""
    part = np.s_[tiles.left : tiles.right, tiles.top : tiles.bottom]
    terrain = shading.terrain[part]
    tones = np.array([look.tone - 2.5 if look.sheer else look.tone for look in shading.looks], np.float32)
    tone = shading.light[part] + tones[terrain] - np.clip(shading.shade[part] * 1.5, 0, 1) * _SHADOW_STEPS
    steps = np.clip(tone + 0.5, 0, STEPS - 1).astype(np.uint8)
    return _coloured(shading, terrain, np.where(shading.props[part], _dots(shading)[terrain], steps))


def chunk_tiles(detail: int, column: int, row: int) -> pygame.Rect:
    """Returns the tiles that affect a chunk's pixels: its own, and a border."""
    tiles = SIDE // detail
    return pygame.Rect(column * tiles, row * tiles, tiles, tiles).inflate(2 * BORDER, 2 * BORDER)


class Chunk:
    """A square of SIDE pixels, at `detail` pixels a tile."""

    def __init__(self, shading: TileShading, tiles: Excerpt, detail: int, column: int, row: int) -> None:
        self._shading, self._tiles, self._detail = shading, tiles, detail
        self._corner = column * SIDE // detail, row * SIDE // detail
        self._codes = tiles.pick(shading.surface)
        if shading.endless:
            self._codes[tiles.bare] = shading.soil

    def paint(self) -> pygame.Surface:
        shading, detail = self._shading, self._detail
        light = self._smooth(self._tiles.blend(shading.light))
        surface = self._surfaces()
        tone = light.copy()
        if (shade := self._tiles.blend(shading.shade)).max() > 0:
            tone -= np.clip(self._smooth(shade) * (detail * 1.5), 0, 1) * _SHADOW_STEPS
        for code in np.unique(self._codes).tolist():
            look = shading.looks[code]
            own = self._cliff(code, light) if look.sheer else tone + look.tone
            if look.texture:
                own += texture(look.texture, detail)
            if look.texture == "ripples" and detail > 4:
                own += self._ripples(light)
            if shading.biome.shores and look.ramp in ("soil", "crust"):
                own += self._shores
            np.copyto(tone, own, where=surface == code)
        steps = np.clip(tone + _DITHER * (0.62 if detail > 4 else 1) + 0.5, 0, STEPS - 1).astype(np.uint8)
        if detail <= DOTTED:
            self._dot_props(surface, steps)
        return _coloured(shading, surface, steps)

    def _smooth(self, values: NDArray[np.generic], width: float = 0.85) -> Field:
        """Interpolates one value per tile into one per pixel, with a blur `width` tiles wide."""
        weights = _spline(self._detail, width)
        return np.asarray(weights @ values.astype(np.float32) @ weights.T, np.float32)

    def _blocks(self, codes: Codes) -> Codes:
        """Expands one value per tile into hard-edged squares of pixels."""
        return codes[BORDER:-BORDER, BORDER:-BORDER].repeat(self._detail, 0).repeat(self._detail, 1)

    def _surfaces(self) -> Codes:
        """Returns each pixel's terrain code. Natural surfaces meet in ragged curves and drift over paving."""
        codes = self._codes
        present = np.unique(codes).tolist()
        surface = self._blocks(codes)
        if len(present) == 1 or self._detail <= DOTTED:
            return surface
        looks = self._shading.looks
        best = np.full((SIDE, SIDE), -1, np.float32)
        squares = surface.copy()
        for code in present:
            if looks[code].laid:
                claim = (squares == code) * np.float32(0.56)
            else:
                claim = self._share(code) + np.float32(0.04 * looks[code].sheer)
            np.copyto(surface, code, where=claim > best)
            best = np.maximum(best, claim)
        laid = np.array([look.laid for look in looks])
        if laid[present].any():
            paved = self._smooth(laid[codes], 0.7) + _clouds("drift", 8) * 0.2 + _DITHER * 0.15 > 0.62
            np.copyto(surface, squares, where=paved & laid[squares])
            for code in (code for code in present if not laid[code]):
                np.copyto(surface, code, where=~paved & laid[surface] & (self._share(code) > 0.4))
        return surface

    def _share(self, code: int) -> Field:
        """How much of the ground around each pixel is that surface, with a ragged edge."""
        share = self._smooth(self._codes == code, 0.7)
        if self._shading.looks[code].sheer:
            return share * (1 + texture("crags", self._detail) * np.float32(0.07))
        ragged = _clouds(f"edge {code}", 8) * np.float32(0.3) + _DITHER * np.float32(code % 3 * 0.12)
        return np.asarray(share * (1 + ragged))

    def _ripples(self, light: Field) -> Field:
        """Returns the tone of wind ripples, which follow the contours and fade on shaded slopes."""
        x, y = np.indices((SIDE, SIDE), np.float32, sparse=True)
        along = (x / self._detail + self._corner[0]) * 0.8 + (y / self._detail + self._corner[1]) * 0.6
        metres = self._smooth(self._tiles.blend(self._shading.metres), 1.1)
        phase = (along * 0.8 + metres * 0.7) * (_RIPPLES_PER_TILE * self._detail / TILE)
        sway, depth = _winds()
        phase += sway
        strength = np.clip(light - 4.3, 0, 1) * depth * (self._detail / TILE)
        return np.asarray((np.sin(phase * 6.2832) + np.sin(phase * 12.5664) * 0.4) * strength, np.float32)

    @cached_property
    def _shores(self) -> Field:
        """The tone of a dried lake's old shorelines, each dark at its foot and bright at its lip."""
        level = self._smooth(self._tiles.blend(self._shading.shores), 1.2)
        east, south = np.gradient(level)
        slope = np.hypot(east, south) + 1e-5
        level += _clouds("ragged", 4) * slope * self._detail / 8
        above, wide = level % 1, max(1, self._detail / 5)
        lip, foot = above < slope * wide, above > 1 - slope * wide
        shadow = 1.5 - (east * 0.78 + south * 0.62) / slope * 1.2
        return np.asarray(0.9 - above * 1.1 - above**4 + lip * 1.4 - foot * shadow, np.float32)

    def _cliff(self, code: int, light: Field) -> Field:
        """Returns a cliff's tone: ledges along the contours, darker towards the foot, inside a hard edge."""
        metres = self._tiles.blend(self._shading.metres)
        tone = 3.3 + (light - 5) * 0.42
        if self._detail <= DOTTED:
            return np.asarray(tone - 0.6, np.float32)
        height = self._smooth(metres, 0.8)
        above = height - self._smooth(metres, 1.7)
        ledge = (height / 1.9 + texture("crags", self._detail) * 0.07) % 1
        tone += np.clip(above * 3, -1.6, 2) + np.where(ledge > 0.74, 1.5, ledge * 1.5 - 1.1)
        edge = self._share(code) < 0.5 + 1.3 / self._detail
        return np.asarray(np.where(edge, np.where(above > 0, 8.3, 0.6), tone), np.float32)

    def _dot_props(self, surface: Codes, steps: Codes) -> None:
        codes = self._tiles.pick(self._shading.terrain)
        props = (
            self._blocks((self._tiles.pick(self._shading.props) & ~self._tiles.cleared).astype(np.uint8)) > 0
        )
        blocks = self._blocks(codes)
        np.copyto(surface, blocks, where=props)
        np.copyto(steps, _dots(self._shading)[blocks], where=props)
