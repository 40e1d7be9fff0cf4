"""The player's folder of saved games and obituaries.

The title screen lists the saves before the engine has loaded, so heavy imports are made inside functions.
"""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from game.base.folders import home
from game.saves.archive import Header, SaveError, failure_reason, read_header
from game.saves.slot import SUFFIX, SaveInUse, Slot, backup_of, free_slot, tail_of
from game.session import hall
from game.session.hall import HallEntry

if TYPE_CHECKING:
    from game.content.library import Content
    from game.session.game import Game

STEM_LENGTH = 32
OBITUARIES = "obituaries"


@dataclass(frozen=True)
class SaveInfo:
    """One row of the list of saves."""

    path: Path
    character: str
    art: str
    place: str
    day: int
    problem: str  # why it cannot be resumed, if it cannot
    has_backup: bool
    mode: str = ""  # campaign, road or arena; empty if neither the save nor its backup can be read


def file_stem(name: str) -> str:
    """Turns a character's name into the start of a file name.

    The caller adds a number, which makes it safe on every system: it cannot then be a name that Windows
    reserves, such as CON.
    """
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:STEM_LENGTH].rstrip("-") or "wanderer"


def _stem(game: Game) -> str:
    party = game.view().party
    return file_stem(party[0].name if party else "")


def _last_played(path: Path) -> int:
    times = [0]
    for file in (path, tail_of(path)):
        with suppress(OSError):
            times.append(file.stat().st_mtime_ns)
    return max(times)


def _describe(path: Path) -> SaveInfo:
    """Reads a save's header for the list, or its backup's if the save itself cannot be read."""
    header: Header | None = None
    previous: Header | None = None
    problem = ""
    try:
        header = read_header(path)
        if len(header.mods) > 1:
            from game.saves.requirements import check_mods

            check_mods(header, path.name)
    except SaveError as error:
        problem = str(error)
    with suppress(SaveError):
        previous = read_header(backup_of(path))
    if known := header or previous:
        name = known.character or "A new character"
        return SaveInfo(
            path, name, known.art, known.place, known.day, problem, previous is not None, known.mode
        )
    return SaveInfo(path, path.stem, "", "", 0, problem, False)


class SaveFolder:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home()

    def saves(self) -> list[SaveInfo]:
        """Lists the saves, last played first. A save that does not load is listed with its problem."""
        paths: list[Path] = []
        with suppress(OSError):
            paths = sorted(path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file())
        return [_describe(path) for path in sorted(paths, key=_last_played, reverse=True)]

    def keep(self, game: Game) -> None:
        """Starts autosaving the game to a new file, unless it is being autosaved already."""
        if game.save_path is None:
            game.autosave(free_slot(self.folder, _stem(game)))

    def resume(self, info: SaveInfo, content: Content | None = None, backup: bool = False) -> Game:
        """Loads a save, or its backup, and starts autosaving to it.

        If it cannot be loaded, this raises GameError and leaves the file untouched.
        """
        from game.session.game import Game

        slot = Slot(info.path)
        try:
            slot.claim()
        except SaveInUse:
            raise
        except SaveError:
            pass  # A save in a folder that cannot be written to still plays; autosaving will say so.
        try:
            game = Game.load(backup_of(info.path) if backup else info.path, content=content)
        except BaseException:
            slot.release()
            raise
        game.autosave(slot)
        return game

    def delete(self, info: SaveInfo) -> None:
        Slot(info.path).delete(kept_copies=True)

    def hall(self) -> list[HallEntry]:
        """Every run that has an obituary, newest first."""
        return hall.entries(self.folder / OBITUARIES)

    def obituary(self, game: Game, retire: bool = True) -> tuple[str, Path]:
        """Writes the obituary into the hall of past runs, and returns its text and path.

        With `retire`, the save moves into the hall too; pass False if a successor is to play on in it. If the
        obituary cannot be written, the save stays where it is.
        """
        from game.session.obituary import card, obituary

        view, campaign, save_path, stem = game.view(), game.campaign(), game.save_path, _stem(game)
        text, folder = obituary(view, campaign), self.folder / OBITUARIES
        path = folder / f"{stem}-1.txt"
        if retire:
            game.close()
        try:
            save = save_path.read_bytes() if save_path and retire and save_path.exists() else None
            path = hall.add_run(folder, stem, text, card(view, campaign), save)
            if save_path and retire:
                Slot(save_path).delete()
        except OSError as error:
            game.notices.append(f"The obituary could not be written in {folder}: {failure_reason(error)}.")
        except SaveError as error:
            game.notices.append(str(error))
        return text, path
