"""Damaged, oversized and crafted saves."""

import io
import json
import pickle
import zipfile
from collections import Counter

import numpy as np
import pytest

from game import Game, GameError, SaveError, commands
from game.base.streams import Stream
from game.saves import archive, migrations
from game.saves.slot import tail_of
from tests.saves.crafting import parts_of, rewrite
from tests.session.script import play


@pytest.fixture(scope="module")
def original(content, tmp_path_factory):
    game, path = Game.new(3, campaign=True, content=content), tmp_path_factory.mktemp("saves") / "save"
    for command in (commands.PickCharacter("khia"), commands.Begin()):
        game.submit(command)
    for seed in range(40):
        if play(game, seed, 1).view().field:
            break
    assert game.view().field
    game.save(path)
    return path.read_bytes(), game.state_hash


@pytest.fixture
def path(original, tmp_path):
    (tmp_path / "save").write_bytes(original[0])
    return tmp_path / "save"


def npy(array=None, **header):
    file = io.BytesIO()
    if header:
        np.lib.format.write_array_header_1_0(file, {"fortran_order": False, **header})
    else:
        np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize(
    "grid",
    [
        npy(descr="|u1", shape=(10**6, 10**6)),
        npy(descr="|O", shape=(1,)) + pickle.dumps(SystemExit),
        npy(np.zeros((3, 3), np.uint8)),
        npy(np.zeros(9, np.uint8)),
        npy(np.zeros((0, 0), np.uint8)),
        npy(np.zeros((3, 3))),
    ],
    ids=["huge", "pickle", "small", "flat", "empty", "float"],
)
def test_a_crafted_grid_is_refused(path, original, content, grid):
    for part in [name for name in parts_of(original[0]) if name.endswith(".npy")]:
        path.write_bytes(original[0])
        rewrite(path, part, lambda _: grid)
        with pytest.raises(SaveError, match="damaged"):
            Game.load(path, content=content)


def test_an_oversized_save_is_refused_before_it_is_unpacked(path, content, monkeypatch):
    monkeypatch.setattr(archive, "MOST_UNPACKED", 2**20)
    rewrite(path, "padding", lambda _: bytes(2**21))
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("it was unpacked"))
    with pytest.raises(SaveError, match=r"too large.*1 MiB unpacked"):
        Game.load(path, content=content)
    with path.open("wb") as file:
        file.truncate(archive.MAX_BYTES + 1)
    with pytest.raises(SaveError, match=r"too large.*32 MiB"):
        Game.load(path, content=content)


def test_a_part_that_names_another_folder_is_never_written(path, original, content, tmp_path):
    rewrite(path, "../escaped", lambda _: b"x")
    before = set(tmp_path.parent.rglob("escaped"))
    assert Game.load(path, content=content).state_hash == original[1]
    assert set(tmp_path.parent.rglob("escaped")) == before == set()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda world: world["campaign"].update(cell=[-1, 9999]), "off the overworld"),
        (lambda world: world["campaign"].update(inside=9999), "does not exist"),
        (lambda world: world["map"].update(queue=[9999]), "not there"),
        (lambda world: world["map"].update(sides=[]), "no side"),
        (lambda world: world["map"]["ground"].update(palette=[]), "map is not whole"),
        (lambda world: world["stack"].append({"step": "delay", "minutes": 10**17}), "out of range"),
        (lambda world: [actor.update(tile=[9999, 0]) for actor in world["actors"].values()], "off the map"),
    ],
)
def test_well_typed_nonsense_is_refused_by_name(path, content, change, message):
    world = json.loads(parts_of(path.read_bytes())["world.json"])
    change(world)
    rewrite(path, "world.json", lambda _: json.dumps(world))
    with pytest.raises(SaveError, match=message):
        Game.load(path, content=content)


def test_deep_nesting_is_refused_in_a_part_and_passed_over_in_the_journal(path, original, content):
    tail_of(path).write_bytes(b'{"x":' + b"[" * 10**5)
    assert Game.load(path, content=content).state_hash == original[1]
    rewrite(path, "world.json", lambda _: b'{"x":' + b"[" * 10**5)
    with pytest.raises(SaveError, match="damaged"):
        Game.load(path, content=content)


def test_an_older_format_goes_through_each_migration(path, original, content, monkeypatch):
    rewrite(path, "world.json", lambda text: text.replace(b'"campaign":{', b'"tale":{'))
    rewrite(path, "header.json", lambda text: text.replace(b'"place":', b'"spot":'))
    monkeypatch.setattr(archive, "FORMAT", archive.FORMAT + 2)

    def renaming(old, new, in_header, to):
        def rest(save):
            assert save.content is content
            assert save.world[old]["atlas"]["lands"] in save.grids
            save.world[new] = save.world.pop(old)

        return migrations.Migration(lambda header: header.update({to: header.pop(in_header)}), rest)

    steps = {
        archive.FORMAT - 2: renaming("tale", "story", "spot", "where"),
        archive.FORMAT - 1: renaming("story", "campaign", "where", "place"),
    }
    monkeypatch.setattr(migrations, "STEPS", steps)
    assert Game.load(path, content=content).state_hash == original[1]


def damage_bytes(path, picks):
    data = path.read_bytes()
    at, run = picks.below(len(data)), 1 + picks.below(600)
    noise = bytes(picks.below(256) for _ in range(8))
    middles = (bytes([data[at] ^ 1 << picks.below(8)]), b"", bytes(run), noise, noise + data[at : at + 1])
    path.write_bytes(data[:at] + picks.pick(middles) + data[at + 1 :] * picks.chance(85))


def damage_a_value(path, picks):
    """The checksums are right, as in a save that was edited."""
    part = picks.pick(["world.json"] * 7 + ["header.json", "journal.json", "log.json"])
    holder = document = json.loads(parts_of(path.read_bytes())[part])
    while True:
        key = picks.pick(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and picks.chance(90)):
            break
        holder = holder[key]
    if picks.chance(20):
        del holder[key]
    else:
        holder[key] = picks.pick([None, -1, 0, 10**18, 1.5, "", "../x", "\0", [], {}, True])
    rewrite(path, part, lambda _: json.dumps(document))


@pytest.mark.parametrize("count", [60, pytest.param(1000, marks=pytest.mark.soak)])
def test_damaged_saves_open_or_are_refused_and_stay_untouched(path, original, content, count):
    picks, results = Stream("1", "damage"), Counter()
    for _ in range(count):
        path.write_bytes(original[0])
        damage = picks.pick([damage_bytes, damage_a_value])
        damage(path, picks)
        before = path.read_bytes()
        try:
            game = Game.load(path, content=content)
            assert damage is damage_a_value or game.state_hash == original[1]
            assert game.legal()
            results["opened"] += 1
        except GameError as error:
            assert path.name in str(error)
            results["refused"] += 1
        assert path.read_bytes() == before
    print(results)
    assert results["refused"] > count / 2 and results["opened"]
