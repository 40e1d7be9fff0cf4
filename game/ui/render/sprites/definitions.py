"""One sprite as its file gives it: checked, but not yet turned into pixels."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

import msgspec

from game.base.errors import GameError, suggestion
from game.ui.render.sprites.palette import CLEAR, MARK, Colour, hex_colour

Kind = Literal[
    "figure",
    "portrait",
    "fallen",
    "icon",
    "held",
    "worn",
    "ride",
    "power",
    "status",
    "mark_trait",
    "part",
    "sign",
    "bust_sign",
]
Point = tuple[int, int]

KINDS: tuple[Kind, ...] = get_args(Kind)
LARGEST = 128
_MARKED = {"held": "grip", "ride": "seat", "worn": "collar", "sign": "collar"}


class SpriteTable(msgspec.Struct):
    """A sprite's TOML table, as written."""

    grid: str | None = None
    copy_from: str | None = None
    recolour: dict[str, str] = {}
    mark: Point | None = None
    collar: Point | None = None
    stain: str | None = None
    enclosed: bool | None = None
    top: int | None = None


class SpriteError(GameError):
    """An error in a sprite's table. `key` is the field at fault, and `row` is the row of its grid, if any."""

    def __init__(self, message: str, key: str = "", row: int | None = None) -> None:
        super().__init__(message)
        self.key, self.row = key, row


@dataclass(frozen=True)
class SpriteDefinition:
    """A checked sprite. Its picture is either `rows` of keys into `colours`, or the bytes in `png`.

    `mark` is where it attaches: a figure's hand, a weapon's grip, a ride's seat or an armor's collar.
    """

    size: Point
    rows: tuple[str, ...] = ()
    colours: Mapping[str, Colour] = field(default_factory=dict)
    png: bytes = b""
    swaps: Mapping[Colour, Colour] = field(default_factory=dict)  # recolouring, from old to new
    mark: Point | None = None
    collar: Point | None = None
    stain: Colour | None = None  # the pool under it when it has fallen
    enclosed: bool = False  # a ride that hides its rider's legs
    top: int = 0  # the row of a face at which a part begins


def parse_table(raw: object) -> SpriteTable:
    """Checks the field names and types of a raw TOML table."""
    if not isinstance(raw, dict):
        raise SpriteError("write each sprite as a table, such as [icon.long_rifle], with a grid")
    for key in raw:
        if key not in SpriteTable.__struct_fields__:
            raise SpriteError(
                f"a sprite has no field '{key}'.{suggestion(key, SpriteTable.__struct_fields__)}", key
            )
    try:
        table = msgspec.convert(raw, SpriteTable)
    except msgspec.ValidationError as error:
        key = next(key for key in raw if f"$.{key}" in str(error))
        example = {"recolour": '{ r = "b" }', "mark": "[3, 5]", "collar": "[3, 5]", "enclosed": "true"}
        example["top"] = "a whole number"
        raise SpriteError(f"write {key} as {example.get(key, 'text in quotes')}", key) from None
    if table.grid is not None and table.copy_from is not None:
        raise SpriteError("give a grid or copy_from, not both", "copy_from")
    return table


def definition_from_grid(kind: str, table: SpriteTable, colours: Mapping[str, Colour]) -> SpriteDefinition:
    """Checks a table's text grid, and returns the definition that it draws."""
    text = (table.grid or "").strip()
    rows = tuple(row.strip() for row in text.splitlines())
    keys = set("".join(rows)) - {CLEAR, MARK}
    if not keys:
        raise SpriteError("the grid is empty; draw with the keys of the palette", "grid")
    size = len(rows[0]), len(rows)
    if max(size) > LARGEST:
        raise SpriteError(
            f"the grid is {size[0]} by {size[1]}; a sprite is at most {LARGEST} by {LARGEST}", "grid"
        )
    strange, mark = keys - colours.keys(), None
    for y, row in enumerate(rows):
        if strange and (key := next((key for key in row if key in strange), None)):
            raise SpriteError(f"row {y + 1}: {_unknown(key, colours)}", "grid", y)
        if len(row) != size[0]:
            message = f"row {y + 1} is {len(row)} wide, but row 1 is {size[0]}; pad short rows with {CLEAR}"
            raise SpriteError(message, "grid", y)
        if MARK in row:
            if mark or row.count(MARK) > 1:
                raise SpriteError(f"the grid has more than one {MARK}; keep one", "grid", y)
            mark = row.index(MARK), y
    if kind in _MARKED and not (mark or table.mark):
        raise SpriteError(f"the grid needs a {MARK} at its {_MARKED[kind]}", "grid")
    return SpriteDefinition(size, rows, colours, mark=mark)


def with_overrides(
    base: SpriteDefinition, table: SpriteTable, colours: Mapping[str, Colour]
) -> SpriteDefinition:
    """Returns `base` with the table's other fields, such as `recolour` and `mark`, applied."""

    def colour(text: str, key: str) -> Colour:
        if found := colours.get(text) or hex_colour(text):
            return found
        raise SpriteError(f"{key}: {_unknown(text, colours)}", key)

    for key, point in (("mark", table.mark), ("collar", table.collar)):
        if point and not all(0 <= at < side for at, side in zip(point, base.size, strict=True)):
            wide, high = base.size
            raise SpriteError(
                f"{key} is outside the picture, which runs from [0, 0] to [{wide - 1}, {high - 1}]", key
            )
    swaps = {colour(old, "recolour"): colour(new, "recolour") for old, new in table.recolour.items()}
    return replace(
        base,
        swaps=swaps | {old: swaps.get(new, new) for old, new in base.swaps.items()},
        mark=table.mark or base.mark,
        collar=table.collar or base.collar,
        stain=base.stain if table.stain is None else colour(table.stain, "stain"),
        enclosed=base.enclosed if table.enclosed is None else table.enclosed,
        top=base.top if table.top is None else table.top,
    )


def _unknown(key: str, colours: Mapping[str, Colour]) -> str:
    if key.isspace():
        return f"a space is not a colour; write {CLEAR} for nothing"
    hint = f"Did you mean '{key.swapcase()}'?" if key.swapcase() in colours else "Add it under [colours]."
    return f"'{key}' is not in the palette. {hint}"
