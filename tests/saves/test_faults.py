import errno
import json
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from game import Game, GameError, SaveError, commands, load_content
from game.base import files
from game.base.streams import Stream
from game.flow import runner
from game.saves import slot, snapshot
from game.saves.slot import backup_of, tail_of
from game.session import autosave
from game.session.save_folder import SaveFolder
from tests.saves.crafting import rewrite, settled
from tests.session.script import SURVEY_RIFLE, on_the_road, play, write_mod

ROOT = Path(__file__).parents[2]


@pytest.fixture
def shelf():
    return SaveFolder()


@pytest.fixture
def kept(content, shelf):
    game = on_the_road(content)
    shelf.keep(game)
    yield game
    game.close()


def drop(game):
    """One command that changes the state but never the scene."""
    item = next(item for item in game.view().party[0].items if item.place in ("pack", "worn"))
    game.submit(commands.Drop(item.id))


def fail(error):
    raise error


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_snapshot_is_taken_at_a_new_scene_and_the_journal_between(kept, content):
    path = kept.save_path
    first = path.read_bytes()
    drop(kept)
    assert path.read_bytes() == first
    assert Game.load(path, content=content).journal == kept.journal
    settled(kept).submit(commands.Travel(0))
    assert settled(kept) and backup_of(path).read_bytes() == first
    kept.close()
    assert not tail_of(path).exists()


def test_a_command_does_not_wait_for_its_snapshot_and_is_not_lost_without_it(kept, content, monkeypatch):
    path, first, slow_disk = kept.save_path, kept.save_path.read_bytes(), threading.Event()
    write = files._write_synced
    monkeypatch.setattr(files, "_write_synced", lambda *args: slow_disk.wait(60) and write(*args))
    kept.submit(commands.Travel(0))
    play(kept, 1, 3)
    assert path.read_bytes() == first
    assert Game.load(path, content=content).state_hash == kept.state_hash
    slow_disk.set()
    assert settled(kept) and path.read_bytes() != first
    assert Game.load(path, content=content).state_hash == kept.state_hash


def test_a_long_scene_is_snapshotted_so_that_recovery_is_short(kept, monkeypatch):
    monkeypatch.setattr(autosave, "LONGEST_TAIL", 2)
    for _ in range(2):
        drop(settled(kept))
    assert snapshot.read(settled(kept).save_path).journal == kept.journal


def test_the_backup_catches_up_from_the_journal(kept, content):
    kept.submit(commands.Travel(0))
    play(settled(kept), 1, 3)
    assert Game.load(backup_of(settled(kept).save_path), content=content).state_hash == kept.state_hash


def test_a_crash_after_any_command_resumes_there(kept, content):
    def as_if_crashed(game):
        loaded = Game.load(game.save_path, content=content)
        assert (loaded.state_hash, loaded.notices) == (game.state_hash, [])
        return game

    play(kept, 4, 30, as_if_crashed)
    assert len(kept.journal) > 10


def test_a_journal_line_cut_short_loses_only_that_command(kept, content):
    drop(kept)
    before = kept.state_hash
    drop(kept)
    tail = tail_of(kept.save_path)
    tail.write_bytes(tail.read_bytes()[:-9])
    loaded = Game.load(kept.save_path, content=content)
    assert loaded.state_hash == before
    assert "damaged" in loaded.notices[0]


@pytest.mark.parametrize("damage", [{"state_hash": "0"}, {"world": [[0, 9]]}, {"files": {"x": "AAAA"}}])
def test_a_journal_line_that_does_not_add_up_is_passed_over_and_kept(kept, content, damage):
    before, path = kept.state_hash, kept.save_path
    drop(kept)
    line = json.loads(tail_of(settled(kept).save_path).read_text("utf-8"))
    tail_of(path).write_text(json.dumps(line | damage))
    loaded = Game.load(path, content=content)
    assert loaded.state_hash == before
    assert "before your last move" in loaded.notices[0]
    assert f"kept as {path.name}.kept-1" in loaded.notices[1]


def test_a_journal_left_over_from_before_the_snapshot_is_ignored(kept, content):
    drop(kept)
    path = kept.save_path
    old = tail_of(path).read_bytes()
    kept.close()
    tail_of(path).write_bytes(old)
    loaded = Game.load(path, content=content)
    assert (loaded.state_hash, loaded.notices) == (kept.state_hash, [])


