"""Upgrades a format 1 save to format 2. Each subject that changed has a module here."""

from game.saves.migrations.documents import Documents
from game.saves.migrations.format_1 import maps


def migrate(documents: Documents) -> None:
    # Format 1 does not say who played, so each save is treated as a person's.
    documents["header.json"]["by_bot"] = False
    if world := documents.get("world.json"):
        world["campaign"] = world.pop("saga")
        maps.migrate(documents)
