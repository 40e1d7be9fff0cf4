"""One save's files: the snapshot, the one before it, the journal's tail and the lock."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.saves import archive
from game.saves.archive import Parts, SaveError, cause

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from game.saves.journal import Entry

SUFFIX = ".wwsave"
_BACKUP = ".previous"
_PAUSES = (0.01, 0.05, 0.1, 0.3)  # seconds


def _beside(path: Path, suffix: str) -> Path:
    return path.parent / (path.name + suffix)


def backup_of(path: Path) -> Path:
    return _beside(path, _BACKUP)


def tail_of(path: Path) -> Path:
    """A save and its backup share one, so that the backup can catch up."""
    return path.parent / (path.name.removesuffix(_BACKUP) + ".journal")


def _write_synced(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while anything has either file open, as a virus scanner does for a moment."""
    for pause in _PAUSES:
        try:
            new.replace(old)
            return
        except PermissionError:
            time.sleep(pause)
    new.replace(old)


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _verify(path: Path) -> None:
    # Imported late, so that saves can be listed before the engine has loaded.
    from game.saves import snapshot

    snapshot.read(path)


class SaveInUse(SaveError):
    """Another game holds the save's lock."""


class Slot:
    """The only writer of a save. The system frees the lock when its process ends, so none goes stale."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: BaseFileLock | None = None
        self._written: bytes | None = None

    def claim(self) -> None:
        # Imported late: it brings asyncio with it, which a game that never saves can do without.
        from filelock import FileLock, Timeout

        if self._lock:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(_beside(self.path, ".lock"), thread_local=False)
            lock.acquire(blocking=False)
        except Timeout:
            raise SaveInUse(f"{self.path.name} is open in another copy of the game.") from None
        except (OSError, ValueError) as error:
            raise self._failure(error) from None
        self._lock = lock

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def write(self, parts: Parts, keep_journal: bool = False) -> None:
        """At every moment, the save on disk is either the old one or the new one, whole."""
        if self.path.is_dir():
            raise SaveError(f"{self.path} is a folder: name a file to save to.")
        self.claim()
        fresh = _beside(self.path, ".new")
        try:
            data = archive.pack(parts)
            _write_synced(fresh, data)
            _verify(fresh)
            self._keep_previous()
            _replace(fresh, self.path)
            _sync_folder(self.path.parent)
            self._written = data
            if not keep_journal:
                tail_of(self.path).unlink(missing_ok=True)
        except SaveError as error:
            raise SaveError(f"The game could not be saved, as the file did not read back. {error}") from None
        except (OSError, ValueError) as error:
            raise self._failure(error) from None
        finally:
            self._remove(".new", ".old")

    def append(self, entry: "Entry") -> None:
        from game.saves import journal

        try:
            journal.append(tail_of(self.path), entry)
        except OSError as error:
            raise self._failure(error) from None

    def sync_journal(self) -> None:
        try:
            with tail_of(self.path).open("ab") as file:
                os.fsync(file.fileno())
        except OSError as error:
            raise self._failure(error) from None

    def delete(self) -> None:
        self.claim()
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"{self.path} could not be deleted: {cause(error)}.") from None
        finally:
            self.release()
        self._remove(_BACKUP, ".journal", ".unreadable", ".lock")

    def _keep_previous(self) -> None:
        """A file that does not load is set aside, so that it never displaces a good backup."""
        if not self.path.exists():
            return
        data, place = self.path.read_bytes(), backup_of(self.path)
        try:
            if data != self._written:
                _verify(self.path)
        except SaveError:
            place = _beside(self.path, ".unreadable")
        copy = _beside(self.path, ".old")
        _write_synced(copy, data)
        if copy.stat().st_size != len(data):
            raise OSError("the backup came out short")
        _replace(copy, place)

    def _remove(self, *suffixes: str) -> None:
        for suffix in suffixes:
            with suppress(OSError):
                _beside(self.path, suffix).unlink()

    def _failure(self, error: Exception) -> SaveError:
        return SaveError(f"The game could not be saved in {self.path.parent}: {cause(error)}.")
