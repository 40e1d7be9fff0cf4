"""Recovers commands from an old journal tail, and words the notices about anything that was lost.

A tail in format 1 holds commands without their results, so they can only be run again under the current
rules. `Slot` keeps the old files whenever the outcome may differ.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from game.protocol.commands import Command
from game.saves.slot import kept_copy_path
from game.saves.tail import Recovery, TailLine


def replay_commands(lines: Sequence[TailLine], attempt: Callable[[Command, str], bool]) -> int:
    """Runs the lines' commands in order until one fails, and returns how many succeeded.

    `attempt` takes a command and its recorded state hash, and returns whether the command was kept.
    """
    for count, line in enumerate(lines):
        try:
            command: Command = msgspec.json.decode(line.command, type=Command)
        except msgspec.ValidationError:
            return count
        if not attempt(command, line.state_hash):
            return count
    return len(lines)


def _moves(count: int) -> str:
    return "move" if count == 1 else f"{count} moves"


def notices(path: Path, recovery: Recovery, replayed: int, exact: bool) -> list[str]:
    """What to tell the player after loading.

    `exact` is whether the replayed commands led to the recorded state.
    """
    messages = []
    lost = recovery.lost + len(recovery.bare) - replayed
    if replayed and not exact and lost:
        messages.append("Some moves had to be replayed under new rules, so the outcome may differ.")
    elif replayed and not exact:
        moves = _moves(replayed)
        messages.append(f"Your last {moves} had to be replayed under new rules, so the outcome may differ.")
    if lost:
        messages.append(f"The game resumes before your last {_moves(lost)}, which could not be restored.")
    if messages:
        messages.append(f"The old save is kept as {kept_copy_path(path).name}.")
    elif recovery.torn:
        messages.append("The record of your last moves is damaged. The game resumes where it ends.")
    return messages
