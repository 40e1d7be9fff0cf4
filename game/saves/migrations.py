"""From each old save format to the next. A step works on raw JSON, and is never edited once released."""

from collections.abc import Callable
from typing import Any

import msgspec

from game.saves import archive
from game.saves.archive import Parts

Documents = dict[str, Any]  # each JSON part, parsed, by its name

# By the format that a step reads. It changes the documents in place.
STEPS: dict[int, Callable[[Documents], None]] = {}


def migrated(parts: Parts, written_in: int) -> Parts:
    if written_in == archive.FORMAT:
        return parts
    documents = {name: msgspec.json.decode(data) for name, data in parts.items() if name.endswith(".json")}
    for old in range(written_in, archive.FORMAT):
        STEPS[old](documents)
    return parts | {name: msgspec.json.encode(document) for name, document in documents.items()}
