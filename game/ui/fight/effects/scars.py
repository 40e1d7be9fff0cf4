"""What a fight leaves on the ground. None of it counts for anything, and none of it is saved."""

from collections import deque
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Surface, Vector2

from game.base.geometry import Tile
from game.ui.art.sprites import Sprites
from game.ui.fight.camera import Camera
from game.ui.fight.effects.film import luck
from game.ui.fight.figures import sized
from game.ui.ground.looks import TILE
from game.view.records import FieldView, Token

_MOST, _WIDEST = 120, 5  # marks kept, and tiles of radius
_SHAPES = 6
_INKS = {"scorch": ((22, 14, 20, 90), (16, 10, 16, 170)), "stain": ((70, 16, 26, 130), (96, 16, 26, 190))}


class Scar(NamedTuple):
    kind: Literal["scorch", "stain"]
    tile: Tile
    radius: float  # tiles


@lru_cache(maxsize=64)
def _blot(kind: str, radius: int, shape: int) -> Surface:
    """Rays and spatter round a darker heart, in art pixels."""
    blot, middle = Surface((2 * radius, 2 * radius), pygame.SRCALPHA), Vector2(radius)
    for ink, size in zip(_INKS[kind], (0.9, 0.55), strict=True):
        rays = (
            Vector2(radius * size * (0.5 + 0.5 * luck(n, shape + size)), 0).rotate(n * 12) for n in range(30)
        )
        pygame.draw.polygon(blot, ink, [middle + ray for ray in rays])
        for n in range(radius):
            blot.set_at(
                middle + Vector2(radius * (0.6 + 0.4 * luck(n, shape)), 0).rotate(n * 137 + size * 99), ink
            )
    return blot


class Scars:
    def __init__(self) -> None:
        self.marks: deque[Scar] = deque(maxlen=_MOST)
        self._bodies: dict[int, Token] = {}
        self._shown: set[int] = set()

    def witness(self, field: FieldView) -> None:
        """The dead stay where they were seen, after the view has lost sight of them."""
        self._shown = {token.id for token in field.tokens}
        for token in field.tokens:
            if token.state == "dead":
                self._bodies[token.id] = token
            else:
                self._bodies.pop(token.id, None)

    def draw(self, picture: Surface, camera: Camera, sprites: Sprites) -> None:
        times = camera.tile_px / TILE
        if times < 0.25:
            return
        laid = [
            (_blot(kind, round(min(radius, _WIDEST) * TILE), (tile[0] + 3 * tile[1]) % _SHAPES), tile)
            for kind, tile, radius in self.marks
        ]
        gone = (body for body in self._bodies.values() if body.id not in self._shown)
        for image, tile in (
            *laid,
            *((sprites.fallen(body.art, armor=body.armor_art), body.tile) for body in gone),
        ):
            centre = camera.point(tile) + Vector2(0, camera.tile_px * 0.15)
            if camera.area.inflate(Vector2(image.size) * times).collidepoint(centre):
                grown = sized(image, times)
                picture.blit(grown, grown.get_rect(center=centre - camera.area.topleft))
