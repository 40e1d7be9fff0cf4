"""Remembering who of a side can see whom, so that only what has changed is looked at again.

This saves work, and never alters an answer.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from game.state.characters.actor import Actor


class _Finding(NamedTuple):
    stance: Hashable
    turn: int
    witness: Hashable | None


class WitnessCache:
    """Who passes some test against whom. A stance is all that the test depends on in someone."""

    def __init__(self) -> None:
        self.watchers: dict[Hashable, Actor] = {}
        self._turn = 0
        self._since: dict[Hashable, int] = {}  # the turn on which each stance was taken up, the latest last
        self._findings: dict[int, _Finding] = {}

    def post(self, watchers: dict[Hashable, Actor]) -> None:
        """Takes those who are watching now, by their stances."""
        if watchers.keys() != self._since.keys():
            self._turn += 1
            self._since = {stance: turn for stance, turn in self._since.items() if stance in watchers}
            self._since |= {stance: self._turn for stance in watchers if stance not in self._since}
        self.watchers = watchers

    def last_witness(self, other: Actor) -> Actor | None:
        old = self._findings.get(other.id)
        return self.watchers.get(old.witness) if old else None

    def witness(self, other: Actor, stance: Hashable, test: Callable[[Actor, Actor], bool]) -> Actor | None:
        """Any watcher who passes the test against the other."""
        watchers, old, asked_until = self.watchers, self._findings.get(other.id), 0
        if old and old.witness in watchers:
            if old.stance == stance:
                return watchers[old.witness]
            if test(watchers[old.witness], other):
                self._findings[other.id] = _Finding(stance, self._turn, old.witness)
                return watchers[old.witness]
        elif old and old.witness is None and old.stance == stance:
            if old.turn == self._turn:
                return None
            asked_until = old.turn
        # Whoever moved last keeps its place longest.
        for each, turn in reversed(self._since.items()):
            if turn <= asked_until:
                break
            if test(watchers[each], other):
                self._findings[other.id] = _Finding(stance, self._turn, each)
                return watchers[each]
        self._findings[other.id] = _Finding(stance, self._turn, None)
        return None


class SightCache:
    def __init__(self) -> None:
        self.lines, self.sights = WitnessCache(), WitnessCache()
        # For each foe: who last saw it, and how the two of them stood then.
        self.glimpses: dict[int, tuple[Actor, Hashable, Hashable]] = {}
