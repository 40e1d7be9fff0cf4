"""Remembering who of a side can see whom, so that only what has changed is looked at again."""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from typing import NamedTuple

from game.state.actor import Actor


class _Finding(NamedTuple):
    stance: Hashable
    turn: int
    witness: Hashable | None


class Lookout:
    """A stance is all that sight depends on in someone. This saves work, and never alters an answer."""

    def __init__(self) -> None:
        self.watchers: dict[Hashable, Actor] = {}
        self._fresh: list[Hashable] = []
        self._turn = 0
        self._findings: dict[int, _Finding] = {}

    def post(self, watchers: dict[Hashable, Actor]) -> None:
        """Takes those who are watching now, by their stances."""
        if watchers != self.watchers:
            self._fresh = [stance for stance in watchers if stance not in self.watchers]
            self._turn += 1
        self.watchers = watchers

    def witness(self, other: Actor) -> Actor | None:
        """Whoever was last found to see the other."""
        old = self._findings.get(other.id)
        return self.watchers.get(old.witness) if old else None

    def sees(self, other: Actor, stance: Hashable, can_see: Callable[[Actor, Actor], bool]) -> bool:
        watchers, old = self.watchers, self._findings.get(other.id)
        if old and old.stance == stance and old.witness in watchers:
            return True
        if old and old.witness in watchers:
            asked: Iterable[Hashable] = chain([old.witness], watchers)
        elif old and old.stance == stance and old.witness is None and old.turn >= self._turn - 1:
            if old.turn == self._turn:
                return False
            asked = self._fresh
        else:
            # Whoever moved last keeps its place longest.
            asked = chain(self._fresh, watchers)
        witness = None
        for each in asked:
            if can_see(watchers[each], other):
                witness = each
                break
        self._findings[other.id] = _Finding(stance, self._turn, witness)
        return witness is not None
