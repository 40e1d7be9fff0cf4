"""Stands walls, rocks and wrecks on a painted chunk, with their shadows."""

from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.base.streams import Stream
from game.ui.ground import forms
from game.ui.ground.looks import TILE, Looks, TerrainLook
from game.ui.ground.survey import Survey
from game.ui.ground.textures import SIDE

_VARIANTS = 8
_REACH = 2  # tiles beyond a chunk from which a prop can show in it
_SHADOW = (34, 16, 44, 105)
_SIDES = {forms.NORTH: (0, -1), forms.EAST: (1, 0), forms.SOUTH: (0, 1), forms.WEST: (-1, 0)}
_FORMS = {
    "wall": forms.wall,
    "roof": forms.roof,
    "crag": forms.crag,
    "stump": forms.stump,
    "heap": forms.heap,
    "bush": forms.bush,
    "rock": forms.rock,
    "pillar": forms.pillar,
}


class Sprite(NamedTuple):
    image: Surface
    shadow: Surface


class Props:
    def __init__(self, survey: Survey, art: Looks) -> None:
        self._survey = survey
        self._art = art
        self._sprites: dict[tuple[int, int, int, int], Sprite] = {}
        self._shown = survey.props.copy()
        self._joins = np.zeros(survey.size, np.uint8)
        self._join_walls()
        self._pair_drawings()

    def _join_walls(self) -> None:
        """A wall joins walls; a stump joins both walls and stumps."""
        survey = self._survey
        walls, stumps = (
            np.array([look.form in kin for look in survey.looks])[survey.terrain]
            for kin in (("wall", "roof"), ("stump",))
        )
        width, height = survey.size
        for own, others in ((walls, np.pad(walls, 1)), (stumps, np.pad(walls | stumps, 1))):
            for side, (dx, dy) in _SIDES.items():
                self._joins[own & others[1 + dx : 1 + dx + width, 1 + dy : 1 + dy + height]] |= side

    def _pair_drawings(self) -> None:
        """Two tiles in a row share one long drawing, which the first of them carries."""
        survey = self._survey
        for code, terrain_id in enumerate(survey.palette):
            if drawing := self._art.drawing.get(terrain_id):
                free = {(x, y) for x, y in np.argwhere(survey.terrain == code).tolist()}
                for x, y in sorted(free):
                    for side, grids in ((forms.EAST, drawing.eastward), (forms.SOUTH, drawing.southward)):
                        pair = {(x, y), other := (x + _SIDES[side][0], y + _SIDES[side][1])}
                        if grids and pair <= free:
                            free -= pair
                            self._joins[x, y], self._shown[other] = side, False

    def stand(self, picture: Surface, detail: int, column: int, row: int) -> None:
        tiles = SIDE // detail
        left, top = max(column * tiles - _REACH, 0), max(row * tiles - _REACH, 0)
        window = np.s_[left : (column + 1) * tiles + _REACH, top : (row + 1) * tiles + _REACH]
        ys, xs = np.nonzero(self._shown[window].T)  # north to south, so that nearer props overlap farther
        if not len(xs):
            return
        xs, ys = xs + left, ys + top
        variants = ((xs * 73856093 ^ ys * 19349663) // 97 + self._survey.seed % _VARIANTS) % _VARIANTS
        inset = forms.INSET * detail // TILE
        facts = np.stack([xs, ys, self._survey.terrain[xs, ys], self._joins[xs, ys], variants], axis=1)
        placed = [
            (
                self._sprite(code, joins, variant, detail),
                (x * detail - column * SIDE - inset, y * detail - row * SIDE - inset),
            )
            for x, y, code, joins, variant in facts.tolist()
        ]
        # Shadows merge before they fall, so that two do not make a darker one.
        shadows = Surface((SIDE, SIDE), pygame.SRCALPHA)
        shadows.fblits([(sprite.shadow, place) for sprite, place in placed], pygame.BLEND_RGBA_MAX)
        picture.blit(shadows)
        picture.fblits([(sprite.image, place) for sprite, place in placed])

    def _sprite(self, code: int, joins: int, variant: int, detail: int) -> Sprite:
        key = code, joins, variant, detail
        if key not in self._sprites:
            if detail == TILE:
                self._sprites[key] = self._drawn(code, joins, variant)
            else:
                side = forms.CANVAS * detail // TILE
                full = self._sprite(code, joins, variant, TILE)
                self._sprites[key] = Sprite(
                    *(pygame.transform.smoothscale(part, (side, side)) for part in full)
                )
        return self._sprites[key]

    def _drawn(self, code: int, joins: int, variant: int) -> Sprite:
        terrain_id, look, ramp = (
            self._survey.palette[code],
            self._survey.looks[code],
            self._survey.ramps[code],
        )
        if drawing := self._art.drawing.get(terrain_id):
            grids = {forms.EAST: drawing.eastward, forms.SOUTH: drawing.southward}.get(joins, drawing.single)
            tiles = 1 + (joins == forms.EAST), 1 + (joins == forms.SOUTH)
            image = forms.drawn(ramp, self._art.ink, grids[variant % len(grids)], tiles)
        else:
            image = _FORMS.get(look.form or "", forms.rock)(ramp, joins, Stream(terrain_id, str(variant)))
        shadow = _shadow(image, look)
        return Sprite(_haloed(image, look.halo) if look.halo else image, shadow)


def _shadow(image: Surface, look: TerrainLook) -> Surface:
    """The prop's footprint, dragged to the south-east."""
    footprint = pygame.mask.from_surface(image).to_surface(setcolor=_SHADOW, unsetcolor=(0, 0, 0, 0))
    footprint.fill((0, 0, 0, 0), (0, 0, forms.CANVAS, forms.INSET))
    if look.form == "wall":
        footprint.fill(_SHADOW, (forms.INSET, forms.INSET, TILE, TILE))
    shadow = forms.canvas()
    shadow.fblits(
        [(footprint, (step, step * 2 // 3)) for step in range(look.shadow + 1)], pygame.BLEND_RGBA_MAX
    )
    return shadow


def _haloed(image: Surface, colour: str) -> Surface:
    halo, tint = forms.canvas(), pygame.Color(colour)
    for radius, tint.a in ((20, 16), (16, 32), (12, 56)):
        pygame.draw.circle(halo, tint, (forms.INSET + TILE // 2,) * 2, radius)
    halo.blit(image)
    return halo
