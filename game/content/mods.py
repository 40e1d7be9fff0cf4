"""Finds mods, reads them, and puts them in load order.

A mod is a folder or zip with a mod.toml, its manifest. `find_mod` turns a name into a path, and `open_mod`
reads the manifest. `gather_mods` does both for a list of names, adds the mods that those require, and sorts
them.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from game.base.errors import UnknownId, suggestion
from game.base.folders import CONTENT, home
from game.content.assets import FOLDER, Asset
from game.content.library import KINDS, SINGLETONS, as_id
from game.content.problems import ContentError, Problem
from game.content.reading import limits
from game.content.reading.files import RawTable, TomlFile, parse_file, parse_leniently
from game.content.reading.packs import MANIFEST, ModFile, members
from game.content.reading.positions import count_values
from game.content.schema.manifest import Manifest, Requirement, version_key
from game.content.validation.explaining import explain, format_toml_value

BASE_MOD = "core"
NEEDS_ID = f'a mod needs a {MANIFEST} with an id, such as id = "long_guns"'
# Every load starts with the base game, so a file of it is parsed again only if its bytes have changed.
_base_files: dict[str, tuple[int, TomlFile]] = {}


@dataclass(eq=False)
class Mod:
    """A mod whose manifest has been read and whose files have been listed."""

    place: Path
    """Its folder or zip."""
    manifest: Manifest
    head: TomlFile
    """Its mod.toml."""
    members: list[ModFile] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    source: str = ""
    """The name or path that finds it again."""
    follows: set[str] = field(default_factory=set)
    """The mods that it says it comes after, directly or not."""

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def assets(self) -> list[Asset]:
        inside = [member for member in self.members if member.name.lower().startswith(f"{FOLDER}/")]
        return [Asset(each.name.partition("/")[2], each.source, each.read, self.id) for each in inside]

    def read(self, problems: list[Problem]) -> list[TomlFile]:
        """Parses the mod's content files. Returns none of them if the mod has too many entries or values."""
        files, entries, values = [], 0, 0
        for member in self.members:
            name = member.name.lower()
            if not member.is_toml or name == MANIFEST or name.startswith(f"{FOLDER}/"):
                continue
            count = len(problems)
            try:
                files.append(file := self._parse(member, problems))
            except ContentError as error:
                problems += error.problems
                continue
            if self.id == BASE_MOD:
                continue
            entries += sum(len(group) for group in file.tables.values() if isinstance(group, dict))
            values += count_values(file.text)
            for noun, amount, most in (
                ("entries", entries, limits.ENTRIES),
                ("values", values, limits.VALUES),
            ):
                if amount > most:
                    # Drop the file's own problems, which may include being over the same limit.
                    del problems[count:]
                    message = f"with this file the mod has too many {noun}: the limit is {most:,}"
                    problems.append(Problem(member.source, 1, message))
                    return []
        return files

    def _parse(self, member: ModFile, problems: list[Problem]) -> TomlFile:
        data, count = member.read(), len(problems)
        seen, file = _base_files.get(member.source, (None, None))
        if file is None or seen != hash(data):
            file = parse_leniently(member.source, data, problems)
            if self.id == BASE_MOD and len(problems) == count:
                _base_files[member.source] = hash(data), file
        return file


def user_mods_folder() -> Path:
    """Returns the folder for the mods that the player installs."""
    return home() / "mods"


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def installed_mods() -> dict[str, Path]:
    """Returns the paths of the bundled mods and the player's, by folder or zip name.

    A bundled mod wins a tie.
    """
    found: dict[str, Path] = {}
    for folder in (CONTENT, user_mods_folder()):
        for path in sorted(folder.glob("[!._]*")):
            with suppress(OSError):
                if path.is_dir() or _is_zip(path):
                    found.setdefault(as_id(path.name if path.is_dir() else path.stem), path)
    return found


def find_mod(name: str) -> Path:
    """Returns a mod's folder or zip, or raises UnknownId.

    `name` is tried as an installed mod's name, then as a path, then as a manifest's id. If several mods have
    that id, the highest version wins.
    """
    installed = installed_mods()
    if as_id(name) in installed:
        return installed[as_id(name)]
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(name).expanduser()
        path = path.parent if path.name == MANIFEST else path
        for place in (path, user_mods_folder() / path):
            if name and (place.is_dir() or _is_zip(place)):
                return place
    same_id = []
    for place in installed.values():
        with suppress(ContentError):
            same_id += [mod] if as_id((mod := open_mod(place)).id) == as_id(name) else []
    if same_id:
        return max(same_id, key=lambda mod: version_key(mod.manifest.version)).place
    with suppress(OSError, ValueError):
        if Path(name).is_file():
            raise UnknownId(
                f"'{name}' is a file, but not a zip. Name the folder or zip that has the {MANIFEST}."
            )
    hint = suggestion(as_id(name), installed)
    raise UnknownId(f"There is no mod '{name}': a mod is a folder or a zip with a {MANIFEST}.{hint}")


