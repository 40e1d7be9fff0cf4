"""Turns a painted outline of rooms into walled chambers, and finds where a wall between two can be opened."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.masks import Mask, regions
from game.mapgen.rectangles import Plot
from game.mapgen.sites.plan import LevelPlan

SMALLEST = 9  # tiles; anything less is filled in
_THICKEST = 3  # tiles of wall that a doorway may be cut through

Numbers = NDArray[np.int32]


class Misfit(Exception):
    """This try at a level has no room for something that it needs, so another is made."""


class Outline:
    """What a layout paints: a number on each tile of each room, and 0 for solid ground.

    Where two rooms touch, the one that was painted first gives up tiles for the wall between them.
    """

    def __init__(self, size: Tile) -> None:
        self.numbers: Numbers = np.zeros(size, np.int32)
        self.count = 0
        self.passages: list[int] = []  # corridors and open ground, in the order of the interior's `passages`
        self.lots: list[Plot] = []  # room for set pieces; the last is the keep's
        self.outside: int | None = None  # the open ground round the site, if it has any

    def paint(self, where: Mask | Plot) -> int:
        self.count += 1
        self.numbers[where.tiles if isinstance(where, Plot) else where] = self.count
        return self.count

    def paint_lot(self, lot: Plot, where: Mask | None = None) -> None:
        self.paint(lot if where is None else where)
        self.lots.append(lot)


class WallCut(NamedTuple):
    """A straight line of wall from one chamber to another."""

    tiles: tuple[Tile, ...]
    heading: Tile

    @property
    def before(self) -> Tile:
        return self.tiles[0][0] - self.heading[0], self.tiles[0][1] - self.heading[1]

    @property
    def after(self) -> Tile:
        return self.tiles[-1][0] + self.heading[0], self.tiles[-1][1] + self.heading[1]

    @property
    def flanks(self) -> tuple[Tile, Tile]:
        """The wall to either side of its first tile."""
        (x, y), (dx, dy) = self.tiles[0], self.heading
        return (x + dy, y + dx), (x - dy, y - dx)


@dataclass(eq=False)
class Chamber:
    """A room before it is furnished."""

    tiles: Mask
    size: int
    passage: int | None = None  # its place among the layout's passages
    outside: bool = False
    lot: Plot | None = None
    purpose: str = ""
    crossings: dict["Chamber", list[WallCut]] = field(default_factory=lambda: defaultdict(list))


def build_walls(plan: LevelPlan, outline: Outline) -> list[Chamber]:
    """Lays the walls and floors, and returns the chambers. The keep is the last."""
    painted = _parted(outline.numbers)
    parts = regions(painted > 0).astype(np.int32)
    sizes = np.bincount(parts.ravel())
    parts[sizes[parts] < SMALLEST] = 0
    plan.lay(parts == 0, plan.materials.wall)
    chambers: dict[int, Chamber] = {}
    for part in np.unique(parts[parts > 0]).tolist():
        tiles = parts == part
        number = int(painted[tiles][0])
        chamber = chambers[part] = Chamber(tiles, int(sizes[part]), outside=number == outline.outside)
        if number in outline.passages:
            chamber.passage = outline.passages.index(number)
        else:
            plan.lay(tiles, plan.materials.floor)
            chamber.lot = next((lot for lot in outline.lots if tiles[lot.tiles].all()), None)
    _find_crossings(parts, chambers)
    found = sorted(chambers.values(), key=lambda chamber: chamber.lot == outline.lots[-1])
    if found[-1].lot != outline.lots[-1]:
        raise Misfit
    return found


def _parted(numbers: Numbers) -> Numbers:
    """Clears each tile that touches a later room, even at a corner."""
    width, height = numbers.shape
    padded = np.pad(numbers, 1)
    latest = np.max([padded[x : x + width, y : y + height] for x in range(3) for y in range(3)], axis=0)
    return np.where(latest > numbers, 0, numbers)


def _find_crossings(parts: Numbers, chambers: dict[int, Chamber]) -> None:
    """A crossing has wall on both sides all the way, so that opening it joins two chambers and no more."""
    for heading, grid in (((1, 0), parts), ((0, 1), parts.T)):
        wall = np.pad(grid == 0, ((0, 0), (1, 1)))
        enclosed = wall[:, :-2] & wall[:, 1:-1] & wall[:, 2:]
        for length in range(1, _THICKEST + 1):
            near, far = grid[: -length - 1], grid[length + 1 :]
            joins = (near > 0) & (far > 0) & (near != far)
            for step in range(1, length + 1):
                joins &= enclosed[step : step + len(near)]
            for along, across in np.argwhere(joins).tolist():
                line = [(along + step, across) for step in range(1, length + 1)]
                tiles = tuple(line if heading[0] else [(x, y) for y, x in line])
                a, b = chambers[near.item(along, across)], chambers[far.item(along, across)]
                a.crossings[b].append(WallCut(tiles, heading))
                b.crossings[a].append(WallCut(tiles[::-1], (-heading[0], -heading[1])))


def depths(start: Chamber, among: Iterable[Chamber]) -> dict[Chamber, int]:
    """The fewest walls between the start and each chamber that can be reached through these alone."""
    allowed, found, queue = set(among), {start: 0}, [start]
    for chamber in queue:
        for other in chamber.crossings:
            if other in allowed and other not in found:
                found[other] = found[chamber] + 1
                queue.append(other)
    return found
