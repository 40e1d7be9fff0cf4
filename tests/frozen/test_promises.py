"""Whatever a release stored still opens, and whatever it named is still there. See docs/saves.md."""

import json
import shutil
import tomllib

import msgspec
import pytest

from game import Game, commands
from game.bots import runs
from game.saves.archive import FORMAT, read_header
from game.saves.migrations import STEPS
from game.session.shelf import Shelf
from game.ui.settings_file import SettingsFile
from tests.frozen.surface import FOLDER, NAMES, lines_of, public_names, stored_schema, summary

FORMATS = [FOLDER / f"format-{number}" for number in range(1, FORMAT + 1)]
SAVES = [path for folder in FORMATS for path in sorted(folder.glob("*.wwsave"))]


def test_the_stored_schema_changes_only_with_a_new_format_and_its_migration():
    changed = stored_schema() ^ lines_of(FORMATS[-1] / "schema.txt")
    assert not changed, "Raise FORMAT, add a migration, and run `python -m tests.frozen.record`."
    assert set(STEPS) == set(range(1, FORMAT))
    assert all(list(folder.glob("*.wwsave")) for folder in FORMATS)


@pytest.mark.parametrize("field", [("hours", int, 9), ("hours", str, "8"), ("span", int, 8)])
def test_a_changed_default_type_or_name_is_a_changed_schema(field):
    before, same = (msgspec.defstruct(name, [("hours", int, 8)]) for name in ("Rest", "Renamed"))
    assert stored_schema({"x": before}) == stored_schema({"x": same})
    assert stored_schema({"x": before}) != stored_schema({"x": msgspec.defstruct("Rest", [field])})


def test_no_public_name_is_lost_and_each_new_one_is_recorded():
    promised, offered = lines_of(NAMES), public_names()
    assert not promised - offered, "These were released, and must stay."
    assert not offered - promised, "If these are meant to be public, run `python -m tests.frozen.record`."


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_frozen_save_opens_whole_and_plays_on(path, content, tmp_path):
    game = Game.load(path, content=content)
    assert summary(game) == json.loads((path.parent / "saves.json").read_text("utf-8"))[path.stem]
    assert not game.notices
    given = len(game.journal)
    if game.view().draft:
        game.submit(commands.AutoSpend())
    run = runs.play(game, "random" if game.view().mode == "road" else "careful", stop_after=15)
    assert run.outcome in ("stopped", "dead", "won") and run.commands > given
    game.save(tmp_path / "again")
    assert read_header(tmp_path / "again").format == FORMAT
    assert Game.load(tmp_path / "again", content=game.content).state_hash == game.state_hash


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_frozen_hall_lists_its_run(folder, content):
    (entry,) = Shelf(folder).hall()
    card = json.loads(entry.path.with_suffix(".json").read_text("utf-8"))
    assert {field: getattr(entry, field) for field in card} == card
    assert entry.text().startswith(entry.character)
    assert Game.load(entry.replay, content=content).view().record.cause in entry.fate


@pytest.mark.parametrize("path", sorted(FOLDER.glob("settings-*.toml")), ids=lambda path: path.stem)
def test_frozen_settings_are_all_kept(path, home):
    home.mkdir()
    shutil.copy(path, home / "settings.toml")
    file, written = SettingsFile(), tomllib.loads(path.read_text("utf-8"))
    del written["format"]
    assert not file.problems
    assert {name: getattr(file.settings, name) for name in written} == written
