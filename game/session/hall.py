"""The hall of past runs.

Each run is an obituary (.txt), a small summary card (.json) and perhaps its last save, all with one file
stem. There is no index file, so there is none to lose.
"""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from game.base.files import write_atomically
from game.base.text import decode
from game.content.problems import printable
from game.saves.slot import SUFFIX


class Card(Struct, frozen=True):
    """The summary of a run, stored as JSON beside its obituary."""

    character: str
    art: str = ""
    title: str = ""
    mode: str = ""
    day: int = 0
    fate: str = ""
    won: bool = False
    ended: int = 0  # seconds since 1970, since a file's own time is lost when it is copied


@dataclass(frozen=True)
class HallEntry:
    character: str
    art: str
    title: str
    mode: str  # campaign, road or arena; empty, like the art, title and day, if its card is damaged
    day: int
    fate: str
    won: bool
    ended: int
    path: Path  # of the obituary

    @property
    def replay(self) -> Path | None:
        """The path of the run's last save, if it was kept."""
        save = self.path.with_suffix(SUFFIX)
        return save if save.is_file() else None

    def text(self) -> str:
        """The obituary, or whatever can be read of it."""
        return _read(self.path) or f"{self.character}\n{self.fate}\n"


def _read(path: Path) -> str:
    try:
        return printable(decode(path.read_bytes(), "replace"))
    except OSError:
        return ""


def _card(path: Path) -> Card:
    """Reads the card beside an obituary. If that fails, makes one from the obituary's first two lines."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode(path.with_suffix(".json").read_bytes(), type=Card)
    character, fate, *_ = *_read(path).splitlines()[:2], "", ""
    return Card(character or path.stem, fate=fate)


def entries(folder: Path) -> list[HallEntry]:
    """Lists the runs, newest first. A run is listed if either its obituary or its card exists."""
    written: dict[Path, int] = {}
    with suppress(OSError):
        for file in sorted([*folder.glob("*.json"), *folder.glob("*.txt")]):
            with suppress(OSError):
                written[file.with_suffix(".txt")] = file.stat().st_mtime_ns
    runs = [HallEntry(**structs.asdict(_card(path)), path=path) for path in written]
    runs.sort(key=lambda run: (written[run.path], run.path), reverse=True)
    return sorted(runs, key=lambda run: run.ended or written[run.path] // 10**9, reverse=True)


def add_run(folder: Path, stem: str, text: str, card: Card, save: bytes | None = None) -> Path:
    """Adds a run to the hall, and returns the path of its obituary.

    Adding the same run twice makes one entry, and another run's files are never replaced. Raises OSError.
    """
    text = printable(text)

    def usable(path: Path) -> bool:
        replay = path.with_suffix(SUFFIX)
        if not path.is_file():
            return not any(map(os.path.lexists, (path, path.with_suffix(".json"), replay)))
        other_run = save is not None and replay.exists() and replay.read_bytes() != save
        return path.read_bytes() == text.encode() and not other_run

    folder.mkdir(parents=True, exist_ok=True)
    path = next(filter(usable, (folder / f"{stem}-{number}.txt" for number in count(1))))
    write_atomically(path, text.encode())
    dated = structs.replace(card, ended=int(time.time()))
    write_atomically(path.with_suffix(".json"), msgspec.json.encode(dated))
    if save is not None:
        write_atomically(path.with_suffix(SUFFIX), save)
    return path
