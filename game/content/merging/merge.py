"""Merges the raw tables of every mod, by the same rules for every kind of entry.

There are two passes. `add` is called for each mod in load order, and attaches each of its tables to an
`EntryDraft` as a layer. `resolve` then computes each draft's table, by starting from its `copy_from` parent
and applying its layers in order. The rules as modders see them are in docs/modding.md.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import Any

from pydantic import BaseModel

from game.base.errors import suggestion
from game.content.library import KINDS, SINGLETONS, as_id
from game.content.merging.drafts import EntryDraft, EntryLayer, Key
from game.content.merging.duplicates import report_repeats, without_copies
from game.content.merging.edits import PatchApplier, matches
from game.content.merging.renames import Renames
from game.content.mods import BASE_MOD, Mod
from game.content.problems import Problem
from game.content.reading import limits
from game.content.reading.files import UNREAD, KeyPath, RawTable, TomlFile
from game.content.validation.explaining import DIRECTIVES, EDITS, format_toml_value

_HEADING = re.compile(r"^[^\S\n]*\[\[? *(\w+) *\. *\W?(\w+)", re.MULTILINE)
_RESERVED = frozenset((*EDITS, *DIRECTIVES))
# A suggestion compares a word with every id, so a flood of faults would take quadratic time.
_MOST_SUGGESTIONS = 100


def _size(value: Any) -> int:
    """Counts the values in a table, for the limit on copying.

    Each 100 characters of text count as one more.
    """
    if isinstance(value, dict | list):
        return 1 + sum(map(_size, value.values() if isinstance(value, dict) else value))
    return 1 + len(value) // 100 if isinstance(value, str) else 1


def _id_fault(name: str) -> str:
    """Says what is wrong with an id, or returns "" if it is valid."""
    if not re.fullmatch(r"\w+", name) or name != name.lower():
        return "an id has only small letters, digits and _"
    if re.match(r"\d", name):
        return "an id cannot start with a digit"
    if len(name) > limits.ID_LENGTH:
        return f"an id has at most {limits.ID_LENGTH} characters"
    return ""


def _selects(choice: bool | list[str | dict[str, Any]], draft: EntryDraft, ids: list[str]) -> bool:
    """Whether a manifest's `drop` or `keep` value for a kind covers this entry, under any of its ids."""
    if isinstance(choice, bool):
        return choice
    table = {key: value for layer in draft.layers for key, value in layer.table.items()}
    return any(
        any(fnmatchcase(name, each) for name in ids) if isinstance(each, str) else matches(each, table)
        for each in choice
    )


