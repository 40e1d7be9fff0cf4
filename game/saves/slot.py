"""One save's files: the snapshot, the one before it, the journal's tail and the lock."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.saves import journal, snapshot
from game.saves.journal import Entry
from game.saves.snapshot import SaveError, Snapshot, cause

if TYPE_CHECKING:
    from filelock import BaseFileLock

SUFFIX = ".wwsave"


def _beside(path: Path, suffix: str) -> Path:
    return path.parent / (path.name + suffix)


def backup_of(path: Path) -> Path:
    return _beside(path, ".previous")


def tail_of(path: Path) -> Path:
    return _beside(path, ".journal")


def _write_synced(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


class SaveInUse(SaveError):
    """Another game holds the save's lock."""


class Slot:
    """The only writer of a save. The system frees the lock when its process ends, so none goes stale."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: BaseFileLock | None = None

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

    def write(self, game: Snapshot) -> None:
        """At every moment, the save on disk is either the old one or the new one, whole."""
        if self.path.is_dir():
            raise SaveError(f"{self.path} is a folder: name a file to save to.")
        self.claim()
        fresh = _beside(self.path, ".new")
        try:
            _write_synced(fresh, snapshot.pack(game))
            snapshot.read(fresh)
            self._keep_previous()
            fresh.replace(self.path)
            tail_of(self.path).unlink(missing_ok=True)
        except SaveError as error:
            raise SaveError(f"The game could not be saved, as the file did not read back. {error}") from None
        except (OSError, TypeError, ValueError) as error:
            raise self._failure(error) from None
        finally:
            self._remove(".new", ".old")

    def append(self, entry: Entry) -> None:
        try:
            journal.append(tail_of(self.path), entry)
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
        self._remove(".previous", ".journal", ".unreadable", ".lock")

    def _keep_previous(self) -> None:
        """A file that does not load is set aside, so that it never displaces a good backup."""
        if not self.path.exists():
            return
        try:
            snapshot.read(self.path)
            place = backup_of(self.path)
        except SaveError:
            place = _beside(self.path, ".unreadable")
        copy = _beside(self.path, ".old")
        _write_synced(copy, self.path.read_bytes())
        copy.replace(place)

    def _remove(self, *suffixes: str) -> None:
        for suffix in suffixes:
            with suppress(OSError):
                _beside(self.path, suffix).unlink()

    def _failure(self, error: Exception) -> SaveError:
        return SaveError(f"The game could not be saved in {self.path.parent}: {cause(error)}.")
