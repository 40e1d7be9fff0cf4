"""Remembers who of a side can see whom, so that a move rechecks only the answers that it can affect.

A foe in sight has one witness, and stays in sight until it or the witness changes. A foe out of sight stays
so until it changes, or until a watcher who has changed can see it. When smoke or fire changes, every answer
is checked again, most of them together. The cache learns of changes from the actor index. It saves work, and
never alters an answer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import compress
from math import dist

import numpy as np

from game.base.geometry import Tile
from game.base.masks import Mask
from game.content.library import Content
from game.rules.actor_index import ActorIndex
from game.rules.effects.sources import Traits
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.perception.blocked_lines import maybe_clear
from game.rules.perception.veiled_lines import surely_veiled, veils
from game.state.characters.actor import Actor
from game.state.map.layers import Layers

# With more lines than this to test, it is quicker to rule most of them out together.
FEW_LINES = 8
# For sight of at most this many tiles, it is quicker to look at who is near than at every hidden foe.
SHORT_SIGHT = 16

CanSee = Callable[[Actor, Actor], bool]


class SightCache:
    def __init__(
        self,
        content: Content,
        side: int,
        index: ActorIndex,
        traits: Callable[[Actor], Traits],
        grid: TerrainGrid,
    ) -> None:
        self._content = content
        self._side, self._index, self._traits, self._grid = side, index, traits, grid
        self.layers: Layers = ()  # those that give light or stop sight; the context keeps this up to date
        self._forget()

    def _forget(self) -> None:
        self._revision = -1
        self._grid_revision = self._grid.revision
        self._known_layers = self.layers
        self._stances: dict[Actor, tuple[Tile, int, bool]] = {}  # all that sight depends on, for each actor
        self._watchers: dict[Actor, Tile] = {}  # the awake members; whoever changed last comes last
        self._reach: dict[Actor, float] = {}  # the most tiles that each watcher could see
        self._witness: dict[Actor, Actor] = {}  # for each foe in sight
        self._witnessed: dict[Actor, set[Actor]] = defaultdict(set)  # for each watcher
        self._last_witness: dict[Actor, Actor] = {}
        self._hidden: dict[Actor, Tile] = {}
        # The actors whose entries in the side's sightings may be out of date.
        self.unchecked: set[Actor] = set()
        # What else the sightings depended on when they were last checked. See `senses.refresh`.
        self.checked_under: object = None

    def is_current(self) -> bool:
        """Whether `catch_up` has nothing to do."""
        if self._grid_revision != self._grid.revision or self._known_layers != self.layers:
            return False
        return self._revision == self._index.revision and not self._index.count("unsteady_sight", self._side)

    def catch_up(self, can_see: CanSee, reach: Callable[[Actor], float]) -> None:
        """Drops the answers that changes since the last call may have spoilt. Call it before `sees`."""
        index = self._index
        if self._grid_revision != self._grid.revision:
            self._follow_ground()
        changed = index.changed_since(self._revision)
        if changed is None:
            self._forget()
            changed = index.group("everyone")
        self._revision = index.revision
        fresh = [actor for actor in reversed(changed) if self._note_change(actor)]
        # Sight that depends on the situation can change while its owner does not.
        for actor in index.group("unsteady_sight", self._side):
            self._drop_watcher(actor)
            fresh.append(actor)
        if self._known_layers != self.layers:
            self._follow_layers(can_see)
        for watcher in fresh:
            self._watchers[watcher], self._reach[watcher] = watcher.tile, reach(watcher)
            self.unchecked.update(index.near(watcher.tile, 1))
            for foe in self._hidden_foes_in_view(watcher):
                if self._in_reach(watcher, foe) and can_see(watcher, foe):
                    self._reveal(foe, watcher)

    def _reveal(self, foe: Actor, watcher: Actor) -> None:
        del self._hidden[foe]
        self._set_witness(foe, watcher)
        self.unchecked.add(foe)

    def _drop_witness(self, foe: Actor) -> None:
        self._witnessed[self._witness.pop(foe)].discard(foe)
        self.unchecked.add(foe)

    def _follow_layers(self, can_see: CanSee) -> None:
        """Asks again about each witness and each hidden foe, since smoke or light may have come or gone."""
        self._known_layers = self.layers
        for foe, watcher in list(self._witness.items()):
            if not can_see(watcher, foe):
                self._drop_witness(foe)
        unveiled = self._unveiled(self._watchers, self._hidden)
        for column, foe in enumerate(list(self._hidden)):
            kept = None if unveiled is None else unveiled[:, column]
            for watcher in self._with_a_line(foe, self._watchers, kept):
                if self._in_reach(watcher, foe) and can_see(watcher, foe):
                    self._reveal(foe, watcher)
                    break

    def _follow_ground(self) -> None:
        """Drops the answers about lines that pass a changed tile. A change of lamps drops them all."""
        changes = self._grid.changes[self._grid_revision :]
        self._grid_revision = self._grid.revision
        if any(change.lamps for change in changes):
            self._forget()
            return
        if self.layers and any(change.heights for change in changes):
            self._known_layers = ()  # firelight may fall elsewhere, which is like a change of the layers
        x, y = np.array(list(self._watchers.values())).reshape(-1, 2).T
        for change in changes:
            for foe, watcher in list(self._witness.items()):
                if change.crosses(watcher.tile, foe.tile):
                    self._drop_witness(foe)
            for foe, tile in list(self._hidden.items()):
                # With every height as it was, only a roof over the foe can have changed.
                if change.crosses(tile, (x, y)).any() if change.heights else change.covers(tile):
                    del self._hidden[foe]
                    self.unchecked.add(foe)

    def _hidden_foes_in_view(self, watcher: Actor) -> list[Actor]:
        """Returns the hidden foes that the watcher might see."""
        reach = self._reach[watcher]
        if reach <= SHORT_SIGHT:
            return [foe for foe in self._index.near(watcher.tile, int(reach)) if foe in self._hidden]
        return self._with_a_line(watcher, self._hidden, self._unveiled({watcher: watcher.tile}, self._hidden))

    def _note_change(self, actor: Actor) -> bool:
        """Forgets what an actor saw and who saw it. Returns whether it is a watcher who must look again."""
        self.unchecked.add(actor)
        awake = self._index.is_in(actor, "awake", self._side)
        stance = actor.tile, self._traits(actor).serial, awake
        if self._stances.get(actor) == stance:
            return False
        self._stances[actor] = stance
        self._hidden.pop(actor, None)
        if witness := self._witness.pop(actor, None):
            self._witnessed[witness].discard(actor)
        self._drop_watcher(actor)
        return awake

    def _drop_watcher(self, actor: Actor) -> None:
        self._watchers.pop(actor, None)
        for foe in self._witnessed.pop(actor, ()):
            del self._witness[foe]
            self.unchecked.add(foe)

    def sees(self, foe: Actor, can_see: CanSee, keep_looking: bool) -> bool:
        """Whether any watcher can see the foe.

        If none can and `keep_looking` is set, the foe is put in `unchecked` as soon as one can.
        """
        if foe in self._witness:
            return True
        if foe in self._hidden:
            return False
        for watcher in self._likely_witnesses(foe):
            if self._in_reach(watcher, foe) and can_see(watcher, foe):
                self._set_witness(foe, watcher)
                return True
        if keep_looking:
            self._hidden[foe] = foe.tile
        return False

    def _likely_witnesses(self, foe: Actor) -> Iterable[Actor]:
        if (last := self._last_witness.get(foe)) and last in self._watchers:
            yield last
        # Whoever moved last will stay put longest, so its answer lasts longest.
        yield from reversed(self.watchers_with_a_line(foe))

    def watchers_with_a_line(self, foe: Actor) -> list[Actor]:
        """Returns the watchers who might have a line to the foe."""
        return self._with_a_line(foe, self._watchers, self._unveiled(self._watchers, {foe: foe.tile}))

    def _set_witness(self, foe: Actor, watcher: Actor) -> None:
        self._witness[foe] = self._last_witness[foe] = watcher
        self._witnessed[watcher].add(foe)

    def _in_reach(self, watcher: Actor, foe: Actor) -> bool:
        return dist(watcher.tile, foe.tile) <= self._reach[watcher]

    def _unveiled(self, watchers: dict[Actor, Tile], foes: dict[Actor, Tile]) -> Mask | None:
        """For each watcher and each foe, whether smoke might leave a line. None if not worth asking."""
        found = veils(self._content, self.layers) if self.layers else []
        if not found or len(watchers) * len(foes) <= FEW_LINES:
            return None
        unveiled = ~surely_veiled(found, watchers.values(), foes.values())
        fliers = self._index.group("high")
        for watcher in (*fliers, *self._index.group("sees_through")):
            if watcher in watchers:
                unveiled[list(watchers).index(watcher)] = True
        for foe in fliers:
            if foe in foes:
                unveiled[:, list(foes).index(foe)] = True
        return unveiled

    def _with_a_line(self, actor: Actor, others: dict[Actor, Tile], unveiled: Mask | None) -> list[Actor]:
        """Returns those of the others that the actor might have a line to. The ground hides no high flier."""
        if unveiled is not None:
            others = dict(compress(others.items(), unveiled.ravel().tolist()))
        everyone = list(others)
        if len(everyone) <= FEW_LINES or self._index.is_in(actor, "high"):
            return everyone
        fliers = [other for other in self._index.group("high") if other in others]
        found = [everyone[place] for place in maybe_clear(self._grid, actor.tile, others.values())]
        return list(dict.fromkeys(found + fliers))
