"""Draws props, such as rocks and bushes, each on a transparent canvas with its tile at (INSET, INSET).

The generated forms all take a colour ramp, a bit mask of the sides that join a neighbour, and a random
stream.
"""

import math
from collections.abc import Mapping

import pygame
from pygame import Rect, Surface

from game.base.streams import Stream
from game.ui.render.ground.looks import TILE, Ramp

CANVAS = 48
INSET = 12
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8


def canvas() -> Surface:
    return Surface((CANVAS, CANVAS), pygame.SRCALPHA)


def outlined(image: Surface, ramp: Ramp) -> Surface:
    silhouette = pygame.mask.from_surface(image).to_surface(setcolor=ramp[0], unsetcolor=(0, 0, 0, 0))
    result = canvas()
    result.fblits([(silhouette, offset) for offset in ((1, 0), (-1, 0), (0, 1), (0, -1))])
    result.blit(image)
    return result


def speckle(image: Surface, area: Rect, colours: Ramp, count: int, rng: Stream) -> None:
    for _ in range(count):
        speck = Rect(area.x + rng.below(area.w), area.y + rng.below(area.h), rng.between(1, 2), 1)
        image.fill(rng.pick(colours), speck.clip(area))


def brickwork(image: Surface, face: Rect, ramp: Ramp, rng: Stream) -> None:
    """Fills `face` with staggered rows of bricks, darker towards the ground."""
    image.fill(ramp[1], face)
    for row, y in enumerate(range(face.top, face.bottom, 3)):
        for x in range(INSET - 4 * (row % 2), face.right, 8):
            step = rng.between(3, 4) - (row > 1)
            image.fill(ramp[step], Rect(x, y, 7, 2).clip(face))


def stump(ramp: Ramp, joins: int, rng: Stream) -> Surface:
    """A thin, low run of bricks that reaches out to the walls it joins."""
    image = canvas()
    core = Rect(INSET + 4, INSET + 3, 8, 6)
    if not joins & (NORTH | SOUTH):
        core.inflate_ip(6, 0)
    arms = {
        NORTH: Rect(INSET + 4, INSET, 8, 4),
        SOUTH: Rect(INSET + 4, INSET + 8, 8, 8),
        WEST: Rect(INSET, INSET + 3, 5, 6),
        EAST: Rect(INSET + 11, INSET + 3, 5, 6),
    }
    tops = [core, *(arm for side, arm in arms.items() if joins & side)]
    tile = Rect(INSET, INSET, TILE, TILE)
    for top in tops:
        brickwork(image, Rect(top.x, top.bottom, top.w, 5).clip(tile), ramp, rng)
    for top in tops:
        image.fill(ramp[4], top)
    for row, y in enumerate(range(INSET, tile.bottom, 3)):
        for x in range(INSET - 2 * (row % 2), tile.right, 4):
            colour = ramp[rng.pick((5, 6, 6, 7, 7, 8))]
            for top in tops:
                image.fill(colour, Rect(x, y, 3, 2).clip(top))
    result = canvas()
    result.blit(outlined(image, ramp), tile, tile)
    return result


