"""From mod folders to checked content. Every problem is reported at once."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.base.errors import UnknownId, suggestion
from game.base.folders import CONTENT, home
from game.content.files import File, read_file
from game.content.library import KINDS, SINGLES, Content
from game.content.merging import Draft, Key, merge
from game.content.problems import ContentError, Problem
from game.content.references import references
from game.content.schema.fields import Entry

BASE_MOD = "core"
MANIFEST = "mod.toml"


def find_mod(name: str) -> Path:
    """A mod's folder, from its path or from its name among the bundled and the user's mods."""
    shelves = (CONTENT, home() / "mods")
    for folder in (*(shelf / name for shelf in shelves), Path(name)):
        if (folder / MANIFEST).is_file():
            return folder
    known = [manifest.parent.name for shelf in shelves for manifest in shelf.glob(f"*/{MANIFEST}")]
    raise UnknownId(
        f"There is no mod '{name}': a mod is a folder with a {MANIFEST}.{suggestion(name, known)}"
    )


def load_content(mods: Sequence[str] = ()) -> Content:
    """The base game, then each mod in turn. Raises ContentError."""
    problems: list[Problem] = []
    files: list[File] = []
    loaded: dict[str, str] = {}
    for name in (BASE_MOD, *mods):
        folder = find_mod(name)
        manifest = read_file(folder / MANIFEST)
        mod_id = manifest.tables.get("id")
        if not isinstance(mod_id, str):
            raise ContentError([manifest.problem(["id"], 'a mod needs an id, such as id = "long_guns"')])
        if mod_id not in loaded:
            loaded[mod_id] = str(folder.resolve()) if folder == Path(name) else name
            files += _read_mod(folder, problems)
    # With a file unread, everything that it defines would be reported as missing too.
    if problems:
        raise ContentError(problems)
    return build_content(files, loaded)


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
    if problems:
        raise ContentError(problems)
    return Content(**kinds, mods=mods)


def _read_mod(folder: Path, problems: list[Problem]) -> list[File]:
    files = []
    for path in sorted(folder.rglob("*.toml"), key=Path.as_posix):
        if path != folder / MANIFEST and not path.name.startswith("."):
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
