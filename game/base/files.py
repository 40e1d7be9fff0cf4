"""Writing files so that a crash, a power cut or a full disk leaves either the old or the new one whole.

Saves, settings, obituaries and pictures all go through `write_atomically`.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

UNFINISHED = ".wwtmp"
"""The suffix of a file that is still being written."""
_RETRY_PAUSES = (0.01, 0.05, 0.1, 0.3)  # seconds


def write_atomically(path: Path, data: bytes, when_ready: Callable[[Path], None] | None = None) -> None:
    """Writes a temporary file, and moves it into place once it is on the disk. Raises OSError.

    `when_ready` is given the finished temporary file. If it raises, `path` stays as it was.
    """
    temporary = path.parent / f"{path.name}.{os.getpid()}{UNFINISHED}"
    try:
        _write_synced(temporary, data)
        if temporary.stat().st_size != len(data):
            raise OSError("a write came up short")
        if when_ready:
            when_ready(temporary)
        move(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def move(source: Path, target: Path) -> None:
    """Renames a file, replacing any at `target`."""
    _with_retries(lambda: source.replace(target))
    _sync_folder(target.parent)


def remove(path: Path) -> None:
    """Deletes a file if it is there."""
    _with_retries(lambda: path.unlink(missing_ok=True))


def sync(descriptor: int) -> None:
    """Waits until an open file is on the disk itself."""
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's cache. Some network drives can do no better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _write_synced(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        sync(file.fileno())


def _with_retries(action: Callable[[], object]) -> None:
    """Retries a move or delete. Windows refuses them while, say, a virus scanner has the file open."""
    for pause in _RETRY_PAUSES:
        try:
            action()
            return
        except PermissionError:
            time.sleep(pause)
    action()


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
