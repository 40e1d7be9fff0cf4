"""Where the game's own data and the user's files are."""

import os
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = (_PACKAGE / "_data").is_dir()
_DATA = _PACKAGE / "_data" if _INSTALLED else _PACKAGE.parent

ASSETS = _DATA / "assets"
CONTENT = _DATA / "content"


def home() -> Path:
    """The folder for saves, obituaries and the user's mods. It may not exist yet."""
    if override := os.environ.get("WASTEWORLD_HOME"):
        return Path(override)
    if not _INSTALLED:
        return _DATA / "saves"
    from platformdirs import user_data_path

    return user_data_path("wasteworld", appauthor=False)


def display_path(path: Path) -> str:
    """Formats a path for display. The home folder becomes ~, so a screenshot does not name the user."""
    with suppress(ValueError, RuntimeError):
        return str("~" / path.relative_to(Path.home()))
    return str(path)
