"""Records of the campaign as the player knows it: the world map, the quests and the current place."""

from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.view.records import Line, Offer


class Chart(Struct, frozen=True, eq=False):
    """The world map. Its terrain is known from the start; `seen` marks what the party has seen for itself."""

    seed: int
    palette: list[str]
    lands: NDArray[np.uint8]  # each cell is an index into `palette`
    roads: NDArray[np.uint8]
    seen: NDArray[np.uint8]


class PlaceView(Struct, frozen=True):
    id: int
    kind: Literal["city", "settlement", "site"]
    origin: str  # the id of its town or site in the content
    name: str
    title: str
    text: str
    cell: Tile
    danger: int
    visited: bool
    dark: bool  # a settlement that has run out of Drakonium
    services: tuple[str, ...]  # their names
    service_ids: tuple[str, ...] = ()  # the ids of their features


class Likeness(Struct, frozen=True):
    """What is needed to picture someone."""

    name: str  # empty if the player has not been told it
    art: str
    face: int  # the seed of their face
    part: str = ""  # what they are to a quest, such as `patron`


class WardView(Struct, frozen=True):
    """Someone who travels in the party's care."""

    id: int
    who: Likeness
    lf: int
    max_lf: int
    prisoner: bool = False


class QuestView(Struct, frozen=True):
    id: int
    kind: str  # `story`, or the kind of contract
    title: str
    text: str
    goal: str
    where: str
    cell: Tile | None
    km: int  # to its next stage, in a straight line
    whole_km: int  # through all its stages, if it is on offer
    inside: bool  # the goal is at the heart of the site, not merely on its cell
    ready: bool  # nothing else must be done first
    danger: int
    reward: int
    xp: int
    days_left: int | None
    art: str
    result: str  # how it ended; empty until it has
    offers: tuple[Offer, ...]
    track: Offer | None  # the command to track it, while it is under way
    people: tuple[Likeness, ...] = ()


class PersonView(Struct, frozen=True):
    name: str
    note: str
    art: str
    favour: Offer | None
    face: int = 0


class Cable(Struct, frozen=True):
    """A run of cable from a machine to something that it feeds."""

    start: Tile
    end: Tile
    live: bool


class FixtureView(Struct, frozen=True):
    """A map object that the party knows of, such as a counter or a stairway."""

    id: int
    name: str
    text: str
    art: str
    role: str
    offers: tuple[str, ...]  # the services of its counter, if it has one
    tile: Tile
    goal: bool  # a quest leads here
    emptied: bool
    near: bool  # in arm's reach
    in_shop: bool = False  # the counter, shelves or door of a shop that has a room
    landmark: bool = False
    sign: str = ""  # the figure that stands for it in a list, if not its own
    worked: bool = False  # it is used through a small prompt on the map, even in a fight
    machine: Literal["", "on", "off", "cut", "dry", "dead"] = ""  # a dead one is on, but is not fed
    cables: tuple[Cable, ...] = ()  # all that lie below it
    serves: tuple[Tile, ...] = ()  # the room that it floods or ventilates
    person: Likeness | None = None  # who is to be met there: a beggar, a prisoner or a shop's keeper
    person_at: Tile | None = None  # where to picture them, while they are out of sight


class CounterView(Struct, frozen=True):
    """The shop or service counter that the party is at."""

    name: str
    text: str
    art: str
    keeper: Likeness | None = None


class LawView(Struct, frozen=True):
    """How the party stands with the guards of the town that it is in."""

    fine: int
    witnesses: int  # how many have yet to tell
    in_sight: tuple[Tile, ...]  # where those of them are whom the party can see


class LevelView(Struct, frozen=True, eq=False):
    """The town or site level that the party is on."""

    depth: int
    seen: NDArray[np.uint8]
    exploring: bool  # no foe is about
    fixtures: tuple[FixtureView, ...]  # nearest first
    roofs: NDArray[np.bool_] | None = None  # the explored rooms of a site that is otherwise under the sky
    blood: tuple[Tile, ...] = ()  # where earlier fights have stained the explored ground
    law: LawView | None = None


class TrekView(Struct, frozen=True):
    """A planned route across the world map."""

    cells: tuple[Tile, ...]
    km: int  # in a straight line
    hours: int  # on the move
    danger: int
    encounter_chance: float
    uncharted: int
    land: Line | None  # the land at its end, if that has been seen


class CampaignView(Struct, frozen=True, eq=False):
    chart: Chart
    cell: Tile
    cell_km: int
    land: Line
    biome: str
    light: str
    brightness: float
    weather: str
    weather_tags: tuple[str, ...]
    act: int
    shortage: int  # the percent added to every price
    water: int | None  # days of water left
    bank: int
    checkpoints: bool
    here: PlaceView | None
    heading: Tile | None  # where an interrupted journey was going
    places: tuple[PlaceView, ...]
    graves: tuple[tuple[str, Tile], ...]
    quests: tuple[QuestView, ...]  # those under way first, then those that are over
    goal: QuestView | None  # the quest that is tracked
    board: tuple[QuestView, ...]  # on offer at this counter
    people: tuple[PersonView, ...]
    standing: tuple[Line, ...]  # the party's standing with each faction
    level: LevelView | None
    counter: CounterView | None
    offers: tuple[Offer, ...]  # the campaign's own commands that apply here
    scene: str  # the id of the event that is being played
    ending: str
    ending_id: str
    epilogue: str
    pictured: Likeness | None = None  # who or what the scene shows
    wards: tuple[WardView, ...] = ()
    indoors: bool = False  # the party, or the scene that is being played, is in a room
