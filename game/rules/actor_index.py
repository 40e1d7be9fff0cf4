"""Finds actors by tile, by side and by what they are doing, without a pass over everyone.

Nothing has to tell the index about a change. Assigning to a field of an actor, as in `actor.tile = tile` or
`actor.lf = 0`, puts the actor on a list of changes, and the next query files those actors again. The index is
rebuilt when `World.actors` is replaced. It is never saved.

Every answer is in the order of `World.actors`, so no result depends on the order in which things changed.
To look actors up by something new, add it to `Group` and `_groups_of`.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, product
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from game.base.geometry import Tile
from game.content.library import Content
from game.rules.effects.sources import Traits
from game.rules.effects.trait_cache import TraitCache
from game.rules.substances.tile_sets import NO_KEYS, among
from game.state.characters.actor import Actor, Changes
from game.state.map.ground import Ground
from game.state.map.layers import STRIDE, Layers
from game.state.map.local_map import PARTY
from game.state.world import World

# The map is divided into square cells this many tiles wide, for finding who is near a tile.
CELL = 8

# The groups that an actor can be in. Most are divided by a side, given as a second argument.
Group = Literal[
    "everyone",
    "bystanders",  # active, but with no part in a fight: they are in none of the groups by side
    "foes_of_none",  # the bystanders who are at peace with the party
    "unfound",
    "subdued",  # fallen people of a level whom nobody has come upon
    "side",  # by the actor's own side, even if it has fallen
    "leaders",  # likewise
    "standing",  # by its own side: conscious, and has not surrendered
    "active",  # standing, and on the map
    "members",  # active, by the side that it fights for, like the next five
    "awake",
    "remote_eyes",
    "unsteady_sight",
    "tremor_sense",
    "psi_sense",
    "alertness",  # active, by its alertness
    "bearing",  # by the kind of a status that it has
    "affected_by",  # by the id of an actor who gave it a status
    "tethered",
    "watching",
    "high",
    "sees_through",  # some substance that stops the sight of others
    "bars_demons",
    "unsteady_max_lf",
]
_GroupKey = tuple[Group, int | str | None]
_Key = TypeVar("_Key")


class _Entry(NamedTuple):
    """How an actor was when it was last filed."""

    tile: Tile
    state: tuple[object, ...]  # everything that its groups depend on
    groups: frozenset[_GroupKey]
    side: int
    standing_lf: int


def _cell(tile: Tile) -> Tile:
    return tile[0] // CELL, tile[1] // CELL


def _is_foe(groups: frozenset[_GroupKey], side: int) -> bool:
    """Whether an actor in those groups is a foe of the side. Only the party counts a bystander as one."""
    if ("bystanders", None) in groups:
        return side == PARTY and ("foes_of_none", None) not in groups
    return ("active", None) in groups and ("members", side) not in groups


def _is_comparable(old: Ground, new: Ground) -> bool:
    """Whether the grounds are of one size, and a code that the old one uses means the same in the new."""
    return old.size == new.size and old.palette == new.palette[: len(old.palette)]


class ActorIndex:
    def __init__(self, world: World, content: Content, traits: TraitCache) -> None:
        self._world, self._content, self._traits = world, content, traits
        self._seeing_through = {word for each in content.substance.values() for word in each.seen_through_by}
        self._actors: Mapping[int, Actor] | None = None
        self._ground: Ground | None = None
        self._layers: Layers = ()
        self._changes = Changes()
        self._order: dict[Actor, int] = {}
        self._entries: dict[Actor, _Entry] = {}
        self._by_tile: dict[Tile, list[Actor]] = {}
        self._by_cell: dict[Tile, list[Actor]] = {}
        self._by_group: dict[_GroupKey, list[Actor]] = {}
        self._foes: dict[int, dict[int, Actor]] = {}
        self._shared_tiles: set[Tile] = set()
        self._lf: dict[int, int] = defaultdict(int)
        self._revision = self._rebuilt_at = 0
        self._changed_at: dict[Actor, int] = {}  # the latest change comes last

    def at(self, tile: Tile) -> Sequence[Actor]:
        """Everyone on a tile, including the fallen and the absent."""
        self._update()
        return tuple(self._by_tile.get(tile, ()))

    def occupied(self, tiles: Iterable[Tile]) -> set[Tile]:
        """Those of the tiles that have anyone on them, including the fallen and the absent."""
        self._update()
        return {tile for tile in tiles if tile in self._by_tile}

    def near(self, tile: Tile, steps: int, among: Container[int] | None = None) -> list[Actor]:
        """Everyone within that many steps, even the fallen and the absent. `among` limits their ids."""
        self._update()
        x, y = tile
        west, east, north, south = x - steps, x + steps, y - steps, y + steps
        lists: Iterable[list[Actor] | None]
        if steps == 1:
            lists = map(self._by_tile.get, product((west, x, east), (north, y, south)))
        else:
            lists = self._cells_between(west // CELL, east // CELL, north // CELL, south // CELL)
        found = []
        for actors in filter(None, lists):
            for actor in actors:
                if among is None or actor.id in among:
                    x, y = actor.tile
                    if west <= x <= east and north <= y <= south:
                        found.append(actor)
        if len(found) > 1:
            found.sort(key=self._order.__getitem__)
        return found

    def _cells_between(self, west: int, east: int, north: int, south: int) -> Iterable[list[Actor] | None]:
        columns, rows = range(west, east + 1), range(north, south + 1)
        if len(columns) * len(rows) > len(self._by_cell):
            # A large area has more cells than there are occupied cells on the whole map.
            return [
                cell for (x, y), cell in self._by_cell.items() if west <= x <= east and north <= y <= south
            ]
        return map(self._by_cell.get, product(columns, rows))

    def group(self, name: Group, which: int | str | None = None) -> list[Actor]:
        """The actors in a group, such as `group("members", side)`."""
        self._update()
        return list(self._by_group.get((name, which), ()))

    def count(self, name: Group, which: int | str | None = None) -> int:
        """The size of a group."""
        self._update()
        return len(self._by_group.get((name, which), ()))

    def is_in(self, actor: Actor, name: Group, which: int | str | None = None) -> bool:
        """Whether the actor is in a group."""
        self._update()
        entry = self._entries.get(actor)
        return entry is not None and (name, which) in entry.groups

    def foes_of(self, side: int) -> Mapping[int, Actor]:
        """The active actors who fight for any other side, by id and in no particular order."""
        self._update()
        if side not in self._foes:
            active = self._by_group.get(("active", None), ())
            self._foes[side] = {a.id: a for a in active if _is_foe(self._entries[a].groups, side)}
        return self._foes[side]

    def sharing_tiles(self) -> list[Actor]:
        """The conscious actors who are on the same tile as another conscious actor."""
        self._update()
        if not self._shared_tiles:
            return []
        found = [a for tile in self._shared_tiles for a in self._by_tile[tile] if a.conscious]
        return sorted(found, key=self._order.__getitem__)

    def side_lf(self, side: int) -> int:
        """The total LF of the side's own members who are still standing."""
        self._update()
        return self._lf[side]

    def in_order(self, actors: set[Actor]) -> list[Actor]:
        """Sorts actors into the order of `World.actors`."""
        self._update()
        return sorted(actors, key=lambda actor: self._order.get(actor, -1))

    @property
    def revision(self) -> int:
        """A number that rises whenever an actor moves or changes. Keep it to pass to `changed_since`."""
        self._update()
        return self._revision

    def changed_since(self, revision: int) -> list[Actor] | None:
        """The actors who have moved or changed since then, newest first, or None if anyone may have."""
        self._update()
        if revision < self._rebuilt_at:
            return None
        changed = []
        for actor, when in reversed(self._changed_at.items()):
            if when <= revision:
                break
            changed.append(actor)
        return changed

    def _groups_of(self, actor: Actor, traits: Traits) -> Iterator[_GroupKey]:
        """Names the groups that the actor is in. Anything that this reads must be in `_Entry.state`."""
        yield "everyone", None
        if not actor.bystander:
            yield "side", actor.side
        subdued = actor.conscious and "subdued" in traits.words
        if subdued:
            yield "subdued", None
        if actor.vigil and (subdued or not actor.lf) and not (actor.vigil.found or actor.gone == "fled"):
            yield "unfound", None
        if not traits.is_steady("max_lf"):
            yield "unsteady_max_lf", None
        if "high" in traits.words:
            yield "high", None
        if not self._seeing_through.isdisjoint(traits.words):
            yield "sees_through", None
        if "leader" in traits.words and not actor.bystander:
            yield "leaders", actor.side
        if actor.watching is not None:
            yield "watching", None
        for status in actor.statuses:
            yield "bearing", status.kind
            yield "affected_by", status.source
            if self._content.status[status.kind].tethered:
                yield "tethered", None
        if not actor.conscious or "yielded" in traits.words:
            return
        if not actor.bystander:
            yield "standing", actor.side
        if "absent" in traits.words:
            return
        yield "active", None
        yield "alertness", actor.alertness
        if "bars_demons" in traits.words:
            yield "bars_demons", None
        if actor.bystander:
            yield "bystanders", None
            if actor.peaceful and actor.grudge is None:
                yield "foes_of_none", None
            return
        serves = next((s.side for s in reversed(actor.statuses) if s.side is not None), actor.side)
        yield "members", serves
        if "asleep" in traits.words:
            return
        yield "awake", serves
        if not traits.is_steady("sight"):
            yield "unsteady_sight", serves
        if "remote_eye" in traits.words:
            yield "remote_eyes", serves
        if "tremor_sense" in traits.queries:
            yield "tremor_sense", serves
        if "psi_sense" in traits.queries:
            yield "psi_sense", serves

    def _update(self) -> None:
        """Files again every actor that has changed since the last query."""
        world, changes = self._world, self._changes
        if world.actors is not self._actors or changes.taken_over:
            self._rebuild()
            changes = self._changes
        local_map = world.map
        if local_map is None:
            if self._ground is not None:
                self._place_changed(None, ())
        elif local_map.ground is not self._ground or local_map.layers is not self._layers:
            self._place_changed(local_map.ground, local_map.layers)
        if changes.actors:
            for actor in changes.actors:
                self._file(actor)
            changes.actors.clear()

    def _place_changed(self, ground: Ground | None, layers: Layers) -> None:
        """Terrain and layers give traits, so whoever stands where either has changed is filed again."""
        old, old_layers = self._ground, self._layers
        self._ground, self._layers = ground, layers
        if old is None or ground is None or not _is_comparable(old, ground):
            self._changes.actors.update(dict.fromkeys(self._order))
            return
        # An actor that has moved since it was filed is on the list already.
        tiles = list(self._by_tile)
        x, y = np.fromiter(chain.from_iterable(tiles), np.int32).reshape(-1, 2).T
        keys, differs = x * STRIDE + y, old.terrain[x, y] != ground.terrain[x, y]
        before, after = ({layer.status: layer.keys for layer in each} for each in (old_layers, layers))
        for status in before | after:
            was, now = before.get(status, NO_KEYS), after.get(status, NO_KEYS)
            if was is not now:
                differs |= among(keys, was) != among(keys, now)
        for tile in compress(tiles, differs.tolist()):
            self._changes.actors.update(dict.fromkeys(self._by_tile[tile]))

    def _rebuild(self) -> None:
        self._actors = self._world.actors
        self._order = {actor: place for place, actor in enumerate(self._actors.values())}
        for actor in self._entries:
            if actor.changes is self._changes:
                actor.report_to(None)
        self._changes = Changes()
        for actor in self._order:
            actor.report_to(self._changes)
        self._entries, self._by_tile, self._by_cell, self._by_group = {}, {}, {}, {}
        self._shared_tiles, self._lf, self._changed_at = set(), defaultdict(int), {}
        self._foes = {}
        self._revision = self._rebuilt_at = self._revision + 1

    def _file(self, actor: Actor) -> None:
        traits, tile, old = self._traits.of(actor), actor.tile, self._entries.get(actor)
        state = (
            traits.serial,
            actor.side,
            actor.lf,
            actor.gone,
            actor.watching,
            actor.alertness,
            actor.vigil,
            actor.peaceful,
            actor.grudge,
            actor.printed_lf,
            actor.burnt_lf,
        )
        if old and old.state == state:
            if old.tile == tile:
                return
            new = _Entry(tile, state, old.groups, old.side, old.standing_lf)
        else:
            groups = frozenset(self._groups_of(actor, traits))
            new = _Entry(
                tile, state, groups, actor.side, actor.lf if ("standing", actor.side) in groups else 0
            )
            old_groups = old.groups if old else frozenset()
            for key in old_groups - groups:
                self._take_out(self._by_group, key, actor)
            for key in groups - old_groups:
                self._put_in(self._by_group, key, actor)
            for side, foes in self._foes.items():
                if _is_foe(groups, side):
                    foes[actor.id] = actor
                else:
                    foes.pop(actor.id, None)
            if old:
                self._lf[old.side] -= old.standing_lf
            self._lf[new.side] += new.standing_lf
        self._entries[actor] = new
        self._file_by_tile(actor, old.tile if old else None)
        self._revision += 1
        self._changed_at.pop(actor, None)
        self._changed_at[actor] = self._revision

    def _file_by_tile(self, actor: Actor, old: Tile | None) -> None:
        tile = actor.tile
        if old != tile:
            if old is not None:
                self._take_out(self._by_tile, old, actor)
                self._take_out(self._by_cell, _cell(old), actor)
                if old in self._shared_tiles:
                    self._note_sharing(old)
            self._put_in(self._by_tile, tile, actor)
            self._put_in(self._by_cell, _cell(tile), actor)
        if len(self._by_tile[tile]) > 1:
            self._note_sharing(tile)

    def _note_sharing(self, tile: Tile) -> None:
        conscious = (actor for actor in self._by_tile.get(tile, ()) if actor.conscious)
        if next(conscious, None) and next(conscious, None):
            self._shared_tiles.add(tile)
        else:
            self._shared_tiles.discard(tile)

    def _put_in(self, filing: dict[_Key, list[Actor]], key: _Key, actor: Actor) -> None:
        insort(filing.setdefault(key, []), actor, key=self._order.__getitem__)

    def _take_out(self, filing: dict[_Key, list[Actor]], key: _Key, actor: Actor) -> None:
        filing[key].remove(actor)
        if not filing[key]:
            del filing[key]
