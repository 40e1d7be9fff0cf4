"""Everything that a campaign remembers."""

from collections.abc import Mapping
from typing import Annotated, Literal

from game.base.geometry import Tile
from game.content.schema.fields import (
    EncounterId,
    EndingId,
    EventId,
    FactionId,
    ItemId,
    PregenId,
    WeatherId,
)
from game.content.schema.places.sites import FeatureId
from game.protocol.events import Outcome
from game.state.campaign.atlas import Atlas
from game.state.campaign.hunt import Conduct, Hunt
from game.state.characters.actor import Actor, ItemInstance
from game.state.map.level import Level
from game.state.modes.journey import Caravan
from game.state.record import MAY_BE_GONE, FrozenRecord, RefBy, StateRecord
from game.state.words import Words

# A scene may be retired: loading then drops whatever waits on it, with a notice. See `flow/resume.py`.
SceneId = Annotated[EventId, MAY_BE_GONE]
Fate = Literal["at_large", "alive", "dead"]


class Spot(FrozenRecord, frozen=True):
    """A destination on the overworld. If it names a place, it follows that place when it drifts."""

    cell: Tile
    place: int | None = None


class QuestState(StateRecord, eq=False):
    """A quest or contract that is on offer, under way or finished."""

    id: int
    kind: Literal["quest", "contract"]
    origin: Annotated[str, RefBy(lambda quest: quest.kind)]  # its id in the content
    stage: str
    spots: dict[str, Spot]  # the locations that its stages refer to, by name
    faction: FactionId | None
    roles: dict[str, int]  # the ids of its people, such as its "patron" and its "target"
    danger: int
    reward: int
    xp: int
    act: int = 1  # the act in which it began
    due: int | None = None  # the last day on which it can be completed
    fate: Fate = "at_large"  # what has become of the target
    prompted: bool = False  # this stage's scene has been played since the party reached this cell
    result: Literal["done", "failed", "dropped"] | None = None
    hunt: Hunt | None = None  # if its target is a mark
    conduct: Conduct | None = None  # from the first thing that a patron would care about


class OffstageActor(FrozenRecord, frozen=True):
    """One of the story's people who is on no map. See `rules/campaign/story/persons.py`."""

    actor: Actor
    since: int  # the minute from which their wounds have been healing


class Acquaintance(FrozenRecord, frozen=True):
    """The journal's entry for someone who can appear again in later scenes."""

    person: int  # the id of an actor
    note: Words
    favour: SceneId | None = None  # the scene that plays when the player calls in their favour
    task: int | None = None  # the id of the QuestState in which they were met


class SceneCast(FrozenRecord, frozen=True):
    """Who and what a scene is about. Follow-up scenes inherit it."""

    event: SceneId = ""
    person: int | None = None  # the id of the actor whom {person} names
    role: str | None = None  # the person's key in `CampaignState.people`
    art: str = ""
    task: int | None = None  # the id of a QuestState
    faction: FactionId | None = None
    fixture: int | None = None  # the id of a MapObject
    shown: int | None = None  # the id of the actor whom the picture shows


class ScheduledScene(FrozenRecord, frozen=True):
    """A scene that becomes due once the world's clock reaches `minute`."""

    event: SceneId
    minute: int
    cast: SceneCast


class Stall(StateRecord, eq=False):
    """One shop or service in one town. It is replaced when it restocks."""

    feature: FeatureId
    day: int  # the day on which it was stocked
    counter: Caravan  # its stock, prices and recruit
    contracts: list[QuestState] = []
    haggled: bool = True  # False until the party first trades here, if a thief saw the stock before that


class Grave(StateRecord, eq=False):
    """What a dead hero left on the overworld, for a successor to find."""

    name: Words
    cell: Tile
    credits: int
    items: list[ItemInstance]
    reloads: dict[ItemId, int] = {}


class Checkpoint(StateRecord, eq=False):
    """A copy of the party as it last stood in a town."""

    place: int
    party: list[Actor]


class CampaignState(StateRecord, eq=False):
    atlas: Atlas
    cell: Tile  # where the party is on the overworld
    weather: WeatherId
    act: int = 1
    flags: dict[str, int] = {}
    standing: dict[FactionId, int] = {}  # reputation, by faction
    bank: int = 0
    arrears: int = 0  # wages owed
    dry_days: int = 0  # how many days of water the party has used up
    heading: Spot | None = None  # where an interrupted journey was going
    off_road: int = 0  # progress towards the next roll to keep on course
    quiet: int = 0  # cells still to travel before the next chance encounter or travel scene
    tension: int = 0  # above zero, the narrator favours scenes of relief
    # The last chance encounter, so that it is not picked twice running.
    last_met: Annotated[EncounterId, MAY_BE_GONE] = ""

    tasks: dict[int, QuestState] = {}
    tracked: int | None = None  # the task that the player picked as the goal
    people: dict[str, Acquaintance] = {}  # by role
    characters: dict[str, int] = {}  # the actors of the named characters who have been met
    # The story's people, by id. It is replaced on any change, which is how saving learns of it.
    offstage: Mapping[int, OffstageActor] = {}
    onstage: list[int] = []  # the ids of those who are on the open map instead
    dealt: dict[Annotated[EventId, MAY_BE_GONE], int] = {}  # the day on which each scene was last played
    agenda: list[ScheduledScene] = []
    cast: SceneCast | None = None  # the cast of the current scene

    inside: int | None = None  # the id of the town or site that the party is in
    depth: int = 0
    levels: dict[str, Level] = {}
    stalls: dict[str, Stall] = {}
    stall: str | None = None  # the key of the stall that is open

    outcome: Outcome | None = None  # how the last fight ended
    routed: bool = False  # the last fight left foes holding the ground
    rewarded: bool = False  # an adventure has ended since the party last left a town
    graves: list[Grave] = []
    # Pregenerated characters already used, who cannot be picked again.
    played: list[Annotated[PregenId, MAY_BE_GONE]] = []
    checkpoint: Checkpoint | None = None
    ending: EndingId | None = None
    epilogue: Words | None = None
