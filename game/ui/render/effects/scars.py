"""Marks on the ground: scorches, stains, bodies and the holes in worn cover. Only a level saves its blood."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.base.geometry import Tile
from game.ui.render.effects.primitives import hash_noise
from game.ui.render.ground.looks import TILE
from game.ui.render.maps.pen import scaled_image
from game.ui.render.sprites.library import Sprites
from game.view.records import FieldView, Token

_MOST, _WIDEST = 120, 5  # the most marks kept, and the largest radius in tiles
_SHAPES = 6
_SMALLEST = 4  # pixels to a tile, below which none are shown
_INKS = {"scorch": ((22, 14, 20, 90), (16, 10, 16, 170)), "stain": ((70, 16, 26, 130), (96, 16, 26, 190))}

_HOLE, _CHIP, _MOST_POCKS = (22, 14, 20, 235), (240, 228, 205, 150), 8

Decal = tuple[Surface, Rect]
"""A picture, and its place in pixels from the corner of the map."""


class Scar(NamedTuple):
    kind: Literal["scorch", "stain"]
    tile: Tile
    radius: float  # tiles


@lru_cache(maxsize=64)
def _blot(kind: str, radius: int, shape: int) -> Surface:
    """Draws a scorch or a stain in art pixels: rays and spatter round a darker centre."""
    blot, middle = Surface((2 * radius, 2 * radius), pygame.SRCALPHA), Vector2(radius)
    for ink, size in zip(_INKS[kind], (0.9, 0.55), strict=True):
        rays = (
            Vector2(radius * size * (0.5 + 0.5 * hash_noise(n, shape + size)), 0).rotate(n * 12)
            for n in range(30)
        )
        pygame.draw.polygon(blot, ink, [middle + ray for ray in rays])
        for n in range(radius):
            blot.set_at(
                middle + Vector2(radius * (0.6 + 0.4 * hash_noise(n, shape)), 0).rotate(n * 137 + size * 99),
                ink,
            )
    return blot


@lru_cache(maxsize=64)
def _pocks(count: int, shape: int) -> Surface:
    """Draws the holes and cracks in a damaged tile. More damage adds to the same holes."""
    pocks = Surface((TILE, TILE), pygame.SRCALPHA)
    for n in range(count):
        x, y = 4 + int(7 * hash_noise(n, shape)), 2 + int(8 * hash_noise(n, shape + 9))
        if n % 3 == 1:
            turn = 1 if n % 2 else -1
            pygame.draw.lines(
                pocks, _HOLE, False, [(x, y), (x + turn, y + 1), (x + turn, y + 2), (x + 2 * turn, y + 4)]
            )
        else:
            pocks.fill(_CHIP, (x, y + 1, 3, 2))
            pocks.fill(_HOLE, (x, y, 2, 2))
    return pocks


class Scars:
    def __init__(self) -> None:
        self.marks: deque[Scar] = deque(maxlen=_MOST)
        self._bodies: dict[int, Token] = {}
        self._worn: dict[Tile, int] = {}
        self._blood: tuple[Tile, ...] = ()
        self._shown: set[int] = set()
        self._laid: tuple[float, list[Decal]] | None = None

    def add(self, scar: Scar) -> None:
        self.marks.append(scar)
        self._laid = None

    def witness(self, field: FieldView) -> None:
        """Remembers the dead in this view, so that their bodies are still drawn once out of sight."""
        self._shown, self._laid = {token.id for token in field.tokens}, None
        for token in field.tokens:
            if token.state == "dead":
                self._bodies[token.id] = token
            else:
                self._bodies.pop(token.id, None)

    def stain(self, blood: tuple[Tile, ...]) -> None:
        """Sets where a level's earlier fights have left blood."""
        if blood != self._blood:
            self._blood, self._laid = blood, None

    def wear(self, damage: dict[Tile, int]) -> None:
        """Sets how much damage each worn tile has taken."""
        if damage != self._worn:
            self._worn, self._laid = damage, None

    def laid(self, tile_px: float, sprites: Sprites) -> list[Decal]:
        """Returns the pictures to draw on the ground. It is the same list object until something changes."""
        if self._laid is None or self._laid[0] != tile_px:
            self._laid = tile_px, []
            for image, (x, y) in self._pictures(sprites) if tile_px >= _SMALLEST else ():
                grown = scaled_image(image, tile_px / TILE)
                self._laid[1].append(
                    (grown, grown.get_rect(center=((x + 0.5) * tile_px, (y + 0.65) * tile_px)))
                )
        return self._laid[1]

    def _pictures(self, sprites: Sprites) -> Iterator[tuple[Surface, Tile]]:
        for kind, tile, radius in (*(Scar("stain", tile, 0.7) for tile in self._blood), *self.marks):
            yield _blot(kind, round(min(radius, _WIDEST) * TILE), (tile[0] + 3 * tile[1]) % _SHAPES), tile
        for tile, damage in self._worn.items():
            yield _pocks(min(_MOST_POCKS, 2 + damage // 3), (tile[0] + 3 * tile[1]) % _SHAPES), tile
        for body in self._bodies.values():
            if body.id not in self._shown:
                yield sprites.fallen(body.art, armor=body.armor_art), body.tile
