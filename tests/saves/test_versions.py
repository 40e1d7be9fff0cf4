"""A save that is opened after the game or a mod has changed."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from game import Game, SaveError, commands, load_content
from game.saves.recording import read_recording
from game.session.replay import Replay
from game.session.save_folder import SaveFolder
from tests.session.script import on_the_road, write_mod

KNACK = """
[skill.dowsing]
copy_from = "tracking"
[pregen.magda_stern]
patch = true
skills.dowsing = 1
"""


def at_version(content, version, **changed):
    return replace(content, versions={"core": version}, **changed)


def test_a_save_that_a_changed_mod_cannot_open_names_the_version_that_can(tmp_path):
    mod = Path(write_mod(tmp_path / "guns", KNACK))
    on_the_road(load_content([str(mod)])).save(tmp_path / "save")
    (mod / "guns.toml").unlink()
    (mod / "mod.toml").write_text('id = "long_guns"\nversion = "2.1"')
    with pytest.raises(
        SaveError, match=r"skill 'dowsing'\. It was saved with the mod 'long_guns' 0 \(now 2.1\)"
    ):
        Game.load(tmp_path / "save")


def test_a_replay_names_the_version_that_it_began_in_however_often_it_is_saved(content, tmp_path):
    path = tmp_path / "save"
    on_the_road(at_version(content, "0.9")).save(path)
    for _ in range(2):
        Game.load(path, content=content).save(path)
    hero = content.pregen["magda_stern"].model_copy(update={"skills": {"dodge": 9}})
    replay = Replay(read_recording(path), "save", at_version(content, "3", pregen={"magda_stern": hero}))
    replay.step()
    assert "It began with the mod 'core' 0.9 (now 3)" in replay.difference


def test_a_scene_whose_choices_have_moved_is_asked_afresh(content, tmp_path):
    game = Game.new(1, campaign=True, content=content)
    for command in (commands.PickCharacter("khia"), commands.Begin()):
        game.submit(command)
    game.save(tmp_path / "save")
    assert Game.load(tmp_path / "save", content=content).state_hash == game.state_hash
    name, last = content.campaign.opening, game.prompt.options[-1]
    scene = content.event[name].model_copy(update={"choices": [content.event[name].choices_by_id[last.id]]})
    loaded = Game.load(tmp_path / "save", content=replace(content, event=content.event | {name: scene}))
    assert [(option.id, option.label) for option in loaded.prompt.options] == [(last.id, last.label)]


def test_a_route_outlives_a_group_that_is_added_to_its_encounter(content, tmp_path):
    on_the_road(content).save(tmp_path / "save")
    larger = {
        name: meeting.model_copy(update={"groups": [*meeting.groups, meeting.groups[0]]})
        for name, meeting in content.encounter.items()
    }
    loaded = Game.load(tmp_path / "save", content=replace(content, encounter=larger))
    assert loaded.submit(commands.Travel(0))


def test_the_hall_keeps_its_order_when_its_files_are_copied(content, monkeypatch):
    shelf, paths = SaveFolder(), []
    for seed, now in ((1, 1000), (2, 2000)):
        monkeypatch.setattr("time.time", lambda now=now: now + 10**9)
        paths.append(shelf.obituary(on_the_road(content, seed))[1])
    for file in paths[1].parent.glob(f"{paths[1].stem}.*"):
        os.utime(file, (100, 100))
    assert [entry.path for entry in shelf.hall()] == paths[::-1]
