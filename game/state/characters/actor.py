"""A character or creature. Only base stats are stored: the rules derive the rest on demand."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, cast

from game.base.geometry import Tile
from game.content.schema.campaign.company import PastId
from game.content.schema.campaign.hunts import MarkTraitId
from game.content.schema.fields import (
    AbilityId,
    Characteristic,
    DisadvantageId,
    FactionId,
    ItemId,
    PowerId,
    ProfileId,
    SkillId,
    StatusId,
)
from game.content.schema.items import Place
from game.content.schema.places.deeds import DeedId
from game.content.schema.places.routines import RoutineId
from game.protocol.events import Alertness
from game.state.characters.vigil import Vigil
from game.state.record import FrozenRecord, RefBy, StateRecord
from game.state.words import Words


class ItemInstance(FrozenRecord, frozen=True):
    """An item that exists in the world."""

    id: int
    kind: ItemId  # the item's id in the content
    place: Place = "pack"
    count: int = 1
    level: int = 0
    host: int | None = None  # the id of the item that this one is fitted to
    loaded: bool = True
    wear: int = 0
    drained: int = 0  # how many of its charges have been used
    # Only for the uncounted ammunition method.
    supply: Literal["full", "low", "out"] = "full"
    # The companion who joined with it. Nobody else can take it, and it cannot be sold.
    belongs_to: int | None = None
    stolen: bool = False  # traders can tell, and pay less
    clings_until: int = 0  # a relic that is worn cannot be taken off before this minute


class ActiveStatus(FrozenRecord, frozen=True):
    """A status, helpful or harmful, that is currently on an actor."""

    kind: StatusId
    rounds: int | None = None  # rounds left, or None if it does not count down
    level: int = 0
    source: int | None = None  # the id of the actor who caused it
    side: int | None = None  # the side that the bearer fights for while it lasts
    tile: Tile | None = None


class CompanionOrder(FrozenRecord, frozen=True):
    """What the player has told a companion to do. Read it with `companion_orders.order_of`."""

    kind: Literal["hold", "follow", "cover", "attack"]
    tile: Tile | None = None  # the place to hold
    target: int | None = None  # the foe to attack


# What the party did, from the least to the worst.
Grievance = Literal["trespass", "theft", "assault", "killing"]


class Grudge(FrozenRecord, frozen=True):
    """What someone remembers against the party. It makes even a peaceful person hostile."""

    cause: Grievance
    day: int


class Guise(FrozenRecord, frozen=True):
    """Whose colours someone has put on. Read it with `disguise.worn`."""

    deed: DeedId
    faction: FactionId
    art: str  # the figure of the one from whom they were taken


class PastLine(FrozenRecord, frozen=True):
    """One sentence of a rolled hero's past."""

    kind: PastId
    person: str = ""  # the name of whoever is in it


class Stop(FrozenRecord, frozen=True, array_like=True):
    """Where part of a routine is spent, and which way one faces there."""

    tile: Tile
    facing: int


class Schedule(FrozenRecord, frozen=True):
    """A routine, fitted to the level that its keeper lives on. See `rules/people/routines.py`."""

    routine: RoutineId
    # For each of the routine's shifts, its one stop, or the stops of its round.
    stops: tuple[tuple[Stop, ...], ...]
    hours_late: int = 0  # a night watch keeps the same routine, this much later
    tends: int | None = None  # the id of the map object that it works at, such as a counter


class Changes:
    """The actors that have changed since an index last looked. See `Actor.report_to`."""

    def __init__(self) -> None:
        self.actors: dict[Actor, None] = {}
        self.taken_over = False  # one of the actors reports to another index, so the list is incomplete


# The fields that an actor's traits come from, and the others that the actor index reads.
TRAIT_FIELDS = frozenset(
    ("origin", "hand", "scores", "skills", "powers", "abilities", "disadvantages", "statuses", "items")
) | {"mark_traits"}
_INDEXED_FIELDS = TRAIT_FIELDS | frozenset(
    (
        "tile",
        "side",
        "lf",
        "printed_lf",
        "burnt_lf",
        "gone",
        "watching",
        "alertness",
        "vigil",
        "peaceful",
        "grudge",
    )
)