class ContentMerger:
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self.warnings: list[Problem] = []
        self.drafts: dict[Key, EntryDraft] = {}
        self.renames = Renames(self.drafts)
        self.ids: dict[str, list[str]] = defaultdict(list)
        self.unread: set[Key] = set()
        """Entries skipped for a fault that is already reported. References to them are not further errors."""
        self.overruled: list[tuple[EntryLayer, EntryLayer]] = []
        """Pairs of a layer that has no effect and the layer that replaced or removed its entry."""
        self._suggestions = 0
        self._copied = 0

    def suggest(self, word: str, known: Iterable[str]) -> str:
        self._suggestions += 1
        return suggestion(word[: limits.ID_LENGTH], known) if self._suggestions <= _MOST_SUGGESTIONS else ""

    def missing(self, kind: str, name: str) -> str:
        """Returns the message for an unknown id, with a hint at what was meant."""
        other = next((other for other in KINDS if (other, name) in self.drafts), None)
        hint = (
            f" That id belongs to [{other}.{name}]." if other else self.suggest(as_id(name), self.ids[kind])
        )
        return f"there is no {kind} '{name[: limits.ID_LENGTH]}'.{hint}"

    def add(self, mod: Mod, files: list[TomlFile]) -> None:
        """Adds one mod's tables as layers. Call it for each mod in load order."""
        self._apply_drops(mod)
        # The base game has no copies, and looking for them would slow every start.
        if mod.id != BASE_MOD:
            files = without_copies(files, self.warnings)
        layers = [layer for file in files for layer in self._layers_in(mod, file)]
        report_repeats([layer for layer in layers if layer.table.get("patch")], self.problems, self.warnings)
        # Definitions first, so that the names of a mod's files decide nothing but the order of its patches.
        for layer in layers:
            if "patch" not in layer.table:
                self._add_layer(layer)
        for layer in layers:
            self.problems += self.renames.declare(layer)
        for layer in layers:
            if "patch" in layer.table:
                self._add_layer(layer)

    def resolve(self) -> None:
        """Computes every draft's table, parents first.

        This runs after all mods are added, so that a patch to a parent reaches the entries that copy it.
        """
        done: set[Key] = set()
        for draft in self.drafts.values():
            chain: dict[Key, EntryDraft] = {}
            link: EntryDraft | None = draft
            while link and link.key not in done:
                chain[link.key] = link
                link = self._link_parent(link, chain)
            for link in reversed(chain.values()):
                self._compute_table(link)
                done.add(link.key)

    def _apply_drops(self, mod: Mod) -> None:
        drop, keep = mod.manifest.drop, mod.manifest.keep
        if drop.get("quest") is True:
            # Each of these names a quest, and would bring the dropped story back with it.
            drop = {"companion": True, "past": True, **drop}
        for field, kinds in (("drop", drop), ("keep", keep)):
            for kind in sorted(kinds.keys() - KINDS.keys()):
                message = f"'{kind}' is not a kind that can be dropped.{self.suggest(kind, KINDS)}"
                self.problems.append(mod.head.problem([field, kind], message))
        for (kind, *_), draft in self.drafts.items() if drop else ():
            ids = [draft.key[-1], *self.renames.former_ids(draft.key)]
            if kind in KINDS and _selects(drop.get(kind, False), draft, ids):
                draft.dropped |= not _selects(keep.get(kind, False), draft, ids)

    def _layers_in(self, mod: Mod, file: TomlFile) -> Iterator[EntryLayer]:
        """Yields a layer for each well-formed `[kind.id]` table in a file, and reports the others."""
        if not file.tables:
            self.unread.update(_HEADING.findall(file.text))
        salvaged = UNREAD in file.text
        for kind, group in file.tables.items():
            if kind not in KINDS and kind not in SINGLETONS:
                hint = self.suggest(kind.lower(), [*KINDS, *SINGLETONS])
                hint = hint if isinstance(group, dict | list) else " A field goes under a heading: [kind.id]."
                if not kind.startswith(UNREAD):
                    self.problems.append(file.problem([kind], f"'{kind}' is not a kind of content.{hint}"))
                continue
            whole = kind in SINGLETONS or not isinstance(group, dict)
            for key, table in [((kind,), group)] if whole else [((kind, n), t) for n, t in group.items()]:
                if salvaged and UNREAD in repr((key, table)):
                    self.unread.add(key)
                elif not isinstance(table, dict):
                    heading = f"[{kind}]" if kind in SINGLETONS else f"[{kind}.its_id]"
                    self.problems.append(file.problem(key, f"write each {kind} as a table: {heading}"))
                elif fault := _id_fault(key[-1]):
                    self.problems.append(file.problem(key, f"{kind}.{key[-1][:100]}: {fault}"))
                    self.unread.add(key)
                else:
                    yield EntryLayer(mod, file, key, table)

    def _add_layer(self, layer: EntryLayer) -> None:
        """Defines, patches, replaces or removes an entry, as the layer asks."""
        key, table = layer.key, layer.table
        for word in ("patch", "replace"):
            if not isinstance(table.get(word, False), bool):
                self.problems.append(layer.problem([word], "should be true, with no quotes"))
        if isinstance(table.get("remove"), str):
            message = "should be true, with no quotes, or name a field: remove.its_name = true"
            self.problems.append(layer.problem(["remove"], message))
            self.unread.add(key)
            return
        removes = table.get("remove") is True
        defines = not (removes or table.get("patch") or table.get("replace"))
        if not defines:
            key = self.renames.follow(key)
        old = self.drafts.get(key)
        if defines:
            if old and not (old.dropped or old.removed_by):
                first = old.layers[0].file.source
                message = f"this is already in {first}; to change it, add patch = true or replace = true"
                self.problems.append(layer.problem([], message))
                return
            self.ids[key[0]].append(key[-1])
            self.drafts[key] = EntryDraft(key, [layer])
        elif old is None:
            if key not in self.unread:
                self.problems.append(layer.problem([], f"nothing to change: {self.missing(key[0], key[-1])}"))
        elif removes and key[0] in SINGLETONS:
            self.problems.append(layer.problem(["remove"], f"a game cannot do without its {key[0]}"))
        elif removes or table.get("replace"):
            self.overruled += [(earlier, layer) for earlier in old.layers]
            self.drafts[key] = (
                EntryDraft(key, old.layers, removed_by=layer) if removes else EntryDraft(key, [layer])
            )
        elif old.removed_by:
            self.overruled.append((layer, old.removed_by))
        else:
            old.layers.append(layer)
            old.dropped = False

    def _link_parent(self, draft: EntryDraft, chain: dict[Key, EntryDraft]) -> EntryDraft | None:
        """Sets and returns the draft's `copy_from` parent.

        `chain` holds the drafts on the way, to find cycles.
        """
        layer = next((layer for layer in reversed(draft.layers) if "copy_from" in layer.table), None)
        if layer is None:
            return None
        name = layer.table["copy_from"]
        if not isinstance(name, str):
            self.problems.append(
                layer.problem(["copy_from"], f"should be one id in quotes, not {format_toml_value(name)}")
            )
            self.unread.add(draft.key)
            return None
        key: Key = (draft.key[0], name)
        # A removed entry can still be copied, which is how a mod renames an entry of another's.
        if key not in self.drafts:
            key = self.renames.follow(key)
        if key in self.drafts and key not in chain:
            draft.parent = self.drafts[key]
            return draft.parent
        if key in chain:
            message = f"copying from '{key[1]}' goes round in a circle"
            self.problems.append(layer.problem(["copy_from"], message))
        elif key not in self.unread:
            self.problems.append(layer.problem(["copy_from"], self.missing(*key)))
        self.unread.add(draft.key)
        return None

    @property
    def copied_too_much(self) -> bool:
        return self._copied > limits.COPIED_VALUES

    def _compute_table(self, draft: EntryDraft) -> None:
        """Sets `draft.table` from the draft's layers and its parent, which must be computed already."""
        model = KINDS.get(draft.key[0]) or SINGLETONS[draft.key[0]]
        if parent := draft.parent:
            if parent.key in self.unread or self.copied_too_much:
                self.unread.add(draft.key)
                return
            if sum(1 for _ in parent.ancestry()) >= limits.NESTING:
                message = f"this is a copy of a copy too many times over: the limit is {limits.NESTING}"
                self.problems.append(draft.layers[0].problem(["copy_from"], message))
                self.unread.add(draft.key)
                return
            self._copied += _size(parent.table)
            if self.copied_too_much:
                message = f"too much is copied: the limit is {limits.COPIED_VALUES:,} values in all"
                self.problems.append(draft.layers[0].problem(["copy_from"], message))
            own = getattr(model, "NOT_COPIED", ())
            draft.table = {field: value for field, value in parent.table.items() if field not in own}
            draft.table["name"] = draft.key[-1].replace("_", " ").capitalize()
        outdated = self.renames.may_affect(draft)
        for layer in draft.layers if draft.key not in self.unread else ():
            if outdated:
                layer = layer._replace(table=self.renames.applied_to(model, layer.table))
            plain = not draft.table and _RESERVED.isdisjoint(layer.table)
            draft.table = layer.table if plain else self._edited(model, draft.table, layer)
        if outdated:
            # A patch to one field of a verb does not say which verb, so its ids are known only once merged.
            draft.table = self.renames.applied_to(model, draft.table)

    def _edited(self, model: type[BaseModel], table: RawTable, layer: EntryLayer) -> RawTable:
        def complain(path: KeyPath, message: str) -> None:
            self.problems.append(layer.problem(path, message))

        return PatchApplier(model, self.suggest, complain).apply(table, layer.table)
