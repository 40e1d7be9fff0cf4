"""An entry during the merge, with the record of which file wrote each part of it.

A draft keeps its layers (the definition and each patch) beside the merged table. That lets an error in the
merged table be reported at the line that caused it, even in a patch or a `copy_from` parent.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.content.merging.edits import leaves
from game.content.mods import Mod
from game.content.problems import Problem
from game.content.reading.files import KeyPath, RawTable, TomlFile
from game.content.validation.explaining import EDITS
from game.content.validation.shapes import value_at

Key = tuple[str, ...]  # a kind, then an id unless the kind is a singleton such as `ruleset`


def dotted(path: KeyPath) -> str:
    """Joins a path with dots. List positions are counted from 1, as they are in mod files."""
    return ".".join(str(key + 1) if isinstance(key, int) else key for key in path)


class EntryLayer(NamedTuple):
    """One `[kind.id]` table in one file: an entry's definition, or a patch to it."""

    mod: Mod
    file: TomlFile
    key: Key
    table: RawTable

    def problem(self, path: KeyPath, message: str) -> Problem:
        return self.file.problem((*self.key, *path), f"{dotted((*self.key, *path))}: {message}")


def _trace(written: Any, merged: Any, path: KeyPath, in_place: bool) -> list[str | int]:
    """Follows a path of the merged table through one layer's table, and returns the part that exists there.

    List positions are translated to the layer's own. A list member that differs from the merged one, and
    whose merged value is nowhere in the layer's list, is followed only if `in_place`.
    """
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
    table: RawTable = field(default_factory=dict)
    """The merged result, filled in when the merge is resolved."""
    parent: "EntryDraft | None" = None
    """The entry that `copy_from` names."""
    removed_by: EntryLayer | None = None
    """The layer that said `remove = true`, if any."""
    dropped: bool = False
    """Left out by a manifest's `drop`. Unlike a removed entry, it comes back if something refers to it."""

    def ancestry(self) -> Iterator["EntryDraft"]:
        """Yields this draft, then its `copy_from` parent, and so on."""
        draft: EntryDraft | None = self
        while draft:
            yield draft
            draft = draft.parent

    def lineage(self) -> Iterator[EntryLayer]:
        """Yields every layer that contributes to this entry, from the highest priority to the lowest."""
        return (layer for draft in self.ancestry() for layer in reversed(draft.layers))

    def origin(self, path: KeyPath) -> tuple[EntryLayer, KeyPath]:
        """Returns the layer that wrote a value, and the path there.

        It may be a patch or belong to a parent.
        """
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
        """Maps each field to the layer and line that set it, followed by those that changed it."""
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
        """Makes a Problem at the place where the value was written.

        It is named after the entry that wrote it, so a parent's fault is reported once, however many entries
        copy it.
        """
        layer, written = self.origin(path)
        edited = bool(written) and bool(path) and written[0] != path[0]
        return layer.problem([*written, *path[len(written) - edited :]], message)
