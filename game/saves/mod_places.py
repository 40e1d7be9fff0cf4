"""Where this computer keeps the mods that were loaded by their paths.

People share saves and reports, and a path usually holds the user's name. So a save names such a mod by a
random label, and the path stays here, in one small file for each label in the saves folder.
"""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from game.base.files import write_atomically
from game.base.folders import home

_LABEL = re.compile(r"place:([0-9a-f]{12})")


def _folder() -> Path:
    return home() / "mod-places"


def without_paths(mods: dict[str, str]) -> dict[str, str]:
    """Replaces each mod's absolute path with a label, so that the result can go in a save or report."""
    return {
        mod: _label(mod, source) if Path(source).is_absolute() else source for mod, source in mods.items()
    }


def _label(mod: str, path: str) -> str:
    """Finds or creates the label for a path. Returns the mod's id if the label cannot be stored."""
    try:
        for file in _folder().glob("*.txt"):
            if path_of(label := f"place:{file.stem}") == path:
                return label
        name = secrets.token_hex(6)
        _folder().mkdir(parents=True, exist_ok=True)
        write_atomically(_folder() / f"{name}.txt", os.fsencode(path))
    except OSError:
        # The game is still saved. Opening it says which mod is missing, and how to supply it.
        return mod
    return f"place:{name}"


def path_of(source: str) -> str | None:
    """Turns a mod's source in a save back into a name or path. None for a label from another computer."""
    label = _LABEL.fullmatch(source)
    if not label:
        return source
    with suppress(OSError, ValueError):
        return os.fsdecode((_folder() / f"{label[1]}.txt").read_bytes())
    return None
