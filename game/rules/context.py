"""The table that a game is played on: its world, its content, its dice and what has just happened."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, TypeVar

from game.base.formula import Die, Formula, Names
from game.base.geometry import Tile
from game.base.streams import Stream
from game.content.library import Content
from game.content.schema.ruleset import Switch
from game.protocol.events import UNSEEN, Event, Who
from game.rules.effects.trait_cache import TraitCache
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.perception.sight_cache import SightCache
from game.state.characters.actor import Actor
from game.state.combat.fight import PARTY, Fight
from game.state.steps import Step
from game.state.world import World

# Of the figures that one actor's traits remember.
MOST_DERIVED = 600

_T = TypeVar("_T")
_NO_WORDS: frozenset[str] = frozenset()
_KIND = attrgetter("kind")


class GameContext:
    def __init__(self, world: World, content: Content) -> None:
        self.world = world
        self.content = content
        self.rules = content.ruleset
        self.die: Die = self.stream("dice").die
        self.events: list[Event] = []
        # Triggers that have fired. They are all run before any prompt, so they are never saved.
        self.pending: deque[Any] = deque()
        self.chain = 0  # verbs run since anyone last made a decision, or time last passed
        self._switches = {content.option[name].switch for name in world.setup.options}
        self._traits = TraitCache(world, content)
        self.traits, self.still = self._traits.of, self._traits.still
        self.glances = 0  # times that an effect has asked about more than its bearer's traits
        self._tile_metres = self.rules.scale.tile
        self._grid: TerrainGrid | None = None
        self._sight_caches: dict[int, SightCache] = {}
        self._outlook: tuple[object, ...] = ()

    def stream(self, name: str) -> Stream:
        return Stream(self.world.setup.seed, name, self.world.streams)

    def roll(self, formula: Formula, names: Names | None = None) -> tuple[int, tuple[int, ...]]:
        """A formula's result, and the dice that it rolled."""
        dice: list[int] = []

        def die(sides: int) -> int:
            dice.append(self.die(sides))
            return dice[-1]

        return formula.value(names or _nothing, die), tuple(dice)

    def switched(self, switch: Switch) -> bool:
        return switch in self._switches

    @property
    def fight(self) -> Fight:
        assert self.world.fight is not None
        return self.world.fight

    @property
    def grid(self) -> TerrainGrid:
        assert self.world.fight is not None
        ground = self.world.fight.ground
        if self._grid is None or self._grid.ground is not ground:
            self._grid = TerrainGrid(ground, self.content.terrain)
            self._traits.forget()  # or they would keep the last ground in memory
        return self._grid

    def sight_cache(self, side: int) -> SightCache:
        fight = self.fight
        if self._outlook != (outlook := (self.grid, fight.light, fight.weather)):
            self._outlook, self._sight_caches = outlook, {}
        if side not in self._sight_caches:
            self._sight_caches[side] = SightCache()
        return self._sight_caches[side]

    @property
    def hero(self) -> Actor:
        return self.world.actors[self.world.party[0]]

    @property
    def party(self) -> list[Actor]:
        return [self.world.actors[member] for member in self.world.party]

    def push(self, *steps: Step) -> None:
        """Adds work to be done next, in the order given."""
        self.world.stack += reversed(steps)

    def finish(self, step: Step) -> None:
        self.world.stack.remove(step)

    def metres(self, a: Tile, b: Tile) -> int:
        return math.ceil(math.dist(a, b) * self._tile_metres - 1e-9)

    def derived(self, actor: Actor, key: object, work: Callable[[], _T]) -> _T:
        """What follows from the key and the actor's traits. It is kept, unless an effect looked further."""
        known = self.traits(actor).derived
        value: _T | None = known.get(key)
        if value is None:
            before, value = self.glances, work()
            if self.glances == before:
                if len(known) > MOST_DERIVED:
                    known.clear()
                known[key] = value
        return value

    def has(self, actor: Actor, word: str) -> bool:
        """Whether the actor has a capability, a mark, or a status with this tag."""
        store, fight = self._traits, self.world.fight
        if word in store.lasting:
            return word in self.traits(actor).words
        for status in actor.statuses:
            if word in store.given[status.kind]:
                return True
        for cloud in fight.clouds if fight else ():
            if word in store.given[cloud.status]:
                return word in self.traits(actor).words
        return False

    def having(self, actor: Actor, words: frozenset[str]) -> frozenset[str]:
        """Those of the words that it has."""
        store, fight = self._traits, self.world.fight
        if not store.lasting.isdisjoint(words):
            return words & self.traits(actor).words
        for cloud in fight.clouds if fight else ():
            if not store.given[cloud.status].isdisjoint(words):
                return words & self.traits(actor).words
        found = _NO_WORDS
        for status in actor.statuses:
            found |= words & store.given[status.kind]
        return found

    def lacking(self, actors: Iterable[Actor], *words: str) -> list[Actor]:
        """Those who have none of the words."""
        if (kinds := self._traits.givers(words)) is not None:
            return [a for a in actors if not a.statuses or kinds.isdisjoint(map(_KIND, a.statuses))]
        return [a for a in actors if self.traits(a).words.isdisjoint(words)]

    def shown(self, actor: Actor) -> bool:
        """Whether the player can see this actor."""
        if self.world.fight is None or actor.side == PARTY:
            return True
        sighting = self.fight.sides[PARTY].sightings.get(actor.id)
        return sighting is not None and sighting.seen

    def who(self, actor: Actor) -> Who:
        if not self.shown(actor):
            return UNSEEN
        tile = actor.tile if self.world.fight else None
        return Who(actor.id, actor.name, actor.side == PARTY, tile, f"{actor.kind}.{actor.origin}")

    def tell(self, event: Event, *involved: Actor) -> None:
        """Reports an event, unless the player can see none of those involved."""
        if not involved or any(map(self.shown, involved)):
            self.events.append(event)


def _nothing(name: str) -> float:
    return 0
