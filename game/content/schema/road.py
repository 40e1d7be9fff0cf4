"""The Long Road: its encounters, its skies and its figures."""

from typing import Annotated

from pydantic import Field

from game.base.formula import Formula
from game.content.schema.fields import (
    ONE,
    BiomeId,
    CreatureId,
    Dice,
    Entry,
    ItemId,
    Record,
    StatusId,
    TemplateId,
    formula,
)
from game.content.schema.verbs import Roll

ByLeg = Annotated[Formula, formula("leg", dice=True)]


class Light(Entry):
    tags: list[str] = Field(default=[], description="Added to rolls that need sight.")
    hours: list[Annotated[int, Field(ge=0, le=23)]] = []
    camp: bool = Field(default=False, description="Travellers stop for it, unless told to press on.")
    brightness: float = Field(ge=0, le=1)


class Weather(Entry):
    tags: list[str] = Field(default=[], description="Added to rolls that need sight or hearing.")
    weight: int = Field(ge=0)
    grounds_fliers: bool = False


class Haunting(Record):
    by: CreatureId
    status: StatusId
    percent: int = Field(ge=0, le=100)


class Group(Record):
    creature: CreatureId
    count: Dice = ONE
    haunted: Haunting | None = None


class Meeting(Entry):
    """An encounter. Its name is what a tracker reads in the sand."""

    groups: list[Group] = Field(min_length=1)
    rivals: list[Group] = Field(default=[], description="A third side, hostile to both.")
    biomes: list[BiomeId] = Field(default=[], description="Empty: anywhere.")
    first_leg: int = Field(default=1, ge=1)
    last_leg: int | None = None
    weight: int = Field(default=10, ge=1)
    danger: int = Field(ge=1, le=5)
    drawn_by: str | None = Field(default=None, description="Likelier in a campaign if the party has this.")
    sleeps: bool = Field(default=False, description="May be found asleep at night.")
    raids: bool = Field(default=False, description="May fall on a camp.")


class Road(Entry):
    biomes: list[BiomeId] = Field(min_length=1)
    start_hour: int = Field(ge=0, le=23)
    routes: int = Field(ge=1, le=5)
    leg_hours: Dice
    leg_km: Dice
    detour_hours: int = Field(ge=0)
    xp: Annotated[Formula, formula("danger")] = Field(description="For a leg fought or talked through.")
    xp_avoided: int = Field(ge=0)
    tier: Annotated[Formula, formula("leg")]
    cache_credits: Annotated[Formula, formula("danger", dice=True)]
    cache_items: Annotated[Formula, formula("danger", dice=True)]
    sleep_percent: int = Field(ge=0, le=100)
    raid_percent: int = Field(ge=0, le=100, description="For each hour in a camp that is not hidden.")
    max_rest_hours: int = Field(ge=1, le=48)
    caravan_every: int = Field(ge=1)
    stock: int = Field(ge=1)
    staples: list[ItemId] = Field(description="What every caravan has.")
    sell_percent: int = Field(ge=0, le=100)
    haggle_percent: Annotated[Formula, formula("successes")] = Field(description="Taken off prices.")
    suit_surcharge_percent: int = Field(ge=0)
    repair_cost: int = Field(ge=0, description="Credits for each LF of a machine body.")
    repair_minutes: int = Field(ge=0, description="For each LF.")
    companions: list[TemplateId]
    max_companions: int = Field(ge=0)
    hire_cost: ByLeg
    count_successes: int = Field(description="Successes at which tracks also tell numbers.")
    tracking: Roll
    navigation: Roll
    camping: Roll
    haggling: Roll