def _stone(image: Surface, ramp: Ramp, box: Rect, rng: Stream, corners: int = 8) -> None:
    """A faceted lump: a flat cap, and sides shaded by the way they face."""
    turn = rng.below(100) / 100
    angles = [(corner + turn + rng.below(50) / 100) * math.tau / corners for corner in range(corners)]
    foot, cap = [], []
    for angle in angles:
        reach = rng.between(90, 110) / 200
        dx, dy = math.cos(angle) * box.w * reach, math.sin(angle) * box.h * reach
        foot.append((box.centerx + dx, box.centery + dy))
        cap.append((box.centerx + dx * 0.52 - box.w * 0.07, box.centery + dy * 0.42 - box.h * 0.17))
    for corner, angle in enumerate(angles):
        sun = math.cos(angle - math.pi / corners - math.radians(215))
        facet = foot[corner - 1], foot[corner], cap[corner], cap[corner - 1]
        pygame.draw.polygon(image, ramp[round(4.4 + 2.5 * sun)], facet)
    pygame.draw.polygon(image, ramp[7], cap)
    pygame.draw.lines(image, ramp[8], False, cap[corners * 3 // 8 : corners * 6 // 8 + 1])


def rock(ramp: Ramp, joins: int, rng: Stream) -> Surface:
    image = canvas()
    box = Rect(0, 0, rng.between(12, 15), rng.between(11, 14))
    box.center = INSET + 8, INSET + 7
    _stone(image, ramp, box, rng)
    speckle(image, box.inflate(-6, -6), (ramp[5], ramp[6]), 4, rng)
    if rng.chance(50):
        _stone(image, ramp, Rect(INSET + rng.pick((0, 10)), INSET + 10, 5, 4), rng, 6)
    return outlined(image, ramp)


def crag(ramp: Ramp, joins: int, rng: Stream) -> Surface:
    """Lumps that overfill the tile, so that a row of them makes one rough wall."""
    image = canvas()
    pygame.draw.rect(image, ramp[1], (INSET - 1, INSET - 1, TILE + 2, TILE + 1), border_radius=4)
    for x, y, side in ((4, 1, 13), (12, 2, 13), (rng.between(6, 10), 8, 17)):
        box = Rect(0, 0, side + rng.between(-1, 2), side - 1)
        box.center = INSET + x + rng.between(-1, 1), INSET + y + rng.between(-1, 1)
        _stone(image, ramp, box, rng, 7)
    return outlined(image, ramp)


def pillar(ramp: Ramp, joins: int, rng: Stream) -> Surface:
    """Slabs stacked well above the tile."""
    image = canvas()
    for layer, width in enumerate((15, 13, 11, 9, 10, 12)):
        box = Rect(0, 0, width, 8)
        lean = rng.between(-1, 1)
        box.center = INSET + 8 + (lean if layer else 0), INSET + 11 - layer * 7 // 2
        _stone(image, ramp, box, rng)
    return outlined(image, ramp)


def heap(ramp: Ramp, joins: int, rng: Stream) -> Surface:
    """Loose blocks with the ground showing between them."""
    image = canvas()
    spots = [(x + rng.between(-1, 2), y + rng.between(-1, 2)) for y in (1, 6, 10) for x in (1, 6, 10)]
    for x, y in spots:
        if rng.chance(85):
            block = Rect(INSET + x, INSET + y, rng.between(2, 5), rng.between(2, 3))
            step = rng.between(4, 7)
            image.fill(ramp[2], block.move(0, 1))
            image.fill(ramp[step], block)
            image.fill(ramp[step + 1], (block.x, block.y, block.w - 1, 1))
    return image


def bush(ramp: Ramp, joins: int, rng: Stream) -> Surface:
    """Stems fanning from a root: dark ones behind, pale ones in front."""
    image = canvas()
    pygame.draw.ellipse(image, ramp[1], (INSET + 3, INSET + 9, 10, 5))
    for step, length in ((1, 10), (3, 10), (5, 8), (7, 6)):
        for stem in range(7):
            root = pygame.Vector2(INSET + 6 + stem * 2 // 3, INSET + 12)
            reach = pygame.Vector2(0, -length - rng.between(-2, 1)).rotate(
                stem * 24 - 72 + rng.between(-11, 11)
            )
            tip = root + pygame.Vector2(reach.x * 0.7, reach.y)
            pygame.draw.line(image, ramp[step], root, tip)
            image.set_at(tip, ramp[step + 2])
    return image


def grid_to_image(ramp: Ramp, inks: Mapping[str, str], grid: str) -> Surface:
    """Turns a text grid into a picture. A digit is a ramp step, a dot is clear, and the rest are inks."""
    rows = grid.split()
    image = Surface((len(rows[0]), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark != ".":
                image.set_at((x, y), ramp[int(mark)] if mark.isdigit() else inks[mark])
    return image


def from_grid(ramp: Ramp, inks: Mapping[str, str], grid: str, tiles: tuple[int, int]) -> Surface:
    """Draws a text grid on a prop canvas, centred and standing at the bottom of the tiles that it fills."""
    image, picture = canvas(), grid_to_image(ramp, inks, grid)
    left = INSET + (tiles[0] * TILE - picture.width) // 2
    image.blit(picture, (left, INSET + tiles[1] * TILE - 2 - picture.height))
    return outlined(image, ramp)
