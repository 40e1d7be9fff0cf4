"""Places that are walked: sites, districts, their set pieces, and the features in them."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.fields import Entry, ItemId, Record, Ref, TerrainId
from game.content.schema.items import Slot

FeatureId = Annotated[str, Ref("feature")]
SiteId = Annotated[str, Ref("site")]


class Counter(Record):
    """What a service buys, sells and does."""

    slots: list[Slot] = Field(default=[], description="It stocks items for these slots...")
    tags: list[str] = Field(default=[], description="...or with these tags.")
    staples: list[ItemId] = []
    stock: int = Field(default=0, ge=0, le=100)
    illicit: bool = Field(default=False, description="Stocks what is banned, and a tier above the town's.")
    markup: int = Field(default=0, description="Percent.")
    offers: list[Literal["buys", "reloads", "surgeon", "teacher", "robomancer", "hires", "contracts"]] = []


class Feature(Entry):
    """Something on a map that can be used. The events that name it say what using it does."""

    role: Literal["exit", "down", "up", "heart", "barrier", "trap", "thing", "service"] = Field(
        description="A quest's goal lies at a `heart`. A hidden `trap` is sprung by a step."
    )
    closed: TerrainId | None = Field(default=None, description="A barrier's terrain...")
    opened: TerrainId | None = Field(default=None, description="...and what that becomes.")
    counter: Counter | None = None
    art: str = ""


class Site(Entry):
    """A kind of place to explore, or the layout of a town's district."""

    count: int = Field(default=0, ge=0, le=100, description="How many the world has.")
    names: list[str] = []
    lands: list[Annotated[str, Ref("land")]] = Field(default=[], description="Empty: anywhere.")
    levels: int = Field(default=1, ge=1, le=9)
    light: Annotated[str, Ref("light")] | None = Field(default=None, description="Indoors; else the sky's.")
    tags: list[str] = Field(default=[], description="Words for conditions and quests to find it by.")


class Prefab(Entry):
    """A set piece, drawn as text."""
