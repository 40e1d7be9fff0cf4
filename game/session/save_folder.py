"""The folder of saved games and obituaries. Listing it imports nothing heavy, as the title does that."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from game.base.folders import home
from game.saves.archive import Header, SaveError, cause, read_header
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
    path: Path
    character: str
    art: str
    place: str
    day: int
    problem: str  # why it cannot be resumed, if it cannot
    has_backup: bool
    mode: str = ""  # campaign, road or arena; empty if nothing of it can be read


def file_stem(name: str) -> str:
    """Safe on every system once a number is added, which also rules out CON and its kind."""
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
        """Newest first. One that does not load is listed with its problem."""
        paths: list[Path] = []
        with suppress(OSError):
            paths = sorted(path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file())
        return [_describe(path) for path in sorted(paths, key=_last_played, reverse=True)]

    def keep(self, game: Game) -> None:
        """Autosaves the game from now on, in a file of its own."""
        if game.save_path is None:
            game.autosave(free_slot(self.folder, _stem(game)))

    def resume(self, info: SaveInfo, content: Content | None = None, backup: bool = False) -> Game:
        """Loads a save, or its backup, and keeps it. Raises GameError and leaves the file untouched."""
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
        """Writes the obituary into the hall, and moves the save there unless a successor is to use it.

        If the obituary cannot be written, the save stays.
        """
        from game.session.obituary import card, obituary

        view, campaign, kept, stem = game.view(), game.campaign(), game.save_path, _stem(game)
        text, folder = obituary(view, campaign), self.folder / OBITUARIES
        path = folder / f"{stem}-1.txt"
        if retire:
            game.close()
        try:
            save = kept.read_bytes() if kept and retire and kept.exists() else None
            path = hall.enter(folder, stem, text, card(view, campaign), save)
            if kept and retire:
                Slot(kept).delete()
        except OSError as error:
            game.notices.append(f"The obituary could not be written in {folder}: {cause(error)}.")
        except SaveError as error:
            game.notices.append(str(error))
        return text, path
