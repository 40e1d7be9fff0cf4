"""What makes one route of the Long Road differ from the next: its way, its cache, and perhaps a set piece."""

from typing import Annotated

from pydantic import Field

from game.base.formula import Formula
from game.content.schema.fields import ZERO, BiomeId, Dice, EncounterId, ItemId, Record, formula
from game.content.schema.objectives import ObjectiveId
from game.content.schema.scenery import SceneryId

ByRisk = Annotated[Formula, formula("danger", "leg")]


class Crossing(Record):
    """A way over open ground, which decides how far off the foes are met."""

    name: str = Field(description="A few words for the route's card.")
    text: str = Field(description="What it means for a fight.")
    range: Dice | None = Field(default=None, description="Metres; by default, the ruleset's open range.")


class Cache(Record):
    """What a route is known to hold, beyond the usual salvage. Winning its fight brings it."""

    name: str = Field(description="A few words for the route's card.")
    credits: ByRisk = Field(default=ZERO, description="For the hero.")
    xp: ByRisk = Field(default=ZERO, description="For each of the party.")
    items: list[ItemId] = Field(default=[], description="The kinds of item in it...")
    count: ByRisk = Field(default=ZERO, description="...and how many, taking those kinds in turn.")
    goods: ByRisk = Field(default=ZERO, description="Random items, from a tier above the leg's.")
    caravan: bool = Field(default=False, description="A caravan calls at the next camp.")


class RoadPiece(Record):
    """A drawn field that the road offers every few legs."""

    scenery: SceneryId = Field(description="The drawing. Its name and text go on the route's card.")
    biome: BiomeId = Field(description="The country round it.")
    encounters: list[EncounterId] = Field(min_length=1, description="One that suits the leg is met there.")
    objective: ObjectiveId | None = Field(default=None, description="What the fight there is about.")
    cache: Cache = Field(description="What winning brings.")
