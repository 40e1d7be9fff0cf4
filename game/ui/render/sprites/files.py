"""Reads the sprite files of the game and its mods. A broken sprite is reported and left out.

The game's files are read first, then each mod's in turn, so a later sprite replaces an earlier one of the
same kind and name. `copy_from` is resolved once all of a mod's files have been read.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import PurePosixPath

from game.base.errors import GameError, suggestion
from game.content.assets import Asset, assets_in
from game.content.problems import ContentError, Problem
from game.content.reading.files import TomlFile, parse_file
from game.ui.render.sprites.definitions import (
    KINDS,
    LARGEST,
    SpriteDefinition,
    SpriteError,
    SpriteTable,
    definition_from_grid,
    parse_table,
    with_overrides,
)
from game.ui.render.sprites.face_recipes import FaceRecipe, parse_face, recipe_from
from game.ui.render.sprites.palette import TABLES, Palette
from game.ui.render.sprites.png import png_size

Key = tuple[str, str]  # a kind and a name

FALLBACK = "unknown"
_LONGEST_CHAIN = 32
# The kinds of content that each kind of sprite is a picture of.
_SUBJECTS = {
    "figure": ("creature", "template", "pregen", "feature"),
    "power": ("power",),
    "status": ("status",),
    "mark_trait": ("mark_trait",),
    **dict.fromkeys(("icon", "held", "worn", "ride"), ("item",)),
}


@dataclass
class SpriteFiles:
    """Every sprite definition that was read, and the problems found on the way."""

    definitions: dict[Key, SpriteDefinition] = field(default_factory=dict)
    faces: dict[str, FaceRecipe] = field(default_factory=dict)  # by the name of the figure
    palette: Palette = field(default_factory=Palette)
    """The game's own. A mod's colours are seen only by that mod."""
    problems: list[Problem] = field(default_factory=list)
    broken: set[Key] = field(default_factory=set)  # sprites with a fault that has been reported
    own: dict[Key, SpriteDefinition] = field(default_factory=dict)
    """The definitions as they were before any mod."""
    copied: set[Key] = field(default_factory=set)  # sprites that another copies from
    places: dict[Key, Callable[[str], Problem]] = field(default_factory=dict)
    """For each sprite, a function that makes a Problem at the place where it was last defined."""

    def names(self, kind: str) -> list[str]:
        return [name for drawn, name in self.definitions if drawn == kind]

    def choices(self, kind: str, name: str) -> list[SpriteDefinition]:
        """Returns the definitions to try, best first, since a mod's PNG may turn out to be blank."""
        found = (
            self.definitions.get((kind, name)),
            self.own.get((kind, name)),
            self.own.get((kind, FALLBACK)),
        )
        return [definition for definition in found if definition]

    def find(self, kind: str, art: str, parents: Mapping[Key, str]) -> str | None:
        """Returns the sprite name for `art`: its own, or its nearest drawn `copy_from` ancestor's."""
        if (kind, art) in self.definitions:
            return art
        for subject in _SUBJECTS.get(kind, ()):
            name = art
            while name := parents.get((subject, name), ""):
                if (kind, name) in self.definitions:
                    return name
        return None


def read_sprite_files(modded: Sequence[Asset] = ()) -> SpriteFiles:
    sheets = SpriteFiles()
    for mod, assets in groupby(assets_in("sprites", modded), lambda asset: asset.mod):
        palette = Palette(dict(sheets.palette.colours), sheets.palette.outline) if mod else sheets.palette
        _ModReader(sheets, palette).read(list(assets))
        sheets.palette.outline = palette.outline
        if not mod:
            sheets.own = dict(sheets.definitions)
    return sheets


