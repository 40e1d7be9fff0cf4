"""Writes PNG files in such a way that a later command can tell them from the player's own files.

Each picture carries a text chunk with a checksum of the rest. A file is overwritten only if its checksum
still matches, so a map can be redrawn freely, but never over one that someone has edited.
"""

import os
import zlib
from pathlib import Path

from game.base.errors import Refusal
from game.base.files import write_atomically

_HEAD = 33  # bytes in a PNG's signature and first chunk
_LARGEST = 64 * 2**20


def _signed(png: bytes) -> bytes:
    """Returns the PNG with the checksum chunk inserted after its header."""
    text = b"Software\0Waste World %08x" % zlib.crc32(png)
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return png[:_HEAD] + chunk + png[_HEAD:]


def _is_ours(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > _LARGEST:
        return False
    data = path.read_bytes()
    return data == _signed(data[:_HEAD] + data[_HEAD + len(_signed(b"")) :])


def check_replaceable(path: Path) -> None:
    if os.path.lexists(path) and not _is_ours(path):
        raise Refusal(f"{path} exists, and is not a map as this command drew it. Name another file.")


def write_picture(path: Path, png: bytes) -> None:
    check_replaceable(path)
    try:
        write_atomically(path, _signed(png))
    except OSError as error:
        # The error would otherwise name the temporary file.
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
