"""One level of a site, or a town's district. It persists between visits."""

from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.content.schema.fields import CreatureId, EventId, FactionId
from game.content.schema.places.routines import RoutineId, SurvivorPlanId
from game.content.schema.places.sites import FeatureId
from game.state.campaign.ledger import Ledger
from game.state.characters.actor import Actor
from game.state.characters.vigil import Trace
from game.state.map.ground import Ground
from game.state.map.layers import Layers
from game.state.map.local_map import Pile
from game.state.map.rooms import Room
from game.state.record import MAY_BE_GONE, StateRecord
from game.state.words import Words


class MapObject(StateRecord, eq=False):
    """A feature that stands on a map. Its id is unique within its level."""

    id: int
    kind: FeatureId
    tile: Tile
    hidden: bool = False
    spent: bool = False
    searched: bool = False  # a trap that has been looked for, or a heart that has been emptied
    reached: bool = False  # a heart whose finds have been dealt, or a box that exploring has looked into
    behind: int | None = None  # the id of the door that must be open for it to be used
    feeds: list[Tile] = []  # what a machine passes power to; see `rules/machines/power.py`
    serves: list[Tile] = []  # the room that a pump or an air plant acts on
    # A machine that is cut must be mended before it runs, and one that is dry must be energised.
    setting: Literal["on", "off", "cut", "dry"] = "on"
    energised: bool = False  # it has been given a source of its own
    event: Annotated[EventId, MAY_BE_GONE] = ""  # the scene that it was first dealt, which it keeps
    tried: list[str] = []  # the ids of that scene's choices that have failed, and may not be tried again
    toil: dict[str, int] = {}  # by choice id, the rounds already put into work that was broken off
    mender: int | None = None  # the id of the actor who has been sent to start it again
    primed: int = 0  # the rounds since its countermeasure was set off, counting that one
    mended: int = 0  # the rounds that they have spent on it


class Placement(StateRecord, eq=False):
    """Someone whom a generator or a plan puts on a level. It becomes an actor as soon as the map opens."""

    creature: CreatureId
    tile: Tile  # its home: the routine's places are looked for from here
    routine: RoutineId | None = None  # by default, one that suits the creature and the place
    peaceful: bool = False
    asleep: bool = False  # its day is shifted so that it is asleep when the party first comes
    fixture: int | None = None  # the id of the map object that it tends, such as a keeper's counter
    faction: FactionId | None = None  # in place of its creature's, as for a hound that raiders keep


class Level(StateRecord, eq=False):
    ground: Ground
    seen: NDArray[np.uint8]
    fixtures: list[MapObject]
    piles: list[Pile] = []
    blood: list[Tile] = []
    # While its map is closed: its people, alive or dead, and the substances on its ground.
    people: list[Actor] = []
    layers: Layers = ()
    left_at: int = 0  # the minute at which its map was last closed
    healed_to: int = 0  # the minute up to which its people have healed
    plans_laid: list[tuple[FactionId, Annotated[SurvivorPlanId, MAY_BE_GONE]]] = []
    news: list[Words] = []  # what has been done here since, to be told when the party comes back
    placements: list[Placement] = []
    rooms: list[Room] = []  # empty on a level from a save that is older than rooms
    ledger: Ledger | None = None  # only a town that has people keeps one
    traces: list[Trace] = []  # signs of the party that nobody has found yet
