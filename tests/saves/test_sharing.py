"""What people share, such as a save, a report or the hall, holds no path and so no user name."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game import Game, SaveError, load_content
from game.saves.recording import read_recording
from game.session.error_reports import write_report
from game.session.replay import Replay
from game.session.save_folder import SaveFolder
from tests.saves.crafting import parts_of, rewrite
from tests.session.script import SURVEY_RIFLE, on_the_road, write_mod

ROOT = Path(__file__).parents[2]
NAME = "Ann Quillfeather"


@pytest.fixture(scope="module")
def modded(tmp_path_factory):
    return load_content([write_mod(tmp_path_factory.mktemp("users") / NAME / "guns", SURVEY_RIFLE)])


def names_anyone(path):
    data = path.read_bytes()
    text = b"".join(parts_of(data).values()) if data.startswith(b"PK") else data
    return any(word in text.decode("latin-1") for word in (*NAME.split(), ROOT.as_posix()))


def test_saves_and_the_hall_hold_no_path_and_still_find_their_mod(modded, home, tmp_path):
    shelf, game = SaveFolder(), on_the_road(modded)
    shelf.keep(game)
    game.save(game.save_path)
    assert not any(map(names_anyone, home.glob("*.wwsave*")))
    shelf.obituary(game)
    assert not any(map(names_anyone, (home / "obituaries").iterdir()))
    moved = shutil.copy(shelf.hall()[0].replay, tmp_path / "moved")
    assert Game.load(moved).content.mods == modded.mods


def test_on_another_computer_the_mod_is_asked_for_by_its_id(modded, tmp_path, monkeypatch):
    on_the_road(modded).save(tmp_path / "save")
    monkeypatch.setenv("WASTEWORLD_HOME", str(tmp_path / "other"))
    with pytest.raises(SaveError, match=r"'long_guns', which is missing\. Put it in"):
        Game.load(tmp_path / "save")
    write_mod(tmp_path / "other" / "mods" / "any name", SURVEY_RIFLE)
    assert "survey_rifle" in Game.load(tmp_path / "save").content.item


def test_two_mods_with_one_id_are_told_apart(modded, tmp_path):
    twin = replace(modded, mods=modded.mods | {"long_guns": write_mod(tmp_path / "twin", "")})
    on_the_road(modded).save(tmp_path / "first")
    on_the_road(twin).save(tmp_path / "second")
    assert Game.load(tmp_path / "first").content.mods == modded.mods


def test_an_old_save_finds_its_mod_by_its_path_and_then_forgets_the_path(modded, tmp_path):
    path = Path(shutil.copy(ROOT / "tests/frozen/format-1/road.wwsave", tmp_path))
    rewrite(path, "header.json", lambda text: json.dumps(json.loads(text) | {"mods": modded.mods}))
    assert names_anyone(path)
    game = Game.load(path)
    game.save(path)
    assert game.content.mods == modded.mods and not names_anyone(path)


@pytest.mark.parametrize(
    "error",
    [
        FileNotFoundError(2, "No such file", f"/media/{NAME}/stick/guns.toml"),
        FileNotFoundError(2, "No such file", rf"D:\Users\{NAME}\guns.toml"),
        ValueError("cannot read /srv/Quillfeather/guns.toml at all"),
        ValueError(f"cannot read {ROOT.parent / NAME / 'guns.toml'} at all"),
    ],
    ids=["quoted", "windows", "bare", "in the user's folder"],
)
def test_a_report_holds_no_path_and_still_replays(modded, home, monkeypatch, error):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(ROOT.parent / NAME))
    try:
        raise error
    except (OSError, ValueError):
        write_report(error, on_the_road(modded))
    (path,) = (home / "reports").iterdir()
    assert not names_anyone(path)
    trace = json.loads(path.read_bytes())["error"]
    assert "test_sharing.py" in trace[1] and "guns.toml" in trace[-1]
    assert Replay(read_recording(path), path.name, modded).length == 2
