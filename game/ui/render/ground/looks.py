"""The ground's art, as read from assets/ground."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.base.errors import GameError
from game.content.assets import Asset
from game.content.problems import ContentError, Problem
from game.content.schema.combat.ground import Terrain
from game.ui.render.ground.effects import BlastLook, CloudLook, Hex, MoteLook, PoolLook, ShotLook, WeatherLook
from game.ui.render.sprites.tables import missing, read_tables

if TYPE_CHECKING:
    from game.content.library import Content

TILE = 16  # art pixels along a tile
STEPS = 10  # colours in a ramp
_EYE = 1.6  # eye height, in metres
_LOCAL = ("soil", "crust", "stone")  # ramps that the biome chooses

Ramp = tuple[tuple[int, int, int], ...]
Texture = Literal[
    "ripples", "grit", "polygons", "cracks", "plates", "stones", "mire", "crags", "blacktop", "slabs",
    "tiles", "planks", "treads", "waves", "billows",
]  # fmt: skip
Form = Literal["wall", "roof", "crag", "stump", "heap", "bush", "rock", "pillar", "drawn"]


class BiomeLook(Struct, frozen=True, forbid_unknown_fields=True):
    soil: str
    crust: str
    stone: str
    relief: Annotated[float, Meta(ge=0, le=10)] = 1  # how strongly slopes are shaded
    sun: Annotated[float, Meta(gt=0, le=10)] = 0.4  # metres that the top of a shadow falls in a metre
    shores: Annotated[float, Meta(ge=0, le=10)] = 0  # old waterlines to each metre of height
    style: str | None = None
    litter: list[str] = []
    air: str | None = None  # weather that is always shown


class TerrainLook(Struct, frozen=True, forbid_unknown_fields=True):
    ramp: str
    texture: Texture | None = None
    form: Form | None = None
    tone: Annotated[float, Meta(ge=-STEPS, le=STEPS)] = 0  # steps along the ramp
    laid: bool = False  # paving or flooring, which keeps to the edges of its tiles
    sheer: bool = False  # drawn as a cliff
    shadow: Annotated[int, Meta(ge=0, le=TILE)] = 4  # length, in art pixels
    halo: Hex | None = None  # a glow round it, and the colour of its light


class PropDrawing(Struct, frozen=True, forbid_unknown_fields=True):
    """Text grids for a prop: on one tile, and across two tiles running east or south."""

    single: Annotated[list[str], Meta(min_length=1)]
    eastward: list[str] = []
    southward: list[str] = []


class WallStyle(Struct, frozen=True, forbid_unknown_fields=True):
    """Text grids that decorate a biome's buildings."""

    top: list[str] = []
    face: list[str] = []
    roof: list[str] = []
    trim: list[str] = []


class GroundLooks(Struct, frozen=True):
    """The TOML tables of assets/ground. Each may refer to those above it."""

    ramp: dict[str, str]
    ink: dict[str, Hex]
    drawing: dict[str, PropDrawing]
    style: dict[str, WallStyle]
    litter: dict[str, Annotated[list[str], Meta(min_length=1)]]
    hour: dict[str, Hex]
    air: dict[str, WeatherLook]
    cloud: dict[str, CloudLook]
    pool: dict[str, PoolLook]
    mote: dict[str, MoteLook]
    glyph: dict[str, str]
    shot: dict[str, ShotLook]
    blast: dict[str, BlastLook]
    biome: dict[str, BiomeLook]
    terrain: dict[str, TerrainLook]
    fallback: dict[str, TerrainLook]

    def of_biome(self, biome_id: str) -> BiomeLook:
        return self.biome.get(biome_id, self.biome["default"])

    def of_terrain(self, terrain_id: str, rules: Terrain | None, *, floor: bool) -> TerrainLook:
        """Returns a terrain's look. One with no art gets a fallback that suits its cover and movement cost.

        `floor` says that it is the map's commonest terrain, and matters only if its rules are unknown.
        """
        if terrain_id in self.terrain:
            return self.terrain[terrain_id]
        if rules is None:
            return self.fallback["open" if floor else "low"]
        if rules.move_cost == 0:
            return self.fallback["tall" if rules.height > _EYE else "low"]
        if rules.cover != "none":
            return self.fallback["thicket"]
        return self.fallback["rough" if rules.move_cost > 1 else "open"]

    def colours(self, ramp: str, biome: BiomeLook) -> Ramp:
        """Returns a ramp as RGB. The names soil, crust and stone stand for ramps that the biome chooses."""
        name = getattr(biome, ramp) if ramp in _LOCAL else ramp
        if name not in self.ramp:
            raise GameError(f"The ground's art has no ramp '{name}'.")
        return tuple((r, g, b) for r, g, b in (bytes.fromhex(code[1:]) for code in self.ramp[name].split()))


def _grid_faults(looks: GroundLooks, grids: Sequence[str]) -> Iterator[str]:
    for rows in map(str.split, grids):
        if len({len(row) for row in rows}) != 1:
            yield "a grid needs rows, all of one length"
        yield from missing("ink", looks.ink, *sorted(set("".join(rows)) - set(".0123456789")))


def _faults(looks: GroundLooks, table: str, name: str, entry: object) -> Iterator[str]:
    """Yields what is wrong with an entry that has already passed its type check."""
    match entry:
        case str() if table == "ramp" and not re.fullmatch(
            rf"(\s*#[0-9a-fA-F]{{6}}\s){{{STEPS}}}\s*", entry + " "
        ):
            yield f"a ramp is {STEPS} colours like #a36643, with spaces between"
        case str() if table == "hour" and name not in map(str, range(24)):
            yield "an hour is a number from 0 to 23"
        case str() if table == "glyph":
            yield from _grid_faults(looks, [entry])
        case list():
            yield from _grid_faults(looks, entry)
        case PropDrawing() | WallStyle():
            yield from _grid_faults(
                looks, [grid for grids in msgspec.structs.astuple(entry) for grid in grids]
            )
        case PoolLook():
            yield from _grid_faults(looks, [entry.pattern])
        case MoteLook():
            yield from _grid_faults(looks, entry.frames)
        case BiomeLook():
            yield from missing("ramp", looks.ramp, entry.soil, entry.crust, entry.stone)
            yield from missing("style", looks.style, entry.style)
            yield from missing("litter", looks.litter, *entry.litter)
            yield from missing("air", looks.air, entry.air)
        case TerrainLook():
            yield from missing("ramp", looks.ramp | dict.fromkeys(_LOCAL), entry.ramp)
            yield from missing("drawing", looks.drawing, name if entry.form == "drawn" else None)


@lru_cache(maxsize=2)
def _read(modded: tuple[Asset, ...]) -> tuple[GroundLooks, list[Problem]]:
    return read_tables("ground", modded, GroundLooks, _faults)


def load_looks(modded: Sequence[Asset] = ()) -> GroundLooks:
    """Returns the ground's art. A mod's faulty entries are skipped, but a fault in the game's own raises."""
    if found := _read(())[1]:
        raise ContentError(found)
    return _read(tuple(asset for asset in modded if asset.name.startswith("ground/")))[0]


def problems(content: "Content") -> list[Problem]:
    """Returns the faults in the ground's art files, for `wasteworld check`."""
    return list(_read(tuple(content.assets))[1])
