"""Rules that every stored record keeps, so that no upgrade or rename loses part of a save unnoticed."""

import json
import re
from collections import defaultdict
from pathlib import Path

import msgspec
import pytest

from game import Game
from game.content.library import KINDS
from game.saves import archive, snapshot
from game.saves.archive import SaveError
from game.saves.codec import WorldCodec
from game.saves.ids import id_fields, records_in
from game.saves.sections import with_sections
from game.state.world import World
from tests.saves.crafting import rewrite

OLD = sorted((Path(__file__).parents[1] / "frozen" / "format-1").rglob("*.wwsave"))
WITHOUT_MODS = [path for path in OLD if len(archive.read_header(path).mods) <= 1]


def stored_types():
    waiting, seen = [msgspec.inspect.type_info(World)], {}
    for kind in waiting:
        if isinstance(kind, msgspec.inspect.StructType) and kind.cls not in seen:
            seen[kind.cls] = kind
            waiting += [field.type for field in kind.fields]
        waiting += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        waiting += [getattr(kind, inner) for inner in ("item_type", "value_type") if hasattr(kind, inner)]
    return seen


def test_every_stored_record_forbids_unknown_fields():
    assert [cls.__name__ for cls, kind in stored_types().items() if not kind.forbid_unknown_fields] == []


def test_a_field_that_was_renamed_without_a_migration_is_refused_by_name(content, tmp_path):
    Game.load(WITHOUT_MODS[0], content=content).save(path := tmp_path / "save")
    rewrite(path, "world.json", lambda text: text.replace(b'"credits":', b'"money":'))
    with pytest.raises(SaveError, match="unknown field `money`"):
        Game.load(path, content=content)


GRID = re.compile(r"(terrain|elevation|seen|lands|roads|layers\.\d+\.(keys|rounds))$")


def unread(given, kept, path=""):
    """Yields the path of whatever the first JSON value holds and the second lacks or has changed."""
    if isinstance(given, dict) and isinstance(kept, dict):
        for key, value in given.items():
            yield from unread(value, kept[key], f"{path}.{key}") if key in kept else [f"{path}.{key}"]
    elif isinstance(given, list) and isinstance(kept, list) and len(given) == len(kept):
        for index, pair in enumerate(zip(given, kept, strict=True)):
            yield from unread(*pair, f"{path}.{index}")
    elif given != kept and not GRID.search(path):
        yield path  # Grids are named afresh when they are saved, so their names may differ.


@pytest.mark.parametrize("path", OLD, ids=lambda path: path.stem)
def test_everything_that_the_migration_leaves_of_a_format_1_world_is_read(path, content, monkeypatch):
    decode, upgraded = snapshot.decode_world, []
    monkeypatch.setattr(snapshot, "decode_world", lambda *args: upgraded.append(args[0]) or decode(*args))
    saved, _ = snapshot.recover(path, path.with_suffix(".none"), content)
    kept = with_sections(*WorldCodec().encode(saved.world))
    assert list(unread(json.loads(upgraded[0]), json.loads(kept))) == []


def test_a_field_that_holds_content_ids_says_so_in_its_type(content):
    """A text field is taken to hold ids if all its values, in all the recorded games, are ids of one kind."""
    words, declared = defaultdict(set), set()
    literals = {
        f"{cls.__name__}.{field.name}"
        for cls, kind in stored_types().items()
        for field in kind.fields
        if "LiteralType" in repr(field.type)
    }
    for path in WITHOUT_MODS:
        game = Game.load(path, content=content)
        world = game._ctx.world
        declared |= {f"{type(each.record).__name__}.{each.field}" for each in id_fields(world)}
        for record in records_in(world):
            for name, value in msgspec.structs.asdict(record).items():
                members = value if isinstance(value, list | tuple | dict | set) else [value]
                words[f"{type(record).__name__}.{name}"] |= {m for m in members if isinstance(m, str) and m}
    like_ids = {
        field
        for field, values in words.items()
        if values and any(values <= content.entries(kind).keys() for kind in KINDS)
    }
    assert {"ItemInstance.kind", "Actor.skills", "Placement.creature"} <= like_ids
    assert like_ids - declared - literals == set()
