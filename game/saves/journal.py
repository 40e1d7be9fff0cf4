"""The journal: every command given, with the hash of the state that it led to."""

import msgspec
import numpy as np
from msgspec import Struct

from game.base.errors import Refusal
from game.protocol.commands import Command


class JournalEntry(Struct, frozen=True):
    number: int  # counted from 0
    command: Command
    state_hash: str


def _whole(value: object) -> int:
    if isinstance(value, np.integer):
        return int(value)
    raise TypeError(f"a {type(value).__name__} is out of place")


_ENCODER = msgspec.json.Encoder(enc_hook=_whole)
_COMMANDS: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


def as_journalled(command: object) -> Command:
    """Encodes and decodes the command, so that play and replay see exactly the same value.

    Raises Refusal if it is not a well-formed command.
    """
    if not isinstance(command, Command):
        raise Refusal(f"A {type(command).__name__} is not a command.")
    try:
        return _COMMANDS.decode(_ENCODER.encode(command))
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError) as error:
        raise Refusal(f"That {type(command).__name__} is not well formed: {error}.") from None


def as_text(command: Command) -> str:
    return _ENCODER.encode(command).decode()
