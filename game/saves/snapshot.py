"""A snapshot: a whole game, as the parts of one save."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Raw

from game.protocol.events import Event
from game.saves import archive, invariants, tail
from game.saves.archive import HEADER, JOURNAL, LOG, WORLD, Header, Parts, SaveError
from game.saves.codec import WorldCodec, decode_grid, decode_world, encode_grid, grid_part
from game.saves.journal import JournalEntry
from game.state.world import World

_ENTRY = msgspec.json.Decoder(JournalEntry)
_EVENT: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)


@dataclass(frozen=True)
class Snapshot:
    header: Header
    world: World
    journal: list[JournalEntry]
    log: list[Event]
    unread: list[Raw] = field(default_factory=list)
    """The start of the journal, up to the last command that this version does not know. It is only kept."""

    def parts(self, codec: WorldCodec) -> Parts:
        """Bytes, which another thread can write while the game goes on."""
        world, grids = codec.encode(self.world)
        return {
            HEADER: msgspec.json.encode(self.header),
            WORLD: world,
            JOURNAL: msgspec.json.encode([*self.unread, *self.journal]),
            LOG: msgspec.json.encode(self.log),
            **{grid_part(name): encode_grid(grid) for name, grid in grids.items()},
        }


def read(path: Path) -> Snapshot:
    """The snapshot alone, without the commands in its tail."""
    return _decode(archive.unzip(archive.read_bytes(path), path.name), path.name)


def recover(path: Path, tail_path: Path) -> tuple[Snapshot, tail.Recovery]:
    """The game as its last finished command left it."""
    parts = archive.unzip(archive.read_bytes(path), path.name)
    latest = dict(parts)
    with archive.damage_in(path.name):
        recovery = tail.catch_up(latest, tail_path)
    try:
        return _decode(latest, path.name), recovery
    except SaveError:
        # The damage may be in the tail alone.
        return _decode(parts, path.name), tail.Recovery(torn=True)


def _decode(stored: Parts, name: str) -> Snapshot:
    header, parts = archive.migrate(stored, name)
    with archive.damage_in(name):
        grids = {PurePosixPath(p).stem: decode_grid(data) for p, data in parts.items() if p.endswith(".npy")}
        world = decode_world(parts[WORLD], grids)
        if flaw := next(invariants.flaws(world), None):
            raise SaveError(f"{name} is damaged: {flaw}.")
        unread, journal = _journal(parts[JOURNAL])
        return Snapshot(header, world, journal, _log(parts[LOG]), unread)


def _journal(text: bytes) -> tuple[list[Raw], list[JournalEntry]]:
    stored = msgspec.json.decode(text, type=list[Raw])
    entries: list[JournalEntry] = []
    for each in stored:
        try:
            entries.append(_ENTRY.decode(each))
        except msgspec.ValidationError:
            entries.clear()
    return stored[: len(stored) - len(entries)], entries


def _log(text: bytes) -> list[Event]:
    """An event that this version does not know cannot be put into words, so it is left out."""
    events = []
    for each in msgspec.json.decode(text, type=list[Raw]):
        try:
            events.append(_EVENT.decode(each))
        except msgspec.ValidationError:
            continue
    return events
