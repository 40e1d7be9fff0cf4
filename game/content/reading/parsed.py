"""A disk cache of the game's own parsed TOML files. Files from elsewhere are never cached.

Results are stored as JSON beside Python's bytecode, and only if Python may write bytecode. Each cache file
starts with a digest of the TOML text and the JSON, so a stale or damaged one is ignored.
"""

import json
import sys
from contextlib import suppress
from hashlib import blake2b
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

import tomli

from game.base.folders import ASSETS, CONTENT

FOLDER = Path(cache_from_source(__file__)).with_name("toml")
_OWN = (str(CONTENT), str(ASSETS))


def _digest(text: str, data: bytes = b"") -> bytes:
    return blake2b(text.encode("utf-8", "surrogatepass") + data, digest_size=16).hexdigest().encode()


def parsed(source: str, text: str) -> dict[str, Any]:
    """Returns `tomli.loads(text)`, from the cache if possible, which is ten times as fast."""
    if not source.startswith(_OWN):
        return tomli.loads(text)
    cache_file, original = FOLDER / _digest(source).decode(), tomli.__version__ + text
    with suppress(OSError):
        digest, _, data = cache_file.read_bytes().partition(b"\n")
        if digest == _digest(original, data):
            return dict(json.loads(data))
    tables = tomli.loads(text)
    if not sys.dont_write_bytecode:
        # The folder may be read-only, and JSON has no dates.
        with suppress(OSError, TypeError):
            data = json.dumps(tables, separators=(",", ":")).encode()
            FOLDER.mkdir(parents=True, exist_ok=True)
            cache_file.write_bytes(_digest(original, data) + b"\n" + data)
    return tables
