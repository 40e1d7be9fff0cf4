"""The save file's container: a zip of named parts, one of which is the header.

A save may come from anywhere, so every size is bounded and any failure to parse becomes a SaveError.
`snapshot.py` decodes the parts.
"""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from game.base.errors import GameError
from game.saves import migrations
from game.saves.versions import Versions

FORMAT = 2
HEADER, WORLD, JOURNAL, LOG = "header.json", "world.json", "journal.json", "log.json"
MIB = 2**20
# A late campaign takes 0.1 MiB, and 0.3 unpacked, in some 60 parts.
MAX_BYTES, MOST_UNPACKED, MAX_PARTS = 32 * MIB, 128 * MIB, 10_000

Parts = dict[str, bytes]


class SaveError(GameError):
    """A save cannot be read or written. The file is left unchanged."""


class Stamp(Struct, frozen=True):
    """The part of a header or an error report that every format keeps."""

    format: int
    version: str


class Header(Stamp, frozen=True):
    """What can be known of a save without decoding its world."""

    # Each mod's id, to its name in the mod folders or its label (mod_places.py). Format 1 has paths instead.
    mods: dict[str, str]
    character: str
    art: str
    place: str
    day: int
    mode: str
    mod_versions: dict[str, str] = {}
    began_with: Versions | None = None  # the versions that the run began with, if they have changed since
    by_bot: bool = False  # a bot wrote the save, so a bot may continue it

    @property
    def versions(self) -> Versions:
        return Versions(self.version, self.mod_versions)

    @property
    def first_versions(self) -> Versions:
        return self.began_with or self.versions


def pack(parts: Parts) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise SaveError(f"{path} cannot be read: it is not a file.")
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, MAX_BYTES) + 1)
    except FileNotFoundError:
        raise SaveError(f"There is no save at {path}.") from None
    except (OSError, ValueError) as error:
        raise SaveError(f"{path} cannot be read: {failure_reason(error)}.") from None
    if not data:
        raise SaveError(f"{path.name} is damaged: the file is empty.")
    if len(data) > MAX_BYTES:
        raise SaveError(f"{path.name} is too large to be a save: the limit is {MAX_BYTES // MIB} MiB.")
    return data


def unzip(data: bytes, name: str) -> Parts:
    """Every part as it was stored, checked against its checksum."""
    with reporting_damage(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > MAX_PARTS or sum(member.file_size for member in members) > MOST_UNPACKED:
            raise SaveError(
                f"{name} is too large to be a save: the limit is {MOST_UNPACKED // MIB} MiB unpacked, "
                f"in {MAX_PARTS:,} parts."
            )
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise zipfile.BadZipFile
        parts = {}
        for member in members:
            with archive.open(member) as file:
                parts[member.filename] = file.read(member.file_size + 1)
        known_format(parts[HEADER], name)
        return parts


def header_of(parts: Parts, name: str) -> Header:
    """Returns the header, upgraded to the current format. It keeps its old format number."""
    with reporting_damage(name):
        header = msgspec.json.decode(parts[HEADER])
        for old in range(known_format(parts[HEADER], name), FORMAT):
            migrations.STEPS[old].header(header)
        return msgspec.convert(header, Header)


def read_header(path: Path) -> Header:
    return header_of(unzip(read_bytes(path), path.name), path.name)


def known_format(document: bytes, name: str) -> int:
    """Returns the format number of a header or report. Raises SaveError if this version cannot read it."""
    stamp = msgspec.json.decode(document, type=Stamp)
    if stamp.format > FORMAT:
        raise SaveError(
            f"{name} is from a newer version of the game ({stamp.version[:20]}, save format {stamp.format}). "
            "Update the game to open it."
        )
    if stamp.format < 1:
        raise SaveError(f"{name} is damaged: there is no save format {stamp.format}.")
    return stamp.format


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    """Turns any exception but a GameError into a SaveError that says that the file is damaged."""
    try:
        yield
    except GameError:
        raise
    except msgspec.DecodeError as error:
        raise SaveError(f"{name} is damaged: {str(error)[:200]}.") from None
    except Exception:
        # zipfile, zlib and numpy have a dozen ways to reject bad bytes, and document few of them.
        raise SaveError(f"{name} is damaged, cut short or not a Waste World save.") from None


def failure_reason(error: Exception) -> str:
    """Why a file could not be read or written, to end a sentence with."""
    text = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return text[:1].lower() + text[1:].rstrip(".")
