"""The journal: every command given, with the hash of the state that it led to."""

from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from game.base.errors import Refusal
from game.protocol.commands import Command
from game.saves.archive import MOST_BYTES


class Entry(Struct, frozen=True):
    number: int  # counted from 0
    command: Command
    state_hash: str


def _whole(value: object) -> int:
    if isinstance(value, np.integer):
        return int(value)
    raise TypeError(f"a {type(value).__name__} is out of place")


_ENCODER = msgspec.json.Encoder(enc_hook=_whole)
_COMMANDS: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)
_ENTRIES = msgspec.json.Decoder(Entry)


def as_journalled(command: object) -> Command:
    """The command as a journal would give it back. Refuses what a journal could not hold."""
    if not isinstance(command, Command):
        raise Refusal(f"A {type(command).__name__} is not a command.")
    try:
        return _COMMANDS.decode(_ENCODER.encode(command))
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError) as error:
        raise Refusal(f"That {type(command).__name__} is not well formed: {error}.") from None


def as_text(command: Command) -> str:
    return _ENCODER.encode(command).decode()


def append(path: Path, entry: Entry) -> None:
    line = _ENCODER.encode(entry) + b"\n"
    with path.open("ab", buffering=0) as file:
        if file.write(line) != len(line):
            raise OSError("a write came up short")


def read_tail(path: Path, start: int) -> tuple[list[Entry], bool]:
    """The unbroken run of entries from number `start`, and whether that is all that was written."""
    try:
        if not path.is_file():
            return [], True
        if path.stat().st_size > MOST_BYTES:
            return [], False
        lines = path.read_bytes().splitlines()
    except OSError:
        return [], False
    entries: list[Entry] = []
    whole = True
    for line in lines:
        try:
            entry = _ENTRIES.decode(line)
        except (msgspec.DecodeError, ValueError, RecursionError):
            whole = False
            continue
        if entry.number > start + len(entries):
            return entries, False
        # Earlier entries are in the snapshot, so damage among them does no harm.
        if entry.number == start + len(entries):
            entries.append(entry)
        whole = True
    return entries, whole
