"""The art settings for weather, substances, shots and blasts, which `effects` and `substances` draw."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

Hex = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Opacity = Annotated[int, Meta(ge=0, le=255)]
Speed = Annotated[float, Meta(ge=-2000, le=2000)]
Palette = Annotated[list[Hex], Meta(min_length=1)]
_Colours = Annotated[tuple[Hex, ...], Meta(min_length=1)]
_Look = TypeVar("_Look")


class WeatherLook(Struct, frozen=True, forbid_unknown_fields=True):
    colours: Palette  # the first is the haze's; motes take any
    haze: Opacity = 0  # an even tint over the map
    banks: Opacity = 0  # drifting patches of dust or mist
    wind: tuple[Speed, Speed] = (0, 0)
    motes: Annotated[int, Meta(ge=0, le=1000)] = 0  # how many particles
    streak: Annotated[int, Meta(ge=0, le=200)] = 0  # the length of a particle's trail
    glows: bool = False


class CloudLook(Struct, frozen=True, forbid_unknown_fields=True):
    form: Literal["puffs", "wisps", "swirls", "flames", "vortex"]
    colours: Palette  # from dark to light
    opacity: Opacity = 170
    rises: Speed = 0


class PoolLook(Struct, frozen=True, forbid_unknown_fields=True):
    colours: _Colours
    pattern: Annotated[str, Meta(pattern=r"^\s*[0-9][0-9\s]*\Z")] = "1"
    opacity: Opacity = 200
    shines: bool = False


class MoteLook(Struct, frozen=True, forbid_unknown_fields=True):
    colours: _Colours
    frames: Annotated[tuple[Annotated[str, Meta(pattern=r"^\s*[.0-9][.0-9\s]*\Z")], ...], Meta(min_length=1)]
    one_in: Annotated[int, Meta(ge=1, le=100)] = 1
    seconds: Annotated[float, Meta(ge=0.1, le=60)] = 1
    rises: Annotated[int, Meta(ge=0, le=100)] = 0
    light: Hex | None = None


class ShotLook(Struct, frozen=True, forbid_unknown_fields=True):
    form: Literal["slash", "lob", "tracer", "bolt", "beam", "jet", "waves"]
    colour: Hex
    glows: bool = False
    scorches: bool = False


class BlastLook(Struct, frozen=True, forbid_unknown_fields=True):
    colours: Palette  # from the first instant to the last
    form: Literal["fireball", "arcs", "collapse"] = "fireball"
    glows: bool = False
    scorches: bool = False


def matching_look(looks: Mapping[str, _Look], words: Collection[str]) -> _Look:
    """Returns the last look whose key consists only of words in `words`, or else the default look."""
    return next(
        (look for key, look in reversed(list(looks.items())) if all(word in words for word in key.split())),
        looks["default"],
    )
