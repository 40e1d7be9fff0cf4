"""What has been promised: the stored schema, and every public name."""

import argparse
import inspect as code
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import inspect

import game
from game.base.folders import CONTENT
from game.cli import arguments
from game.content.json_schema import content_schema, manifest_schema
from game.content.library import KINDS
from game.saves.archive import Header
from game.saves.journal import Entry
from game.session.hall import Card
from game.state.world import World
from game.ui.kit.bindings import COMMANDS
from game.ui.settings import Settings

FOLDER = Path(__file__).parent
NAMES = FOLDER / "public-names.txt"
STORED = {"header": Header, "world": World, "journal": Entry, "log": game.Event, "card": Card}
GAME_MEMBERS = "new load prompt view campaign legal preview submit save seed day state_hash notices"


def lines_of(path):
    return set(path.read_text("utf-8").splitlines())


def summary(game):
    """What a player would miss. Nothing here is derived by a rule, which a later release may correct."""
    world = game._table.world
    saga = world.saga
    return {
        "seed": game.seed,
        "minutes": world.minutes,
        "commands": len(game.journal),
        "events": len(game.log),
        "mods": list(game.content.mods),
        "prompt": type(game.prompt).__name__,
        "actors": [
            f"{a.name}: {a.lf} LF, {a.credits}C, {a.xp} XP, {len(a.items)} items, {len(a.skills)} skills"
            for a in world.actors.values()
        ],
        "campaign": saga and [saga.act, saga.bank, *map(len, (saga.tasks, saga.flags, saga.levels))],
    }


def _shape(kind, path, lines, seen):
    """One line for each thing that JSON of this type can hold. No class is named, so any can be renamed."""
    match kind:
        case inspect.Metadata():
            _shape(kind.type, path, lines, seen)
        case inspect.StructType():
            path += f"<{kind.tag_field}={kind.tag}>" if kind.tag else ""
            lines.add(f"{path}: like {seen[kind.cls]}" if kind.cls in seen else f"{path}: record")
            if kind.cls not in seen:
                seen[kind.cls] = path
                for field in sorted(kind.fields, key=lambda field: field.encode_name):
                    here = f"{path}.{field.encode_name}"
                    # Defaults are left out of a save, so changing one changes what old saves mean.
                    if not field.required:
                        made = field.default_factory
                        default = field.default if made is msgspec.NODEFAULT else made()
                        lines.add(f"{here} = {msgspec.json.encode(default).decode()}")
                    _shape(field.type, here, lines, seen)
        case inspect.UnionType():
            for member in sorted(kind.types, key=lambda member: str(getattr(member, "tag", ""))):
                _shape(member, path, lines, seen)
        case inspect.LiteralType():
            lines.update(f"{path}: {value!r}" for value in kind.values)
        case inspect.TupleType():
            for index, item in enumerate(kind.item_types):
                _shape(item, f"{path}[{index}]", lines, seen)
        case inspect.DictType():
            _shape(kind.key_type, f"{path}{{key}}", lines, seen)
            _shape(kind.value_type, f"{path}{{}}", lines, seen)
        case inspect.CollectionType():
            _shape(kind.item_type, f"{path}[]", lines, seen)
        case _:
            lines.add(f"{path}: {type(kind).__name__.removesuffix('Type').lower()}")


def stored_schema(stored=STORED):
    lines, seen = set(), {}
    for name, kind in stored.items():
        _shape(inspect.type_info(kind), name, lines, seen)
    return lines


def _flags(parser, prefix):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from _flags(command, f"{prefix} {name}")
        else:
            yield from (f"{prefix} {flag}" for flag in action.option_strings)


def _fields(kind, path, seen):
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        for field in msgspec.structs.fields(kind) if kind not in seen else ():
            seen.add(kind)
            yield f"{path}.{field.name}"
            yield from _fields(field.type, f"{path}.{field.name}", seen)
    for inner in get_args(kind):
        yield from _fields(inner, path, seen)


def _python():
    yield from (f"game.{name}" for name in game.__all__)
    started = game.Game.new()
    for name in GAME_MEMBERS.split():
        member = getattr(started, name)
        parameters = code.signature(member).parameters if callable(member) else ()
        yield from (f"game.Game.{name}", *(f"game.Game.{name}({parameter})" for parameter in parameters))
    for name in ("commands", "events", "prompts"):
        for label, kind in vars(getattr(game, name)).items():
            if isinstance(kind, type) and issubclass(kind, msgspec.Struct) and label[0] != "_":
                # Arguments may be given by position.
                fields = enumerate(kind.__struct_fields__)
                yield from (f"game.{name}.{label}", *(f"game.{name}.{label}({n}: {f})" for n, f in fields))
    yield from (f"game.Arena({n}: {field})" for n, field in enumerate(game.Arena.__struct_fields__))
    for name in ("View", "CampaignView", "Preview"):
        yield from _fields(getattr(game, name), f"game.{name}", set())


def _toml(node, path):
    """Each field and each fixed word of a JSON Schema."""
    if isinstance(node, list):
        for item in node:
            yield from _toml(item, path)
    elif isinstance(node, dict):
        yield from (f"{path} = {word}" for word in (*node.get("enum", ()), node.get("const")) if word)
        for key, value in node.items():
            if key in ("properties", "$defs"):
                for name, inner in value.items():
                    yield f"{path}.{name}"
                    yield from _toml(inner, f"{path}.{name}")
            elif key != "default":
                yield from _toml(value, path)


def public_names():
    names = {*_flags(arguments._parser(), "wasteworld"), *_python()}
    names |= {*_toml(content_schema(), "toml"), *_toml(manifest_schema(), "mod.toml")}
    names |= {f"settings.{field}" for field in Settings.__struct_fields__}
    names |= {f"settings.keys.{command}" for command in COMMANDS}
    base = game.load_content()
    for mod in sorted(path.parent.name for path in CONTENT.glob("*/mod.toml")):
        content = game.load_content([mod])
        for kind in KINDS:
            ids = {*content.entries(kind), *(old for of, old in content.renamed if of == kind)}
            ids = ids - set(base.entries(kind)) if len(content.mods) > 1 else ids
            names |= {f"{mod}: {kind}.{name}" for name in ids}
    return names
