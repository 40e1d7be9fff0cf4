"""Format 1 stored the prompt, which is now rebuilt from the top step."""

from game.saves.migrations.documents import OldSave


def migrate(save: OldSave) -> None:
    del save.world["prompt"]
