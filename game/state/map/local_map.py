"""One encounter on the tactical map."""

from typing import Literal

from game.base.geometry import Tile
from game.content.schema.fields import FactionId, LightId, StatusId, WeatherId
from game.content.schema.vocabulary import Occasion
from game.protocol.events import Outcome, Sense
from game.state.characters.actor import ItemInstance
from game.state.map.ground import Ground
from game.state.record import FrozenRecord, StateRecord

PARTY = 0  # the party's index in `Fight.sides`


class Sighting(FrozenRecord, frozen=True):
    """Where a side last knew a foe to be."""

    tile: Tile
    round: int
    sense: Sense = "sight"
    noticed: bool = False  # the foe has been spotted, so it is seen whenever the line of sight is clear
    seen: bool = False  # in sight now
    impression: str = ""  # how a sensor describes the foe


class Side(StateRecord):
    """One team in a fight, and what it knows."""

    faction: FactionId | None = None
    alert: bool = False
    sightings: dict[int, Sighting] = {}  # by the foe's actor id
    studied: list[int] = []  # ids of the actors that it has studied
    met: list[int] = []  # ids of the party members whom its leader has had a good look at
    parleyed_at: int | None = None  # its total LF at the last parley
    nearest: int | None = None  # the closest that it has come to a foe, in metres
    gained_round: int = 0  # the last round in which it came closer or attacked
    implacable: bool = False  # it came for the party, and will not be bought or talked down


class Pile(StateRecord):
    """An item lying on the ground."""

    tile: Tile
    item: ItemInstance
    owner: int | None = None  # the actor who dropped or threw it


class Cloud(FrozenRecord, frozen=True):
    """An area, such as smoke or gas, that gives a status to whoever is in it."""

    status: StatusId
    tile: Tile
    radius: int
    rounds: int


class OrderSnapshot(FrozenRecord, frozen=True):
    """The facts that a standing order compares between phases to decide whether to stop."""

    party_lf: int
    foe_lf: int
    known: tuple[int, ...]  # ids of the foes that the party knows of
    sees_target: bool
    band: int  # the range to the target, as an index in `standing_orders.BANDS`
    foe_band: int  # the nearest range band that any foe's gun has on the actor
    threatened: bool  # a foe could reach the actor by running for two phases
    hunted: bool  # the foes are aware of the party
    loaded: bool  # none of the actor's ready weapons is empty
    engaged: tuple[int, ...] = ()  # the foes in close combat with whoever has the order
    held: tuple[int, ...] = ()  # the items in its hands
    ailments: int = 0  # how many harmful statuses it has


class StandingOrder(StateRecord):
    """A player's order that repeats each round until something changes."""

    actor: int
    kind: Literal["advance", "hold", "withdraw", "travel"]
    bearings: OrderSnapshot  # how things stood at the last check
    target: int | None = None
    tile: Tile | None = None
    phases: int = 0  # how many phases it has run for
    moved_in: int | None = None  # the last round in which it acted
    walking: bool = False  # travel at a walk, not a run


class LocalMap(StateRecord, eq=False):
    """The open tactical map. It also exists while the party explores a level with no foes about."""

    ground: Ground
    light: LightId
    weather: WeatherId
    sides: list[Side]
    range_dice: tuple[int, ...] = ()
    range_metres: int = 0
    round: int = 0
    quiet: bool = False  # nobody is fighting yet, so this round has no initiative
    initiative: dict[int, int] = {}
    initiative_dice: dict[int, int] = {}  # kept only if initiative is rolled once a fight
    defended: dict[int, int] = {}  # defences made this round by each actor, if the rules limit them
    unasked: list[Occasion] = []  # kinds of reaction that the player has turned off for this fight
    queue: list[int] = []  # ids of the actors still to act this round
    piles: list[Pile] = []
    clouds: list[Cloud] = []
    standing_order: StandingOrder | None = None
    eventful_round: int = 0  # the last round in which the fight made progress, to detect a stalemate
    asked_round: int = 0  # the last round in which the player was asked to act
    outcome: Outcome | None = None
    captors: int | None = None  # the side that the party gave up to
    hero_fell: bool = False  # the hero was down when the fight ended