class _ModReader:
    """Reads the files of one mod, overriding what was read before."""

    def __init__(self, sheets: SpriteFiles, palette: Palette) -> None:
        self._sheets, self._palette = sheets, palette
        self._tables: dict[Key, tuple[TomlFile, object]] = {}
        self._pictures: set[Key] = set()
        self._faces: dict[str, tuple[TomlFile, object]] = {}

    def read(self, assets: list[Asset]) -> None:
        for asset in assets:
            path = PurePosixPath(asset.name)
            try:
                if path.suffix.lower() == ".toml":
                    self._gather(parse_file(asset.source, asset.read()))
                elif path.suffix.lower() == ".png":
                    self._picture(path, asset)
                elif path.suffix.lower() in (".bmp", ".gif", ".jpeg", ".jpg", ".webp"):
                    raise GameError("is not read: save it as a PNG")
            except ContentError as error:
                self._sheets.problems += error.problems
            except OSError as error:
                self._sheets.problems.append(Problem(asset.source, 1, f"cannot be read: {error.strerror}"))
            except GameError as error:
                self._sheets.problems.append(Problem(asset.source, 1, f"{path.name} {error}"))
        for key in list(self._tables):
            self._resolve(key, ())
        for name in list(self._faces):
            self._resolve_face(name)

    def _picture(self, path: PurePosixPath, asset: Asset) -> None:
        kind = path.parent.name.lower()
        if kind not in KINDS:
            hint = suggestion(kind, KINDS) if kind != "sprites" else ""
            raise GameError(f"must be in a folder named for its kind: {', '.join(KINDS)}.{hint}")
        key = kind, path.stem.lower()
        self._sheets.broken.add(key)
        data = asset.read()
        self._sheets.definitions[key] = SpriteDefinition(png_size(data, LARGEST), png=data)
        self._sheets.broken.discard(key)
        self._pictures.add(key)
        self._sheets.places[key] = partial(Problem, asset.source, 1)

    def _gather(self, file: TomlFile) -> None:
        problems = self._sheets.problems
        problems += self._palette.add(file)
        for kind, group in file.tables.items():
            if kind in TABLES:
                continue
            if kind == "face" and isinstance(group, dict):
                self._faces |= {name: (file, raw) for name, raw in group.items()}
            elif kind not in KINDS:
                hint = suggestion(kind, [*KINDS, *TABLES, "face"]) or f" Use one of {', '.join(KINDS)}."
                problems.append(file.problem([kind], f"'{kind}' is not a kind of sprite.{hint}"))
            elif not isinstance(group, dict):
                problems.append(file.problem([kind], f"write each sprite as a table: [{kind}.its_id]"))
            else:
                for name, raw in group.items():
                    first = self._tables.setdefault((kind, name), (file, raw))[0]
                    if first is not file:
                        message = f"{kind}.{name} is already drawn in {first.source}; keep one"
                        problems.append(file.problem([kind, name], message))

    def _resolve(self, key: Key, copiers: tuple[Key, ...]) -> None:
        """Resolves one table into a definition. `copiers` is the chain of sprites waiting to copy it."""
        if key not in self._tables:
            return
        file, raw = self._tables.pop(key)
        self._sheets.places[key] = partial(file.problem, key)
        try:
            table = parse_table(raw)
            base = self._base(key, table, copiers)
            if base:
                self._sheets.definitions[key] = with_overrides(base, table, self._palette.colours)
                return
        except SpriteError as fault:
            self._sheets.problems.append(_problem_for(file, key, fault))
        self._sheets.broken.add(key)

    def _resolve_face(self, name: str) -> None:
        """Resolves a face's table, over the one that it copies or else the earlier one of its name."""
        if name not in self._faces:
            return
        file, raw = self._faces.pop(name)
        faces = self._sheets.faces
        try:
            table = parse_face(raw)
            if table.copy_from:
                self._resolve_face(table.copy_from)
                if table.copy_from not in faces:
                    hint = suggestion(table.copy_from, list(faces))
                    raise SpriteError(f"there is no face '{table.copy_from}' to copy.{hint}", "copy_from")
            if table.figure and ("figure", table.figure) not in self._sheets.definitions:
                raise SpriteError(f"there is no figure '{table.figure}'", "figure")
            base = faces.get(table.copy_from or name, FaceRecipe())
            faces[name] = recipe_from(base, table, self._palette.colours, self._sheets.names("part"))
        except SpriteError as fault:
            self._sheets.problems.append(_problem_for(file, ("face", name), fault))

    def _base(self, key: Key, table: SpriteTable, copiers: tuple[Key, ...]) -> SpriteDefinition | None:
        """Returns the picture that a table starts from, or None if that has a fault already reported."""
        kind, name = key
        if key in self._pictures and (table.grid is not None or table.copy_from):
            raise SpriteError(f"it is also drawn by {kind}/{name}.png; keep one")
        if table.grid is not None:
            return definition_from_grid(kind, table, self._palette.colours)
        parent = kind, table.copy_from or name
        if parent in copiers or len(copiers) >= _LONGEST_CHAIN:
            raise SpriteError(
                f"copy_from goes round in a circle, or more than {_LONGEST_CHAIN} deep", "copy_from"
            )
        if parent != key:
            self._sheets.copied.add(parent)
        self._resolve(parent, (*copiers, key))
        if parent in self._sheets.definitions or parent in self._sheets.broken:
            return self._sheets.definitions.get(parent)
        if table.copy_from:
            hint = suggestion(table.copy_from, self._sheets.names(kind))
            raise SpriteError(f"there is no {kind} '{table.copy_from}' to copy.{hint}", "copy_from")
        raise SpriteError(f"it has no picture: give it a grid or copy_from, or add {kind}/{name}.png")


def _problem_for(file: TomlFile, key: Key, fault: SpriteError) -> Problem:
    """Turns a fault into a problem at the right line of the file, down to the row of a grid."""
    path = [*key, fault.key] if fault.key else [*key]
    problem = file.problem(path, f"{'.'.join(key)}: {fault}")
    if fault.row is None:
        return problem
    opening = file.text.split("\n")[problem.line - 1].partition("=")[2].strip()
    below = fault.row + (opening in ("'''", '"""')) if opening.startswith(("'''", '"""')) else 0
    return Problem(problem.file, problem.line + below, problem.message)
