"""Describes the public interface as plain data, and compares two such descriptions.

Records and TOML tables are described as a graph: each label stands for one kind of record, and each of its
fields lists the records ("@Label") and the fixed words ("=word") that it can hold. Two graphs are compared by
walking both from their roots, so the labels, which are class names, are free to change.
"""

import argparse
import inspect
from typing import Literal, get_args, get_origin

import msgspec

import game
from game.base.folders import CONTENT
from game.cli import arguments
from game.content.json_schema import manifest_schema, records
from game.content.library import KINDS
from game.ui.kit.input.bindings import COMMANDS
from game.ui.settings import Settings


def _flags(parser, prefix):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield f"{prefix} {name}"
                yield from _flags(command, f"{prefix} {name}")
        for flag in action.option_strings:
            yield f"{prefix} {flag}"
            if "|" in (action.metavar or ""):
                yield from (f"{prefix} {flag} {word}" for word in action.metavar.split("|"))


def _members():
    yield from (f"game.{name}" for name in game.__all__)
    started = game.Game.new(1)
    public = game.Game.__doc__.partition("Public:")[2].split("`")[1::2]
    for name in public:
        member = getattr(started, name)
        yield f"game.Game.{name}"
        for place, parameter in enumerate(
            inspect.signature(member).parameters.values() if callable(member) else ()
        ):
            yield f"game.Game.{name}({parameter.name})"
            if parameter.kind != parameter.KEYWORD_ONLY:
                yield f"game.Game.{name}({parameter.name}) in place {place}"


def _exported_records():
    for module in ("commands", "events", "prompts"):
        for name, kind in vars(getattr(game, module)).items():
            if isinstance(kind, type) and issubclass(kind, msgspec.Struct) and name[0] != "_":
                yield f"{module}.{name}", kind
    for name in ("Arena", "View", "CampaignView", "Preview"):
        yield name, getattr(game, name)


def _places():
    """A program may give a command's arguments by position."""
    for name, kind in _exported_records():
        if name.startswith("commands.") or name == "Arena":
            yield from (
                f"game.{name}({field}) in place {n}" for n, field in enumerate(kind.__struct_fields__)
            )


def _held_by_type(kind, graph):
    if get_origin(kind) is Literal:
        return [f"={word}" for word in get_args(kind)]
    if not (isinstance(kind, type) and issubclass(kind, msgspec.Struct)):
        return [held for inner in get_args(kind) for held in _held_by_type(inner, graph)]
    label = f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"
    if label not in graph:
        fields = msgspec.structs.fields(kind)
        # Programs make commands and arenas. They only read the other records, which may gain required fields.
        made = issubclass(kind, game.Command | game.Arena)
        graph[label] = {"required": [field.name for field in fields if made and field.required]}
        graph[label]["fields"] = {field.name: _held_by_type(field.type, graph) for field in fields}
    return [f"@{label}"]


def _python_graph():
    graph = {}
    roots = {name: _held_by_type(kind, graph) for name, kind in _exported_records()}
    return graph | {"": {"required": [], "fields": roots}}


def _held_by_schema(schema):
    if isinstance(schema, list):
        return [held for part in schema for held in _held_by_schema(part)]
    if not isinstance(schema, dict):
        return []
    held = [f"={word}" for word in (*schema.get("enum", ()), schema.get("const")) if word]
    held += [f"@{schema['$ref'].rpartition('/')[2]}"] if "$ref" in schema else []
    inner = ("anyOf", "oneOf", "allOf", "items", "prefixItems", "additionalProperties", "propertyNames")
    return held + _held_by_schema([schema.get(key) for key in inner])


def _toml_graph():
    kinds, tables = records()
    manifest = manifest_schema()
    tables = {**tables, **manifest.get("$defs", {}), "mod.toml": manifest}
    graph = {
        label: {
            "required": table.get("required", []),
            "fields": {name: _held_by_schema(field) for name, field in table["properties"].items()},
        }
        for label, table in tables.items()
    }
    roots = {kind: [f"@{label}"] for kind, label in {**kinds, "mod.toml": "mod.toml"}.items()}
    return graph | {"": {"required": [], "fields": roots}}


def bundled_mods():
    return sorted(path.parent.name for path in CONTENT.glob("*/mod.toml"))


def _ids():
    """A mod may name any id of the base game or of a bundled mod. An id that was renamed still counts."""
    base, found = game.load_content(), {}
    for mod in bundled_mods():
        content = game.load_content([mod])
        for kind in KINDS:
            ids = {*content.entries(kind), *(old for of, old in content.renamed if of == kind)}
            if own := ids - set(base.entries(kind)) if len(content.mods) > 1 else ids:
                found[f"{mod}: {kind}"] = sorted(own)
    return found


def describe():
    names = {
        "command line": sorted(_flags(arguments._parser(), "wasteworld")),
        "python": sorted({*_members(), *_places()}),
        "settings": sorted(Settings.__struct_fields__),
        "keys": sorted(COMMANDS),
    }
    return {"names": names | _ids(), "records": _python_graph(), "toml": _toml_graph()}


def lost_from(old, new, old_label="", new_label="", path="", known=None):
    """What a user of the old graph could write or read, and cannot in the new one."""
    known = {} if known is None else known
    if (old_label, new_label) in known:
        return known[old_label, new_label]
    # A record that can hold itself is taken to be whole while it is being compared.
    known[old_label, new_label] = []
    before, after = old[old_label], new[new_label]
    lost = [f"{path}.{name} is now required" for name in after["required"] if name not in before["required"]]
    for name, held in before["fields"].items():
        here = f"{path}.{name}"
        if name not in after["fields"]:
            lost.append(f"{here} is gone")
            continue
        now = after["fields"][name]
        records_now = [each[1:] for each in now if each.startswith("@")]
        for each in held:
            if each.startswith("@"):
                tries = [lost_from(old, new, each[1:], label, here, known) for label in records_now]
                lost += min(tries, key=len, default=[f"{here} no longer holds a record"])
            elif now and each not in now:
                lost.append(f"{here} no longer takes '{each[1:]}'")
    known[old_label, new_label] = list(dict.fromkeys(lost))
    return known[old_label, new_label]