def _id_fault(manifest: RawTable) -> str:
    """Says what is wrong with a manifest's id, or returns "" if it is valid."""
    if "id" not in manifest:
        for key, value in manifest.items():
            if key.lower() == "id":
                return f"write '{key}' in small letters: id"
            if isinstance(value, dict) and "id" in value:
                return f"the id is under the heading [{key}], and belongs above every heading"
        return NEEDS_ID
    name = manifest["id"]
    if not isinstance(name, str):
        return f"id: should be text in quotes, not {format_toml_value(name)}"
    if not name.strip():
        return 'id: this is empty; give one such as "long_guns"'
    if stray := re.search(r"[^\w .-]", name.strip()):
        return (
            f"id: {format_toml_value(name)} has a '{stray[0]}'; use only letters, digits, spaces, _, - and ."
        )
    if len(name.strip()) > limits.ID_LENGTH:
        return f"id: is too long: the limit is {limits.ID_LENGTH} characters"
    return ""


def open_mod(place: Path) -> Mod:
    """Lists a mod's files and reads its manifest.

    Raises ContentError if it cannot get as far as a valid id. Lesser faults go in `Mod.problems`.
    """
    problems: list[Problem] = []
    inside = members(place, problems)
    first = next((member for member in inside if member.name.lower() == MANIFEST), None)
    if first is None:
        near = [member.name for member in inside if MANIFEST in member.name.lower()]
        hint = f". There is a {near[0]}: move or rename that" if near else ""
        missing = Problem(str(place / MANIFEST), 1, f"this file is missing; {NEEDS_ID}{hint}")
        raise ContentError([*problems, missing])
    head = parse_file(first.source, first.read())
    if fault := _id_fault(head.tables):
        raise ContentError([*problems, head.problem(["id"], fault)])
    try:
        manifest = Manifest.model_validate(head.tables)
    except ValidationError as failure:
        for path, message in explain(Manifest, head.tables, failure.errors()):
            problems.append(head.problem(path, f"{path[0]}: {message}"))
        manifest = Manifest(id=head.tables["id"].strip())
    for key in head.tables:
        if key in KINDS or key in SINGLETONS:
            problems.append(
                head.problem([key], f"'{key}' is content, which goes in a file beside {MANIFEST}")
            )
    real = place.resolve()
    source = next((key for key, path in installed_mods().items() if path.resolve() == real), str(real))
    return Mod(place, manifest, head, inside, problems, source)


def gather_mods(names: Sequence[str], problems: list[Problem]) -> list[Mod]:
    """Returns the base game, these mods and those that they require, in load order. Raises UnknownId."""
    mods: dict[str, Mod] = {}

    def add(place: Path) -> Mod | None:
        try:
            mod = open_mod(place)
        except ContentError as error:
            problems.extend(error.problems)
            return None
        if (existing := mods.setdefault(mod.id, mod)) is mod:
            problems.extend(mod.problems)
            waiting.append(mod)
        elif existing.source != mod.source:
            problems.append(
                mod.head.problem(["id"], f"the mod in {existing.place} has the id '{mod.id}' too")
            )
        return mod

    def fetch(name: str) -> str:
        """Adds a required mod from the installed ones. Returns the message to use if it is still missing."""
        # A mod names what it needs by id; it cannot point the game at a path.
        if re.fullmatch(r"[\w-][\w .-]*", name):
            with suppress(UnknownId):
                place = find_mod(name)
                if found := add(place):
                    return f"but the mod in {place} has the id '{found.id}'"
                return f"which is in {place} but cannot be read"
        hint = suggestion(name, {*mods, *installed_mods()}) or f" Put it in {user_mods_folder()}."
        return f"which is missing.{hint}"

    waiting: list[Mod] = []
    for name in (BASE_MOD, *names):
        add(find_mod(name))
    for mod in waiting:
        for index, need in enumerate(map(Requirement.parse, mod.manifest.requires)):
            fault = "" if need.mod in mods else fetch(need.mod)
            if need.mod in mods:
                if need.met_by(version := mods[need.mod].manifest.version):
                    continue
                fault = f"version {need.test} {need.version}, but its version is {version}"
            problems.append(
                mod.head.problem(["requires", index], f"this needs the mod '{need.mod}', {fault}")
            )
    return _load_order(mods, problems)


def _load_order(mods: dict[str, Mod], problems: list[Problem]) -> list[Mod]:
    """Sorts mods into load order, and sets each one's `follows`.

    The given order is kept, except that a mod's dependencies are moved ahead of it.
    """
    dependencies = {
        name: {
            BASE_MOD,
            *mod.manifest.after,
            *(Requirement.parse(need).mod for need in mod.manifest.requires),
        }
        & (mods.keys() - {name})
        for name, mod in mods.items()
    }
    placed: dict[str, Mod] = {}
    while left := [name for name in mods if name not in placed]:
        chain = [left[0]]
        while first := next((name for name in left if name in dependencies[chain[-1]]), None):
            if first in chain:
                message = (
                    f"these mods wait for each other in a circle: {', '.join(chain[chain.index(first) :])}"
                )
                problems.append(mods[first].head.problem(["requires"], message))
                break
            chain.append(first)
        name = chain[-1]
        mods[name].follows = dependencies[name].union(*(mods[other].follows for other in dependencies[name]))
        placed[name] = mods[name]
    return list(placed.values())
