"""The setup and commands needed to replay a game from its start, read from a save or an error report."""

from pathlib import Path

import msgspec
from msgspec import Struct

from game.protocol.setup import Setup
from game.saves import archive, snapshot
from game.saves.journal import JournalEntry
from game.saves.slot import tail_of
from game.saves.versions import Versions


class Recording(Struct, frozen=True):
    began_with: Versions
    mods: dict[str, str]
    setup: Setup
    journal: list[JournalEntry]


class Report(archive.Stamp, frozen=True):
    """An error report. If a command caused the error, it is the journal's last entry and has no hash."""

    error: list[str]
    system: str
    game: Recording | None


def read_recording(path: Path) -> Recording:
    data = archive.read_bytes(path)
    if data.startswith(b"{"):
        with archive.reporting_damage(path.name):
            if archive.known_format(data, path.name) < archive.FORMAT:
                raise archive.SaveError(f"{path.name} is a report from an older version of the game.")
            game = msgspec.json.decode(data, type=Report).game
        if game is None:
            raise archive.SaveError(f"{path.name} reports an error from before any game began.")
        return game
    saved, _ = snapshot.recover(path, tail_of(path))
    if saved.unread:
        raise archive.SaveError(f"{path.name} has no replay: it holds a command that this version lacks.")
    return Recording(saved.header.first_versions, saved.header.mods, saved.world.setup, saved.journal)
