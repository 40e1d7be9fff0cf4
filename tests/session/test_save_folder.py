import os
import re

import pytest

from game import Game, commands
from game.session.save_folder import SaveFolder
from tests.session.script import on_the_road, play


def shelved(shelf, game):
    shelf.keep(game)
    path = game.save_path
    game.close()
    return path


@pytest.mark.parametrize("name", ["a: b/c?", "CON", "nul.txt", "Zoë Ångström", "荒野猎人", "../..", "*" * 32])
def test_any_name_saves_and_loads(content, tmp_path, name):
    shelf = SaveFolder(tmp_path / "Mes données [1]")
    path = shelved(shelf, on_the_road(content, name=name))
    assert path.parent == shelf.folder
    assert re.fullmatch(r"[a-z0-9-]+-\d+\.wwsave", path.name)
    (info,) = shelf.saves()
    game = shelf.resume(info, content)
    assert info.character == game.view().party[0].name == name
    assert name in shelf.obituary(game)[1].read_text("utf-8")


@pytest.mark.parametrize("seed", [0, -1, 2**64 - 1, 10**40, "dust", "poussière 沙"])
def test_any_seed_survives_a_save(content, tmp_path, seed):
    game = on_the_road(content, seed)
    game.save(tmp_path / "save")
    loaded = Game.load(tmp_path / "save", content=content)
    assert loaded.view().seed == str(seed)
    assert loaded.submit(commands.Travel(0)) == game.submit(commands.Travel(0))


def test_namesakes_get_a_file_each_and_the_newest_is_first(content):
    shelf = SaveFolder()
    paths = [shelved(shelf, on_the_road(content, seed)) for seed in range(3)]
    for path, time in zip(paths, (200, 300, 100), strict=True):
        os.utime(path, (time, time))
    saves = shelf.saves()
    assert [info.path for info in saves] == [paths[1], paths[0], paths[2]]
    assert (saves[0].character, saves[0].day, saves[0].problem) == ("Magda Stern", 1, "")
    assert saves[0].place in [biome.name for biome in content.biome.values()]


def test_deleting_a_save_leaves_none_of_its_files(content, home):
    shelf, game = SaveFolder(), on_the_road(content)
    shelf.keep(game)
    game.submit(commands.Travel(0))
    game.close()
    shelf.delete(shelf.saves()[0])
    assert list(home.iterdir()) == []


def test_an_obituary_names_the_killer_and_retires_the_save(content):
    games = (play(on_the_road(content, seed), seed, 600) for seed in range(10))
    game, shelf = next(game for game in games if game.view().record.cause), SaveFolder()
    shelf.keep(game)
    text, path = shelf.obituary(game)
    assert text.startswith(game.view().party[0].name)
    assert f"Killed by {game.view().record.cause} on day {game.view().day}" in text
    assert path.read_text("utf-8") == text
    assert shelf.saves() == []
    assert shelf.obituary(game) == (text, path)


def test_the_save_stays_if_the_obituary_cannot_be_written(content, home):
    shelf, game = SaveFolder(), on_the_road(content)
    shelf.keep(game)
    (home / "obituaries").write_text("in the way")
    assert "Magda Stern" in shelf.obituary(game)[0]
    assert "could not be written" in game.notices[0]
    assert len(shelf.saves()) == 1
