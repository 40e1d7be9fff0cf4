"""Upgrades old saves one format at a time. A step works on raw JSON, and is never edited once released."""

from collections.abc import Callable
from typing import Any

import msgspec

Documents = dict[str, Any]  # each JSON part, the header too, parsed and by its name


def _from_format_1(documents: Documents) -> None:
    # Format 1 does not say who played, so each save is treated as a person's.
    documents["header.json"]["by_bot"] = False
    if world := documents.get("world.json"):
        world["campaign"] = world.pop("saga")


# Each step is keyed by the format that it reads, and changes the documents in place.
STEPS: dict[int, Callable[[Documents], None]] = {1: _from_format_1}


def migrated(parts: dict[str, bytes], formats: range) -> dict[str, bytes]:
    if not formats:
        return parts
    documents = {name: msgspec.json.decode(data) for name, data in parts.items() if name.endswith(".json")}
    for old in formats:
        STEPS[old](documents)
    return parts | {name: msgspec.json.encode(document) for name, document in documents.items()}
