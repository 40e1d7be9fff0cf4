"""Encodes the world as JSON text plus files, decodes it, and hashes it.

The files are the numpy grids and the sections (`sections.py`). Each is named by the digest of its contents,
and the text holds only that name. The hash of the text therefore covers the whole world, although a command
encodes only what is in play. Dict order decides turn order, so keys are never sorted.
"""

import io
import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.rules.campaign.facts import level_key
from game.saves.archive import MOST_UNPACKED, Parts
from game.saves.sections import EncodedSection, SectionedDict, section_part, with_sections
from game.state.campaign.records import CampaignState
from game.state.world import World

Grid = NDArray[Any]
Encoded = tuple[bytes, Parts]  # the JSON text, and the files that it names


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


class _StoredGrid(NamedTuple):
    original: Grid  # held so that its id is not reused
    file: bytes
    name: str


def _stored(grid: Grid) -> _StoredGrid:
    file = encode_grid(grid)
    return _StoredGrid(grid, file, digest(file))


def _json(value: object, store: Callable[[Grid], _StoredGrid], files: Parts) -> bytes:
    """Encodes a value, and adds the files of its grids to `files`."""

    def stand_in(inner: object) -> str | int:
        if isinstance(inner, np.integer):
            return int(inner)
        if not isinstance(inner, np.ndarray):
            raise TypeError(f"a {type(inner).__name__} cannot be saved")
        grid = store(inner)
        files[grid_part(grid.name)] = grid.file
        return grid.name

    return msgspec.json.encode(value, enc_hook=stand_in)


def _section(record: object, last: EncodedSection | None = None) -> EncodedSection:
    """Encodes a record as a section. If it has not changed since `last`, it is not hashed again."""
    files: Parts = {}
    text = _json(record, _stored, files)
    if last and last.files[section_part(last.name)] == text:
        return last
    name = digest(text)
    return EncodedSection(name, files | {section_part(name): text})


class WorldCodec:
    """Encodes a world again and again, and keeps what it can from one time to the next."""

    def __init__(self) -> None:
        self._grids: dict[int, _StoredGrid] = {}  # the grids in play, by the id of the array
        self._places: EncodedSection | None = None
        self._offstage: tuple[object, EncodedSection] | None = None  # the mapping, and its section

    def encode(self, world: World) -> Encoded:
        """Returns a copy: later changes to the world affect neither the text nor the files."""
        # A fight's ground is too large to compare at every command, and is only ever replaced.
        fixed = (id(world.map.ground.terrain), id(world.map.ground.elevation)) if world.map else ()
        grids: dict[int, _StoredGrid] = {}
        files: Parts = {}

        def store(grid: Grid) -> _StoredGrid:
            old = self._grids.get(id(grid))
            if old is None or (id(grid) not in fixed and not old.file.endswith(grid.tobytes())):
                old = _stored(grid)
            grids[id(grid)] = old
            return old

        if world.campaign:
            world = replace(world, campaign=self._with_mentions(world.campaign, files))
        text = _json(world, store, files)
        self._grids = grids
        return text, files

    def _with_mentions(self, campaign: CampaignState, files: Parts) -> CampaignState:
        """Returns a shallow copy that only names what is out of play, and adds those sections to `files`."""
        if not isinstance(campaign.levels, SectionedDict):
            campaign.levels = SectionedDict(campaign.levels)
        if not isinstance(campaign.stalls, SectionedDict):
            campaign.stalls = SectionedDict(campaign.stalls)
        here = None if campaign.inside is None else level_key(campaign.inside, campaign.depth)
        levels, level_files = campaign.levels.packed(here, _section)
        stalls, stall_files = campaign.stalls.packed(campaign.stall, _section)
        # Nearly every command reads the places, so a look-up is no sign of a change. They are compared.
        self._places = _section(campaign.atlas.places, self._places)
        if self._offstage is None or self._offstage[0] is not campaign.offstage:
            self._offstage = campaign.offstage, _section(campaign.offstage)
        offstage = self._offstage[1]
        for more in (level_files, stall_files, self._places.files, offstage.files):
            files.update(more)
        atlas = replace(campaign.atlas, places=self._places.mention)
        return replace(campaign, atlas=atlas, levels=levels, stalls=stalls, offstage=offstage.mention)


def state_hash(encoded: Encoded) -> str:
    return digest(encoded[0])


def decode_world(text: bytes, files: Mapping[str, bytes]) -> World:
    bytes_left = MOST_UNPACKED

    # Equal grids are stored once, but each use needs its own copy, since grids are changed in place.
    def copy(_: type, name: str) -> Grid:
        nonlocal bytes_left
        grid = decode_grid(files[grid_part(name)])
        if (bytes_left := bytes_left - grid.nbytes) < 0:
            raise ValueError("its maps are too large")
        return grid.copy()

    return msgspec.json.decode(with_sections(text, files), type=World, dec_hook=copy)


def grid_part(name: str) -> str:
    """The name of a grid's file inside the zip."""
    return f"grids/{name}.npy"


def encode_grid(grid: Grid) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, np.ascontiguousarray(grid), allow_pickle=False)
    return buffer.getvalue()


@lru_cache(maxsize=256)
def _layout(header: bytes) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    """Parses a .npy header.

    Cached, since parsing is far slower than reading cells and many grids share one.
    """
    file = io.BytesIO(header)
    np.lib.format.read_magic(file)
    return np.lib.format.read_array_header_1_0(file)


def decode_grid(data: bytes) -> Grid:
    """Reads a .npy file. It avoids `np.load`, which would allocate as much memory as the header claims."""
    start = 10 + int.from_bytes(data[8:10], "little")  # a signature, the header's length, and the header
    shape, columns_first, kind = _layout(data[:start])
    if kind.kind not in "iu":
        raise ValueError("a grid holds whole numbers")
    cells = np.frombuffer(data, kind, math.prod(shape), start)
    return cells.reshape(shape, order="F" if columns_first else "C")
