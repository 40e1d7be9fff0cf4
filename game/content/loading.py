"""From mods to checked content. Every problem is reported at once."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from pydantic import BaseModel, ValidationError, create_model

from game.base.memory import no_collection
from game.content.checks.bounds import outsized
from game.content.checks.stages import unknown_stages
from game.content.checks.worlds import lacking
from game.content.library import KINDS, SINGLES, Content
from game.content.merging.drafts import EntryDraft, Key
from game.content.merging.merge import Merge
from game.content.mods import BASE_MOD, Mod, gather
from game.content.problems import ContentError, Problem
from game.content.reading.files import File
from game.content.schema.fields import Entry
from game.content.validation.explaining import explain
from game.content.validation.references import Reference, references
from game.content.validation.shapes import raw_references

# Of one entry. A long list of the wrong things has a fault in every member, and the first few tell the story.
MOST_FAULTS = 100
# Entries that no other table has touched, which are the same for as long as their file is.
_untouched: WeakKeyDictionary[File, dict[Key, tuple[Entry, list[Reference]]]] = WeakKeyDictionary()


@dataclass
class Loading:
    """All that came of reading some mods, whether or not they make a game."""

    mods: list[Mod]
    files: dict[Mod, list[File]]
    merge: Merge
    entries: dict[Key, Entry] = field(default_factory=dict)
    """Those that are valid."""
    named: dict[Key, list[Reference]] = field(default_factory=dict)
    """The ids that each entry mentions."""
    content: Content | None = None
    """While there are problems it lacks the faulty entries, and is fit only for finding more faults."""

    @property
    def problems(self) -> list[Problem]:
        return self.merge.problems

    def checked(self) -> Content:
        if self.problems or self.content is None:
            raise ContentError(self.problems)
        return self.content


def load_content(mods: Sequence[str] = ()) -> Content:
    """The base game, then the mods and those that they require. Raises ContentError or UnknownId."""
    return load(mods).checked()


def load(names: Sequence[str] = ()) -> Loading:
    """Raises UnknownId for a mod that cannot be found."""
    problems: list[Problem] = []
    with no_collection():
        mods = gather(names, problems)
        return build({mod: mod.read(problems) for mod in mods}, problems)


def build(files: dict[Mod, list[File]], problems: list[Problem]) -> Loading:
    merge = Merge(problems)
    for mod, own in files.items():
        merge.add(mod, own)
    merge.resolve()
    loading = Loading(list(files), files, merge)
    if merge.copied_too_much:
        # Checking all that was copied would take the time and memory that the limit is there to save.
        return loading
    waiting = deque(draft for draft in merge.drafts.values() if not (draft.dropped or draft.removed_by))
    while waiting:
        if (draft := waiting.popleft()).key not in merge.unread:
            loading.named[draft.key] = named = list(_validate(draft, loading))
            waiting += _follow(draft, named, merge)
    kinds: dict[str, Any] = {kind: {} for kind in KINDS}
    for key in merge.drafts:
        if key in loading.entries:
            (kinds if key[0] in SINGLES else kinds[key[0]])[key[-1]] = loading.entries[key]
    # While a quest or a scene is broken, which quest a scene belongs to is not known.
    broken = (loading.named.keys() | merge.unread) - loading.entries.keys()
    if not any(key[0] in ("event", "quest", "contract") for key in broken):
        for key, path, message in unknown_stages(kinds, loading.named):
            problems.append(merge.drafts[key].problem(path, message))
    renamed = _renames(merge)
    if SINGLES.keys() <= kinds.keys():
        parents = {
            (key[0], key[-1]): draft.parent.key[-1] for key, draft in merge.drafts.items() if draft.parent
        }
        loading.content = Content(
            **kinds,
            mods={mod.id: mod.source for mod in files},
            versions={mod.id: mod.manifest.version for mod in files},
            assets=tuple(asset for mod in files for asset in mod.assets),
            parents=parents,
            renamed=renamed,
            written=merge.drafts,
        )
    if not problems:
        lacks = lacking(loading.content) if loading.content else [f"[{k}]" for k in SINGLES if k not in kinds]
        head = loading.mods[-1].head
        problems += [head.problem(["drop"], f"a game needs a {need}, and none is left") for need in lacks]
    return loading


@cache
def _any_entry() -> type[BaseModel]:
    """One validator for every kind, since building one for each would compile the verbs a dozen times."""
    fields: dict[str, Any] = {kind: (model, None) for kind, model in (KINDS | SINGLES).items()}
    return create_model("AnyEntry", **fields)


def _validate(draft: EntryDraft, loading: Loading) -> Iterable[Reference]:
    kind, first = draft.key[0], draft.layers[0]
    known = _untouched.setdefault(first.file, {}) if draft.table is first.table else {}
    if draft.key in known:
        loading.entries[draft.key], named = known[draft.key]
        return named
    try:
        loading.entries[draft.key] = entry = getattr(_any_entry().model_validate({kind: draft.table}), kind)
    except ValidationError as failure:
        model = KINDS.get(kind) or SINGLES[kind]
        errors = [error | {"loc": error["loc"][1:]} for error in failure.errors()[:MOST_FAULTS]]
        for path, message in explain(model, draft.table, errors, loading.merge.suggest):
            loading.problems.append(draft.problem(path, message))
        return raw_references(model, draft.table)
    if draft.layers[-1].mod.id != BASE_MOD:
        for path, message in outsized(draft.table):
            loading.problems.append(draft.problem(path, message))
    known[draft.key] = entry, references(entry)
    return known[draft.key][1]


def _follow(draft: EntryDraft, named: list[Reference], merge: Merge) -> Iterator[EntryDraft]:
    """Reports the ids that lead nowhere, and brings back the dropped entries that are still named."""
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


def _renames(merge: Merge) -> dict[tuple[str, str], str]:
    renamed: dict[tuple[str, str], str] = {}
    for key, draft in merge.drafts.items():
        for layer in () if draft.removed_by or draft.dropped or key[0] in SINGLES else draft.layers:
            names = layer.table.get("renamed_from", [])
            if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
                merge.problems.append(layer.problem(["renamed_from"], 'should be a list: ["old_id"]'))
                continue
            for name in names:
                if (heir := renamed.setdefault((key[0], name), key[-1])) != key[-1]:
                    message = f"'{name}' has been renamed to '{heir}' already"
                    merge.problems.append(layer.problem(["renamed_from"], message))
    return renamed
