"""The journal's tail: one line for each command since the save was opened, with what the command led to.

A line holds the new world as changes to the text of the one before, any new grids, and the events. Recovery
after a crash only puts text together, so it gives the same game whatever has become of the rules.
Format 1 wrote lines that hold the command alone.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from game.protocol.events import Event
from game.saves.archive import JOURNAL, LOG, MOST_BYTES, MOST_UNPACKED, WORLD, Parts
from game.saves.codec import Encoded, digest, encode_grid, grid_part
from game.saves.journal import JournalEntry

Change = tuple[int, int] | str
"""A stretch of the old text by its start and end, or new text."""
# Text is compared in pieces that end where a record does, so an edit disturbs only the piece that it is in.
_PIECE_END = b"},"
_SHORTEST_COPY = 16


class _Mark(Struct, frozen=True):
    """What tells one command of one game from any other."""

    number: int
    state_hash: str


class TailLine(_Mark, frozen=True):
    command: Raw
    world: list[Change] | None = None
    grids: dict[str, bytes] = {}  # compressed, by digest
    events: list[Raw] = []


@dataclass
class Recovery:
    """What came of laying a tail over a snapshot."""

    bare: list[TailLine] = field(default_factory=list)
    """The lines that come next but hold only a command, as in format 1."""
    lost: int = 0
    """How many commands can be read but do not follow on."""
    torn: bool = False
    """The last line cannot be read."""


def line_for(entry: JournalEntry, events: Sequence[Event], before: Encoded, after: Encoded) -> bytes:
    fresh = {name: grid for name, grid in after[1].items() if name not in before[1]}
    line = TailLine(
        entry.number,
        entry.state_hash,
        Raw(msgspec.json.encode(entry.command)),
        _changes(before[0], after[0]),
        {name: zlib.compress(encode_grid(grid), 1) for name, grid in fresh.items()},
        [Raw(msgspec.json.encode(event)) for event in events],
    )
    return msgspec.json.encode(line) + b"\n"


def _changes(old: bytes, new: bytes) -> list[Change]:
    old_pieces = old.split(_PIECE_END)
    offsets = accumulate((len(piece) + len(_PIECE_END) for piece in old_pieces), initial=0)
    starts = dict(zip(old_pieces[:-1], offsets, strict=False))
    changes: list[Change] = []
    *pieces, last = new.split(_PIECE_END)
    start = end = 0  # of the stretch that is being copied
    for piece in pieces:
        whole = piece + _PIECE_END
        if old.startswith(whole, end):
            end += len(whole)
            continue
        if end > start:
            changes.append((start, end))
        if piece in starts and len(piece) >= _SHORTEST_COPY:
            start, end = starts[piece], starts[piece] + len(whole)
        else:
            changes.append(whole.decode())
            start = end
    return [*changes, (start, end), last.decode()]


def _changed(old: bytes, changes: list[Change]) -> bytes:
    new = bytearray()
    for change in changes:
        new += change.encode() if isinstance(change, str) else old[change[0] : change[1]]
        if len(new) > MOST_UNPACKED:
            raise ValueError("the world is too large")
    return bytes(new)


def _read(path: Path) -> list[TailLine | None]:
    """None stands for a line that cannot be read. Raises OSError."""
    if not path.is_file():
        return []
    if path.stat().st_size > MOST_BYTES:
        raise OSError("the journal is too large")
    lines: list[TailLine | None] = []
    for text in path.read_bytes().splitlines():
        try:
            lines.append(msgspec.json.decode(text, type=TailLine))
        except (msgspec.DecodeError, ValueError, RecursionError):
            lines.append(None)
    return lines


def _apply(line: TailLine, changes: list[Change], parts: Parts) -> bool:
    """Changes nothing unless the result is the very world that the line was written for."""
    room, grids = MOST_UNPACKED - sum(map(len, parts.values())), {}
    try:
        world = _changed(parts[WORLD], changes)
        for name, packed in line.grids.items():
            unpacker = zlib.decompressobj()
            grids[grid_part(name)] = grid = unpacker.decompress(packed, max(1, room))
            room -= len(grid)
            if not unpacker.eof:
                return False
    except (ValueError, zlib.error):
        return False
    if digest(world) != line.state_hash:
        return False
    parts.update(grids)
    parts[WORLD] = world
    return True


def catch_up(parts: Parts, path: Path) -> Recovery:
    """Brings a snapshot's parts up to date, in place. They are in the tail's format, not yet migrated."""
    try:
        lines = _read(path)
    except OSError:
        return Recovery(torn=True)
    if not lines:
        return Recovery()
    journal, log = (msgspec.json.decode(parts[name], type=list[Raw]) for name in (JOURNAL, LOG))
    recovery = Recovery(torn=lines[-1] is None)
    for line in filter(None, lines):
        due = len(journal) + len(recovery.bare)
        if line.number < due:
            continue
        if line.number == due and line.world is None:
            recovery.bare.append(line)
        elif line.number == due and line.world and not recovery.bare and _apply(line, line.world, parts):
            entry = {"number": line.number, "command": line.command, "state_hash": line.state_hash}
            journal.append(Raw(msgspec.json.encode(entry)))
            log += line.events
        else:
            recovery.lost += 1
    parts[JOURNAL], parts[LOG] = msgspec.json.encode(journal), msgspec.json.encode(log)
    return recovery


def holds_more_than(path: Path, parts: Parts) -> bool:
    """Whether deleting the tail could lose a command that this snapshot does not have."""
    try:
        marks = {_Mark(line.number, line.state_hash) for line in _read(path) if line}
    except OSError:
        return True
    return bool(marks) and not marks.issubset(msgspec.json.decode(parts[JOURNAL], type=list[_Mark]))
