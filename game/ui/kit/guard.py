"""Keeps a press that was meant for one screen from answering the next.

Nothing counts until a new question has been on screen for as long as a person needs to notice it. A run of
quick presses that began before then is ignored to its end.
"""

from typing import NamedTuple

# These are seconds on screen. The shorter wait is still longer than the gap in a double click.
_NOTICE_UNASKED, _NOTICE_EXPECTED = 0.4, 0.25
_RUN_GAP = 0.22  # Presses that are closer together than this belong to one run.


class Question(NamedTuple):
    """`name` tells one question from the next. It is `unasked` if the player had no reason to expect it."""

    name: object
    unasked: bool = False


class Guard:
    def __init__(self) -> None:
        self.unseen = False
        """Whether something has changed that has yet to reach the screen."""
        self.ignored = False
        """Whether a press has been ignored that the player has not been told of."""
        self._questions: list[Question] = []
        self._wait = 0.0

    @property
    def closed(self) -> bool:
        return self.unseen or self._wait > 0

    def watch(self, questions: list[Question]) -> bool:
        """Takes the questions in the frame that was just drawn. Returns whether any of them is new."""
        new = [question for question in questions if question not in self._questions]
        self._questions = questions
        if new:
            self.unseen = True
            self._wait = _NOTICE_UNASKED if any(question.unasked for question in new) else _NOTICE_EXPECTED
        elif not questions:
            self._wait = 0
        return bool(new)

    def update(self, seconds: float) -> None:
        if not self.unseen:
            self._wait -= seconds

    def admits(self) -> bool:
        """Whether a press that arrives now counts. One that does not count prolongs the wait."""
        if self._wait > 0:
            self._wait, self.ignored = max(self._wait, _RUN_GAP), True
        return not self.closed
