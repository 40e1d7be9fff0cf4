"""Caches each actor's traits until something that they came from changes.

Assigning to an actor's statuses, items, skills and so on raises `Actor.revision`, and a cached entry holds
only for the revision that it was made from. Those fields are typed as read-only, so mypy refuses a change in
place, which the revision would miss.
"""

from copy import copy
from functools import lru_cache

from game.base.geometry import Tile
from game.content.library import Content
from game.content.schema.effects import Effect
from game.rules.effects.sources import Source, Traits, own_sources
from game.state.characters.actor import TRAIT_FIELDS, Actor
from game.state.map.ground import Ground
from game.state.map.layers import Layers
from game.state.map.local_map import LocalMap
from game.state.world import World

# The cache is cleared once it holds this many more records than the world has actors.
SPARE = 64

_Place = tuple[str | None, tuple[str, ...]]  # terrain with an effect, and the statuses of layers


class _Record:
    """An actor's traits at one revision, in each kind of place."""

    def __init__(self, actor: Actor) -> None:
        self.revision = actor.revision
        self.inputs = [copy(getattr(actor, name)) for name in TRAIT_FIELDS]
        self.earlier: _Record | None = None
        self.places: dict[_Place, Traits] = {}
        # Where the actor was when it was last asked about, and its traits there.
        self.tile: Tile | None = None
        self.ground: Ground | None = None
        self.layers: Layers = ()
        self.traits: Traits


class _Shared:
    """What is the same for every game with this content. Previews make many contexts, so it is kept."""

    def __init__(self, content: Content) -> None:
        self.rules = Traits([Source("rule", name, rule) for name, rule in content.rule.items()])
        self.terrain_with_effects = {
            name
            for name, terrain in content.terrain.items()
            if terrain.modifiers or terrain.grants or terrain.marks or terrain.triggers or terrain.actions
        }
        others: list[Effect] = [
            *content.rule.values(),
            *content.template.values(),
            *content.creature.values(),
            *content.habit.values(),
            *content.mark_trait.values(),
            *content.skill.values(),
            *content.disadvantage.values(),
            *content.power.values(),
            *content.item.values(),
            *content.ability.values(),
            *content.terrain.values(),
        ]
        self.lasting = {word for effect in others for word in (*effect.grants, *effect.marks)}
        self.given = {name: {*s.grants, *s.marks, *s.tags} for name, s in content.status.items()}


_shared = lru_cache(maxsize=2)(_Shared)


class TraitCache:
    def __init__(self, world: World, content: Content) -> None:
        self._world, self._content = world, content
        shared = _shared(content)
        self._rules, self._terrain_with_effects = shared.rules, shared.terrain_with_effects
        self._known: dict[Actor, _Record] = {}
        # `lasting` holds the words that something other than a status can give.
        # `given` holds the words that each status gives.
        self.lasting, self.given = shared.lasting, shared.given

    def of(self, actor: Actor) -> Traits:
        """Returns the actor's traits. This is the engine's hottest path, so a cache hit avoids helpers."""
        record, local_map = self._known.get(actor), self._world.map
        if record is None or record.revision != actor.revision:
            record = self._renew(actor, record)
        if local_map is None:
            return self._traits_in(actor, record, (None, ()))
        moved = record.tile is not actor.tile
        if moved or record.ground is not local_map.ground or record.layers is not local_map.layers:
            record.traits = self._traits_in(actor, record, self._place(local_map, actor.tile))
            record.tile, record.ground, record.layers = actor.tile, local_map.ground, local_map.layers
        return record.traits

    def _renew(self, actor: Actor, last: _Record | None) -> _Record:
        """Keeps the last record to go back to, since a preview gives a status and takes it away again."""
        if len(self._known) > len(self._world.actors) + SPARE:
            self._known.clear()
        record = _Record(actor)
        if last:
            earlier, last.earlier = last.earlier, None
            if earlier and earlier.inputs == record.inputs:
                record, earlier.revision = earlier, actor.revision
            record.earlier = last
        self._known[actor] = record
        return record

    def forget(self) -> None:
        self._known.clear()

    def _place(self, local_map: LocalMap, tile: Tile) -> _Place:
        terrain = local_map.ground.terrain_at(tile)
        kinds: tuple[str, ...] = ()
        if local_map.layers:
            kinds = tuple(layer.status for layer in local_map.layers if layer.rounds_at(tile))
        return terrain if terrain in self._terrain_with_effects else None, kinds

    def _traits_in(self, actor: Actor, record: _Record, place: _Place) -> Traits:
        if place not in record.places:
            content, (terrain, layers) = self._content, place
            sources = own_sources(content, actor)
            sources += [Source("terrain", terrain, content.terrain[terrain])] if terrain else []
            sources += [Source("status", name, content.status[name]) for name in layers]
            record.places[place] = Traits(sources, self._rules)
        return record.places[place]
