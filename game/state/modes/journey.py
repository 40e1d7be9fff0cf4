"""The Long Road: where the party is, and what lies ahead."""

from typing import Literal

from msgspec import Struct

from game.protocol.rolls import Terms
from game.state.characters.actor import ItemInstance


class Route(Struct, frozen=True):
    biome: str
    encounter: str
    counts: tuple[int, ...]  # for each of the encounter's groups
    weather: str
    hours: int
    km: int
    read: Literal["nothing", "kind", "numbers"] = "nothing"  # what its tracks told


class Caravan(Struct):
    stock: list[ItemInstance]
    discount: int  # percent
    recruit: int | None = None
    fee: int = 0
    name: str = "Caravan"
    offers: list[str] | None = None  # what a town's counter does; a caravan does everything
    price_terms: Terms = ()  # the reasons for the discount, each as a percent added to the list price


class Camp(Struct):
    routes: list[Route]
    hidden: bool
    raided: bool = False
    called: bool = False  # a caravan has been sent for
    caravan: Caravan | None = None
    hiding_due: bool = False  # the roll to hide it is still to be made, when the party first rests


class Journey(Struct):
    biome: str
    leg: int = 0
    km: int = 0
    fights: int = 0
    felled: dict[str, int] = {}
    spoils: list[ItemInstance] = []
    camp: Camp | None = None
    route: Route | None = None  # the leg being travelled; none while a camp is raided
    meeting: str | None = None  # the encounter in hand
    detour: bool = False
    trackers: list[str] = []  # creatures that are following the party


class CharacterDraft(Struct):
    """A character being made."""

    source: str
    pregen: bool
    dice: tuple[int, ...] = ()
    points: int = 0
    picks: list[int] = []  # for each of the template's open choices
    choice_levels: list[int] = []
    dice_before: int = 0  # how many dice the game had rolled before this character's
