"""Writes a report when the game hits a bug: the traceback, and a recording that reproduces it."""

import os
import platform
import re
import sys
import time
import traceback
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from game.base.files import write_atomically
from game.base.folders import display_path, home
from game.base.version import VERSION
from game.content.problems import UNPRINTABLE
from game.saves.archive import FORMAT, failure_reason

if TYPE_CHECKING:
    from game.session.game import Game

# A path in quotes may hold spaces. Only its last part is kept, and the same goes for a bare path.
_QUOTED_FOLDERS = re.compile(r"""(?<=['"])(?:[A-Za-z]:)?[\\/][^'"\n]*[\\/]""")
_BARE_FOLDERS = re.compile(r"""(?<![^\s(\[='"])(?:[A-Za-z]:)?[\\/]+(?:[^\s\\/]+[\\/]+)+""")


def _without_paths(text: str, game: "Game | None") -> str:
    """Removes folder names from the text, since people share reports and a path usually holds the user's
    name.
    """
    names = dict.fromkeys(sys.path, "<python>")
    names |= {os.path.expanduser("~"): "~", str(home().absolute()): "<saves>"}  # noqa: PTH111 - never raises
    names[str(Path(__file__).parents[2])] = "<game>"
    names |= {source: f"<{mod}>" for mod, source in (game.content.mods.items() if game else ())}
    # The longest first, since one folder may lie inside another.
    for folder in sorted(names, key=len, reverse=True):
        if Path(folder).is_absolute() and Path(folder).name:
            # An error's message may quote a Windows path with its backslashes doubled.
            spellings = "|".join(map(re.escape, (folder, folder.replace("\\", "\\\\"))))
            text = re.sub(rf"(?<![\w>])(?:{spellings})(?![\w.-])", names[folder], text)
    return _BARE_FOLDERS.sub(".../", _QUOTED_FOLDERS.sub(".../", text))


def write_report(error: BaseException, game: "Game | None" = None) -> str:
    """Writes the report file. Returns a message for the player: what happened and where the file is."""
    trace = _without_paths("".join(traceback.format_exception(error)), game)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "error": trace.encode("utf-8", "replace").decode().splitlines(),
        "system": f"Python {platform.python_version()}, {platform.platform()}",
        "game": game.recording(with_fault=True) if game else None,
    }
    summary = _without_paths(str(error), game)[:200]
    message = f"The game met an error of its own ({type(error).__name__}: {summary})."
    folder, stamp = home() / "reports", time.strftime("%Y-%m-%d-%H%M%S")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"error-{stamp}-{number}.json" for number in count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        text = msgspec.json.format(msgspec.json.encode(document).decode(), indent=1)
        # JSON lets some control characters stand unescaped, and a terminal would obey them.
        write_atomically(path, UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode())
    except OSError as failure:
        return f"{message} No report could be written in {display_path(folder)}: {failure_reason(failure)}."
    return f"{message} The report is in {display_path(path)}."
