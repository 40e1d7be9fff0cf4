"""`wasteworld show`: content as the game has it, with every mod merged in."""

import textwrap
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from game.base.errors import Refusal, UnknownId, suggestion
from game.base.formula import Formula
from game.cli.output import print_json, print_rows
from game.content.library import KINDS, SINGLETONS, Content, as_id
from game.content.loading import load_content
from game.content.merging.drafts import EntryDraft
from game.content.schema.fields import CHARACTERISTICS, Entry
from game.content.schema.people import Creature, Pregen

SUMMARY = 60  # characters of each entry's text to show in a list


def run(args: Namespace) -> None:
    kind = as_id(args.kind)
    kinds = sorted([*KINDS, *SINGLETONS])
    if kind not in kinds:
        hint = suggestion(kind, kinds)
        raise UnknownId(f"'{args.kind}' is not a kind of content.{hint}\nThe kinds are {', '.join(kinds)}.")
    content = load_content(args.mods)
    if kind in SINGLETONS:
        if args.id:
            raise Refusal(f"There is only one {kind}, so it takes no id.")
        _show(content, (kind,), getattr(content, kind), args)
    elif args.id is not None:
        name = content.find(args.id, kind)[1]
        _show(content, (kind, name), content.entries(kind)[name], args)
    elif args.sources:
        raise Refusal(f"--sources is for one entry: name the {kind}.")
    elif args.json:
        print_json({name: _fields(name, entry, whole=True) for name, entry in content.entries(kind).items()})
    else:
        print_rows(
            (name, entry.name, textwrap.shorten(entry.text, SUMMARY, placeholder="...") or "-")
            for name, entry in sorted(content.entries(kind).items())
        )


def _formula_value(formula: Formula) -> int | str:
    """Returns a constant formula as a number, and any other as its text."""
    return formula.text if formula.rolls or formula.names else formula.value()


def _fields(name: str, entry: Entry, whole: bool) -> dict[str, Any]:
    """Returns an entry's fields as JSON data. Those left at their defaults are included only if `whole`.

    The stats of a creature or pregen are moved to the top level, as on a character sheet.
    """
    stats: dict[str, Any] = {}
    if isinstance(entry, Creature | Pregen):
        stats = {score: entry.characteristics.get(score, 0) for score in CHARACTERISTICS}
    if isinstance(entry, Creature):
        stats |= {"lf": _formula_value(entry.lf), "ar": _formula_value(entry.ar), "mr": entry.mr}
    fields = entry.model_dump(mode="json", by_alias=True, exclude_defaults=not whole)
    if stats and not whole:
        fields.pop("characteristics", None)
    return {"id": name, "name": entry.name, **stats} | fields | stats


def _inline(value: object) -> str:
    """Formats a value on one line, in the style of TOML."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _rows(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Flattens nested fields into (dotted name, text) rows. A continuation row has an empty name."""
    for key, value in fields.items():
        if isinstance(value, dict):
            yield from _rows(value, f"{prefix}{key}.")
        elif key == "choices":
            for number, choice in enumerate(value, 1):
                yield from _rows(choice, f"{prefix}{key}.{number}.")
        elif isinstance(value, str) and "\n" in value.strip():
            lines = value.strip("\n").splitlines()
            yield from (("" if index else prefix + key, line) for index, line in enumerate(lines))
        elif isinstance(value, list) and any(isinstance(element, dict | list) for element in value):
            yield from (("" if index else prefix + key, _inline(e)) for index, e in enumerate(value))
        else:
            yield prefix + key, _inline(value)[1:-1] if isinstance(value, list) else _inline(value)


def _show(content: Content, key: tuple[str, ...], entry: Entry, args: Namespace) -> None:
    """Prints one entry. With --sources, or in text output with a mod on, it adds where each field was set."""
    draft = content.written[key]
    assert isinstance(draft, EntryDraft)
    if args.json:
        sources = {
            path: [{"mod": layer.mod.id, "file": layer.file.source, "line": line} for layer, line in writers]
            for path, writers in draft.writers().items()
        }
        print_json(_fields(key[-1], entry, whole=True) | ({"set_by": sources} if args.sources else {}))
        return
    print_rows(_rows(_fields(key[-1], entry, whole=False)))
    by_table: dict[str, list[str]] = {}
    for path, writers in draft.writers().items():
        for layer, _ in writers:
            file = Path(layer.file.source).relative_to(layer.mod.place).as_posix()
            by_table.setdefault(f"{layer.mod.id}: {file}:{layer.file.line_of(layer.key)}", []).append(path)
    if not args.sources and len(content.mods) == 1:
        return
    print("\nSet by")
    print_rows((where, ", ".join(paths)) for where, paths in by_table.items())
