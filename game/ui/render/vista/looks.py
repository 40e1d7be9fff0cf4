"""The vistas' art, as read from assets/vistas."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from game.content.assets import Asset
from game.content.problems import ContentError, Problem
from game.ui.render.ground.effects import Hex
from game.ui.render.ground.looks import GroundLooks, load_looks
from game.ui.render.sprites.tables import missing, read_tables
from game.ui.render.vista.strokes import parse

if TYPE_CHECKING:
    from game.content.library import Content

Share = Annotated[float, Meta(ge=0, le=1)]
Units = Annotated[float, Meta(ge=-400, le=400)]


class Orb(Struct, frozen=True, forbid_unknown_fields=True):
    """A sun or a moon."""

    colours: Annotated[list[Hex], Meta(min_length=2)]
    x: Units
    y: Units
    radius: Annotated[float, Meta(gt=0, le=100)]


class Sky(Struct, frozen=True, forbid_unknown_fields=True):
    colours: Annotated[list[Hex], Meta(min_length=2)]  # from the top to the horizon
    light: Hex
    shade: Hex
    brightness: Share | None = None  # the least ambient brightness at which it is chosen
    orb: Orb | None = None
    clouds: list[Hex] = []
    stars: Share = 0
    glow: Share = 1  # how far lamps show


class VistaLayer(Struct, frozen=True, forbid_unknown_fields=True):
    """One shape, or a row of them, at one distance. assets/vistas/README.md describes the fields."""

    draw: Annotated[str, Meta(min_length=1)]
    depth: Share = 0
    x: Units = 0
    y: Units = 0
    size: Annotated[float, Meta(gt=0, le=4)] = 1
    every: Annotated[float, Meta(ge=3, le=400)] | None = None
    within: Annotated[float, Meta(gt=0, le=400)] | None = None
    haze: Share = 0


class Vista(Struct, frozen=True, forbid_unknown_fields=True):
    layers: list[VistaLayer]
    sky: str | None = None
    biome: str | None = None


class Vistas(Struct, frozen=True):
    sky: dict[str, Sky]
    shape: dict[str, str]
    biome: dict[str, Vista]
    town: dict[str, Vista]
    site: dict[str, Vista]
    ending: dict[str, Vista]
    fallback: dict[str, Vista]

    def sky_at(self, brightness: float) -> Sky:
        """Returns the brightest sky whose `brightness` threshold has been reached."""
        fitting = [sky for sky in self.sky.values() if sky.brightness is not None]
        fitting = [sky for sky in fitting if (sky.brightness or 0) <= brightness]
        return max(fitting or self.sky.values(), key=lambda sky: sky.brightness or 0)


def _faults(ground: GroundLooks, vistas: Vistas, table: str, name: str, entry: object) -> Iterator[str]:
    match entry:
        case str():
            try:
                ramps = [stroke.ramp for stroke in parse(entry) if not stroke.ramp.startswith("#")]
            except ValueError as error:
                yield str(error)
            else:
                yield from missing("ramp", ground.ramp | dict.fromkeys(("soil", "crust", "stone")), *ramps)
        case Vista():
            yield from missing("sky", vistas.sky, entry.sky)
            yield from missing("biome vista", vistas.biome, entry.biome)
            for layer in entry.layers:
                yield from missing("shape", vistas.shape, *layer.draw.split() or [""])


@lru_cache(maxsize=2)
def _read(modded: tuple[Asset, ...]) -> tuple[Vistas, list[Problem]]:
    return read_tables("vistas", modded, Vistas, partial(_faults, load_looks(modded)))


def load_vistas(modded: Sequence[Asset] = ()) -> Vistas:
    """Returns the vistas' art. A mod's faulty entries are skipped, but a fault in the game's own raises."""
    if found := _read(())[1]:
        raise ContentError(found)
    return _read(tuple(modded))[0]


def problems(content: "Content") -> list[Problem]:
    """Returns the faults in the vistas' art files, for `wasteworld check`."""
    return list(_read(tuple(content.assets))[1])
