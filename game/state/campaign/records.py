"""Everything that a campaign remembers."""

from typing import Literal

from msgspec import Struct

from game.base.geometry import Tile
from game.protocol.events import Outcome
from game.state.campaign.atlas import Atlas
from game.state.characters.actor import Actor, ItemInstance
from game.state.map.level import Level
from game.state.modes.journey import Caravan

Fate = Literal["at_large", "alive", "dead"]


class Spot(Struct, frozen=True):
    """A place, or a bare cell."""

    cell: Tile
    place: int | None = None


class QuestState(Struct, eq=False):
    """A quest or contract under way, on offer or over."""

    id: int
    kind: Literal["quest", "contract"]
    origin: str
    stage: str
    spots: dict[str, Spot]
    faction: str | None
    patron: str
    target: str
    creature: str | None
    danger: int
    reward: int
    xp: int
    act: int = 1  # in which it began
    due: int | None = None  # the last day
    fate: Fate = "at_large"
    prompted: bool = False  # this stage's event has been dealt since the party came
    result: Literal["done", "failed", "dropped"] | None = None


class Person(Struct, frozen=True):
    name: str
    note: str
    art: str = ""
    favour: str | None = None


class SceneCast(Struct, frozen=True):
    """Whom and what a scene is about. It is handed on to the scenes that follow from it."""

    event: str = ""
    person: str = ""
    role: str | None = None
    art: str = ""
    task: int | None = None
    faction: str | None = None
    fixture: int | None = None


class ScheduledScene(Struct, frozen=True):
    event: str
    minute: int
    cast: SceneCast


class Stall(Struct, eq=False):
    """One service of one town, until it restocks."""

    feature: str
    day: int
    counter: Caravan
    recruit: Actor | None = None
    contracts: list[QuestState] = []


class Grave(Struct, eq=False):
    name: str
    cell: Tile
    credits: int
    items: list[ItemInstance]
    reloads: dict[str, int] = {}


class Checkpoint(Struct, eq=False):
    place: int
    party: list[Actor]


class CampaignState(Struct, eq=False):
    atlas: Atlas
    cell: Tile
    weather: str
    act: int = 1
    flags: dict[str, int] = {}
    standing: dict[str, int] = {}
    bank: int = 0
    arrears: int = 0  # wages owed
    dry_days: int = 0
    heading: Spot | None = None  # where an interrupted journey was going
    off_road: int = 0
    quiet: int = 0
    tension: int = 0
    last_met: str = ""  # the same encounter is not dealt twice running

    tasks: dict[int, QuestState] = {}
    tracked: int | None = None  # the task that the player picked as the goal
    people: dict[str, Person] = {}
    dealt: dict[str, int] = {}  # event to the day that it was last dealt
    agenda: list[ScheduledScene] = []
    cast: SceneCast | None = None  # of the scene in hand

    inside: int | None = None  # the place that is being walked
    depth: int = 0
    levels: dict[str, Level] = {}
    stalls: dict[str, Stall] = {}
    stall: str | None = None  # the one that is open

    outcome: Outcome | None = None  # of the last fight
    routed: bool = False  # it left foes holding the ground
    rewarded: bool = False  # an adventure has ended since the party last left a town
    graves: list[Grave] = []
    played: list[str] = []  # pregenerated characters, each of whom lives once
    checkpoint: Checkpoint | None = None
    ending: str | None = None
    epilogue: str = ""
