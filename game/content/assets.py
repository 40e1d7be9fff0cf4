"""Lists picture and sound files. A mod's `assets` folder mirrors the game's own, and overrides it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.base.folders import ASSETS

FOLDER = "assets"


@dataclass(frozen=True, eq=False)
class Asset:
    name: str
    """Its path below `assets`, with forward slashes, such as "sprites/beasts.toml"."""
    source: str
    """Where it is, for messages."""
    read: Callable[[], bytes]
    """Returns the file's bytes. Raises OSError or GameError."""
    mod: str = ""
    """The id of the mod that supplies it, or "" for one of the game's own files."""


def assets_in(folder: str, modded: Sequence[Asset] = ()) -> list[Asset]:
    """The game's files in one folder of `assets`, then those of the mods in load order. The last one wins."""
    paths = sorted((ASSETS / folder).rglob("[!.]*.*"), key=lambda path: path.as_posix())
    own = [Asset(path.relative_to(ASSETS).as_posix(), str(path), path.read_bytes) for path in paths]
    return own + [asset for asset in modded if asset.name.startswith(f"{folder}/")]
