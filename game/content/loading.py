"""Turns a list of mods into validated content.

`load` finds and reads the mods. `build` merges their tables, validates each entry against its schema, and
checks that every id it mentions exists. Problems are collected, not raised, so that a modder sees them all at
once. Most callers want `load_content`, which raises if there were any.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from pydantic import BaseModel, ValidationError, create_model

from game.base.memory import gc_paused
from game.content.checks.bounds import oversized_values
from game.content.checks.stages import unknown_characters, unknown_stages
from game.content.checks.worlds import missing_essentials
from game.content.library import KINDS, SINGLETONS, Content
from game.content.merging.drafts import EntryDraft, Key
from game.content.merging.merge import ContentMerger
from game.content.mods import BASE_MOD, Mod, gather_mods
from game.content.problems import ContentError, Problem
from game.content.reading.files import TomlFile
from game.content.schema.fields import Entry
from game.content.validation.explaining import explain
from game.content.validation.references import Reference, references
from game.content.validation.shapes import raw_references

# The most errors reported for one entry. A long list of the wrong type has an error in every member.
MOST_FAULTS = 100
# Validated entries that no patch or `copy_from` has changed. They can be reused as long as their file is.
_validated_cache: WeakKeyDictionary[TomlFile, dict[Key, tuple[Entry, list[Reference]]]] = WeakKeyDictionary()


@dataclass
class LoadResult:
    """Everything that loading some mods produced, whether or not it succeeded."""

    mods: list[Mod]
    files: dict[Mod, list[TomlFile]]
    merge: ContentMerger
    entries: dict[Key, Entry] = field(default_factory=dict)
    """The entries that passed validation."""
    named: dict[Key, list[Reference]] = field(default_factory=dict)
    """The ids that each entry mentions."""
    content: Content | None = None
    """If there are problems, this lacks the faulty entries and must be used only to find more faults."""

    @property
    def problems(self) -> list[Problem]:
        return self.merge.problems

    def checked(self) -> Content:
        """Returns the content, or raises ContentError if there were any problems."""
        if self.problems or self.content is None:
            raise ContentError(self.problems)
        return self.content


def load_content(mods: Sequence[str] = ()) -> Content:
    """Loads the base game, these mods and the mods that they require. Raises ContentError or UnknownId."""
    return load(mods).checked()


def load(names: Sequence[str] = ()) -> LoadResult:
    """Like `load_content`, but returns problems in the result. Raises UnknownId if a mod is not found."""
    problems: list[Problem] = []
    with gc_paused():
        mods = gather_mods(names, problems)
        return build({mod: mod.read(problems) for mod in mods}, problems)


def build(files: dict[Mod, list[TomlFile]], problems: list[Problem]) -> LoadResult:
    """Merges and validates the parsed files of mods that are in load order. Appends to `problems`."""
    merge = ContentMerger(problems)
    for mod, mod_files in files.items():
        merge.add(mod, mod_files)
    merge.resolve()
    loading = LoadResult(list(files), files, merge)
    if merge.copied_too_much:
        # Checking all that was copied would take the time and memory that the limit is there to save.
        return loading
    queue = deque(draft for draft in merge.drafts.values() if not (draft.dropped or draft.removed_by))
    while queue:
        if (draft := queue.popleft()).key not in merge.unread:
            loading.named[draft.key] = named = list(_validate(draft, loading))
            queue += _check_references(draft, named, merge)
    kinds: dict[str, Any] = {kind: {} for kind in KINDS}
    for key in merge.drafts:
        if key in loading.entries:
            (kinds if key[0] in SINGLETONS else kinds[key[0]])[key[-1]] = loading.entries[key]
    # While a quest or a scene is broken, which quest a scene belongs to is not known.
    broken = (loading.named.keys() | merge.unread) - loading.entries.keys()
    if not any(key[0] in ("event", "quest", "contract") for key in broken):
        for key, path, message in (*unknown_stages(kinds, loading.named), *unknown_characters(kinds)):
            problems.append(merge.drafts[key].problem(path, message))
    if SINGLETONS.keys() <= kinds.keys():
        parents = {
            (key[0], key[-1]): draft.parent.key[-1] for key, draft in merge.drafts.items() if draft.parent
        }
        loading.content = Content(
            **kinds,
            mods={mod.id: mod.source for mod in files},
            versions={mod.id: mod.manifest.version for mod in files},
            assets=tuple(asset for mod in files for asset in mod.assets),
            parents=parents,
            renamed=merge.renames.for_saves(),
            written=merge.drafts,
        )
    if not problems:
        lacks = (
            missing_essentials(loading.content)
            if loading.content
            else [f"[{k}]" for k in SINGLETONS if k not in kinds]
        )
        head = loading.mods[-1].head
        problems += [head.problem(["drop"], f"a game needs a {need}, and none is left") for need in lacks]
    return loading


@cache
def _any_entry() -> type[BaseModel]:
    """One validator for every kind, since building one for each would compile the verbs a dozen times."""
    fields: dict[str, Any] = {kind: (model, None) for kind, model in (KINDS | SINGLETONS).items()}
    return create_model("AnyEntry", **fields)


def _validate(draft: EntryDraft, loading: LoadResult) -> Iterable[Reference]:
    """Validates one entry into `loading.entries`, or reports its faults. Returns the ids that it mentions."""
    kind, first = draft.key[0], draft.layers[0]
    cached = _validated_cache.setdefault(first.file, {}) if draft.table is first.table else {}
    if draft.key in cached:
        loading.entries[draft.key], named = cached[draft.key]
        return named
    try:
        loading.entries[draft.key] = entry = getattr(_any_entry().model_validate({kind: draft.table}), kind)
    except ValidationError as failure:
        model = KINDS.get(kind) or SINGLETONS[kind]
        errors = [error | {"loc": error["loc"][1:]} for error in failure.errors()[:MOST_FAULTS]]
        for path, message in explain(model, draft.table, errors, loading.merge.suggest):
            loading.problems.append(draft.problem(path, message))
        return raw_references(model, draft.table)
    if draft.layers[-1].mod.id != BASE_MOD:
        for path, message in oversized_values(draft.table):
            loading.problems.append(draft.problem(path, message))
    cached[draft.key] = entry, references(entry)
    return cached[draft.key][1]


def _check_references(
    draft: EntryDraft, named: list[Reference], merge: ContentMerger
) -> Iterator[EntryDraft]:
    """Reports references to missing or removed entries.

    An entry that a manifest dropped but that is still referred to is restored, and yielded so that the caller
    validates it too.
    """
    for path, kind, name in named:
        other = merge.drafts.get((kind, name))
        if other is None:
            if (kind, name) not in merge.unread:
                merge.problems.append(draft.problem(path, merge.missing(kind, name)))
        elif other.removed_by:
            user = draft.problem(path, "")
            message = f"it is still used by {user.message}{user.file}:{user.line}. Patch or remove that too"
            merge.problems.append(other.removed_by.problem(["remove"], message))
        elif other.dropped:
            other.dropped = False
            yield other
