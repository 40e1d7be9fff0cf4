"""What Windows and macOS do differently, played out on any system."""

import ast
import errno
import sys
from pathlib import Path

import pytest

from game import Game, SaveError, commands
from game.cli import main
from game.content import assets
from game.saves.slot import Slot
from game.session.save_folder import SaveFolder
from game.ui.settings_file import SettingsFile
from tests.session.script import on_the_road

PACKAGE = Path(__file__).parents[2] / "game"


def held_open(monkeypatch, times, method="replace", suffix=""):
    """Every file with this suffix refuses so many times to be replaced, or deleted."""
    original, refusals = getattr(Path, method), iter(range(times))

    def guarded(path, *args, **kwargs):
        if path.name.endswith(suffix) and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return original(path, *args, **kwargs)

    monkeypatch.setattr(Path, method, guarded)
    monkeypatch.setattr("time.sleep", lambda _: None)


def test_a_save_outwaits_a_virus_scanner_but_not_for_ever(content, tmp_path, monkeypatch):
    game, path = on_the_road(content), tmp_path / "save"
    held_open(monkeypatch, 3)
    game.save(path)
    held_open(monkeypatch, 99)
    with pytest.raises(SaveError, match="access is denied"):
        on_the_road(content, seed=2).save(path)
    assert Game.load(path, content=content).state_hash == game.state_hash


def test_settings_and_deletions_outwait_a_virus_scanner_too(content, monkeypatch):
    file = SettingsFile()
    file.settings.mods = ["enclave"]
    held_open(monkeypatch, 3)
    file.write()
    held_open(monkeypatch, 3)
    assert "enclave" in file.path.with_name(file.set_aside()).read_text("utf-8")

    game, shelf = on_the_road(content), SaveFolder()
    shelf.keep(game)
    game.submit(commands.Rest(1))
    held_open(monkeypatch, 3, "unlink", ".journal")
    game.close()
    assert game.notices == []
    held_open(monkeypatch, 3, "unlink", ".wwsave")
    shelf.delete(shelf.saves()[0])
    assert shelf.saves() == []


@pytest.mark.parametrize("supported", [True, False])
def test_macos_is_asked_to_flush_the_drive_itself(content, tmp_path, monkeypatch, supported):
    fcntl, calls = pytest.importorskip("fcntl"), []

    def control(_, request):
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        calls.append(request)

    game, file = on_the_road(content), SettingsFile()
    game.save(tmp_path / "first")
    file.settings.mods = ["enclave"]
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr("os.fsync", lambda _: calls.append("plain"))
    monkeypatch.setattr(sys, "platform", "darwin")
    for write in (file.write, lambda: game.save(tmp_path / "save"), Slot(tmp_path / "save").sync_journal):
        calls.clear()
        write()
        assert set(calls) == {"full" if supported else "plain"}


@pytest.mark.parametrize(("system", "status"), [("win32", 0), ("linux", 1)])
def test_windows_has_its_own_word_for_a_closed_pipe(monkeypatch, capsys, system, status):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(main, "_run", write)
    monkeypatch.setattr(sys, "platform", system)
    assert main.main([]) == status


def test_what_the_finder_leaves_in_a_folder_is_no_asset(tmp_path, monkeypatch):
    (tmp_path / "sprites").mkdir()
    for name in (".DS_Store", "._beasts.toml", "beasts.toml"):
        (tmp_path / "sprites" / name).touch()
    monkeypatch.setattr(assets, "ASSETS", tmp_path)
    assert [asset.name for asset in assets.assets_in("sprites")] == ["sprites/beasts.toml"]


def test_every_text_file_is_read_and_written_as_utf8():
    sources = {path: path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    calls = [
        (path.name, ast.unparse(node))
        for path, text in sources.items()
        if "_text(" in text
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("read_text", "write_text")
    ]
    assert calls and [call for call in calls if "utf-8" not in call[1]] == []
