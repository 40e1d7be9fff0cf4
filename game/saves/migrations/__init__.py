"""Upgrades old saves one format at a time. A step works on raw JSON, and is never edited once released."""

from collections.abc import Callable

import msgspec

from game.saves.migrations import format_1
from game.saves.migrations.documents import Documents

# Each step is keyed by the format that it reads, and changes the documents in place.
STEPS: dict[int, Callable[[Documents], None]] = {1: format_1.migrate}


def migrated(parts: dict[str, bytes], formats: range) -> dict[str, bytes]:
    if not formats:
        return parts
    documents = {name: msgspec.json.decode(data) for name, data in parts.items() if name.endswith(".json")}
    for old in formats:
        STEPS[old](documents)
    return parts | {name: msgspec.json.encode(document) for name, document in documents.items()}
