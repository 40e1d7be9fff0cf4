"""A full disk, and a short write, at each thing that saving does to a file."""

import errno
import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from game import Game, commands
from game.saves.slot import Slot, backup_of
from tests.saves.crafting import settled
from tests.session.script import on_the_road, play


class Disk:
    """Fails at its nth operation: once, or from then on."""

    def __init__(self, patch, nth, fault, stays_full):
        self.left, self.fault, self.stays_full, self.struck = nth, fault, stays_full, []
        opened = Path.open

        def open_file(path, mode="r", *args, **kwargs):
            if "r" in mode:
                return opened(path, mode, *args, **kwargs)
            self.may_fail("open")
            return _File(opened(path, mode, *args, **kwargs), self)

        patch.setattr(Path, "open", open_file)
        for owner, name in ((os, "fsync"), (Path, "replace"), (Path, "unlink")):
            patch.setattr(owner, name, self._guarded(getattr(owner, name), name))

    def strikes(self, name):
        self.left -= 1
        if self.left == -1 or (self.left < 0 and self.stays_full):
            self.struck.append(name)
            return True
        return False

    def may_fail(self, name):
        if self.strikes(name):
            raise OSError(errno.ENOSPC, "No space left on device")

    def _guarded(self, function, name):
        return lambda *args, **kwargs: self.may_fail(name) or function(*args, **kwargs)


class _File:
    def __init__(self, file, disk):
        self.file, self.disk = file, disk
        self.flush, self.fileno = file.flush, file.fileno

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()

    def write(self, data):
        if not self.disk.strikes("write"):
            return self.file.write(data)
        written = self.file.write(data[: len(data) // 2])
        if self.disk.fault == "full":
            raise OSError(errno.ENOSPC, "No space left on device")
        return written


@pytest.mark.parametrize(
    ("fault", "stays_full"),
    [("full", True), *(pytest.param(fault, False, marks=pytest.mark.soak) for fault in ("short", "full"))],
)
def test_a_fault_at_any_step_loses_no_good_save(content, tmp_path, monkeypatch, fault, stays_full):
    on_the_road(content).save(tmp_path / "start")
    met = set()
    for nth in count():
        shutil.rmtree(tmp_path / "run", ignore_errors=True)
        path, game = tmp_path / "run" / "save", Game.load(tmp_path / "start", content=content)
        game.autosave(Slot(path))
        game.save(path)
        item = next(item for item in game.view().party[0].items if item.place in ("pack", "worn"))
        passed = [game.state_hash]
        with monkeypatch.context() as patch:
            disk = Disk(patch, nth, fault, stays_full)
            game.submit(commands.Drop(item.id))
            passed.append(settled(game).state_hash)
            game._autosave.write()
        for file in (path, backup_of(path)):
            assert Game.load(file, content=content).state_hash in passed
        assert Game.load(path, content=content).state_hash == passed[-1] or game.notices
        play(game, 1, 1).close()
        assert Game.load(path, content=content).state_hash == game.state_hash
        if not disk.struck:
            break
        met.add(disk.struck[0])
    assert met == {"open", "write", "fsync", "replace", "unlink"}
