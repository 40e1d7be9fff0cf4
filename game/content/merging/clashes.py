"""Finds conflicts between unrelated mods: places where one overwrites what the other changed."""

from collections.abc import Iterator
from typing import Any

from game.content.merging.drafts import EntryLayer
from game.content.merging.edits import leaves
from game.content.merging.merge import ContentMerger
from game.content.problems import Problem
from game.content.validation.explaining import EDITS

Path = tuple[str, ...]


def _unrelated(one: EntryLayer, other: EntryLayer) -> bool:
    """Whether two layers come from different mods, neither of which says that it loads after the other."""
    first, second = one.mod, other.mod
    return first is not second and first.id not in second.follows and second.id not in first.follows


def _clash(loser: EntryLayer, loser_path: Path, winner: EntryLayer, winner_path: Path) -> Problem:
    where = f"{loser.file.source}:{loser.file.line_of((*loser.key, *loser_path))}"
    return winner.problem(
        winner_path, f"'{winner.mod.id}' and '{loser.mod.id}' ({where}) clash; '{winner.mod.id}' wins"
    )


def _writes(layer: EntryLayer) -> Iterator[tuple[Path, Path, Any, bool]]:
    """Yields (field, path in the layer, value, whether it overwrites) for each field that a layer changes."""
    for path, value in leaves(layer.table):
        if path and path[0] in EDITS:
            yield path[1:], path, (path[0], value), path[0] == "remove" and value is True
        elif path not in (("patch",), ("replace",), ("renamed_from",)):
            yield path, path, value, True


def clashes(merge: ContentMerger) -> list[Problem]:
    found = [
        _clash(loser, (), winner, ())
        for loser, winner in merge.overruled
        if ("patch" in loser.table or "replace" in loser.table) and _unrelated(loser, winner)
    ]
    for draft in merge.drafts.values():
        # Patching the original definition is never a clash, so skip it, unless it is itself a replacement.
        patches = draft.layers[0 if "replace" in draft.layers[0].table else 1 :]
        if len({layer.mod for layer in patches}) < 2:
            continue
        earlier_writes: dict[Path, list[tuple[EntryLayer, Path, Any]]] = {}
        for layer in patches:
            for field, path, value, overwrites in _writes(layer):
                for earlier, loser_path, old_value in earlier_writes.pop(field, ()) if overwrites else ():
                    if old_value != value and _unrelated(earlier, layer):
                        found.append(_clash(earlier, loser_path, layer, path))
                for end in range(1, len(field) + 1):
                    earlier_writes.setdefault(field[:end], []).append((layer, path, value))
    return list(dict.fromkeys(found))
