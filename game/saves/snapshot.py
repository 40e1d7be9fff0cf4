"""Converts between a whole game (world, journal and log) and the parts of a save file."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Raw

from game.content.library import Content
from game.protocol.events import Event
from game.saves import archive, invariants, migrations, requirements, tail
from game.saves.archive import HEADER, JOURNAL, LOG, WORLD, Header, Parts, SaveError
from game.saves.codec import WorldCodec, decode_grid, decode_world, encode_grid, grid_part
from game.saves.journal import JournalEntry
from game.saves.migrations.documents import OldSave
from game.saves.sections import with_sections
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
    """The journal up to the last command that this version cannot decode. It is only written back."""

    def parts(self, codec: WorldCodec) -> Parts:
        """Encodes the snapshot as bytes, which another thread can write while the game goes on."""
        world, files = codec.encode(self.world)
        return {
            HEADER: msgspec.json.encode(self.header),
            WORLD: world,
            JOURNAL: msgspec.json.encode([*self.unread, *self.journal]),
            LOG: msgspec.json.encode(self.log),
            **files,
        }


def read(path: Path) -> Snapshot:
    """The snapshot alone, without the commands in its tail."""
    return _decode(archive.unzip(archive.read_bytes(path), path.name), path.name, None)


def recover(path: Path, tail_path: Path, content: Content | None = None) -> tuple[Snapshot, tail.Recovery]:
    """Reads the snapshot and applies its tail, giving the game as of its last finished command.

    Upgrading an old format needs the save's content. Pass it to save loading it again.
    """
    parts = archive.unzip(archive.read_bytes(path), path.name)
    latest = dict(parts)
    with archive.reporting_damage(path.name):
        recovery = tail.catch_up(latest, tail_path)
    try:
        return _decode(latest, path.name, content), recovery
    except SaveError:
        # The damage may be in the tail alone.
        return _decode(parts, path.name, content), tail.Recovery(torn=True)


def _decode(parts: Parts, name: str, content: Content | None) -> Snapshot:
    header = archive.header_of(parts, name)
    with archive.reporting_damage(name):
        if header.format < archive.FORMAT:
            parts = _upgraded(parts, header.format, requirements.content_of(header.mods, name, content))
        world = decode_world(parts[WORLD], parts)
        if flaw := next(invariants.flaws(world), None):
            raise SaveError(f"{name} is damaged: {flaw}.")
        unread, journal = _journal(parts[JOURNAL])
        return Snapshot(header, world, journal, _log(parts[LOG]), unread)


def _upgraded(parts: Parts, old_format: int, content: Content) -> Parts:
    """Returns the parts in the current format. A migration sees the world whole, with no sections."""
    texts = {WORLD: with_sections(parts[WORLD], parts), JOURNAL: parts[JOURNAL], LOG: parts[LOG]}
    documents = {name: msgspec.json.decode(text) for name, text in texts.items()}
    grids = {PurePosixPath(p).stem: decode_grid(data) for p, data in parts.items() if p.endswith(".npy")}
    for old in range(old_format, archive.FORMAT):
        migrations.STEPS[old].rest(OldSave(documents, grids, content))
    return {
        **{name: msgspec.json.encode(document) for name, document in documents.items()},
        **{grid_part(name): encode_grid(grid) for name, grid in grids.items()},
    }


def _journal(text: bytes) -> tuple[list[Raw], list[JournalEntry]]:
    """Splits the journal after its last undecodable entry: raw entries up to there, decoded ones after."""
    stored = msgspec.json.decode(text, type=list[Raw])
    entries: list[JournalEntry] = []
    for each in stored:
        try:
            entries.append(_ENTRY.decode(each))
        except msgspec.ValidationError:
            entries.clear()
    return stored[: len(stored) - len(entries)], entries


def _log(text: bytes) -> list[Event]:
    """Decodes the log, leaving out events that this version does not know and so could not word."""
    events = []
    for each in msgspec.json.decode(text, type=list[Raw]):
        try:
            events.append(_EVENT.decode(each))
        except msgspec.ValidationError:
            continue
    return events
