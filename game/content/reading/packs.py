"""Lists a mod's files, from a folder or a zip. Nothing outside the mod is read, or unpacked to disk."""

import io
import os
import re
import stat
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.base.folders import CONTENT
from game.content.problems import ContentError, Problem
from game.content.reading import limits

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MANIFEST = "mod.toml"
_TOO_DEEP = f"is too deeply nested: the limit is {limits.NESTING} folders"
_JUNK_FILE = re.compile(r"(?i)[.#].*|~\$.*|.*(~|\.bak|\.swp|\.orig|\.tmp)|__macosx|thumbs\.db|desktop\.ini")


class ModFile(NamedTuple):
    """One file in a mod, which is not read until `read` is called."""

    name: str
    """Its path inside the mod, with forward slashes."""
    source: str
    size: int
    read: Callable[[], bytes]
    """Returns the file's bytes. Raises ContentError."""

    @property
    def is_toml(self) -> bool:
        return self.name.lower().endswith(".toml")


def _error(source: object, message: str) -> ContentError:
    return ContentError([Problem(str(source), 1, message)])


def _megabytes(count: int) -> str:
    return f"{count // limits.MEGABYTE} MB"


def _read_file(path: Path, max_bytes: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > max_bytes:
            raise _error(path, f"is too large: the limit is {_megabytes(max_bytes)}")
        return path.read_bytes()
    except OSError as error:
        raise _error(path, f"cannot be read: {error.strerror}") from None


def _in_folder(root: Path, problems: list[Problem]) -> Iterator[ModFile]:
    real_root = root.resolve()
    # An installer may lay out the game's own files as links.
    bundled = real_root.is_relative_to(CONTENT.resolve())
    waiting = [(root, "")]
    while waiting:
        folder, prefix = waiting.pop()
        if prefix.count("/") > limits.NESTING:
            raise _error(folder, _TOO_DEEP)
        for path in folder.iterdir():
            if _JUNK_FILE.fullmatch(path.name):
                continue
            if not bundled and not Path(os.path.realpath(path)).is_relative_to(real_root):
                problems.append(Problem(str(path), 1, "is a link that leads out of the mod; copy it in"))
            elif path.is_file():
                yield ModFile(prefix + path.name, str(path), path.stat().st_size, partial(_read_file, path))
            elif path.is_dir() and not path.is_symlink():
                waiting.append((path, f"{prefix}{path.name}/"))
            else:
                problems.append(Problem(str(path), 1, "is neither a plain file nor a plain folder"))


def _unpack(archive: "ZipFile", info: "ZipInfo", source: str) -> bytes:
    if info.file_size > limits.FILE_BYTES:
        raise _error(source, f"is too large: the limit is {_megabytes(limits.FILE_BYTES)}")
    try:
        with archive.open(info) as packed:
            # Asking for the stated size keeps a member that lies about it from filling memory.
            return packed.read(info.file_size + 1)
    except Exception:
        # zipfile and zlib have many ways to reject bad bytes, and document few of them.
        raise _error(source, "is damaged in the zip; pack the mod again") from None


def _in_zip(path: Path, problems: list[Problem]) -> Iterator[ModFile]:
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    data = _read_file(path, limits.MOD_BYTES)
    try:
        archive = ZipFile(io.BytesIO(data))
    except Exception:
        raise _error(path, "is damaged, or is not a zip") from None
    named: dict[str, ZipInfo] = {}
    for info in archive.infolist():
        name = info.filename.replace("\\", "/").removeprefix("./")
        parts, source = name.split("/"), f"{path}/{name}"
        if name.startswith("/") or ".." in parts or ":" in parts[0] or stat.S_ISLNK(info.external_attr >> 16):
            problems.append(Problem(source, 1, "is a link, or a path that leads out of the mod"))
        elif not parts[-1] or any(map(_JUNK_FILE.fullmatch, parts)):
            continue
        elif info.flag_bits & 1 or info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise _error(source, "needs a password or an unusual method; pack it as a plain zip")
        else:
            named[name] = info
    # A zip may hold the mod's folder or only its contents, so the root is wherever the manifest is.
    manifests = [name for name in named if name.lower().rpartition("/")[2] == MANIFEST]
    prefix = min(manifests, key=len, default=MANIFEST)[: -len(MANIFEST)]
    for name, info in named.items():
        if name.startswith(prefix):
            source = f"{path}/{name}"
            if name.count("/", len(prefix)) > limits.NESTING:
                raise _error(path, _TOO_DEEP)
            yield ModFile(
                name[len(prefix) :], source, info.file_size, partial(_unpack, archive, info, source)
            )


def members(place: Path, problems: list[Problem]) -> list[ModFile]:
    """Lists a mod's files, without the junk that editors and operating systems leave.

    The order is the same on every system. Raises ContentError if the mod is unreadable or too large.
    """
    found: list[ModFile] = []
    try:
        for member in (_in_folder if place.is_dir() else _in_zip)(place, problems):
            found.append(member._replace(name=unicodedata.normalize("NFC", member.name)))
            if len(found) > limits.FILES:
                raise _error(place, f"has too many files: the limit is {limits.FILES:,}")
    except OSError as error:
        raise _error(error.filename or place, f"cannot be read: {error.strerror}") from None
    if sum(member.size for member in found) > limits.MOD_BYTES:
        raise _error(place, f"is too large: the limit for a mod is {_megabytes(limits.MOD_BYTES)}, unpacked")
    if sum(member.size for member in found if member.is_toml) > limits.TEXT_BYTES:
        raise _error(place, f"is too large: the limit for its TOML is {_megabytes(limits.TEXT_BYTES)}")
    return sorted(found, key=lambda member: member.name)
