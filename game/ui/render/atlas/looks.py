"""The overworld's art, as read from assets/atlas."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated, Literal, Protocol

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.base.streams import derive_seed
from game.content.assets import Asset
from game.content.problems import ContentError, Problem
from game.ui.render.ground.effects import Hex
from game.ui.render.ground.looks import STEPS, GroundLooks, Ramp, load_looks
from game.ui.render.sprites.tables import missing, read_tables

if TYPE_CHECKING:
    from game.content.library import Content

CELL = 16  # art pixels along a cell

_LARGEST = 64  # art pixels along an icon or a mark

Density = Annotated[float, Meta(ge=0, le=4)]
Relief = Literal[
    "hills", "dunes", "ergs", "mesas", "seabed", "blocks", "cinders", "craters", "ridges", "pools"
]


class AtlasLike(Protocol):
    """The parts of the overworld that the painter reads. Grids are indexed [x, y]."""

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
    tone: Annotated[float, Meta(ge=0, le=STEPS)] = 5.5  # its base step on the ramp
    level: Annotated[float, Meta(ge=-4, le=4)] = 0  # a land casts a shadow on a lower one
    peaks: Density = 0  # per cell
    marks: dict[str, Density] = {}  # how many of each decoration per cell


class LandmarkLook(Struct, frozen=True, forbid_unknown_fields=True):
    """A small decoration, such as a ruin or a bush, with one text grid for each variant."""

    ramp: str
    grids: Annotated[list[str], Meta(min_length=1)]


class ChartLook(Struct, frozen=True, forbid_unknown_fields=True):
    """The colours of roads, icon outlines and the parchment over unexplored cells."""

    track: Hex
    verge: Hex
    outline: Hex
    parchment: Annotated[list[Hex], Meta(min_length=2, max_length=STEPS)]  # from its ink to its palest
    spare_ramps: Annotated[list[str], Meta(min_length=1)]  # for lands with no art


class AtlasTables(Struct, frozen=True):
    """The TOML tables of assets/atlas. Each may refer to those above it."""

    chart: dict[str, ChartLook]
    mark: dict[str, LandmarkLook]
    land: dict[str, LandLook]
    ink: dict[str, Hex]
    unlit: dict[str, Hex]  # replaces inks when a place is dark
    city: dict[str, str]
    settlement: dict[str, str]
    site: dict[str, str]
    grave: dict[str, str]


class AtlasLooks:
    def __init__(self, tables: AtlasTables, ground: GroundLooks) -> None:
        self.tables, self.chart, self._ground = tables, tables.chart["default"], ground

    def of_land(self, land_id: str) -> LandLook:
        """A land with no art of its own gets hills, in a colour that depends on its id."""
        spare = self.chart.spare_ramps
        return self.tables.land.get(land_id) or LandLook(spare[derive_seed(land_id) % len(spare)], "hills")

    def ramp(self, name: str) -> Ramp:
        """The map shares the ground's ramps, so that a land looks like the fights in it."""
        return self._ground.colours(name, self._ground.biome["default"])


def _grid_faults(grid: str, inks: dict[str, str]) -> Iterator[str]:
    rows = grid.split()
    if not rows or max(len(rows), *map(len, rows)) > _LARGEST:
        yield f"a grid is from 1 to {_LARGEST} pixels each way"
    yield from missing("ink", inks, *re.findall(r"[^.\s]", grid))


def _faults(ground: GroundLooks, tables: AtlasTables, table: str, name: str, entry: object) -> Iterator[str]:
    match entry:
        case ChartLook():
            yield from missing("ramp", ground.ramp, *entry.spare_ramps)
        case LandmarkLook():
            yield from missing("ramp", ground.ramp, entry.ramp)
            for grid in entry.grids:
                yield from _grid_faults(grid, dict.fromkeys(map(str, range(STEPS)), ""))
        case LandLook():
            yield from missing("ramp", ground.ramp, entry.ramp, entry.accent)
            yield from missing("mark", tables.mark, *entry.marks)
        case str() if table not in ("ink", "unlit"):
            yield from _grid_faults(entry, tables.ink)


@lru_cache(maxsize=2)
def _read(modded: tuple[Asset, ...]) -> tuple[AtlasLooks, list[Problem]]:
    ground = load_looks(modded)
    tables, found = read_tables("atlas", modded, AtlasTables, partial(_faults, ground))
    if found and not modded:
        raise ContentError(found)
    return AtlasLooks(tables, ground), found


def load_atlas_looks(modded: Sequence[Asset] = ()) -> AtlasLooks:
    """Returns the overworld's art. A mod's faulty entries are skipped; with no mod art, a fault raises."""
    return _read(tuple(modded))[0]


def problems(content: "Content") -> list[Problem]:
    """Returns the faults in the overworld's art files, for `wasteworld check`."""
    return list(_read(tuple(content.assets))[1])
