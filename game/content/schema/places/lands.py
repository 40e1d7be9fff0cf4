"""The overworld: its lands and its towns."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.fields import BiomeId, Entry, FactionId, ItemId, Record, Ref
from game.content.schema.places.sites import Band, FeatureId, SiteId

LandId = Annotated[str, Ref("land")]


class Land(Entry):
    """A biome of the overworld."""

    ground: BiomeId = Field(description="What its encounters are fought on.")
    minutes: int = Field(ge=1, description="To cross one cell on foot.")
    peril: int = Field(ge=0, le=100, description="Percent chance of an encounter in each cell.")
    danger: int = Field(ge=1, le=5, description="The worst encounter met here in the first act.")
    factions: dict[FactionId, int] = Field(default={}, description="Who is met here, by weight.")
    water: int = Field(default=0, description="Added to Survival rolls to find water.")
    wheels: bool = Field(default=True, description="Whether vehicles are any faster here.")
    tags: list[str] = Field(default=[], description="Words for conditions to test with `at`.")
    regions: int = Field(default=1, ge=1, le=20, description="How many stretches of it the world has.")
    size: int = Field(default=7, ge=2, le=30, description="Cells from the middle of one to its edge.")
    stretch: float = Field(default=1, ge=1, le=4, description="Draws each out into a belt or a range.")
    lies: Band = Field(default=Band(), description="Where their middles are. None of it is nearer.")
    claims: list[str] = Field(
        default=[], description="Sites with one of these tags lie deep in it. Roads and settlers keep out."
    )


class Landmark(Record):
    """A settlement that every world has."""

    name: str = Field(min_length=1, max_length=80, description="What the map calls it.")
    land: LandId = Field(description="Where it stands.")


class Town(Entry):
    """A megacity, or a kind of settlement."""

    city: bool = Field(default=False, description="A megacity, not a settlement.")
    count: int = Field(default=1, ge=0, le=100, description="How many the world has.")
    names: list[str] = Field(default=[], description="For settlements; a city goes by its own name.")
    lands: list[LandId] = Field(default=[], description="Where it stands. Empty: anywhere.")
    faction: FactionId = Field(description="Who runs it.")
    district: SiteId = Field(description="How its streets are laid out.")
    services: list[FeatureId] = Field(description="The shops and offices in it.")
    tier: int = Field(default=1, ge=1, le=9, description="The best goods sold here.")
    markup: dict[str, int] = Field(default={}, description="Percent added, by service id.")
    staples: dict[FeatureId, list[ItemId]] = Field(
        default={}, description="What is always in stock here besides a service's own staples, by service id."
    )
    banned: list[str] = Field(default=[], description="Tags of items that are not sold openly.")
    drifts: bool = Field(default=False, description="It moves about the map.")
    tags: list[str] = Field(default=[], description="Words for conditions to test with `at`.")
    hub: bool = Field(default=False, description="The city in the middle, from which distances are measured.")
    lies: Band = Field(default=Band(), description="How far out it stands.")
    side: Literal["north", "east", "south", "west"] | None = Field(
        default=None, description="A city's side of the map."
    )
    near: int = Field(default=0, ge=0, le=10, description="How many settlements are a day from the hub.")
    landmarks: list[Landmark] = Field(default=[], description="Part of the count.")
