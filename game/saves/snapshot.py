"""A snapshot: a whole game, as the parts of one save."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import msgspec

from game.protocol.events import Event
from game.saves import archive, soundness
from game.saves.archive import HEADER, Header, Parts, SaveError
from game.saves.codec import WorldCodec, decode_grid, decode_world, encode_grid
from game.saves.journal import Entry
from game.state.world import World


@dataclass(frozen=True)
class Snapshot:
    header: Header
    world: World
    journal: list[Entry]
    log: list[Event]

    def parts(self, codec: WorldCodec) -> Parts:
        """Bytes, which another thread can write while the game goes on."""
        world, grids = codec.encode(self.world)
        return {
            HEADER: msgspec.json.encode(self.header),
            "world.json": world,
            "journal.json": msgspec.json.encode(self.journal),
            "log.json": msgspec.json.encode(self.log),
            **{f"grids/{name}.npy": encode_grid(grid) for name, grid in grids.items()},
        }


def read(path: Path) -> Snapshot:
    header, parts = archive.unpack(archive.read_bytes(path), path.name)
    with archive.damage_in(path.name):
        grids = {PurePosixPath(p).stem: decode_grid(data) for p, data in parts.items() if p.endswith(".npy")}
        world = decode_world(parts["world.json"], grids)
        if flaw := next(soundness.flaws(world), None):
            raise SaveError(f"{path.name} is damaged: {flaw}.")
        return Snapshot(
            header,
            world,
            msgspec.json.decode(parts["journal.json"], type=list[Entry]),
            msgspec.json.decode(parts["log.json"], type=list[Event]),
        )
