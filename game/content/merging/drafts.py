"""An entry on its way through the merge, and who wrote each part of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.content.merging.edits import leaves
from game.content.mods import Mod
from game.content.problems import Problem
from game.content.reading.files import File, KeyPath, Raw
from game.content.validation.explaining import EDITS
from game.content.validation.shapes import value_at

Key = tuple[str, ...]  # a kind, then an id unless the kind is a single


def dotted(path: KeyPath) -> str:
    """A list's members are counted from 1, as files count them."""
    return ".".join(str(key + 1) if isinstance(key, int) else key for key in path)


class EntryLayer(NamedTuple):
    """One table of one file."""

    mod: Mod
    file: File
    key: Key
    table: Raw

    def problem(self, path: KeyPath, message: str) -> Problem:
        return self.file.problem((*self.key, *path), f"{dotted((*self.key, *path))}: {message}")


def _trace(written: Any, merged: Any, path: KeyPath, in_place: bool) -> list[str | int]:
    """As much of a path through the merged table as was written here, in the writer's terms."""
    found: list[str | int] = []
    for key in path:
        merged = value_at(merged, [key])
        if isinstance(key, int) and isinstance(written, dict):
            key = str(key + 1)
        elif isinstance(written, list) and value_at(written, [key]) != merged:
            if merged in written:
                key = written.index(merged)
            elif not in_place:
                break
        if (written := value_at(written, [key])) is None:
            break
        found.append(key)
    return found


@dataclass(eq=False)
class EntryDraft:
    key: Key
    layers: list[EntryLayer]
    """Its definition, then each patch."""
    table: Raw = field(default_factory=dict)
    parent: "EntryDraft | None" = None
    removed_by: EntryLayer | None = None
    dropped: bool = False

    def ancestry(self) -> Iterator["EntryDraft"]:
        draft: EntryDraft | None = self
        while draft:
            yield draft
            draft = draft.parent

    def lineage(self) -> Iterator[EntryLayer]:
        """The table that counts most comes first."""
        return (layer for draft in self.ancestry() for layer in reversed(draft.layers))

    def origin(self, path: KeyPath) -> tuple[EntryLayer, KeyPath]:
        """Where a value was written, which may be in a patch or a parent."""
        best: tuple[EntryLayer, KeyPath] = self.layers[-1 if not path else 0], ()
        deepest = 0
        for layer in self.lineage():
            for edit in ("add", "multiply", "extend", "remove", ""):
                written = layer.table.get(edit) if edit else layer.table
                found = _trace(written, self.table, path, in_place=not edit)
                if len(found) > deepest:
                    best, deepest = (layer, [edit, *found] if edit else found), len(found)
        return best

    def writers(self) -> dict[str, list[tuple[EntryLayer, int]]]:
        """For each field, the table and line that set it, then those that changed it."""
        found: dict[str, list[tuple[EntryLayer, int]]] = {}
        for path, _ in leaves(self.table):
            writers = []
            # A copy never takes its parent's name.
            for layer in reversed(self.layers) if path == ("name",) else self.lineage():
                plain = value_at(layer.table, path)
                starts = [[edit] for edit in EDITS if value_at(layer.table, [edit, *path]) is not None]
                if starts or plain is not None:
                    line = layer.file.line_of([*layer.key, *(starts[0] if starts else ()), *path])
                    writers.append((layer, line))
                if plain is not None and not isinstance(plain, dict):
                    break
            found[dotted(path)] = writers[::-1] or [(self.layers[0], self.layers[0].file.line_of(self.key))]
        return found

    def problem(self, path: KeyPath, message: str) -> Problem:
        """Named as its writer knows it, so a parent's fault is one fault however many copy it."""
        layer, written = self.origin(path)
        edited = bool(written) and bool(path) and written[0] != path[0]
        return layer.problem([*written, *path[len(written) - edited :]], message)
