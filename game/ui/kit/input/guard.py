"""Stops a press that was meant for one screen from answering the next.

All presses are ignored until a new question has been on screen long enough for a person to notice it. A run
of quick presses that began before then is ignored to its end. When a question closes, the second half of a
double click or a double tap does not reach what was under it.
"""

from typing import NamedTuple

# These are seconds on screen. The shorter wait is still longer than the gap in a double click.
_NOTICE_UNASKED, _NOTICE_EXPECTED = 0.4, 0.25
_RUN_GAP = 0.22  # Presses that are closer together than this belong to one run.


class Question(NamedTuple):
    """`name` tells one question from the next. It is `unasked` if the player had no reason to expect it."""

    name: object
    unasked: bool = False


class InputGuard:
    def __init__(self) -> None:
        self.unseen = False
        """Whether there is a change that has not been shown on the screen yet."""
        self.ignored = False
        """Whether a press has been ignored that the player has not been told of."""
        self._questions: list[Question] = []
        self._last_asked: list[Question] = []
        self._last_press: object = None
        self._wait = 0.0  # Every press is ignored for this long.
        self._repeat_wait = 0.0  # A repeat of the last press is ignored for this long.

    @property
    def closed(self) -> bool:
        """Whether every press is being ignored."""
        return self.unseen or self._wait > 0

    def watch(self, questions: list[Question]) -> bool:
        """Takes the questions in the frame that was just drawn. Returns whether any of them is new."""
        new = [question for question in questions if question not in self._questions]
        if new:
            # A question that was only hidden by a menu is no surprise when it comes back.
            surprise = any(question.unasked and question not in self._last_asked for question in new)
            self.unseen, self._wait = True, _NOTICE_UNASKED if surprise else _NOTICE_EXPECTED
        elif self._questions and not questions:
            self._wait, self._repeat_wait = 0, _RUN_GAP
        self._questions, self._last_asked = questions, questions or self._last_asked
        return bool(new)

    def update(self, seconds: float) -> None:
        if not self.unseen:
            self._wait -= seconds
            self._repeat_wait -= seconds

    def accepts(self, press: object) -> bool:
        """Returns whether to accept a press of this key or button. An ignored press prolongs the wait."""
        if self._wait > 0:
            self._wait, self.ignored = max(self._wait, _RUN_GAP), True
        if self.closed:
            return False
        if self._repeat_wait > 0 and press == self._last_press:
            self._repeat_wait = _RUN_GAP
            return False
        self._last_press, self._repeat_wait = press, 0
        return True
