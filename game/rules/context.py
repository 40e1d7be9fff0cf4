"""The context that the engine passes around: the world, its content, its dice and the events so far.

Only the world is saved. The context also holds caches, all of which can be rebuilt from the world.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from game.base.formula import Die, Formula, Names
from game.base.geometry import Tile
from game.base.streams import Stream
from game.content.library import Content
from game.content.schema.ruleset import Switch
from game.protocol.events import UNSEEN, Event, Who
from game.protocol.prompts import Prompt
from game.rules import wording
from game.rules.actor_index import ActorIndex
from game.rules.effects.trait_cache import TraitCache
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.perception.feed import Feed, Happening, known_to
from game.rules.perception.known_tiles import KnownTiles
from game.rules.perception.sight_cache import SightCache
from game.rules.side_totals import SideTotals
from game.rules.substances.table import affecting_sight
from game.state.characters.actor import Actor
from game.state.combat.fight import Fight
from game.state.map.layers import Layers
from game.state.map.local_map import PARTY, LocalMap
from game.state.steps import Step
from game.state.world import World

# The most values that `GameContext.derived` caches for one actor before it starts again.
MOST_DERIVED = 600

_T = TypeVar("_T")
_R = TypeVar("_R")


class GameContext:
    def __init__(self, world: World, content: Content) -> None:
        self.world = world
        self.content = content
        wording.fill_in_names(world, content)
        self.rules = content.ruleset
        self.die: Die = self.stream("dice").die
        self.feed = Feed(world)
        self.events: list[Event] = []  # the player's share of the feed
        # What the game waits for. It is never saved: `flow/questions.py` rebuilds it from the top step.
        self.prompt: Prompt | None = None
        # Triggers that have fired. They are all run before any prompt, so they are never saved.
        self.pending: deque[Any] = deque()
        self.chain = 0  # verbs run since anyone last made a decision, or time last passed
        self._switches = {content.option[name].switch for name in world.setup.options}
        self._traits = TraitCache(world, content)
        self.traits = self._traits.of
        self.index = ActorIndex(world, content, self._traits)
        self.max_lf_totals = SideTotals(self.index)
        # Counts the times that an effect has read more than its bearer's traits. See `derived`.
        self.situational_reads = 0
        self._tile_metres = self.rules.scale.tile
        self._grid: TerrainGrid | None = None
        self._sight_caches: dict[int, SightCache] = {}
        self._known_tiles: dict[int, KnownTiles] = {}
        self._of_content: dict[object, tuple[object, Any]] = {}
        self._sight_conditions: tuple[object, ...] = ()
        # The words that an actor with no status can have, while the map has these layers.
        self._possible_words = self._traits.lasting
        self._worded_layers: Layers = ()

    def stream(self, name: str) -> Stream:
        """Returns the random stream of that name. Its position is saved with the world."""
        return Stream(self.world.setup.seed, name, self.world.streams)

    def roll(self, formula: Formula, names: Names | None = None) -> tuple[int, tuple[int, ...]]:
        """A formula's result, and the dice that it rolled."""
        dice: list[int] = []

        def die(sides: int) -> int:
            dice.append(self.die(sides))
            return dice[-1]

        return formula.value(names or _nothing, die), tuple(dice)

    def switched(self, switch: Switch) -> bool:
        """Whether one of this game's options turns the rule switch on."""
        return switch in self._switches

    @property
    def map(self) -> LocalMap:
        assert self.world.map is not None
        return self.world.map

    @property
    def fight(self) -> Fight:
        fight = self.map.fight
        assert fight is not None
        return fight

    @property
    def grid(self) -> TerrainGrid:
        """The terrain grid of the open map, rebuilt whenever the ground is replaced."""
        assert self.world.map is not None
        ground = self.world.map.ground
        if self._grid is None or self._grid.ground is not ground:
            self._grid = TerrainGrid(ground, self.content.terrain)
            self._traits.forget()  # cached traits would keep the old ground in memory
        return self._grid

    def sight_cache(self, side: int) -> SightCache:
        """Returns a side's sight cache, which is dropped if the ground, light or weather changes."""
        local_map = self.map
        if self._sight_conditions != (conditions := (self.grid, local_map.light, local_map.weather)):
            self._sight_conditions, self._sight_caches = conditions, {}
        if side not in self._sight_caches:
            self._sight_caches[side] = SightCache(self.content, side, self.index, self.traits, self.grid)
        cache = self._sight_caches[side]
        cache.layers = local_map.layers and affecting_sight(self.content, local_map.layers)
        return cache

    def known_tiles(self, side: int) -> KnownTiles:
        """Returns a side's sightings, arranged for finding the nearest."""
        sightings, known = self.map.sides[side].sightings, self._known_tiles.get(side)
        if known is None or known.sightings is not sightings:
            known = self._known_tiles[side] = KnownTiles(sightings)
        return known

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
        """The straight-line distance between two tiles, rounded up to whole metres."""
        return math.ceil(math.dist(a, b) * self._tile_metres - 1e-9)

    def derived(self, actor: Actor, key: object, work: Callable[[], _T]) -> _T:
        """Returns `work()`, cached under the key for as long as the actor's traits are unchanged.

        The key must hold every other input. The result is not cached if an effect read the situation (such as
        current LF or distance) while it was worked out, which `situational_reads` detects.
        """
        known = self.traits(actor).derived
        value: _T | None = known.get(key)
        if value is None:
            before, value = self.situational_reads, work()
            if self.situational_reads == before:
                if len(known) > MOST_DERIVED:
                    known.clear()
                known[key] = value
        return value

    def of_content(self, record: _R, work: Callable[[_R], _T]) -> _T:
        """Returns `work(record)` for a record of the content, worked out once. Pass a named function."""
        key = work, id(record)
        if key not in self._of_content:
            # Keeping the record stops another from being given its id.
            self._of_content[key] = record, work(record)
        value: _T = self._of_content[key][1]
        return value

    def has(self, actor: Actor, word: str) -> bool:
        """Whether the actor has a capability, a mark, or a status with this tag."""
        local_map = self.world.map
        if local_map is not None and local_map.layers is not self._worded_layers:
            self._worded_layers = local_map.layers
            given = (self._traits.given[layer.status] for layer in local_map.layers)
            self._possible_words = self._traits.lasting.union(*given)
        if word in self._possible_words:
            return word in self.traits(actor).words
        for status in actor.statuses:  # noqa: SIM110 (a generator would take longer than all the rest)
            if word in self._traits.given[status.kind]:
                return True
        return False

    def lacking(self, actors: Iterable[Actor], *words: str) -> list[Actor]:
        """Returns the actors for whom `has` is false for every one of the words."""
        return [a for a in actors if self.traits(a).words.isdisjoint(words)]

    def shown(self, actor: Actor) -> bool:
        """Whether the player can see this actor."""
        if self.world.map is None or actor.side == PARTY:
            return True
        sighting = self.map.sides[PARTY].sightings.get(actor.id)
        return sighting is not None and sighting.seen

    def seen_name(self, actor: Actor) -> str:
        """What to call an actor in a sentence for the player, who may be unable to see it."""
        return actor.name if self.shown(actor) else UNSEEN.name

    def who(self, actor: Actor) -> Who:
        """Identifies an actor for an event. The feed hides it from any reader who could not see it."""
        tile = actor.tile if self.world.map else None
        return Who(actor.id, actor.name, actor.side == PARTY, tile, f"{actor.kind}.{actor.origin}")

    def tell(self, event: Event, *involved: Actor) -> None:
        """Records an event. If `involved` is given, the player learns of it only by seeing one of them."""
        reaches_party = not involved or any(map(self.shown, involved))
        self._report(self.feed.record(event, involved, reaches_party))

    def tell_in_part(self, event: Event, glimpse: Event | None, *involved: Actor) -> None:
        """Records an event of which the party caught only a glimpse, such as part of a move, or nothing."""
        self._report(self.feed.record(event, involved, glimpse is not None, glimpse))

    def _report(self, happening: Happening) -> None:
        if (event := known_to(PARTY, happening)) is not None:
            self.events.append(event)


def _nothing(name: str) -> float:
    return 0
