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


def _name(grid: Grid) -> str:
    return _digest(f"{grid.dtype}{grid.shape}".encode() + grid.tobytes())


class WorldCodec:
    """In the JSON a grid is only its digest. A fight's ground is large and fixed, so it is digested once."""

    def __init__(self) -> None:
        self._fixed: dict[int, tuple[Grid, str]] = {}

    def encode(self, world: World) -> tuple[bytes, dict[str, Grid]]:
        """Later changes to the world reach neither the text nor the grids."""
        fixed = (world.fight.ground.terrain, world.fight.ground.elevation) if world.fight else ()
        self._fixed = {id(grid): self._fixed.get(id(grid)) or (grid, _name(grid)) for grid in fixed}
        grids: dict[str, Grid] = {}

        def name_of(value: object) -> str | int:
            if isinstance(value, np.integer):
                return int(value)
            if not isinstance(value, np.ndarray):
                raise TypeError(f"a {type(value).__name__} cannot be saved")
            grid, name = self._fixed.get(id(value)) or (value.copy(), _name(value))
            grids[name] = grid
            return name

        return msgspec.json.encode(world, enc_hook=name_of), grids

    def hash(self, world: World) -> str:
        text, grids = self.encode(world)
        names = {id(grid): name for name, grid in grids.items()}
        # Equal worlds can be written differently (1 or 1.0, a default left out or not) until read back.
        # One that cannot be read back is reported when it is saved.
        with suppress(msgspec.ValidationError):
            again = msgspec.json.decode(text, type=World, dec_hook=lambda _, name: grids[name])
            text = msgspec.json.encode(again, enc_hook=lambda grid: names[id(grid)])
        return _digest(text)


def decode_world(text: bytes, grids: Mapping[str, Grid]) -> World:
    # Equal grids are stored once, but must not come back as one.
    return msgspec.json.decode(text, type=World, dec_hook=lambda _, name: grids[name].copy())


def encode_grid(grid: Grid) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, grid, allow_pickle=False)
    return buffer.getvalue()


def decode_grid(data: bytes) -> Grid:
    grid: Grid = np.load(io.BytesIO(data), allow_pickle=False)
    return grid
