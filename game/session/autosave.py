"""Keeping a game's save up to date: a journal line for each command, and now and then a snapshot.

The line is written before the command returns. Whatever waits on the disk is done on another thread.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from game.saves.archive import MIB, Parts, SaveError
from game.saves.slot import Slot

# The most commands between snapshots, and so the most that recovery has to go through.
LONGEST_TAIL = 40
# A tail of more bytes than this is started afresh, which means waiting for one snapshot.
LARGEST_TAIL = 8 * MIB


class Autosave:
    def __init__(
        self, slot: Slot, parts: Callable[[], Parts], ended: Callable[[], bool], tell: Callable[[str], None]
    ) -> None:
        self.slot = slot
        self._parts = parts
        self._ended = ended  # whether the hero's life is over, which no backup may undo
        self._tell = tell
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        self._failing = False
        self._journalled = 0  # bytes in the tail
        self._behind = 0  # commands since a snapshot was last begun
        self._due = False

    def record(self, line: bytes, new_scene: bool) -> None:
        if self._writing and self._writing.done():
            self.settle()
        self._journalled += len(line)
        self._behind += 1
        self._due |= new_scene or self._behind >= LONGEST_TAIL
        try:
            self.slot.append(line)
            whole = not self._failing
        except SaveError:
            whole = False
        # After a failure the journal may have a gap, which only a snapshot can close.
        if not whole or self._ended() or self._journalled > LARGEST_TAIL:
            self.write()
        elif self._writing is None and self._due:
            self._writing = self._writer.submit(self.slot.write, self._parts(), keep_journal=True)
            self._behind, self._due = 0, False
        elif self._writing is None:
            self._writing = self._writer.submit(self.slot.sync_journal)

    def settle(self) -> None:
        """Waits for the other thread."""
        writing, self._writing = self._writing, None
        try:
            if writing:
                writing.result()
        except SaveError as error:
            self._fail(error)

    def write(self) -> None:
        """A snapshot, at once. The player is told once when saving fails, and once when it works again."""
        try:
            self.write_or_raise()
        except SaveError as error:
            self._fail(error)

    def write_or_raise(self) -> None:
        self.settle()
        self.slot.write(self._parts(), final=self._ended())
        if self._failing:
            self._tell("The game is being saved again.")
        self._failing = self._due = False
        self._journalled = self._behind = 0

    def close(self) -> None:
        self.settle()
        if self._journalled or self._failing:
            # This is the last chance, so a failure is told even if it is old news.
            self._failing = False
            self.write()
        self._writer.shutdown()
        self.slot.release()

    def _fail(self, error: SaveError) -> None:
        if not self._failing:
            self._tell(str(error))
        self._failing = True
