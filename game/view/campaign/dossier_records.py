"""Records of a bounty's dossier. They hold only what is known. Times are in the world's minutes."""

from msgspec import Struct

from game.base.geometry import Tile
from game.content.schema.campaign.hunts import ROUND_HOURS, Haunt, Whereabouts
from game.content.schema.campaign.legwork import FactKind
from game.protocol.commands import Investigate
from game.protocol.rolls import Terms
from game.view.campaign.records import Likeness
from game.view.records import Offer

HAUNT_NAMES: dict[Whereabouts, str] = {
    "riding": "on the move",
    "lair": "at the lair",
    "bar": "in the bar",
    "well": "at the well",
    "road": "on the road",
}
FACT_NAMES: dict[FactKind, str] = {
    "lair": "the lair",
    "round": "the round",
    "crew": "the crew",
    "trait": "a trait",
    "bolt_hole": "the bolt-hole",
    "paper": "the truth",
}


class FactView(Struct, frozen=True):
    """A line of the dossier. A blank has a title, and says only what knowing it would be good for."""

    kind: FactKind
    title: str
    known: bool
    edge: str
    text: str = ""
    page: str = ""
    fresh: bool = False  # the latest legwork found it
    to_do: str = ""  # the legwork that its edge still waits for
    weak_hours: tuple[int, ...] = ()  # the hours of the day at which it tells against the mark


class StayView(Struct, frozen=True):
    """A stretch of the mark's round."""

    haunt: Whereabouts
    start: int
    end: int


class HauntView(Struct, frozen=True):
    """A place of the round that the party can find."""

    haunt: Haunt
    name: str
    cell: Tile
    now: bool  # the round has the mark here at this hour


class RivalView(Struct, frozen=True):
    who: Likeness  # its `part` is the kind of rival
    page: str
    doing: str
    where: str  # empty at a lair that the party has not found
    cell: Tile | None
    progress: float  # from 0 to 1
    strikes_at: int | None  # None once they are out of the race


class NoteView(Struct, frozen=True):
    """What came of a piece of legwork."""

    title: str
    source: Likeness
    text: str
    minute: int
    passed: bool
    warned: bool


class Pin(Struct, frozen=True):
    """Something on the open level that the dossier has told of."""

    tile: Tile
    label: str
    text: str
    danger: bool = False


class DossierView(Struct, frozen=True):
    quest: int
    mark: Likeness  # its `part` is the kind of creature
    now: int
    at_large: bool  # the mark still keeps to the round
    warned: bool
    facts: tuple[FactView, ...]
    crew: tuple[Likeness, ...]
    stays: tuple[StayView, ...]  # for the next two days, if the round is known
    haunts: tuple[HauntView, ...]
    rivals: tuple[RivalView, ...]
    notes: tuple[NoteView, ...]  # the earliest first
    pins: tuple[Pin, ...]

    def haunt_at(self, minute: int) -> Whereabouts | None:
        """Where the round has the mark at a time to come, or None if the round is not known."""
        minute = self.now + (minute - self.now) % (60 * ROUND_HOURS)
        return next((stay.haunt for stay in self.stays if stay.start <= minute < stay.end), None)

    def knows(self, kind: FactKind) -> bool:
        """Whether no blank of this kind is left."""
        return all(fact.known for fact in self.facts if fact.kind == kind)


class ErrandView(Struct, frozen=True):
    """Something that one command goes and does: a piece of legwork, or lying in wait."""

    offer: Offer  # its `credits` is the price
    where: str
    cell: Tile | None
    arrives: int
    hours: int  # spent there
    chance: float | None = None
    roll: str = ""  # the skill or power, and who rolls it
    terms: Terms = ()
    gives: tuple[FactKind, ...] = ()  # one for each fact that it could give, in order
    facts: int = 0  # how many of those a success gives
    more_at: int | None = None  # the successes that give one more
    warning_chance: float = 0.0  # that the mark hears of it
    share: int = 0  # the credits of the reward that are given up
    standing: int = 0
    rival: str = ""  # what it does to a rival: quits, delayed or fought
    delay_hours: int = 0
    haunt: Haunt | None = None  # where it lies in wait
    arranges: str = ""  # the name of the trait that it foils, or turns to account

    @property
    def with_rival(self) -> bool:
        return isinstance(self.offer.command, Investigate) and self.offer.command.rival is not None

    @property
    def ends(self) -> int:
        return self.arrives + 60 * self.hours
