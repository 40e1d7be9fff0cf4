"""The overworld: its lands and its towns."""

from typing import Annotated

from pydantic import Field

from game.content.schema.fields import BiomeId, Entry, FactionId, Ref
from game.content.schema.sites import FeatureId, SiteId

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


class Town(Entry):
    """A megacity, or a kind of settlement."""

    city: bool = False
    count: int = Field(default=1, ge=0, le=100, description="How many the world has.")
    names: list[str] = Field(default=[], description="For settlements; a city goes by its own name.")
    lands: list[LandId] = Field(default=[], description="Where it stands. Empty: anywhere.")
    faction: FactionId
    district: SiteId = Field(description="How its streets are laid out.")
    services: list[FeatureId]
    tier: int = Field(default=1, ge=1, le=9, description="The best goods sold here.")
    markup: dict[str, int] = Field(default={}, description="Percent added for a service id or an item tag.")
    banned: list[str] = Field(default=[], description="Tags of items that are not sold openly.")
    drifts: bool = False
    tags: list[str] = Field(default=[], description="Words for conditions to test with `at`.")
