"""A snapshot: one zip that holds a whole game."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct

from game.base.errors import GameError
from game.protocol.events import Event
from game.saves.codec import WorldCodec, decode_grid, decode_world, encode_grid
from game.saves.journal import Entry
from game.state.world import World

FORMAT = 1


class SaveError(GameError):
    """A save that cannot be read or written. The file is as it was."""


class _Stamp(Struct, frozen=True):
    """The part of the header that every format keeps."""

    format: int
    version: str


class Header(_Stamp, frozen=True):
    mods: dict[str, str]  # id to the name or folder that it was loaded by
    character: str
    art: str
    place: str
    day: int
    mode: str = "road"


@dataclass(frozen=True)
class Snapshot:
    header: Header
    world: World
    journal: list[Entry]
    log: list[Event]


def pack(snapshot: Snapshot) -> bytes:
    world, grids = WorldCodec().encode(snapshot.world)
    parts = {
        "header.json": msgspec.json.encode(snapshot.header),
        "world.json": world,
        "journal.json": msgspec.json.encode(snapshot.journal),
        "log.json": msgspec.json.encode(snapshot.log),
        **{f"grids/{name}.npy": encode_grid(grid) for name, grid in grids.items()},
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def read(path: Path) -> Snapshot:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise SaveError(f"There is no save at {path}.") from None
    except (OSError, ValueError) as error:
        raise SaveError(f"{path} cannot be read: {cause(error)}.") from None
    if not data:
        raise SaveError(f"{path.name} is damaged: the file is empty.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _unpack(archive, path.name)
    except SaveError:
        raise
    except msgspec.DecodeError as error:
        raise SaveError(f"{path.name} is damaged: {error}.") from None
    except Exception:
        # zipfile, zlib and numpy have a dozen ways to reject bad bytes, and document few of them.
        raise SaveError(f"{path.name} is damaged, cut short or not a Waste World save.") from None


def _unpack(archive: zipfile.ZipFile, name: str) -> Snapshot:
    header = archive.read("header.json")
    stamp = msgspec.json.decode(header, type=_Stamp)
    if stamp.format > FORMAT:
        raise SaveError(
            f"{name} is from a newer version of the game ({stamp.version}, save format {stamp.format}). "
            "Update the game to open it."
        )
    if stamp.format != FORMAT:
        raise SaveError(f"{name} is damaged: there is no save format {stamp.format}.")
    grids = {
        PurePosixPath(part).stem: decode_grid(archive.read(part))
        for part in archive.namelist()
        if part.endswith(".npy")
    }
    world = decode_world(archive.read("world.json"), grids)
    if world.prompt is None or not world.stack or any(m not in world.actors for m in world.party):
        raise SaveError(f"{name} is damaged: part of the game is missing from it.")
    return Snapshot(
        msgspec.json.decode(header, type=Header),
        world,
        msgspec.json.decode(archive.read("journal.json"), type=list[Entry]),
        msgspec.json.decode(archive.read("log.json"), type=list[Event]),
    )


def cause(error: Exception) -> str:
    """Why a file could not be read or written, to end a sentence with."""
    text = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return text[:1].lower() + text[1:].rstrip(".")
