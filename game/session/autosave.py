"""Keeps a game's save up to date: a journal line for each command, and from time to time a snapshot.

The line is appended to the tail (`saves/tail.py`) before the command returns. Routine snapshots and syncing
to disk are slow, so they run on a background thread.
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
        self, slot: Slot, parts: Callable[[], Parts], ended: Callable[[], bool], notify: Callable[[str], None]
    ) -> None:
        self.slot = slot
        self._parts = parts
        self._ended = ended  # whether the hero's life is over, which no backup may undo
        self._notify = notify
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None  # the background thread's current job
        self._failing = False  # whether saving has failed and has not worked since
        self._tail_bytes = 0
        self._since_snapshot = 0  # commands since a snapshot was last begun
        self._snapshot_due = False

    def record(self, line: bytes, at_a_break: bool) -> None:
        """Appends one command's line to the tail, and takes a snapshot if one is due."""
        if self._writing and self._writing.done():
            self.settle()
        self._tail_bytes += len(line)
        self._since_snapshot += 1
        self._snapshot_due |= at_a_break or self._since_snapshot >= LONGEST_TAIL
        try:
            self.slot.append(line)
            intact = not self._failing
        except SaveError:
            intact = False
        # After a failure the journal may have a gap, which only a snapshot can close.
        if not intact or self._ended() or self._tail_bytes > LARGEST_TAIL:
            self.write()
        elif self._writing is None and self._snapshot_due:
            self._writing = self._writer.submit(self.slot.write, self._parts(), keep_journal=True)
            self._since_snapshot, self._snapshot_due = 0, False
        elif self._writing is None:
            self._writing = self._writer.submit(self.slot.sync_journal)

    def settle(self) -> None:
        """Waits for the background thread's job to finish, and reports it if it failed."""
        writing, self._writing = self._writing, None
        try:
            if writing:
                writing.result()
        except SaveError as error:
            self._fail(error)

    def write(self) -> None:
        """Writes a snapshot at once.

        The player is told once when saving fails, and once when it works again.
        """
        try:
            self.write_or_raise()
        except SaveError as error:
            self._fail(error)

    def write_or_raise(self) -> None:
        self.settle()
        self.slot.write(self._parts(), final=self._ended())
        if self._failing:
            self._notify("The game is being saved again.")
        self._failing = self._snapshot_due = False
        self._tail_bytes = self._since_snapshot = 0

    def close(self) -> None:
        self.settle()
        if self._tail_bytes or self._failing:
            # This is the last chance, so report a failure even if it was reported before.
            self._failing = False
            self.write()
        self._writer.shutdown()
        self.slot.release()

    def _fail(self, error: SaveError) -> None:
        if not self._failing:
            self._notify(str(error))
        self._failing = True
