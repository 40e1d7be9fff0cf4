"""What makes one route of the Long Road differ from the next: its way, its cache, and perhaps a set piece."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from game.base.formula import Formula
from game.content.schema.combat.objectives import ObjectiveId
from game.content.schema.combat.scenery import SceneryId
from game.content.schema.fields import ZERO, BiomeId, Dice, EncounterId, ItemId, Record, formula

ByRisk = Annotated[Formula, formula("danger", "leg")]
FARTHEST = 1200  # metres
MOST_ITEMS = 100


class Crossing(Record):
    """A way over open ground, which decides how far off the foes are met."""

    name: str = Field(description="A few words for the route's card.")
    text: str = Field(description="What it means for a fight.")
    range: Dice | None = Field(default=None, description="Metres; by default, the ruleset's open range.")

    @model_validator(mode="after")
    def _range_fits_a_map(self) -> Self:
        if self.range and not 1 <= self.range.value(die=lambda sides: sides) <= FARTHEST:
            raise ValueError(f"`range` must come to between 1 and {FARTHEST} metres")
        return self


class Cache(Record):
    """What a route is known to hold, beyond the usual salvage. Winning its fight brings it."""

    name: str = Field(description="A few words for the route's card.")
    credits: ByRisk = Field(default=ZERO, description="For the hero.")
    xp: ByRisk = Field(default=ZERO, description="For each of the party.")
    items: list[ItemId] = Field(default=[], description="The kinds of item in it...")
    count: ByRisk = Field(default=ZERO, description="...and how many, taking those kinds in turn.")
    goods: ByRisk = Field(default=ZERO, description="Random items, from a tier above the leg's.")
    caravan: bool = Field(default=False, description="A caravan calls at the next camp.")

    @model_validator(mode="after")
    def _can_be_carried(self) -> Self:
        if self.count.given(danger=5, leg=1) > MOST_ITEMS:
            raise ValueError(f"`count` can come to too many: the limit is {MOST_ITEMS}")
        return self


class RoadPiece(Record):
    """A drawn field that the road offers every few legs."""

    scenery: SceneryId = Field(description="The drawing. Its name and text go on the route's card.")
    biome: BiomeId = Field(description="The country round it.")
    encounters: list[EncounterId] = Field(min_length=1, description="One that suits the leg is met there.")
    objective: ObjectiveId | None = Field(default=None, description="What the fight there is about.")
    cache: Cache = Field(description="What winning brings.")
