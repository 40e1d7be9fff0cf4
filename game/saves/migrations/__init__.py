"""Upgrades old saves one format at a time. A step works on raw JSON, and is never edited once released.

A step has two stages. The header is upgraded first and alone, since it names the mods to load and the menus
read nothing else. The rest is upgraded once the content has loaded.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.saves.migrations import format_1
from game.saves.migrations.documents import OldSave


class Migration(NamedTuple):
    header: Callable[[dict[str, Any]], None]
    rest: Callable[[OldSave], None]


# Each step is keyed by the format that it reads.
STEPS = {1: Migration(format_1.migrate_header, format_1.migrate)}
