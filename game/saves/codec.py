"""The world as JSON and grids, and its hash. Dict order decides turn order, so nothing is sorted."""

import io
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.state.world import World

Grid = NDArray[Any]


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


class WorldCodec:
    """In the JSON a grid is only its digest. Grids never change, so each is digested once."""

    def __init__(self) -> None:
        self._grids: dict[str, Grid] = {}

    def encode(self, world: World) -> tuple[bytes, dict[str, Grid]]:
        known = {id(grid): name for name, grid in self._grids.items()}
        grids: dict[str, Grid] = {}

        def name_of(value: object) -> str | int:
            if isinstance(value, np.integer):
                return int(value)
            if not isinstance(value, np.ndarray):
                raise TypeError(f"a {type(value).__name__} cannot be saved")
            name = known.get(id(value)) or _digest(f"{value.dtype}{value.shape}".encode() + value.tobytes())
            grids[name] = value
            return name

        text = msgspec.json.encode(world, enc_hook=name_of)
        self._grids = grids
        return text, grids

    def hash(self, world: World) -> str:
        text, grids = self.encode(world)
        # Equal worlds can be written differently (1 or 1.0, a default left out or not) until read back.
        # One that cannot be read back is reported when it is saved.
        with suppress(msgspec.ValidationError):
            text, _ = self.encode(decode_world(text, grids))
        return _digest(text)


def decode_world(text: bytes, grids: Mapping[str, Grid]) -> World:
    return msgspec.json.decode(text, type=World, dec_hook=lambda _, name: grids[name])


def encode_grid(grid: Grid) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, grid, allow_pickle=False)
    return buffer.getvalue()


def decode_grid(data: bytes) -> Grid:
    grid: Grid = np.load(io.BytesIO(data), allow_pickle=False)
    return grid
