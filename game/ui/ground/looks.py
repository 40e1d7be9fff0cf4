"""The ground's art, as read from assets/ground."""

from functools import cache
from typing import Any, Literal

import msgspec
import tomli
from msgspec import Struct
from pygame import Color

from game.base.errors import GameError
from game.base.folders import ASSETS
from game.content.schema.ground import Terrain

TILE = 16  # art pixels along a tile
STEPS = 10  # colours in a ramp
_EYE = 1.6  # metres

Ramp = tuple[tuple[int, int, int], ...]
Texture = Literal[
    "ripples", "grit", "polygons", "cracks", "plates", "stones", "mire", "crags", "blacktop", "slabs", "tiles"
]
Form = Literal["wall", "roof", "crag", "stump", "heap", "bush", "rock", "pillar", "drawn"]


class BiomeLook(Struct, frozen=True, forbid_unknown_fields=True):
    soil: str
    crust: str
    stone: str
    relief: float  # how strongly slopes are shaded
    sun: float  # metres that the top of a shadow falls in a metre


class TerrainLook(Struct, frozen=True, forbid_unknown_fields=True):
    ramp: str
    texture: Texture | None = None
    form: Form | None = None
    tone: float = 0  # steps along the ramp
    laid: bool = False  # keeps to the edges of its tiles
    sheer: bool = False
    shadow: int = 4  # art pixels
    halo: str | None = None


class Drawing(Struct, frozen=True, forbid_unknown_fields=True):
    single: list[str]
    eastward: list[str] = []
    southward: list[str] = []


class Looks(Struct, frozen=True, forbid_unknown_fields=True):
    ramp: dict[str, str]
    biome: dict[str, BiomeLook]
    terrain: dict[str, TerrainLook]
    fallback: dict[str, TerrainLook]
    ink: dict[str, str]
    drawing: dict[str, Drawing]

    def of_biome(self, biome_id: str) -> BiomeLook:
        return self.biome.get(biome_id, self.biome["default"])

    def of_terrain(self, terrain_id: str, rules: Terrain | None, *, floor: bool) -> TerrainLook:
        """A terrain with no art of its own looks like what it does."""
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
        name = {"soil": biome.soil, "crust": biome.crust, "stone": biome.stone}.get(ramp, ramp)
        codes = self.ramp.get(name, "").split()
        if len(codes) != STEPS:
            raise GameError(f"The ground's art needs a ramp '{name}' of {STEPS} colours.")
        return tuple((colour.r, colour.g, colour.b) for colour in map(Color, codes))


@cache
def load_looks() -> Looks:
    folder = ASSETS / "ground"
    tables: dict[str, dict[str, Any]] = {}
    try:
        for path in sorted(folder.glob("*.toml")):
            for name, table in tomli.loads(path.read_text("utf-8")).items():
                tables.setdefault(name, {}).update(table)
        return msgspec.convert(tables, Looks)
    except (OSError, TypeError, ValueError, msgspec.ValidationError) as error:
        raise GameError(f"The ground's art in {folder} cannot be read: {error}") from error
