"""Reads a folder of TOML art, the game's and then the mods', into one record of tables."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from game.base.errors import GameError, suggestion
from game.content.assets import Asset, assets_in
from game.content.problems import ContentError, Problem
from game.content.reading.files import TomlFile, parse_file

_Tables = TypeVar("_Tables")


def missing(kind: str, known: Mapping[str, object], *names: str | None) -> Iterator[str]:
    """Yields an error message for each of `names` that is not in `known`. None is skipped."""
    for name in names:
        if name is not None and name not in known:
            yield f"there is no {kind} '{name}'.{suggestion(name, known)}"


def _files(folder: str, modded: Sequence[Asset], found: list[Problem]) -> Iterator[TomlFile]:
    for asset in assets_in(folder, modded):
        try:
            if asset.name.endswith(".toml"):
                yield parse_file(asset.source, asset.read())
        except ContentError as error:
            found += error.problems
        except (OSError, GameError) as error:
            found.append(Problem(asset.source, 1, f"cannot be read: {error}"))


def read_tables(
    folder: str,
    modded: Sequence[Asset],
    record: type[_Tables],
    faults: Callable[[_Tables, str, str, object], Iterator[str]],
) -> tuple[_Tables, list[Problem]]:
    """Returns a `record` of the valid entries, and a problem for each of the others.

    Each field of `record` is a table, which may refer to those above it. `faults` yields error messages for
    an entry that has passed its type check. It is given the record so far and the entry's table, name and
    value.
    """
    shapes = {table: get_args(hint)[1] for table, hint in get_type_hints(record, include_extras=True).items()}
    tables: dict[str, dict[str, Any]] = {table: {} for table in shapes}
    valid = record(**tables)
    found: list[Problem] = []
    files = list(_files(folder, modded, found))
    for file in files:
        for table, entries in list(file.tables.items()):
            if table not in shapes or not isinstance(entries, dict):
                found.append(file.problem([table], f"'{table}' is not one of the tables {', '.join(shapes)}"))
                del file.tables[table]
    for table, shape in shapes.items():
        for file in files:
            for name, raw in file.tables.get(table, {}).items():
                try:
                    entry = msgspec.convert(raw, shape)
                    fault = next(faults(valid, table, name, entry), "")
                except msgspec.ValidationError as error:
                    fault = re.sub(r"`str` matching regex '.*'", "a colour like #a36643", str(error))
                if fault:
                    found.append(file.problem([table, name], f"{table}.{name}: {fault.replace('$.', '')}"))
                else:
                    tables[table][name] = entry
    return valid, found
