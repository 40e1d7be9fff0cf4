"""Checks whether a save's run can be replayed, which needs the versions that it began with."""

from pathlib import Path

from game.base.version import VERSION
from game.saves.archive import SaveError, read_header
from game.saves.versions import Versions, replay_refusal


def game_version_change(began_with: Versions) -> str:
    """How the game's own version has changed since a run began. Empty if it has not."""
    return began_with.changes(Versions(VERSION, {}))


def replay_problem(path: Path) -> str:
    """Why the run in this save cannot be watched. Empty if it can."""
    try:
        header = read_header(path)
        changes = game_version_change(header.first_versions)
        if not changes and len(header.mods) > 1:
            from game.saves.requirements import mod_versions

            changes = header.first_versions.changes(Versions(VERSION, mod_versions(header, path.name)))
    except SaveError as error:
        return str(error)
    return replay_refusal(changes)
