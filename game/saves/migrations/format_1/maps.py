"""Format 1 stored an open map as a fight, whether or not anyone was fighting on it."""

from game.saves.migrations.documents import Documents


def migrate(documents: Documents) -> None:
    world = documents["world.json"]
    world["map"] = world.pop("fight")
