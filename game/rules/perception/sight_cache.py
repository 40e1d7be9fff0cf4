"""Remembering who of a side can see whom, so that only what has changed is looked at again.

This saves work, and never alters an answer.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from game.state.characters.actor import Actor


class _Finding(NamedTuple):
    """The last answer for a target: its stance, the cache's generation, and the witness's stance."""

    stance: Hashable
    turn: int
    witness: Hashable | None


class WitnessCache:
    """Caches which watcher, if any, passes a test against each target.

    A stance is a key holding everything about an actor that the test depends on, such as its tile. If nobody
    passed and the target's stance is unchanged, only watchers with new stances are tested again.
    """

    def __init__(self) -> None:
        self.watchers: dict[Hashable, Actor] = {}
        self._generation = 0
        self._since: dict[Hashable, int] = {}  # the generation in which each stance appeared, in order
        self._findings: dict[int, _Finding] = {}

    def post(self, watchers: dict[Hashable, Actor]) -> None:
        """Sets the current watchers, keyed by their stances."""
        if watchers.keys() != self._since.keys():
            self._generation += 1
            self._since = {stance: turn for stance, turn in self._since.items() if stance in watchers}
            self._since |= {stance: self._generation for stance in watchers if stance not in self._since}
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
                self._findings[other.id] = _Finding(stance, self._generation, old.witness)
                return watchers[old.witness]
        elif old and old.witness is None and old.stance == stance:
            if old.turn == self._generation:
                return None
            asked_until = old.turn
        # Newest first: the watcher who moved last will stay put longest, so its answer lasts longest.
        for each, turn in reversed(self._since.items()):
            if turn <= asked_until:
                break
            if test(watchers[each], other):
                self._findings[other.id] = _Finding(stance, self._generation, each)
                return watchers[each]
        self._findings[other.id] = _Finding(stance, self._generation, None)
        return None


class SightCache:
    def __init__(self) -> None:
        self.lines, self.sights = WitnessCache(), WitnessCache()
        # For each foe: who last saw it, that watcher's stance, and the foe's stance.
        self.glimpses: dict[int, tuple[Actor, Hashable, Hashable]] = {}
