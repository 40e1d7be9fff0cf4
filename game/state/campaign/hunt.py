"""What a contract remembers of its mark, and of how the work was done. See `rules/hunts`."""

from typing import Annotated

from msgspec import field

from game.base.geometry import Tile
from game.content.schema.campaign.hunts import MarkTraitId, Whereabouts
from game.content.schema.fields import EventId
from game.state.campaign.dossier import Dossier
from game.state.record import MAY_BE_GONE, FrozenRecord, StateRecord

# What a hunter can know of any mark, beside the ids of its traits. One who knows the round sees the mark
# first on open ground, and one who knows the bolt-hole has stopped it up.
ROUND, BOLT_HOLE = "round", "bolt_hole"
LAIR, CREW, PAPER = "lair", "crew", "paper"


class RoundStop(FrozenRecord, frozen=True, array_like=True):
    """One stop of a mark's round. It lasts until the next one begins."""

    hour: int  # counted from midnight on an odd day
    at: Whereabouts


class CrewMember(StateRecord, eq=False):
    person: int  # the id of an actor
    part: str  # "lieutenant", "hand", or the part that a trait gives
    trait: MarkTraitId | None = None  # the trait that brought them
    escorts: bool = False  # goes everywhere with the mark
    double: bool = False
    beloved: bool = False
    beaten: bool = False  # is dead, has given up or has deserted, and so takes no further part


class Lair(StateRecord, eq=False):
    """Where things are on the level that the mark lives on. It is laid out when that level first opens."""

    depth: int
    home: Tile
    bolt_hole: Tile | None
    bed: Tile | None = None
    hatch: int | None = None  # the id of the map object that stands on the bolt-hole
    traps: list[tuple[str, int]] = []  # the id of the trait that laid each, and of its map object


class Hunt(StateRecord, eq=False):
    """The mark is the task's "target", and the places of the round are among the task's spots."""

    traits: list[MarkTraitId]
    round: list[RoundStop]
    crew: list[CrewMember]
    bribe: int  # what the mark offers for their freedom
    paper_lied: bool = False
    known: list[str] = []  # what the hunter has found out: `ROUND`, `BOLT_HOLE` and the ids of traits
    arranged: list[MarkTraitId] = []  # the known traits that the hunter has gone on to do something about
    dossier: Dossier = field(default_factory=Dossier)
    warned: bool = False  # the mark has heard that someone is asking, and all keep a better watch
    lair: Lair | None = None
    raided: bool = False  # the party has fought at the lair, or has fought the mark
    scared_off: bool = False  # that was while the mark was out, so the mark will not come home
    bolting: bool = False  # the mark has heard a fight in the lair, and is walking to the bolt-hole
    passed_until: int = 0  # the mark has been met on open ground, and is not met again before this minute
    methods: list[str] = []  # tags of what the party has used on the mark and the crew, the latest last
    escapes: int = 0
    told: list[Annotated[EventId, MAY_BE_GONE]] = []  # the scenes of the prisoner's road that have come


class Conduct(StateRecord, eq=False):
    """How a contract has been done so far, for its patron's verdict."""

    fights: int = 0
    felled: list[int] = []  # the ids of the people who were dropped
    bystanders: list[int] = []  # the ids of the peaceful who were hurt
    trespassed: bool = False  # the party has been inside the contract's site while it was held
