"""Follows `renamed_from`, so that a mod written for an entry's old id goes on working.

An old id leads to the new one only while no entry has it. The merger follows it in a patch's heading and in
`copy_from`, and this module rewrites the fields that the schema types as ids.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from pydantic import BaseModel

from game.content.library import SINGLETONS
from game.content.merging.drafts import EntryDraft, EntryLayer, Key
from game.content.problems import Problem
from game.content.reading.files import KeyPath, RawTable
from game.content.validation.explaining import EDITS
from game.content.validation.shapes import raw_references, value_at


class Renames:
    def __init__(self, drafts: dict[Key, EntryDraft]) -> None:
        self._drafts = drafts
        self._new: dict[Key, Key] = {}

    def declare(self, layer: EntryLayer) -> Iterator[Problem]:
        """Records the layer's `renamed_from`, and yields what is wrong with it."""
        if "renamed_from" not in layer.table or layer.key[0] in SINGLETONS:
            return
        names, key = layer.table["renamed_from"], self.follow(layer.key)
        if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
            yield layer.problem(["renamed_from"], 'should be a list: ["old_id"]')
            return
        for name in names:
            rival = self._new.get((key[0], name), key)
            if rival != key and self._is_kept(rival):
                yield layer.problem(["renamed_from"], f"'{name}' has been renamed to '{rival[-1]}' already")
            else:
                self._new[key[0], name] = key

    def follow(self, key: Key) -> Key:
        """The entry that this key means today, through any number of renames. It is usually the same key."""
        passed: set[Key] = set()
        latest = key
        while latest in self._new and latest not in passed and not self._exists(latest):
            passed.add(latest)
            latest = self._new[latest]
        return latest if self._exists(latest) else key

    def former_ids(self, key: Key) -> list[str]:
        return [old[-1] for old in self._new if old != key and self.follow(old) == key]

    def for_saves(self) -> dict[tuple[str, str], str]:
        """Maps (kind, old id) to the id of the entry that has taken its place."""
        latest = {old: self.follow(new) for old, new in self._new.items()}
        return {(old[0], old[-1]): new[-1] for old, new in latest.items() if self._is_kept(new)}

    def may_affect(self, draft: EntryDraft) -> bool:
        """Whether an old id occurs in the draft's files. This is far quicker than searching its tables."""
        return any(old[-1] in layer.file.text for old in self._new for layer in draft.layers)

    def applied_to(self, model: type[BaseModel], table: RawTable) -> RawTable:
        """Returns a copy of an entry or a patch with today's ids, or the table itself if it has no others."""
        mentions = list(raw_references(model, table))
        for edit in EDITS:
            mentions += raw_references(model, table.get(edit, {}), (edit,))
        changes = [
            (path, name, new[-1])
            for path, kind, name in mentions
            if (new := self.follow((kind, name))) != (kind, name)
        ]
        if changes:
            table = deepcopy(table)
        # Backwards, so that a value is changed while the old key still leads to it.
        for path, old_id, new_id in reversed(changes):
            _replace(table, path, old_id, new_id)
        return table

    def _exists(self, key: Key) -> bool:
        return key in self._drafts and not self._drafts[key].removed_by

    def _is_kept(self, key: Key) -> bool:
        return self._exists(key) and not self._drafts[key].dropped


def _replace(table: RawTable, path: KeyPath, old: str, new: str) -> None:
    """Replaces the id at a path, where it is either the value or the last key."""
    holder: Any = value_at(table, path[:-1])
    if holder[path[-1]] == old:
        holder[path[-1]] = new
    else:
        renamed = {new if key == old else key: value for key, value in holder.items()}
        holder.clear()
        holder.update(renamed)
