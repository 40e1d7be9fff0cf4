"""Keeps a running total of some figure, such as maximum LF, over each side's own members in a fight."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from game.rules.actor_index import ActorIndex
from game.state.characters.actor import Actor


class SideTotals:
    def __init__(self, index: ActorIndex) -> None:
        self._index = index
        self._revision = -1
        self._shares: dict[Actor, tuple[int, int]] = {}  # each actor's side and figure, as last counted
        self._totals: dict[int, int] = defaultdict(int)

    def of(self, side: int, figure: Callable[[Actor], int], unsteady: Iterable[Actor]) -> int:
        """Returns a side's total. Only actors who have changed, and the `unsteady`, are counted again."""
        changed = self._index.changed_since(self._revision)
        if changed is None:
            self._shares.clear()
            self._totals.clear()
            changed = self._index.group("everyone")
        self._revision = self._index.revision
        for actor in (*changed, *unsteady):
            old_side, old_share = self._shares.get(actor, (actor.side, 0))
            share = 0 if actor.bystander else figure(actor)
            self._totals[old_side] -= old_share
            self._totals[actor.side] += share
            self._shares[actor] = actor.side, share
        return self._totals[side]
