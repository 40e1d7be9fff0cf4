"""What only the Long Road stores: its legs, and the routes to choose from."""

from typing import Literal

from game.state.modes.journey import Meeting
from game.state.record import StateRecord


class Route(Meeting, frozen=True):
    """One leg that the party can travel, and the encounter that waits on it."""

    hours: int
    km: int
    read: Literal["nothing", "kind", "numbers"] = "nothing"  # how much the party learned from the tracks
    crossing: str = ""  # a key of the road's `crossings`; empty in streets and on a set piece
    cache: str = ""  # a key of the road's `caches`
    piece: str = ""  # a key of the road's `set_pieces`


class LongRoad(StateRecord):
    leg: int = 0  # how many legs are behind the party
    routes: list[Route] = []  # the choice at the current camp
    route: Route | None = None  # the leg being travelled; none while a camp is raided
    caravan_due: bool = False  # the last leg's cache brings a caravan to the next camp
