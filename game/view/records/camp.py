"""The camp, the routes that lead from it, and traders."""

from msgspec import Struct

from game.protocol.rolls import Terms
from game.view.records.characters import ItemView, Line, Sheet
from game.view.records.offers import Offer


class RouteView(Struct, frozen=True):
    biome: str
    name: str
    text: str
    weather: str
    light: str  # on arrival
    hours: int
    km: int
    range: str
    danger: int
    xp: int
    tracks: str  # what the tracks show of the foes; empty if they could not be read
    art: str | None
    warning: str
    travel: Offer
    light_id: str = ""
    weather_id: str = ""
    crossing: Line | None = None  # the way over the ground, which decides the range
    objective: Line | None = None  # what the fight is about; `detail` is its reward and its price
    cache: Line | None = None  # what winning brings; `detail` lists it
    set_piece: Line | None = None  # the drawn field, if it has one


class Ware(Struct, frozen=True):
    """An item for sale or among the spoils, with the commands that apply to it."""

    item: ItemView
    offers: tuple[Offer, ...]


class HireView(Struct, frozen=True):
    """Someone who is for hire. Their trick, want and line are in the sheet's `story`."""

    sheet: Sheet
    offer: Offer
    pitch: str = ""


class HiringView(Struct, frozen=True):
    """What a bar offers: those for hire, paying off those in the party, and the case for going alone."""

    hires: tuple[HireView, ...]
    dismissals: tuple[Offer, ...]
    alone: Line | None


class CaravanView(Struct, frozen=True):
    """A trader: a caravan on the road, or a counter in a town."""

    name: str
    offers: tuple[str, ...] | None  # a town counter's services; None for a caravan, which has them all
    discount: int
    stock: tuple[Ware, ...]
    services: tuple[Offer, ...]
    recruit: Sheet | None
    price_terms: Terms = ()  # the reasons for the discount, each as a percent added to the list price
    hiring: HiringView | None = None  # only in a bar


class CampView(Struct, frozen=True):
    biome: str
    place: str
    light: str
    brightness: float
    raid_percent: int
    routes: tuple[RouteView, ...]
    spoils: tuple[Ware, ...]
    rests: tuple[Offer, ...]
    actions: tuple[Offer, ...]
    caravan: CaravanView | None
    # The chance that the first rest hides the camp, which ends the risk of a raid. None if no roll is due.
    hide_chance: float | None = None
