"""The journal's tail: a file beside the save, with one line for each command and its result.

A line holds the new world as a diff against the JSON text of the previous one, any new files, and the events.
`line_for` makes a line, and `catch_up` applies the lines on loading. Recovery only patches text and runs no
rules, so it gives the same game even if the rules have changed. Format 1 wrote lines that hold the command
alone: see `session/recovering.py`.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from game.protocol.events import Event
from game.saves.archive import JOURNAL, LOG, MAX_BYTES, MOST_UNPACKED, WORLD, Parts
from game.saves.codec import Encoded, digest
from game.saves.journal import JournalEntry

Change = tuple[int, int] | str
"""One piece of a diff: a (start, end) range to copy from the old text, or new text to insert."""
# Text is compared in pieces that end where a record does, so an edit disturbs only the piece that it is in.
_PIECE_END = b"},"
_SHORTEST_COPY = 16


class _Mark(Struct, frozen=True):
    """Identifies one command of one game, by its number and the state that it led to."""

    number: int
    state_hash: str


class TailLine(_Mark, frozen=True):
    command: Raw
    world: list[Change] | None = None
    files: dict[str, bytes] = {}  # new grids and sections, compressed
    events: list[Raw] = []


@dataclass
class Recovery:
    """The outcome of applying a tail to a snapshot."""

    bare: list[TailLine] = field(default_factory=list)
    """The next lines, if they hold only a command and no result, as in format 1. They are not applied."""
    lost: int = 0
    """How many readable lines could not be applied, because of a gap or a wrong result."""
    torn: bool = False
    """Whether the tail is damaged, as when a crash cuts its last line short."""


def line_for(entry: JournalEntry, events: Sequence[Event], before: Encoded, after: Encoded) -> bytes:
    """Encodes the tail line for one command, given the world before and after it."""
    fresh = sorted(after[1].keys() - before[1].keys())
    line = TailLine(
        entry.number,
        entry.state_hash,
        Raw(msgspec.json.encode(entry.command)),
        _diff(before[0], after[0]),
        {name: zlib.compress(after[1][name], 1) for name in fresh},
        [Raw(msgspec.json.encode(event)) for event in events],
    )
    return msgspec.json.encode(line) + b"\n"


def _diff(old: bytes, new: bytes) -> list[Change]:
    """The diff that turns `old` into `new`."""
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


def _patch(old: bytes, changes: list[Change]) -> bytes:
    """Applies a diff. Raises ValueError if the result is too large."""
    new = bytearray()
    for change in changes:
        new += change.encode() if isinstance(change, str) else old[change[0] : change[1]]
        if len(new) > MOST_UNPACKED:
            raise ValueError("the world is too large")
    return bytes(new)


def _read(path: Path) -> list[TailLine | None]:
    """Reads the tail's lines, with None for each that cannot be decoded. Raises OSError."""
    if not path.is_file():
        return []
    if path.stat().st_size > MAX_BYTES:
        raise OSError("the journal is too large")
    lines: list[TailLine | None] = []
    for text in path.read_bytes().splitlines():
        try:
            lines.append(msgspec.json.decode(text, type=TailLine))
        except (msgspec.DecodeError, ValueError, RecursionError):
            lines.append(None)
    return lines


def _apply(line: TailLine, changes: list[Change], parts: Parts) -> bool:
    """Applies one line to `parts`. Returns False, changing nothing, unless the result has the line's hash."""
    bytes_left, files = MOST_UNPACKED - sum(map(len, parts.values())), {}
    try:
        world = _patch(parts[WORLD], changes)
        for name, packed in line.files.items():
            unpacker = zlib.decompressobj()
            files[name] = file = unpacker.decompress(packed, max(1, bytes_left))
            bytes_left -= len(file)
            if not unpacker.eof:
                return False
    except (ValueError, zlib.error):
        return False
    if digest(world) != line.state_hash:
        return False
    parts.update(files)
    parts[WORLD] = world
    return True


def catch_up(parts: Parts, path: Path) -> Recovery:
    """Applies the tail at `path` to a snapshot's parts, in place.

    The parts must not be migrated yet, since the tail was written in their original format.
    """
    try:
        lines = _read(path)
    except OSError:
        return Recovery(torn=True)
    if not lines:
        return Recovery()
    journal, log = (msgspec.json.decode(parts[name], type=list[Raw]) for name in (JOURNAL, LOG))
    recovery = Recovery(torn=lines[-1] is None)
    for line in filter(None, lines):
        expected = len(journal) + len(recovery.bare)
        if line.number < expected:
            continue
        if line.number == expected and line.world is None:
            recovery.bare.append(line)
        elif line.number == expected and line.world and not recovery.bare and _apply(line, line.world, parts):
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
