"""Where two mods that know nothing of each other want different things."""

from collections.abc import Iterator
from typing import Any

from game.content.merging.drafts import EntryLayer
from game.content.merging.edits import leaves
from game.content.merging.merge import Merge
from game.content.problems import Problem
from game.content.validation.explaining import EDITS

Path = tuple[str, ...]


def _strangers(one: EntryLayer, other: EntryLayer) -> bool:
    first, second = one.mod, other.mod
    return first is not second and first.id not in second.follows and second.id not in first.follows


def _clash(loser: EntryLayer, lost: Path, winner: EntryLayer, won: Path) -> Problem:
    where = f"{loser.file.source}:{loser.file.line_of((*loser.key, *lost))}"
    return winner.problem(
        won, f"'{winner.mod.id}' and '{loser.mod.id}' ({where}) clash; '{winner.mod.id}' wins"
    )


def _writes(layer: EntryLayer) -> Iterator[tuple[Path, Path, Any, bool]]:
    """Each field touched, where that is written, the value, and whether it wipes out what was there."""
    for path, value in leaves(layer.table):
        if path and path[0] in EDITS:
            yield path[1:], path, (path[0], value), path[0] == "remove" and value is True
        elif path not in (("patch",), ("replace",), ("renamed_from",)):
            yield path, path, value, True


def clashes(merge: Merge) -> list[Problem]:
    found = [
        _clash(loser, (), winner, ())
        for loser, winner in merge.overruled
        if ("patch" in loser.table or "replace" in loser.table) and _strangers(loser, winner)
    ]
    for draft in merge.drafts.values():
        # A definition is there to be patched.
        patches = draft.layers[0 if "replace" in draft.layers[0].table else 1 :]
        if len({layer.mod for layer in patches}) < 2:
            continue
        under: dict[Path, list[tuple[EntryLayer, Path, Any]]] = {}
        for layer in patches:
            for field, path, value, wipes in _writes(layer):
                for earlier, lost, was in under.pop(field, ()) if wipes else ():
                    if was != value and _strangers(earlier, layer):
                        found.append(_clash(earlier, lost, layer, path))
                for end in range(1, len(field) + 1):
                    under.setdefault(field[:end], []).append((layer, path, value))
    return list(dict.fromkeys(found))
