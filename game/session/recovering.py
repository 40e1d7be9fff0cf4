"""What a save's tail could not restore by itself, and what the player is told about it.

A tail in format 1 holds commands without their results. All that can be done is to give them again under
today's rules. The slot keeps the old files whenever the outcome may differ.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from game.protocol.commands import Command
from game.saves.slot import keeping_place
from game.saves.tail import Recovery, TailLine


def give_again(lines: Sequence[TailLine], attempt: Callable[[Command, str], bool]) -> int:
    """Returns how many were given. `attempt` takes a command and its recorded hash, and says if it stood."""
    for given, line in enumerate(lines):
        try:
            command: Command = msgspec.json.decode(line.command, type=Command)
        except msgspec.ValidationError:
            return given
        if not attempt(command, line.state_hash):
            return given
    return len(lines)


def _moves(count: int) -> str:
    return "move" if count == 1 else f"{count} moves"


def notices(path: Path, recovery: Recovery, given_again: int, exact: bool) -> list[str]:
    """`exact` is whether the commands that were given again led to the state on record."""
    said = []
    lost = recovery.lost + len(recovery.bare) - given_again
    if given_again and not exact and lost:
        said.append("Some moves had to be replayed under new rules, so the outcome may differ.")
    elif given_again and not exact:
        moves = _moves(given_again)
        said.append(f"Your last {moves} had to be replayed under new rules, so the outcome may differ.")
    if lost:
        said.append(f"The game resumes before your last {_moves(lost)}, which could not be restored.")
    if said:
        said.append(f"The old save is kept as {keeping_place(path).name}.")
    elif recovery.torn:
        said.append("The record of your last moves is damaged. The game resumes where it ends.")
    return said
