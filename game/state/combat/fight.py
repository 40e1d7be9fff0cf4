"""One encounter on the tactical map."""

from typing import Literal

from msgspec import Struct

from game.base.geometry import Tile
from game.content.schema.vocabulary import Occasion
from game.protocol.events import Outcome, Sense
from game.state.characters.actor import ItemInstance
from game.state.map.ground import Ground

PARTY = 0


class Sighting(Struct, frozen=True):
    """Where a side last knew a foe to be."""

    tile: Tile
    round: int
    sense: Sense = "sight"
    noticed: bool = False  # picked out, so it is seen whenever a line is clear
    seen: bool = False  # in sight now
    impression: str = ""  # what an instrument makes of it


class Side(Struct):
    faction: str | None = None
    alert: bool = False
    sightings: dict[int, Sighting] = {}
    studied: list[int] = []
    met: list[int] = []  # those of the party whom its leader has had a good look at
    parleyed_at: int | None = None  # its LF when it was last talked to
    nearest: int | None = None  # the closest that it has come to a foe
    gained_round: int = 0  # when it last came closer or struck a blow
    implacable: bool = False  # it came for the party, and will not be bought or talked down


class Pile(Struct):
    tile: Tile
    item: ItemInstance
    owner: int | None = None


class Cloud(Struct, frozen=True):
    status: str
    tile: Tile
    radius: int
    rounds: int


class OrderSnapshot(Struct, frozen=True):
    """What a repeating order watches for a change in."""

    party_lf: int
    foe_lf: int
    known: tuple[int, ...]
    sees_target: bool
    band: int
    foe_band: int
    threatened: bool
    hunted: bool
    loaded: bool
    engaged: tuple[int, ...] = ()  # the foes in close combat with whoever has the order
    held: tuple[int, ...] = ()  # the items in its hands
    ailments: int = 0  # how many harmful statuses it has


class StandingOrder(Struct):
    """An order that repeats."""

    actor: int
    kind: Literal["advance", "hold", "withdraw", "travel"]
    bearings: OrderSnapshot
    target: int | None = None
    tile: Tile | None = None
    phases: int = 0
    moved_in: int | None = None  # the last round in which it acted
    walking: bool = False


class Fight(Struct, eq=False):
    ground: Ground
    light: str
    weather: str
    sides: list[Side]
    range_dice: tuple[int, ...] = ()
    range_metres: int = 0
    round: int = 0
    quiet: bool = False  # nobody is fighting yet, so this round has no initiative
    initiative: dict[int, int] = {}
    initiative_dice: dict[int, int] = {}  # kept only where they are rolled once a fight
    defended: dict[int, int] = {}  # defences made this round, where they are limited
    unasked: list[Occasion] = []  # the player wants no more of these reactions in this fight
    queue: list[int] = []  # still to act this round
    piles: list[Pile] = []
    clouds: list[Cloud] = []
    standing_order: StandingOrder | None = None
    eventful_round: int = 0
    asked_round: int = 0  # when the player last had a phase to decide
    outcome: Outcome | None = None
    captors: int | None = None  # the side that the party gave up to
    hero_fell: bool = False  # the hero was down when the fight ended
