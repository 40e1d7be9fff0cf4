"""Whatever a release stored opens, whole, and plays on."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from game import Game, commands, prompts
from game.bots.results import runs
from game.rules.items import relics
from game.session.save_folder import SaveFolder
from game.ui.settings_file import SettingsFile
from tests.bots.soundness import Checked
from tests.frozen.summary import summary

FOLDER = Path(__file__).parent
FORMATS = sorted(FOLDER.glob("format-*"))
SHOWN = {folder: json.loads((folder / "saves.json").read_text("utf-8")) for folder in FORMATS}
SAVES = [folder / f"{name}.wwsave" for folder in FORMATS for name in SHOWN[folder]]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_released_save_opens_whole_and_plays_on(path, content, tmp_path):
    before = files_in(path.parent)
    game = Game.load(path, content=None if path.stem in ("modded", "adventure", "reroll") else content)
    assert summary(game) == SHOWN[path.parent][path.stem]
    assert files_in(path.parent) == before
    first = game.state_hash
    for _ in range(15):
        if not isinstance(game.prompt, prompts.Over):
            game.submit(game.suggest())
    assert game.state_hash != first
    game.save(tmp_path / "again")
    assert Game.load(tmp_path / "again", content=game.content).state_hash == game.state_hash


@pytest.mark.soak
@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_released_save_stays_sound_for_a_long_stretch(path):
    game = Checked.load(path)
    run = runs.play(game, "careful" if game.view().mode == "campaign" else "random", stop_after=400)
    assert run.outcome not in ("error", "stuck"), run.cause


def test_a_released_ikarean_keeps_the_use_of_her_suit_cells_and_fittings(content):
    game = Game.load(FOLDER / "format-1" / "ikarean.wwsave", content=content)
    ctx = game._ctx
    items = {item.kind: item for item in ctx.hero.items}
    assert relics.charges_left(ctx, ctx.hero, items["ikarean_battlesuit"]) > 0
    assert items["guncam"].host == items["night_sight"].host == items["assault_rifle"].id
    game.submit(commands.Drop(items["guncam"].id))
    game.submit(commands.Equip(items["bipod"].id, "fitted", items["assault_rifle"].id))
    assert ctx.hero.item(items["bipod"].id).place == "fitted"


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_released_hall_lists_its_run(folder, content):
    (entry,) = SaveFolder(folder).hall()
    card = json.loads(entry.path.with_suffix(".json").read_text("utf-8"))
    assert {field: getattr(entry, field) for field in card} == card
    assert entry.text().startswith(entry.character)
    assert Game.load(entry.path.with_suffix(".wwsave"), content=content).view().record.cause in entry.fate


@pytest.mark.parametrize("path", sorted(FOLDER.glob("settings-*.toml")), ids=lambda path: path.stem)
def test_released_settings_are_all_kept(path, home):
    home.mkdir()
    shutil.copy(path, home / "settings.toml")
    file, written = SettingsFile(), tomllib.loads(path.read_text("utf-8"))
    del written["format"]
    assert not file.problems
    assert {name: getattr(file.settings, name) for name in written} == written
