"""The records that shops, trainers and workbenches show."""

from typing import Literal

from msgspec import Struct

from game.view.records import ItemView, Offer

# What a row of odds measures. `figure` is a plain number, such as MR.
Measure = Literal["hit", "drop", "dropped", "skill", "figure"]


class OddsChange(Struct, frozen=True):
    """One chance or figure, before and after."""

    measure: Measure
    label: str
    before: str
    after: str
    gain: float  # above 0 if the change is for the better; for a chance, by how much


class BenchJob(Struct, frozen=True):
    """Fitting one part to one item, or stripping it."""

    part: ItemView
    host: ItemView
    socket: str  # empty if the part takes none
    strips: bool
    offer: Offer  # its `text` gives the odds and the cost of failure
    chance: float
    breaks: float  # the chance that the part is lost
    replaces: ItemView | None  # the part that is in its socket


class BenchView(Struct, frozen=True):
    name: str
    jobs: tuple[BenchJob, ...]


class JunkView(Struct, frozen=True):
    """What selling all junk would sell. There is one offer for each item, so a stack has several."""

    items: tuple[ItemView, ...]
    sales: tuple[Offer, ...]
    credits: int
