"""The whole of a game's state."""

from collections.abc import Mapping
from typing import Annotated

from game.content.schema.fields import ItemId
from game.protocol.setup import Setup
from game.state.campaign.records import CampaignState
from game.state.characters.actor import Actor
from game.state.map.local_map import LocalMap
from game.state.modes.journey import CharacterDraft, Journey
from game.state.modes.long_road import LongRoad
from game.state.record import MAY_BE_GONE, StateRecord
from game.state.steps import Step
from game.state.timetable import Appointment


class World(StateRecord, eq=False):
    """The root record: saving a game saves this and everything that it holds."""

    setup: Setup
    streams: dict[str, int] = {}  # how many numbers each random stream has given
    last_id: int = 0
    minutes: int = 0  # the game clock, from midnight on day 1
    # Replaced whenever someone is added or removed, which is how the actor index learns of it.
    actors: Mapping[int, Actor] = {}
    party: list[int] = []  # the hero, then companions
    draft: CharacterDraft | None = None
    journey: Journey | None = None
    road: LongRoad | None = None
    campaign: CampaignState | None = None
    map: LocalMap | None = None
    timetable: list[Appointment] = []  # soonest first; add to it with `timetable.schedule`
    finds: list[Annotated[ItemId, MAY_BE_GONE]] = []  # the parts and relics that have been dealt as prizes
    stack: list[Step] = []  # unfinished work; the last step runs next

    def add_actor(self, actor: Actor) -> None:
        self.actors = {**self.actors, actor.id: actor}

    def remove_actor(self, actor_id: int) -> Actor:
        removed = self.actors[actor_id]
        self.actors = {other.id: other for other in self.actors.values() if other is not removed}
        return removed

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    @property
    def day(self) -> int:
        return self.minutes // (24 * 60) + 1

    @property
    def hour(self) -> int:
        return self.minutes // 60 % 24
