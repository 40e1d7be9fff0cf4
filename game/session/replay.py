"""Replays a recorded game one command at a time, and checks each state against the recorded hash."""

from collections.abc import Callable

from game.base.errors import Refusal
from game.content.library import Content
from game.protocol.commands import Command
from game.saves import requirements
from game.saves.archive import SaveError
from game.saves.journal import as_text
from game.saves.recording import Recording
from game.saves.versions import replay_refusal
from game.session.game import Game
from game.session.progress import versions_of
from game.session.watchable import game_version_change


class Replay:
    def __init__(self, recording: Recording, name: str, loaded: Content | None = None) -> None:
        if problem := replay_refusal(game_version_change(recording.began_with)):
            raise SaveError(problem)
        self.recording = recording
        self._content = requirements.content_of(recording.mods, name, loaded)
        self.game = Game.set_up(recording.setup, self._content)
        self.difference = ""
        """Where and how the replay first differed from the recording, or "". The replay stops there."""

    @property
    def played(self) -> int:
        return len(self.game.journal)

    @property
    def length(self) -> int:
        return len(self.recording.journal)

    @property
    def over(self) -> bool:
        return bool(self.difference) or self.played >= self.length

    def rewind(self) -> None:
        self.game, self.difference = Game.set_up(self.recording.setup, self._content), ""

    def step(self, submit: Callable[[Command], object] | None = None) -> None:
        """Submits the next command, through `submit` if given, and sets `difference` on a mismatch."""
        number = self.played
        entry = self.recording.journal[number]
        try:
            (submit or self.game.submit)(entry.command)
            reached = self.game.journal[number].state_hash
            if entry.state_hash in (reached, ""):
                return
            how = f"leads to the state {reached}, not {entry.state_hash[:16]}."
        except Refusal as refusal:
            how = f"is refused: {refusal}"
        except Exception as error:
            how = f"meets an error ({type(error).__name__}: {error})."
        self.difference = f"Command {number + 1} of {self.length}, {as_text(entry.command)[:120]}, {how}"
        if changes := self.recording.began_with.changes(versions_of(self._content)):
            self.difference += f" It began with {changes}, and a replay holds for one version."
