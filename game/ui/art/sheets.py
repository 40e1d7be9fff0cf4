"""Sprite files: the shared palette and the text grids drawn in it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, TypeVar, get_args

import msgspec
import tomli

from game.base.errors import GameError

Kind = Literal["figure", "ride", "held", "icon", "portrait", "fallen"]
Colour = tuple[int, int, int]
Point = tuple[int, int]

KINDS: tuple[Kind, ...] = get_args(Kind)
PALETTE_FILE = "palette.toml"
CLEAR = "."
MARK = "@"

_T = TypeVar("_T")


class _PaletteFile(msgspec.Struct, forbid_unknown_fields=True):
    outline: str
    colours: dict[str, Annotated[str, msgspec.Meta(pattern="^#[0-9a-fA-F]{6}$")]]


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    grid: str
    stain: str | None = None
    enclosed: bool = False


@dataclass(frozen=True)
class Palette:
    colours: dict[str, Colour]
    outline: Colour


@dataclass(frozen=True)
class Drawing:
    """One grid. Its mark is a figure's hand, a weapon's grip or a ride's seat."""

    pixels: dict[Point, Colour]
    mark: Point | None
    stain: Colour | None
    enclosed: bool


def read_palette(folder: Path) -> Palette:
    path = folder / PALETTE_FILE
    file = _convert(_read(path), _PaletteFile, f"Sprite file {path}")
    colours: dict[str, Colour] = {}
    for key, text in file.colours.items():
        if len(key) != 1 or key in (CLEAR, MARK):
            raise GameError(f"Sprite file {path}: key '{key}' must be one character, not {CLEAR} or {MARK}.")
        red, green, blue = bytes.fromhex(text[1:])
        colours[key] = (red, green, blue)
    return Palette(colours, _colour(file.outline, colours, f"Sprite file {path}, outline"))


def read_drawings(folder: Path, palette: Palette) -> dict[tuple[str, str], Drawing]:
    """Every drawing in the folder, by kind and name."""
    drawings: dict[tuple[str, str], Drawing] = {}
    sources: dict[tuple[str, str], Path] = {}
    for path in sorted(folder.glob("*.toml")):
        if path.name == PALETTE_FILE:
            continue
        for kind, table in _read(path).items():
            if kind not in KINDS:
                raise GameError(f"Sprite file {path}: unknown kind '{kind}'. Use {', '.join(KINDS)}.")
            for name, raw in _convert(table, dict[str, object], f"Sprite file {path}, {kind}").items():
                where = f"Sprite file {path}, {kind}.{name}"
                if (kind, name) in sources:
                    raise GameError(f"{where}: already drawn in {sources[kind, name].name}.")
                drawing = _drawing(_convert(raw, _Entry, where), palette.colours, where)
                if drawing.mark is None and kind in ("ride", "held"):
                    raise GameError(f"{where}: the grid needs a {MARK} at its seat or grip.")
                drawings[kind, name] = drawing
                sources[kind, name] = path
    return drawings


def _drawing(entry: _Entry, colours: dict[str, Colour], where: str) -> Drawing:
    pixels: dict[Point, Colour] = {}
    marks: list[Point] = []
    rows = [row.strip() for row in entry.grid.strip().splitlines()]
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise GameError(f"{where}: row {y + 1} is {len(row)} wide, but row 1 is {len(rows[0])}.")
        for x, key in enumerate(row):
            if key == MARK:
                marks.append((x, y))
            elif key != CLEAR:
                pixels[x, y] = _colour(key, colours, f"{where}, row {y + 1}")
    if not pixels:
        raise GameError(f"{where}: the grid is empty.")
    if len(marks) > 1:
        raise GameError(f"{where}: the grid has more than one {MARK}.")
    for x, y in marks:
        if beside := pixels.get((x - 1, y)) or pixels.get((x + 1, y)) or pixels.get((x, y - 1)):
            pixels[x, y] = beside
    stain = None if entry.stain is None else _colour(entry.stain, colours, f"{where}, stain")
    return Drawing(pixels, marks[0] if marks else None, stain, entry.enclosed)


def _colour(key: str, colours: dict[str, Colour], where: str) -> Colour:
    if key not in colours:
        raise GameError(f"{where}: '{key}' is not in the palette.")
    return colours[key]


def _read(path: Path) -> dict[str, object]:
    try:
        return tomli.loads(path.read_text(encoding="utf-8"))
    except (OSError, UnicodeDecodeError, tomli.TOMLDecodeError) as error:
        raise GameError(f"Sprite file {path} cannot be read: {error}") from error


def _convert(raw: object, shape: type[_T], where: str) -> _T:
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        raise GameError(f"{where}: {error}") from error
