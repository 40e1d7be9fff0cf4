"""The overworld's art, as read from assets/atlas."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, Protocol

import msgspec
import numpy as np
import pygame
import tomli
from msgspec import Struct
from numpy.typing import NDArray
from pygame import Surface

from game.base.errors import GameError
from game.base.folders import ASSETS
from game.base.streams import derive
from game.ui.ground.looks import Ramp, load_looks

CELL = 16  # art pixels along a cell

Relief = Literal[
    "hills", "dunes", "ergs", "mesas", "seabed", "blocks", "cinders", "craters", "ridges", "pools"
]


class AtlasLike(Protocol):
    """Grids are indexed [x, y]."""

    @property
    def seed(self) -> int: ...
    @property
    def palette(self) -> Sequence[str]: ...
    @property
    def lands(self) -> NDArray[np.uint8]: ...
    @property
    def roads(self) -> NDArray[np.uint8]: ...


class LandLook(Struct, frozen=True, forbid_unknown_fields=True):
    ramp: str
    relief: Relief
    accent: str | None = None  # the ramp of its pools, streets or embers
    tone: float = 5.5
    level: float = 0  # a land casts a shadow on a lower one
    peaks: float = 0  # to a cell
    marks: dict[str, float] = {}  # how many of each to a cell


class Mark(Struct, frozen=True, forbid_unknown_fields=True):
    ramp: str
    grids: list[str]


class AtlasLooks(Struct, frozen=True, forbid_unknown_fields=True):
    chart: dict[str, str]
    land: dict[str, LandLook]
    mark: dict[str, Mark]
    ink: dict[str, str]
    unlit: dict[str, str]
    icon: dict[str, dict[str, str]]

    def of_land(self, land_id: str) -> LandLook:
        """A land with no art of its own gets hills, in a colour that depends on its id."""
        if land_id in self.land:
            return self.land[land_id]
        spare = self.chart["spare_ramps"].split()
        return LandLook(spare[derive(land_id) % len(spare)], "hills")


@cache
def load_atlas_looks() -> AtlasLooks:
    folder = ASSETS / "atlas"
    tables: dict[str, dict[str, Any]] = {}
    try:
        for path in sorted(folder.glob("*.toml")):
            for name, table in tomli.loads(path.read_text("utf-8")).items():
                tables.setdefault(name, {}).update(table)
        return msgspec.convert(tables, AtlasLooks)
    except (OSError, TypeError, ValueError, msgspec.ValidationError) as error:
        raise GameError(f"The map's art in {folder} cannot be read: {error}") from error


def ramp(name: str) -> Ramp:
    """The map shares the ground's ramps, so that a land looks like the fights in it."""
    ground = load_looks()
    return ground.colours(name, ground.biome["default"])


def inked(grid: str, inks: Mapping[str, str | tuple[int, int, int]]) -> Surface:
    """A text grid as a picture. A dot is clear, and so is the rest of a short row."""
    rows = grid.split()
    image = Surface((max(map(len, rows)), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in inks:
                image.set_at((x, y), inks[letter])
            elif letter != ".":
                raise GameError(f"The map's art has no ink '{letter}', which is used in the row {row}.")
    return image
