"""Works out what a spill or a round does to the map's layers. It changes nothing in the world.

A `Mixture` starts from some layers, and ends with new ones and a list of the reactions that took place. The
game and its previews both use it, so they agree. Its chances are hashes of the map, the round and the tile,
and draw no dice. All of its work is on the tiles that hold something, and on their neighbours.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.base.geometry import Tile
from game.base.masks import Mask
from game.base.streams import derive_seed
from game.content.library import Content
from game.content.schema.combat.substances import MOST_ROUNDS, Substance, SubstanceReaction
from game.rules.substances.bed import Bed
from game.rules.substances.table import substance_of
from game.rules.substances.tile_sets import NO_KEYS, SIDE_STEPS, among, distinct, longest, percentiles
from game.state.map.layers import Cloud, Keys, Layers, Rounds, TileLayer, tiles_of

# Content can make reactions that undo each other for ever. This many may follow one from another at once.
LONGEST_CHAIN = 8

_HERE_AND_SIDES: Keys = np.append(SIDE_STEPS, 0).astype(np.int32)


class Reacting(NamedTuple):
    """One reaction, and where it took place."""

    id: str
    keys: Keys
    terrain: Keys  # those of the tiles where what it met was the terrain


class Mixture:
    def __init__(self, content: Content, bed: Bed, layers: Layers) -> None:
        self._content, self._bed = content, bed
        self._layers = {layer.status: layer for layer in layers}
        self._fresh: dict[str, Keys] = {}  # by status, the tiles that it has just come onto
        self._changed = NO_KEYS  # tiles whose terrain a reaction has used up
        self._done: dict[str, Keys] = {}  # by reaction, since each happens only once on a tile
        self.reactions: list[Reacting] = []

    @property
    def layers(self) -> Layers:
        return tuple(map(_without_spent_clouds, self._layers.values()))

    @property
    def terrains(self) -> dict[Tile, str]:
        """The terrain that the reactions leave on the tiles that they change."""
        return {
            tile: leaves
            for each in self.reactions
            if (leaves := self._content.reaction[each.id].leaves)
            for tile in tiles_of(each.terrain)
        }

    def spill(self, status: str, tile: Tile, metres: int, rounds: int, origin: Tile) -> None:
        """Lays a status around a tile, from `origin`. With no rounds, it only sets off its reactions."""
        form, centre = self._form(status), self._bed.off_the_wall(tile, origin)
        if centre is None:
            return
        keys = self._bed.reached(centre, metres, form)
        self._fresh[status] = keys
        if rounds > 0:
            self._lay(status, keys, np.full(len(keys), min(rounds, MOST_ROUNDS), np.uint16))
            if form != "liquid" and (layer := self._layers.get(status)):
                clouds = dict.fromkeys((*layer.clouds, Cloud(centre, metres)))
                self._layers[status] = replace(layer, clouds=tuple(clouds))
        self._settle()

    def cover(self, status: str, keys: Keys, rounds: int) -> None:
        """Lays a status on those of these tiles that can hold it. The keys must be in order."""
        self._fresh[status] = keys = keys[self._bed.holds(keys, self._form(status))]
        self._lay(status, keys, np.full(len(keys), min(rounds, MOST_ROUNDS), np.uint16))
        self._settle()

    def sweep(self, status: str, keys: Keys) -> None:
        """Takes a status off these tiles. The keys must be in order."""
        self._clear(status, keys)

    def pass_round(self, number: int, certain: bool = False) -> None:
        """Ends a round. With `certain`, whatever has any chance of happening does."""
        acting = {status: layer.keys for status, layer in self._layers.items()}
        for layer in list(self._layers.values()):
            substance = substance_of(self._content, layer.status)
            self._age(layer, substance, number)
            if substance and substance.form != "still":
                self._move(substance, number)
        for place, (name, reaction) in enumerate(self._content.reaction.items()):
            agents = acting.get(self._status(reaction.substance))
            if reaction.percent and agents is not None:
                seed = None if certain else derive_seed(self._bed.ground.seed, number, place)
                self._react(name, reaction, agents, seed)
        self._settle()

    def fade(self, number: int) -> None:
        """Takes a round off everything, and lets nothing move or react."""
        for layer in list(self._layers.values()):
            self._age(layer, substance_of(self._content, layer.status), number)

    def _status(self, substance: str) -> str:
        return self._content.substance[substance].status

    def _form(self, status: str) -> str:
        substance = substance_of(self._content, status)
        return substance.form if substance else "still"

    def _keys(self, status: str) -> Keys:
        return self._layers[status].keys if status in self._layers else NO_KEYS

    def _put(self, status: str, keys: Keys, rounds: Rounds) -> None:
        old = self._layers.get(status)
        if len(keys):
            self._layers[status] = TileLayer(status, keys, rounds, old.clouds if old else ())
        elif old:
            del self._layers[status]

    def _lay(self, status: str, keys: Keys, rounds: Rounds) -> None:
        if old := self._layers.get(status):
            keys, rounds = np.concatenate((old.keys, keys)), np.concatenate((old.rounds, rounds))
        self._put(status, *longest(keys, rounds))

    def _clear(self, status: str, keys: Keys) -> None:
        if (layer := self._layers.get(status)) and not (kept := ~among(layer.keys, keys)).all():
            self._put(status, layer.keys[kept], layer.rounds[kept])
        if status in self._fresh:
            self._fresh[status] = self._fresh[status][~among(self._fresh[status], keys)]

    def _age(self, layer: TileLayer, substance: Substance | None, number: int) -> None:
        rounds = layer.rounds - np.uint16(1)
        if substance and substance.pools and number % 2:
            rounds += self._bed.roofed(layer.keys)
        left = rounds > 0
        self._put(layer.status, layer.keys if left.all() else layer.keys[left], rounds[left])

    def _move(self, substance: Substance, number: int) -> None:
        """Blows gas in the open, and spreads gas under a roof and liquid down a slope."""
        bed, layer = self._bed, self._layers.get(substance.status)
        if layer is None:
            return
        keys, rounds, is_gas = layer.keys, layer.rounds, substance.form == "gas"
        shares = (rounds.astype(np.int32) * substance.spread // 100).astype(np.uint16)
        spreading = (shares > 0) & bed.roofed(keys) if is_gas else shares > 0
        if is_gas and number * bed.wind // 100 > (number - 1) * bed.wind // 100:
            ahead = keys + SIDE_STEPS[bed.wind_side]
            blown = ~bed.roofed(keys) & bed.holds(ahead, substance.form)
            self._put(layer.status, *longest(np.where(blown, ahead, keys), rounds))
        if spreading.any():
            sources, given = (
                keys[spreading].repeat(len(SIDE_STEPS)),
                shares[spreading].repeat(len(SIDE_STEPS)),
            )
            targets = (keys[spreading, None] + SIDE_STEPS).ravel()
            taken = bed.holds(targets, substance.form)
            if not is_gas:
                taken[taken] = bed.heights(targets[taken]) < bed.heights(sources[taken])
            if taken.any():
                self._lay(layer.status, targets[taken], given[taken])

    def _settle(self) -> None:
        """Runs the reactions that happen at once, and then those that their products set off."""
        for _ in range(LONGEST_CHAIN):
            count = len(self.reactions)
            for name, reaction in self._content.reaction.items():
                if reaction.percent:
                    continue
                status = self._status(reaction.substance)
                agents = self._fresh.get(status, NO_KEYS)
                if not reaction.on_arrival and status in self._layers:
                    lying = self._keys(status)
                    agents = np.concatenate((lying, agents[~among(agents, lying)])) if len(agents) else lying
                if len(agents):
                    self._react(name, reaction, agents, None)
            if len(self.reactions) == count:
                break

    def _partners(self, reaction: SubstanceReaction) -> list[str]:
        """The statuses of the other substances on the map that have the reaction's tag."""
        own = self._status(reaction.substance)
        return [
            status
            for status in self._layers
            if status != own
            and (substance := substance_of(self._content, status))
            and reaction.meets in substance.tags
        ]

    def _react(self, name: str, reaction: SubstanceReaction, agents: Keys, seed: int | None) -> None:
        """Runs one reaction from the tiles of its substance. Without a seed, it does not fail by chance."""
        bed, partners = self._bed, self._partners(reaction)
        materials = bed.tagged(reaction.meets) if reaction.meets else None
        if reaction.meets and not partners and materials is None:
            return
        # Terrain that stays as it is cannot be used up, so it is no fuel for a reaction that renews itself.
        if reaction.substance in reaction.makes and not (reaction.leaves or reaction.on_arrival):
            materials = None

        def is_terrain(keys: Keys) -> Mask:
            if materials is None:
                return np.zeros(len(keys), bool)
            found: Mask = materials[bed.codes(keys)]
            found[found] = ~among(keys[found], self._changed)
            return found

        def is_met(keys: Keys) -> Mask:
            found = is_terrain(keys) if reaction.meets else np.ones(len(keys), bool)
            for status in partners:
                found |= among(keys, self._keys(status))
            return found

        keys = self._meetings(reaction, agents, is_met, seed)
        if reaction.reach == "through":
            keys = self._joined(keys, is_met, reaction.metres)
        done = self._done.get(name, NO_KEYS)
        keys = keys[~among(keys, done)]
        if len(keys):
            self._done[name] = distinct(np.concatenate((done, keys)))
            self._take_effect(Reacting(name, keys, keys[is_terrain(keys)]), reaction, partners)

    def _meetings(
        self, reaction: SubstanceReaction, agents: Keys, is_met: Callable[[Keys], Mask], seed: int | None
    ) -> Keys:
        """The tiles where the substance meets the other, and the reaction's chance comes up."""
        steps = _HERE_AND_SIDES[-1:] if reaction.reach == "here" else _HERE_AND_SIDES
        targets = (steps[:, None] + agents).ravel()
        met = np.flatnonzero(is_met(targets))
        keys = targets[met]
        if reaction.percent and reaction.percent < 100 and seed is not None and len(met):
            step, source = np.divmod(met, len(agents))
            # The wind carries a reaction further downwind, and holds it back upwind.
            along = np.zeros(len(steps), np.int64)
            if reaction.reach != "here":
                along[self._bed.wind_side], along[(self._bed.wind_side + 2) % len(SIDE_STEPS)] = 2, -1
            lean = along[step] * self._bed.wind * ~self._bed.roofed(agents[source])
            draws = percentiles(keys.astype(np.int64) * len(steps) + step, seed)
            keys = keys[draws < reaction.percent * (100 + lean) // 100]
        return distinct(keys)

    def _joined(self, keys: Keys, is_met: Callable[[Keys], Mask], metres: int) -> Keys:
        """The tiles, and all of the other that joins them within that many metres by the shortest way."""
        edge = keys
        for _ in range(metres // self._content.ruleset.scale.tile):
            beside = distinct((edge[self._bed.holds(edge, "still"), None] + SIDE_STEPS).ravel())
            edge = beside[is_met(beside) & ~among(beside, keys)]
            if not len(edge):
                break
            keys = np.sort(np.concatenate((keys, edge)))
        return keys

    def _take_effect(self, reacting: Reacting, reaction: SubstanceReaction, partners: list[str]) -> None:
        self.reactions.append(reacting)
        if reaction.uses_itself:
            self._clear(self._status(reaction.substance), reacting.keys)
        if reaction.uses_other:
            for status in partners:
                self._clear(status, reacting.keys)
        if reaction.leaves:
            self._changed = np.sort(np.concatenate((self._changed, reacting.terrain)))
        for product, rounds in reaction.makes.items():
            status = self._status(product)
            keys = reacting.keys[self._bed.holds(reacting.keys, self._form(status))]
            self._lay(status, keys, np.full(len(keys), rounds, np.uint16))
            # What has run through a pool has gone as far as it can, and must not set out again from the edge.
            if reaction.reach != "through" or product != reaction.substance:
                self._fresh[status] = distinct(np.concatenate((self._fresh.get(status, NO_KEYS), keys)))


def _without_spent_clouds(layer: TileLayer) -> TileLayer:
    hanging = tuple(cloud for cloud in layer.clouds if layer.rounds_at(cloud.tile))
    return layer if hanging == layer.clouds else replace(layer, clouds=hanging)