@pytest.mark.parametrize(
    "write", [disk_full, lambda path, data: path.write_bytes(data[: len(data) // 2])], ids=["full", "short"]
)
def test_a_failed_write_leaves_the_last_save_and_play_goes_on(kept, content, monkeypatch, write):
    path, before = kept.save_path, kept.state_hash
    with monkeypatch.context() as patch:
        patch.setattr(files, "_write_synced", write)
        patch.setattr(slot.Slot, "append", lambda self, line: fail(self._failure(OSError("full"))))
        drop(kept)
        drop(kept)
        assert len(kept.notices) == 1
        assert "could not be saved" in kept.notices[0]
        assert Game.load(path, content=content).state_hash == before != kept.state_hash
        assert not list(path.parent.glob(f"*{files.UNFINISHED}"))
    kept.submit(commands.Travel(0))
    assert kept.notices[1:] == ["The game is being saved again."]
    assert Game.load(path, content=content).state_hash == kept.state_hash


def test_a_game_plays_on_when_the_saves_folder_cannot_be_made(content, tmp_path):
    (tmp_path / "file").write_text("")
    game, shelf = on_the_road(content), SaveFolder(tmp_path / "file" / "saves")
    shelf.keep(game)
    game.submit(commands.Travel(0))
    assert len(game.notices) == 1
    assert shelf.saves() == []


def test_a_command_cut_short_by_an_error_is_undone(kept, content, monkeypatch):
    drop(kept)
    path, before = kept.save_path, kept.state_hash
    with monkeypatch.context() as patch:
        patch.setattr(runner, "run", lambda ctx: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            kept.submit(commands.Travel(0))
    assert kept.state_hash == Game.load(path, content=content).state_hash == before
    kept.submit(commands.Travel(0))
    assert Game.load(path, content=content).state_hash == kept.state_hash != before


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "zeroed in the middle": lambda data: data[:400] + bytes(100) + data[500:],
    "text": lambda data: b"not a save",
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_save_is_named_untouched_and_has_its_backup(kept, shelf, content, damage):
    path, earlier = kept.save_path, kept.state_hash
    drop(kept)
    kept.close()
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    (info,) = shelf.saves()
    assert "damaged" in info.problem
    assert (info.character, info.has_backup) == ("Magda Stern", True)
    with pytest.raises(SaveError, match=path.name):
        shelf.resume(info, content)
    assert path.read_bytes() == damaged

    resumed = shelf.resume(info, content, backup=True)
    resumed.close()
    assert resumed.state_hash == earlier
    assert not shelf.saves()[0].problem
    assert Game.load(backup_of(path), content=content).state_hash == earlier


def test_no_changed_byte_loads_as_another_game(kept, content, tmp_path):
    kept.submit(commands.Travel(0))
    data, picks, refused = settled(kept).save_path.read_bytes(), Stream("1", "bytes"), 0
    places = [picks.below(len(data)) for _ in range(40)] + list(range(len(data) - 300, len(data), 5))
    for at in places:
        (tmp_path / "copy").write_bytes(data[:at] + bytes([data[at] ^ 1 << picks.below(8)]) + data[at + 1 :])
        try:
            assert Game.load(tmp_path / "copy", content=content).state_hash == kept.state_hash
        except SaveError:
            refused += 1
    assert refused > 30


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("header.json", lambda _: b'{"format": 99, "version": "7.0"}', r"newer version of the game \(7.0"),
        ("world.json", lambda text: text.replace(b'"assault_rifle"', b'"ray_gun"'), "item 'ray_gun'"),
        ("world.json", lambda text: text.replace(b'"tracking"', b'"dowsing"'), "skill 'dowsing'"),
        ("world.json", lambda _: b'{"setup": {"seed": 1}}', "damaged"),
        ("world.json", lambda _: b'{"setup": {"seed": "1"}}', "damaged"),
    ],
)
def test_a_save_that_this_game_cannot_play_says_why(kept, shelf, content, part, change, message):
    path = kept.save_path
    kept.close()
    rewrite(path, part, change)
    before = path.read_bytes()
    with pytest.raises(SaveError, match=message):
        shelf.resume(shelf.saves()[0], content)
    assert path.read_bytes() == before


def test_a_save_brings_its_own_mods_and_names_one_that_is_missing(shelf, content, tmp_path):
    mod = write_mod(tmp_path / "guns", SURVEY_RIFLE)
    game = on_the_road(load_content([mod]))
    shelf.keep(game)
    path = game.save_path
    game.close()
    assert "survey_rifle" in Game.load(path, content=content).content.item
    assert "survey_rifle" not in content.item

    before = path.read_bytes()
    shutil.rmtree(mod)
    (info,) = shelf.saves()
    assert "'long_guns', which is missing" in info.problem
    with pytest.raises(GameError, match="long_guns"):
        shelf.resume(info, content)
    assert path.read_bytes() == before


def test_an_open_save_is_refused_to_everyone_else(kept, shelf, content):
    (info,) = shelf.saves()
    for attempt in (lambda: shelf.resume(info, content), lambda: shelf.delete(info)):
        with pytest.raises(SaveError, match="another copy"):
            attempt()
    with pytest.raises(SaveError, match="another copy"):
        on_the_road(content).save(info.path)
    kept.save(info.path)
    kept.close()
    shelf.resume(info, content).close()


def test_a_killed_game_resumes_where_it_was_and_its_lock_does_not_block(shelf, content):
    code = (
        "from game import load_content; from game.session.save_folder import SaveFolder\n"
        "from tests.session.script import on_the_road, play\n"
        "game = on_the_road(load_content()); SaveFolder().keep(game)\n"
        "print(play(game, 1, 12).state_hash, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, text=True, **pipes) as other:
        state_hash = other.stdout.readline().strip()
        with pytest.raises(SaveError, match="another copy"):
            shelf.resume(shelf.saves()[0], content)
        other.kill()
    resumed = shelf.resume(shelf.saves()[0], content)
    resumed.close()
    assert (resumed.state_hash, resumed.notices) == (state_hash, [])


def test_saving_to_a_folder_or_loading_nothing_is_a_clear_error(kept, tmp_path):
    with pytest.raises(SaveError, match="is a folder"):
        kept.save(tmp_path)
    with pytest.raises(SaveError, match="There is no save"):
        Game.load(tmp_path / "nothing")
