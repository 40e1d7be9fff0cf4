"""Keeping a game's save up to date: a snapshot for each scene, and a journal line for each command."""

from collections.abc import Callable

from game.saves.journal import Entry
from game.saves.slot import Slot
from game.saves.snapshot import SaveError, Snapshot


class Autosave:
    def __init__(self, slot: Slot, snapshot: Callable[[], Snapshot], tell: Callable[[str], None]) -> None:
        self.slot = slot
        self._snapshot = snapshot
        self._tell = tell
        self._failing = False
        self._unfolded = False  # there are commands that the snapshot lacks

    def record(self, entry: Entry, new_scene: bool) -> None:
        self._unfolded = True
        # After a failure the journal may have a gap, which only a snapshot can close.
        if self._failing:
            self.write()
            return
        try:
            self.slot.append(entry)
        except SaveError:
            new_scene = True
        if new_scene:
            self.write()

    def write(self) -> None:
        """The player is told once when saving fails, and once when it works again."""
        try:
            self.slot.write(self._snapshot())
        except SaveError as error:
            if not self._failing:
                self._tell(str(error))
            self._failing = True
            return
        if self._failing:
            self._tell("The game is being saved again.")
        self._failing = self._unfolded = False

    def close(self) -> None:
        if self._unfolded or self._failing:
            # This is the last chance, so a failure is told even if it is old news.
            self._failing = False
            self.write()
        self.slot.release()
