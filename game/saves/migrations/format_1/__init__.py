"""Upgrades a format 1 save to format 2. Each subject that changed has a module here."""

from typing import Any

from game.saves.migrations.documents import OldSave
from game.saves.migrations.format_1 import journeys, maps, words


def migrate_header(header: dict[str, Any]) -> None:
    # Format 1 does not say who played, so each save is treated as a person's.
    header["by_bot"] = False


def migrate(save: OldSave) -> None:
    save.world["campaign"] = save.world.pop("saga")
    words.migrate(save)
    maps.migrate(save.documents)
    journeys.migrate(save)
