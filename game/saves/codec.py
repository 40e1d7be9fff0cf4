"""Encodes the world as JSON text plus numpy grids, decodes it, and hashes it.

Each grid is stored apart, under the digest of its contents, and the JSON holds only that digest. The hash of
the text therefore covers the whole world. Dict order decides turn order, so keys are never sorted.
"""

import io
import math
from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.saves.archive import MOST_UNPACKED
from game.state.world import World

Grid = NDArray[Any]
Encoded = tuple[bytes, dict[str, Grid]]  # the JSON text, and the grids by digest


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


class _Digested(NamedTuple):
    original: Grid  # held so that its id is not reused
    data: bytes
    copy: Grid
    name: str


class WorldCodec:
    """Encodes worlds. It caches each grid's digest, and computes it again only if the grid has changed."""

    def __init__(self) -> None:
        self._known: dict[int, _Digested] = {}

    def encode(self, world: World) -> Encoded:
        """Returns a copy: later changes to the world affect neither the text nor the grids."""
        # A fight's ground is too large to compare at every command, and is only ever replaced.
        fixed = (id(world.map.ground.terrain), id(world.map.ground.elevation)) if world.map else ()
        known: dict[int, _Digested] = {}
        grids: dict[str, Grid] = {}

        def name_of(value: object) -> str | int:
            if isinstance(value, np.integer):
                return int(value)
            if not isinstance(value, np.ndarray):
                raise TypeError(f"a {type(value).__name__} cannot be saved")
            old = self._known.get(id(value))
            if old is None or (id(value) not in fixed and old.data != value.tobytes()):
                data = value.tobytes()
                copy = np.frombuffer(data, value.dtype).reshape(value.shape)
                old = _Digested(value, data, copy, digest(f"{value.dtype}{value.shape}".encode() + data))
            known[id(value)], grids[old.name] = old, old.copy
            return old.name

        text = msgspec.json.encode(world, enc_hook=name_of)
        self._known = known
        return text, grids


def state_hash(encoded: Encoded) -> str:
    return digest(encoded[0])


def decode_world(text: bytes, grids: Mapping[str, Grid]) -> World:
    bytes_left = MOST_UNPACKED

    # Equal grids are stored once, but each use needs its own copy, since grids are changed in place.
    def copy(_: type, name: str) -> Grid:
        nonlocal bytes_left
        if (bytes_left := bytes_left - grids[name].nbytes) < 0:
            raise ValueError("its maps are too large")
        return grids[name].copy()

    return msgspec.json.decode(text, type=World, dec_hook=copy)


def grid_part(name: str) -> str:
    """The name of a grid's file inside the zip."""
    return f"grids/{name}.npy"


def encode_grid(grid: Grid) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, grid, allow_pickle=False)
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
