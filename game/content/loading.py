"""From mod folders to checked content. Every problem is reported at once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.base.errors import UnknownId, suggestion
from game.base.folders import CONTENT, home
from game.content.assets import FOLDER, Asset
from game.content.files import File, read_file
from game.content.library import KINDS, SINGLES, Content
from game.content.merging import Draft, Key, merge
from game.content.problems import ContentError, Problem
from game.content.references import references
from game.content.schema.fields import Entry
from game.content.stages import unknown_stages

BASE_MOD = "core"
MANIFEST = "mod.toml"
NEEDS_ID = f'a mod needs a {MANIFEST} with an id, such as id = "long_guns"'


def _as_id(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def _shelved() -> dict[str, Path]:
    """The bundled mods and the user's, by the name of the folder. A bundled one keeps its name."""
    found: dict[str, Path] = {}
    for shelf in (CONTENT, home() / "mods"):
        for manifest in sorted(shelf.glob(f"*/{MANIFEST}")):
            found.setdefault(_as_id(manifest.parent.name), manifest.parent)
    return found


def find_mod(name: str) -> Path:
    """A mod's folder, from its name among the bundled and the user's mods, or from its path."""
    shelved = _shelved()
    if _as_id(name) in shelved:
        return shelved[_as_id(name)]
    folder = Path(name).parent if Path(name).name == MANIFEST else Path(name)
    with suppress(OSError):
        if (folder / MANIFEST).is_file():
            return folder
        if name and folder.is_dir():
            raise ContentError([Problem(str(folder / MANIFEST), 1, f"this file is missing; {NEEDS_ID}")])
    hint = suggestion(_as_id(name), shelved)
    raise UnknownId(f"There is no mod '{name}': a mod is a folder with a {MANIFEST}.{hint}")


def load_content(mods: Sequence[str] = ()) -> Content:
    """The base game, then each mod in turn. Raises ContentError."""
    problems: list[Problem] = []
    files: list[File] = []
    loaded: dict[str, str] = {}
    folders: dict[str, Path] = {}
    for name in (BASE_MOD, *mods):
        folder = find_mod(name)
        manifest = read_file(folder / MANIFEST)
        mod_id, place = manifest.tables.get("id"), folder.resolve()
        if not (isinstance(mod_id, str) and mod_id.strip()):
            problems.append(manifest.problem(["id"], NEEDS_ID))
        elif mod_id not in loaded:
            loaded[mod_id] = _as_id(name) if _as_id(name) in _shelved() else str(place)
            folders[mod_id] = place
            files += _read_mod(folder, problems)
            problems += [
                manifest.problem([kind], f"'{kind}' is content, which goes in a file beside {MANIFEST}")
                for kind in manifest.tables
                if kind in KINDS or kind in SINGLES
            ]
        elif folders[mod_id] != place:
            problems.append(
                manifest.problem(["id"], f"the mod in {folders[mod_id]} has the id '{mod_id}' too")
            )
    # With a file unread, everything that it defines would be reported as missing too.
    if problems:
        raise ContentError(problems)
    assets = [
        Asset(path.relative_to(folder / FOLDER).as_posix(), str(path), path.read_bytes, mod_id)
        for mod_id, folder in folders.items()
        for path in _files(folder / FOLDER)
        if path.is_file()
    ]
    return replace(build_content(files, loaded), assets=tuple(assets))


def mod_warnings(name: str) -> list[Problem]:
    """What loads without complaint, but is probably not what the mod's author meant."""
    folder = find_mod(name)
    warnings = [
        Problem(str(path), 1, "this file is not read, as its name does not end in .toml")
        for path in _files(folder)
        if path.name.lower().endswith((".toml.txt", ".tml"))
    ]
    warnings += [
        Problem(file.source, 1, "this file defines nothing")
        for file in _read_mod(folder, [])
        if not file.tables
    ]
    if not _content_files(folder):
        warnings.append(
            Problem(str(folder / MANIFEST), 1, "this mod has no other .toml file, so it adds nothing")
        )
    return warnings


def build_content(files: list[File], mods: dict[str, str]) -> Content:
    problems: list[Problem] = []
    drafts = merge(files, problems)
    kinds: dict[str, Any] = {kind: {} for kind in KINDS}
    for key, draft in drafts.items():
        entry = _validate(draft, problems)
        if entry is None:
            continue
        problems += _dangling(draft, entry, drafts)
        if key[0] in SINGLES:
            kinds[key[0]] = entry
        else:
            kinds[key[0]][key[1]] = entry
    defined = {key[0] for key in drafts}
    for kind in (*SINGLES, "light", "weather", "encounter", "template"):
        if kind not in defined:
            problems.append(Problem(str(CONTENT / BASE_MOD), 1, f"no mod defines a [{kind}]"))
    problems += [drafts[key].problem(path, message) for key, path, message in unknown_stages(kinds)]
    if problems:
        raise ContentError(problems)
    return Content(**kinds, mods=mods)


def _files(folder: Path) -> list[Path]:
    """In one order on every system, and without what editors and version control hide there."""
    paths = sorted(folder.rglob("*"), key=Path.as_posix)
    return [
        path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def _content_files(folder: Path) -> list[Path]:
    named = [path for path in _files(folder) if path.suffix.lower() == ".toml"]
    named = [path for path in named if not path.is_relative_to(folder / FOLDER)]
    return [path for path in named if path != folder / MANIFEST and not path.is_dir()]


def _read_mod(folder: Path, problems: list[Problem]) -> list[File]:
    files = []
    for path in _content_files(folder):
        try:
            files.append(read_file(path))
        except ContentError as error:
            problems += error.problems
    return files


def _validate(draft: Draft, problems: list[Problem]) -> Entry | None:
    model = (KINDS | SINGLES)[draft.key[0]]
    try:
        return model.model_validate(draft.table)
    except ValidationError as failure:
        problems += [_explain(draft, model, error) for error in failure.errors()]
        return None


def _explain(draft: Draft, model: type[Entry], error: ErrorDetails) -> Problem:
    path = error["loc"]
    match error["type"]:
        case "missing":
            message = "this field is required"
        case "extra_forbidden":
            hint = suggestion(str(path[-1]), model.model_fields) if len(path) == 1 else ""
            message = f"there is no such field.{hint}"
        case "value_error":
            message = error["msg"].removeprefix("Value error, ")
        case _:
            message = f"{error['msg'].removeprefix('Input ')}, not {str(error['input'])[:40]!r}"
    return draft.problem(path, message)


def _dangling(draft: Draft, entry: Entry, drafts: dict[Key, Draft]) -> list[Problem]:
    return [
        draft.problem(
            path,
            f"there is no {kind} '{name}'.{suggestion(name, [key[-1] for key in drafts if key[0] == kind])}",
        )
        for path, kind, name in references(entry)
        if (kind, name) not in drafts
    ]
