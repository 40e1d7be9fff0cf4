"""What the game's own TOML files parse to, kept as JSON beside its bytecode and on the same terms.

A copy starts with a digest of the text and of itself, so one that is stale or damaged is merely passed over.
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
    """`tomli.loads(text)`, which takes ten times as long as reading its result back."""
    if not source.startswith(_OWN):
        return tomli.loads(text)
    copy, original = FOLDER / _digest(source).decode(), tomli.__version__ + text
    with suppress(OSError):
        digest, _, data = copy.read_bytes().partition(b"\n")
        if digest == _digest(original, data):
            return dict(json.loads(data))
    tables = tomli.loads(text)
    if not sys.dont_write_bytecode:
        # The folder may be read-only, and JSON has no dates.
        with suppress(OSError, TypeError):
            data = json.dumps(tables, separators=(",", ":")).encode()
            FOLDER.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(_digest(original, data) + b"\n" + data)
    return tables
