"""A character or creature. Only base stats are stored: the rules derive the rest on demand."""

from typing import Literal

from msgspec import Struct

from game.base.geometry import Tile
from game.content.schema.fields import Characteristic
from game.content.schema.items import Place


class ItemInstance(Struct, frozen=True):
    """An item that exists in the world."""

    id: int
    kind: str  # the item's id in the content
    place: Place = "pack"
    count: int = 1
    level: int = 0
    host: int | None = None  # the id of the item that this one is fitted to
    loaded: bool = True
    wear: int = 0
    # Only for the uncounted ammunition method.
    supply: Literal["full", "low", "out"] = "full"
    # The companion who joined with it. Nobody else can take it, and it cannot be sold.
    belongs_to: int | None = None


class ActiveStatus(Struct, frozen=True):
    """A status, helpful or harmful, that is currently on an actor."""

    kind: str
    rounds: int | None = None  # rounds left, or None if it does not count down
    level: int = 0
    source: int | None = None  # the id of the actor who caused it
    side: int | None = None  # the side that the bearer fights for while it lasts
    tile: Tile | None = None


class Actor(Struct, eq=False):
    id: int
    name: str
    kind: Literal["template", "creature"]
    origin: str  # the id of its template or creature in the content
    art: str
    profile: str  # the id of its AI profile
    scores: dict[Characteristic, int]
    lf: int = 0  # current Life Force (hit points)
    printed_lf: int | None = None  # a creature's own maximum LF, used in place of the formula
    burnt_lf: int = 0  # how much has been burnt off its maximum LF
    natural_ar: int = 0  # armour rating without any gear
    hand: Literal["right", "left"] = "right"

    skills: dict[str, int] = {}
    powers: dict[str, int] = {}
    abilities: dict[str, int] = {}
    disadvantages: list[str] = []
    statuses: list[ActiveStatus] = []

    items: list[ItemInstance] = []
    reloads: dict[str, int] = {}  # spare reloads, by the gun's item id
    credits: int = 0
    xp: int = 0
    practised: list[str] = []  # skills and powers used in this adventure, as "kind.id"

    side: int = 0
    commanded: bool = False  # the player controls it, not the AI
    tile: Tile = (0, 0)
    facing: int = 0  # an index in `geometry.DIRECTIONS`
    gone: Literal["dead", "fled"] | None = None
    felled_by: str = ""
    watching: Tile | None = None  # the middle of an overwatch arc
    nerve_tested_at: int | None = None  # its side's LF at its last morale roll

    @property
    def conscious(self) -> bool:
        return self.lf > 0 and self.gone is None

    def item(self, item_id: int | None) -> ItemInstance | None:
        return next((item for item in self.items if item.id == item_id), None)

    def status(self, kind: str) -> ActiveStatus | None:
        return next((status for status in self.statuses if status.kind == kind), None)