class _Tracked(StateRecord, eq=False, dict=True):
    """What an actor keeps for the caches. These are not fields, so they are neither saved nor copied."""

    revision = 0  # rises whenever a field that the traits come from is assigned
    changes = cast("Changes | None", None)


class Actor(_Tracked, eq=False):
    """Change an actor by assigning to a field, which is how the caches learn of it.

    That is why its collections are typed as read-only: replace one, and never change it in place.
    """

    # `called` as text. It is not a field, so it is never saved: see `wording.rename`.
    name = ""

    id: int
    called: Words
    kind: Literal["template", "creature"]
    # The id of its template or creature in the content.
    origin: Annotated[str, RefBy(lambda actor: actor.kind)]
    art: str
    profile: ProfileId  # the id of its AI profile
    scores: Mapping[Characteristic, int]
    lf: int = 0  # current Life Force (hit points)
    printed_lf: int | None = None  # a creature's own maximum LF, used in place of the formula
    burnt_lf: int = 0  # how much has been burnt off its maximum LF
    natural_ar: int = 0  # armour rating without any gear
    hand: Literal["right", "left"] = "right"

    skills: Mapping[SkillId, int] = {}
    powers: Mapping[PowerId, int] = {}
    abilities: Mapping[AbilityId, int] = {}
    disadvantages: Sequence[DisadvantageId] = []
    statuses: Sequence[ActiveStatus] = []
    mark_traits: Sequence[MarkTraitId] = []  # those in play, on a mark or one of their crew

    items: Sequence[ItemInstance] = []
    reloads: dict[ItemId, int] = {}  # spare reloads, by the gun's item id
    credits: int = 0
    xp: int = 0
    practised: list[str] = []  # skills and powers used in this adventure, as "kind.id"

    side: int = 0
    commanded: bool = False  # the player controls it, not the AI
    tile: Tile = (0, 0)
    facing: int = 0  # an index in `geometry.DIRECTIONS`
    gone: Literal["dead", "fled"] | None = None
    felled_by: Words | None = None
    watching: Tile | None = None  # the middle of an overwatch arc
    order: CompanionOrder | None = None
    nerve_tested_at: int | None = None  # its side's LF at its last morale roll

    faction: FactionId | None = None
    face: int = 0  # the seed of its own face, or 0 for the portrait that is drawn for its art
    peaceful: bool = False  # it leaves the party alone without a reason: see `hostility.is_hostile`
    grudge: Grudge | None = None
    past: tuple[PastLine, ...] = ()
    guise: Guise | None = None
    schedule: Schedule | None = None
    stops_made: int = 0  # on its round, which picks the next
    rounds_paused: int = 0  # at that stop
    errand: Tile | None = None  # where it is walking to, in place of its routine
    alertness: Alertness = "unwary"  # only the unwary keep to their routines
    alert_tile: Tile | None = None  # what has caught its attention
    alert_rounds: int = 0  # how long it stays this alert if nothing more happens
    vigil: Vigil | None = None  # only someone who lives on a level has one

    # Hidden from mypy, which would otherwise allow an assignment to a misspelt field.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            if name in _INDEXED_FIELDS:
                if self.changes is not None:
                    self.changes.actors[self] = None
                if name in TRAIT_FIELDS:
                    self.revision += 1
            elif not hasattr(Actor, name):
                raise AttributeError(f"An actor has no field {name!r}.")
            StateRecord.__setattr__(self, name, value)

    def report_to(self, changes: Changes | None) -> None:
        """From here on, puts the actor on that list whenever it changes. It reports to one list at a time."""
        if self.changes is not None:
            self.changes.taken_over = True
        self.changes = changes
        if changes is not None:
            changes.actors[self] = None

    @property
    def conscious(self) -> bool:
        return self.lf > 0 and self.gone is None

    @property
    def bystander(self) -> bool:
        """Whether it lives on the level and has no part in any fight there."""
        return self.vigil is not None and self.alertness != "fighting" and self.side != 0

    def item(self, item_id: int | None) -> ItemInstance | None:
        return next((item for item in self.items if item.id == item_id), None)

    def status(self, kind: str) -> ActiveStatus | None:
        return next((status for status in self.statuses if status.kind == kind), None)
