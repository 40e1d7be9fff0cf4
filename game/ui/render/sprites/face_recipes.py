"""A `[face.*]` table, which says what the faces of one figure are built from, and the picks made from it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import translate
from math import dist
from typing import Annotated, Literal, get_args

import msgspec

from game.base.streams import derive_seed
from game.ui.render.sprites.definitions import SpriteError
from game.ui.render.sprites.palette import Colour, hex_colour

# In the order in which they are drawn.
Slot = Literal["wings", "head", "coat", "eyes", "nose", "mouth", "mark", "beard", "hair", "mask", "hat"]
SLOTS: tuple[Slot, ...] = get_args(Slot)
# The palette keys that parts are drawn in, light to dark, for each set of colours that replaces them.
STAND_INS = {"skin": "sSz", "hair_colour": "nNm", "eye_colour": "C", "cloth": "bBd", "trim": "rRq"}
_CONTRAST = 48  # the least distance between the colours of skin and hair

Patterns = dict[Slot, list[str]]


class FaceTable(msgspec.Struct, forbid_unknown_fields=True):
    """A face's TOML table, as written."""

    copy_from: str | None = None
    figure: str | None = None
    parts: Patterns = {}
    men: Patterns = {}
    women: Patterns = {}
    percent: dict[Slot, Annotated[int, msgspec.Meta(ge=0, le=100)]] = {}
    skin: list[list[str]] = []
    hair_colour: list[list[str]] = []
    eye_colour: list[list[str]] = []
    cloth: list[list[str]] = []
    trim: list[list[str]] = []


@dataclass(frozen=True)
class FaceRecipe:
    men: Patterns = field(default_factory=dict)
    women: Patterns = field(default_factory=dict)
    percent: Mapping[Slot, int] = field(default_factory=dict)  # a slot that is not listed is always filled
    ramps: Mapping[str, list[tuple[Colour, ...]]] = field(default_factory=dict)
    figure: str | None = None  # a figure in the stand-in colours, which is dressed to match on the map

    def parts(self, seed: int, drawn: Sequence[str]) -> dict[Slot, str]:
        """Picks one part for each slot. An odd seed is a woman's.

        The part whose name hashes highest wins, so a part that a mod adds changes only the faces that get it.
        """
        picked: dict[Slot, str] = {}
        patterns = self.women if seed % 2 else self.men
        for slot in SLOTS:
            fitting = [name for pattern in patterns.get(slot, ()) for name in matching(pattern, drawn)]
            if fitting and derive_seed(seed, slot) % 100 < self.percent.get(slot, 100):
                picked[slot] = max(fitting, key=lambda name: derive_seed(seed, name))
        return picked

    def swaps(self, seed: int, palette: Mapping[str, Colour], names: Sequence[str]) -> dict[Colour, Colour]:
        """Picks the named sets of colours, as a mapping from each stand-in to its replacement."""
        swaps: dict[Colour, Colour] = {}
        for name in names:
            if ramps := self.ramps.get(name):
                if name == "hair_colour" and (skin := swaps.get(palette["s"])):
                    # Hair that is nearly the colour of the skin would blur into it.
                    ramps = [ramp for ramp in ramps if min(dist(c, skin) for c in ramp) > _CONTRAST] or ramps
                ramp = ramps[derive_seed(seed, name) % len(ramps)]
                swaps |= {palette[key]: colour for key, colour in zip(STAND_INS[name], ramp, strict=True)}
        return swaps


def matching(pattern: str, drawn: Sequence[str]) -> list[str]:
    return list(filter(re.compile(translate(pattern)).match, drawn))


def parse_face(raw: object) -> FaceTable:
    try:
        return msgspec.convert(raw, FaceTable)
    except msgspec.ValidationError as error:
        raise SpriteError(str(error).replace("$.", "")) from None


def recipe_from(
    base: FaceRecipe, table: FaceTable, colours: Mapping[str, Colour], drawn: Sequence[str]
) -> FaceRecipe:
    """Returns `base` with whatever the table sets. `drawn` holds the names of all parts."""
    for key in ("parts", "men", "women"):
        for pattern in (each for patterns in getattr(table, key).values() for each in patterns):
            if not matching(pattern, drawn):
                raise SpriteError(f"no part is named '{pattern}'", key)
    ramps = dict(base.ramps)
    for name in STAND_INS:
        if written := getattr(table, name):
            ramps[name] = [_ramp(name, ramp, colours) for ramp in written]
    return replace(
        base,
        men=base.men | table.parts | table.men,
        women=base.women | table.parts | table.women,
        percent={**base.percent, **table.percent},
        ramps=ramps,
        figure=table.figure or base.figure,
    )


def _ramp(name: str, written: list[str], colours: Mapping[str, Colour]) -> tuple[Colour, ...]:
    ramp = tuple(filter(None, (colours.get(text) or hex_colour(text) for text in written)))
    if not len(ramp) == len(written) == len(STAND_INS[name]):
        shades = len(STAND_INS[name])
        raise SpriteError(f'each {name} lists {shades}, light to dark, as palette keys or "#rrggbb"', name)
    return ramp
