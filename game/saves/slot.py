"""Writes and locks the files of one save.

NAME.wwsave is the snapshot. Beside it, with a further suffix, are the backup (.previous), the journal's tail
(.journal) and the lock (.lock). A save that does not load is set aside as .unreadable, and one whose tail
could not be recovered exactly as .kept-N. A new snapshot is read back before it replaces the old one.
"""

import glob
import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from game.base import files
from game.saves import archive
from game.saves.archive import Parts, SaveError, failure_reason

if TYPE_CHECKING:
    from filelock import BaseFileLock

SUFFIX = ".wwsave"
BACKUP = ".previous"
_TAIL, _UNREADABLE, _LOCK, _KEPT = ".journal", ".unreadable", ".lock", ".kept-"


def _beside(path: Path, suffix: str) -> Path:
    return path.parent / (path.name + suffix)


def backup_of(path: Path) -> Path:
    return _beside(path, BACKUP)


def tail_of(path: Path) -> Path:
    """The path of a save's tail. A save and its backup share one tail, so that the backup can catch up."""
    return path.parent / (path.name.removesuffix(BACKUP) + _TAIL)


def kept_copy_path(path: Path) -> Path:
    """The next free .kept-N path.

    The save is copied there, with its tail, if the tail has commands that were not recovered exactly.
    """
    path = path.parent / path.name.removesuffix(BACKUP)
    places = (_beside(path, f"{_KEPT}{number}") for number in count(1))
    return next(place for place in places if not os.path.lexists(tail_of(place)))


def _verify(path: Path) -> None:
    # Imported late, so that saves can be listed before the engine has loaded.
    from game.saves import snapshot

    # An older format cannot be decoded without its mods, so only its header and checksums are verified.
    if archive.read_header(path).format == archive.FORMAT:
        snapshot.read(path)


class SaveInUse(SaveError):
    """Another game holds the save's lock."""


class Slot:
    """The only writer of a save.

    The operating system frees the lock when the process ends, so it never goes stale.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: BaseFileLock | None = None
        self._written: bytes | None = None  # the last snapshot written, which need not be verified again

    def occupant(self) -> Path | None:
        """A file that starting a new save here would replace."""
        for file in (self.path, backup_of(self.path), tail_of(self.path), _beside(self.path, _UNREADABLE)):
            if os.path.lexists(file):
                return file
        # Taking the lock empties its file, and the game's own lock files are always empty.
        with suppress(OSError, ValueError):
            if (lock := _beside(self.path, _LOCK)).stat().st_size:
                return lock
        return None

    def claim(self) -> None:
        """Takes the save's lock.

        Raises SaveInUse if another game holds it, or SaveError on other failures.
        """
        # Imported late: it brings asyncio with it, which a game that never saves can do without.
        from filelock import FileLock, Timeout

        if self._lock:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(_beside(self.path, _LOCK), thread_local=False)
            lock.acquire(blocking=False)
        except Timeout:
            raise SaveInUse(f"{self.path.name} is open in another copy of the game.") from None
        except (OSError, ValueError) as error:
            raise self._failure(error) from None
        self._lock = lock
        # A game that was killed while saving leaves its temporary file behind.
        self._remove(f".*{files.UNFINISHED}")

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def write(self, parts: Parts, keep_journal: bool = False, final: bool = False) -> None:
        """Writes a snapshot atomically: the save on disk is always either the old one or the new one.

        The tail is then removed or set aside, unless `keep_journal` is set. A `final` snapshot replaces the
        backup too, so that the end of a run cannot be undone.
        """
        from game.saves import tail

        if self.path.is_dir():
            raise SaveError(f"{self.path} is a folder: name a file to save to.")
        self.claim()
        journal = tail_of(self.path)

        def when_ready(fresh: Path) -> None:
            _verify(fresh)
            self._keep_previous()
            if final:
                files.write_atomically(backup_of(self.path), data)

        try:
            data, kept = archive.pack(parts), None
            if not keep_journal and tail.holds_more_than(journal, parts):
                kept = kept_copy_path(self.path)
                if self.path.exists():
                    files.write_atomically(kept, self.path.read_bytes())
            files.write_atomically(self.path, data, when_ready)
            self._written = data
            if kept:
                files.move(journal, tail_of(kept))
            elif not keep_journal:
                files.remove(journal)
        except SaveError as error:
            raise SaveError(f"The game could not be saved, as the file did not read back. {error}") from None
        except (OSError, ValueError) as error:
            raise self._failure(error) from None

    def append(self, line: bytes) -> None:
        """Adds a line to the tail. `sync_journal` forces it to disk."""
        try:
            with tail_of(self.path).open("ab", buffering=0) as file:
                if file.write(line) != len(line):
                    raise OSError("a write came up short")
        except OSError as error:
            raise self._failure(error) from None

    def sync_journal(self) -> None:
        try:
            with tail_of(self.path).open("ab") as file:
                files.sync(file.fileno())
        except OSError as error:
            raise self._failure(error) from None

    def delete(self, kept_copies: bool = False) -> None:
        """Deletes the save and its side files. The .kept-N copies go only with `kept_copies`."""
        self.claim()
        try:
            files.remove(self.path)
            files.remove(backup_of(self.path))
        except OSError as error:
            raise SaveError(f"{self.path} could not be deleted: {failure_reason(error)}.") from None
        finally:
            self.release()
        self._remove(_TAIL, _UNREADABLE, _LOCK)
        if kept_copies:
            self._remove(f"{_KEPT}[0-9]*")

    def _keep_previous(self) -> None:
        """Copies the current save to the backup.

        One that does not load is set aside instead, so that it never replaces a good backup.
        """
        if not self.path.exists():
            return
        data, place = self.path.read_bytes(), backup_of(self.path)
        try:
            if data != self._written:
                _verify(self.path)
        except SaveError:
            place = _beside(self.path, _UNREADABLE)
        files.write_atomically(place, data)

    def _remove(self, *suffix_patterns: str) -> None:
        for pattern in suffix_patterns:
            with suppress(OSError):
                for file in list(self.path.parent.glob(glob.escape(self.path.name) + pattern)):
                    files.remove(file)

    def _failure(self, error: Exception) -> SaveError:
        return SaveError(f"The game could not be saved in {self.path.parent}: {failure_reason(error)}.")


def free_slot(folder: Path, stem: str) -> Slot:
    """The first of STEM-1, STEM-2 and so on that has no file yet, claimed if the folder allows it."""
    number = 0
    while True:
        number += 1
        slot = Slot(folder / f"{stem}-{number}{SUFFIX}")
        if slot.occupant():
            continue
        try:
            slot.claim()
        except SaveInUse:
            continue
        except SaveError:
            pass  # Writing will say what is wrong with the folder.
        return slot
