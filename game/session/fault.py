"""The report of an error in the game itself, with all that is needed to meet it again."""

import platform
import time
import traceback
from itertools import count
from typing import TYPE_CHECKING

import msgspec

from game import __version__
from game.base.folders import home
from game.saves.archive import FORMAT

if TYPE_CHECKING:
    from game.session.game import Game


def report(error: BaseException, game: "Game | None" = None) -> str:
    """Writes it, and says what happened and where the report is."""
    document = {
        "format": FORMAT,
        "version": __version__,
        "error": "".join(traceback.format_exception(error)).encode("utf-8", "replace").decode().splitlines(),
        "system": f"Python {platform.python_version()}, {platform.platform()}",
        "game": game.recording(with_fault=True) if game else None,
    }
    said = f"The game met an error of its own ({type(error).__name__}: {str(error)[:200]})."
    folder, stamp = home() / "reports", time.strftime("%Y-%m-%d-%H%M%S")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for n in count(1) if not (path := folder / f"error-{stamp}-{n}.json").exists())
        path.write_bytes(msgspec.json.format(msgspec.json.encode(document), indent=1))
    except OSError as failure:
        return f"{said} No report could be written in {folder}: {failure.strerror}."
    return f"{said} The report is in {path}."
