"""Upgrades a format 1 save to format 2. Each subject that changed has a module here."""

from typing import Any

from game.saves.migrations.documents import OldSave


def migrate_header(header: dict[str, Any]) -> None:
    # Format 1 does not say who played, so each save is treated as a person's.
    header["by_bot"] = False


def migrate(save: OldSave) -> None:
    # These load the rules, which the title screen must not wait for when it reads headers.
    from game.saves.migrations.format_1 import clouds, dens, journeys, maps, persons, timetable, words

    save.world["campaign"] = save.world.pop("saga")
    words.migrate(save)
    maps.migrate(save.documents)
    clouds.migrate(save)
    journeys.migrate(save)
    dens.migrate(save)
    persons.migrate(save)
    timetable.migrate(save)
