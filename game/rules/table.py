"""The table that a game is played on: its world, its content, its dice and what has just happened."""

import math
from collections import deque
from typing import Any

from game.base.formula import Die, Formula, Names
from game.base.geometry import Tile, span
from game.base.streams import Stream
from game.content.library import Content
from game.content.schema.ruleset import Switch
from game.protocol.events import UNSEEN, Event, Who
from game.rules.lines import Relief
from game.rules.sources import Traits, TraitStore
from game.state.actor import Actor
from game.state.fight import PARTY, Fight
from game.state.steps import Step
from game.state.world import World


class Table:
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
        self._traits = TraitStore(content)
        self._relief: Relief | None = None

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
    def relief(self) -> Relief:
        if self._relief is None or self._relief.ground is not self.fight.ground:
            self._relief = Relief(self.fight.ground, self.content.terrain)
        return self._relief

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
        return math.ceil(span(a, b) * self.rules.scale.tile - 1e-9)

    def traits(self, actor: Actor) -> Traits:
        fight = self.world.fight
        if fight is None:
            return self._traits.of(actor, None, ())
        clouds = tuple(c.status for c in fight.clouds if self.metres(c.tile, actor.tile) <= c.radius)
        return self._traits.of(actor, fight.ground.terrain_at(actor.tile), clouds)

    def has(self, actor: Actor, word: str) -> bool:
        """Whether the actor has a capability, a mark, or a status with this tag."""
        return word in self.traits(actor).words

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
