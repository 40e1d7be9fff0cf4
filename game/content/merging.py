"""Merging the raw tables of every mod. The same rules serve every kind."""

import re
from dataclasses import dataclass

from game.base.errors import suggestion
from game.content.files import File, KeyPath, Raw
from game.content.library import KINDS, SINGLES
from game.content.problems import Problem

_ID = re.compile(r"[^\W\d]\w*")
Key = tuple[str, ...]  # a kind, then an id unless the kind is a single


@dataclass
class Draft:
    """An entry's merged table, and the tables that went into it, the one that counts most first."""

    key: Key
    table: Raw
    origins: list[tuple[File, Key]]

    def problem(self, path: KeyPath, message: str) -> Problem:
        """Placed where the value was written, which may be in a patch or a parent."""
        file, key = max(self.origins, key=lambda at: at[0].depth((*at[1], *path)) - len(at[1]))
        where = ".".join(map(str, (*key, *path)))
        return file.problem((*key, *path), f"{where}: {message}")


def _overlay(under: Raw, over: Raw) -> Raw:
    merged = dict(under)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _overlay(under[key], value) if both else value
    return merged


def _tables(file: File, problems: list[Problem]) -> list[tuple[Key, object]]:
    found: list[tuple[Key, object]] = []
    for kind, group in file.tables.items():
        if kind in SINGLES:
            found.append(((kind,), group))
        elif kind not in KINDS:
            hint = suggestion(kind, [*KINDS, *SINGLES])
            problems.append(file.problem([kind], f"'{kind}' is not a kind of content.{hint}"))
        elif not isinstance(group, dict):
            problems.append(file.problem([kind], f"write each {kind} as a table: [{kind}.its_id]"))
        else:
            found += [((kind, name), table) for name, table in group.items()]
    return found


def merge(files: list[File], problems: list[Problem]) -> dict[Key, Draft]:
    drafts: dict[Key, Draft] = {}
    for file in files:
        for key, table in _tables(file, problems):
            name = ".".join(key)
            if not isinstance(table, dict):
                problems.append(file.problem(key, f"{name} should be a table: [{key[0]}.its_id]"))
            elif not _ID.fullmatch(key[-1]) or key[-1] != key[-1].lower():
                problems.append(file.problem(key, f"{name}: an id has only small letters, digits and _"))
            elif table.get("patch") is True:
                if key in drafts:
                    changes = {field: value for field, value in table.items() if field != "patch"}
                    old = drafts[key]
                    drafts[key] = Draft(key, _overlay(old.table, changes), [(file, key), *old.origins])
                else:
                    hint = suggestion(key[-1], [other[-1] for other in drafts if other[0] == key[0]])
                    problems.append(file.problem(key, f"there is no {name} to patch.{hint}"))
            elif key in drafts:
                first = drafts[key].origins[-1][0].source
                problems.append(
                    file.problem(key, f"{name} is already in {first}; to change it, add patch = true")
                )
            else:
                drafts[key] = Draft(key, table, [(file, key)])
    # Inheritance comes last, so that a patch to a parent reaches what copies from it.
    inherited = {key: _inherit(draft, drafts, problems) for key, draft in drafts.items()}
    return {key: draft for key, draft in inherited.items() if draft}


def _inherit(draft: Draft, drafts: dict[Key, Draft], problems: list[Problem]) -> Draft | None:
    kind = draft.key[0]
    chain = [draft]
    while "copy_from" in chain[-1].table:
        parent = drafts.get((kind, name := str(chain[-1].table["copy_from"])))
        if parent is None:
            hint = suggestion(name, [key[-1] for key in drafts if key[0] == kind])
            problems.append(draft.problem(["copy_from"], f"there is no {kind} '{name}'.{hint}"))
            return None
        if any(parent is link for link in chain):
            problems.append(draft.problem(["copy_from"], f"copying from '{name}' goes round in a circle"))
            return None
        chain.append(parent)
    if len(chain) == 1:
        return draft
    table: Raw = {}
    for link in reversed(chain):
        table = _overlay(table, link.table)
    del table["copy_from"]
    table["name"] = draft.table.get("name", draft.key[-1].replace("_", " ").capitalize())
    return Draft(draft.key, table, [origin for link in chain for origin in link.origins])
