import os
from dataclasses import replace

import pytest

from game import Game, SaveError, commands
from game.bots.results import runs
from game.session.save_folder import SaveFolder
from game.state.campaign.records import SceneCast, ScheduledScene
from tests.session.script import on_the_road


def in_town(content, seed=1):
    game = Game.new(seed, campaign=True, content=content)
    game.submit(commands.PickCharacter("khia"))
    game.submit(commands.Begin())
    return game


def test_the_hall_lists_the_newest_first(content):
    shelf = SaveFolder()
    assert shelf.hall() == []
    old, new = (shelf.obituary(game)[1] for game in (on_the_road(content), in_town(content)))
    for file in (old, old.with_suffix(".json")):
        os.utime(file, (100, 100))
    assert [(e.path, e.character, e.mode) for e in shelf.hall()] == [
        (new, "Khia", "campaign"),
        (old, "Magda Stern", "road"),
    ]


@pytest.mark.parametrize("suffix", [".txt", ".json"])
@pytest.mark.parametrize("damage", [None, b"", b"\xff\x00{", b"[]"])
def test_damage_to_either_file_loses_no_entry(content, suffix, damage):
    shelf = SaveFolder()
    file = shelf.obituary(on_the_road(content))[1].with_suffix(suffix)
    file.unlink() if damage is None else file.write_bytes(damage)
    (entry,) = shelf.hall()
    assert entry.character.startswith("Magda Stern")
    assert entry.fate.startswith("Last seen")
    shelf.obituary(on_the_road(content, seed=2))
    assert len(shelf.hall()) == 2


@pytest.mark.soak
def test_a_successor_carries_on_in_the_same_save(content):
    games = (in_town(content, seed) for seed in range(20))
    game = next(game for game in games if runs.play(game, "reckless", stop_after=400).outcome == "dead")
    shelf = SaveFolder()
    shelf.keep(game)
    text, _ = shelf.obituary(game, retire=False)
    assert f"Killed by {game.view().record.cause}" in text
    assert f"in act {game.look.campaign().act}" in text
    for command in (commands.StartSuccessor(), commands.PickCharacter("lara"), commands.Begin()):
        game.submit(command)
    game.close()
    (info,) = shelf.saves()
    assert (info.character, info.mode) == (content.pregen["lara"].name, "campaign")
    assert info.place == game.look.campaign().here.name
    assert [(entry.character, entry.won) for entry in shelf.hall()] == [("Khia", False)]


def test_a_scene_still_to_come_names_the_faction_that_it_has_lost(content, tmp_path):
    game = in_town(content)
    game._ctx.world.campaign.agenda.append(
        ScheduledScene(content.campaign.opening, 10**6, SceneCast(faction="lost"))
    )
    game.save(tmp_path / "save")
    with pytest.raises(SaveError, match="no longer exists: faction 'lost'"):
        Game.load(tmp_path / "save", content=content)


@pytest.mark.parametrize("kind", ["land", "town", "site", "quest"])
def test_a_campaign_save_names_the_content_that_it_has_lost(content, tmp_path, kind):
    in_town(content).save(tmp_path / "save")
    with pytest.raises(SaveError, match=f"no longer exists: {kind} '"):
        Game.load(tmp_path / "save", content=replace(content, **{kind: {}}))
