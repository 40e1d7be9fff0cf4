"""Encounters, light and weather, and the settings of the Long Road mode."""

from typing import Annotated

from pydantic import Field

from game.base.formula import Formula
from game.content.schema.combat.objectives import ObjectiveId
from game.content.schema.combat.scenery import SceneryId
from game.content.schema.fields import (
    ONE,
    BiomeId,
    CreatureId,
    Dice,
    EndRuleId,
    Entry,
    ItemId,
    Record,
    StatusId,
    TemplateId,
    formula,
)
from game.content.schema.items import Deck
from game.content.schema.modes.routes import Cache, Crossing, RoadPiece
from game.content.schema.rolls import Roll
from game.content.schema.workbench import Bench, FindRules

ByLeg = Annotated[Formula, formula("leg", dice=True)]


class Light(Entry):
    """A level of light."""

    tags: list[str] = Field(default=[], description="Added to rolls that need sight.")
    hours: list[Annotated[int, Field(ge=0, le=23)]] = Field(
        default=[], description="The hours of the day that have it."
    )
    camp: bool = Field(default=False, description="Travellers stop for it, unless told to press on.")
    brightness: float = Field(ge=0, le=1, description="From 0, black, to 1, daylight.")


class Weather(Entry):
    """A state of the sky."""

    tags: list[str] = Field(default=[], description="Added to rolls that need sight or hearing.")
    weight: int = Field(ge=0, description="How common it is.")
    grounds_fliers: bool = Field(default=False, description="Nobody flies in it.")
    wind: int = Field(
        default=0,
        ge=0,
        le=100,
        description="The percent of rounds in which gas drifts a tile. It drives fire too.",
    )


class Haunting(Record):
    """A chance that a creature is possessed."""

    by: CreatureId = Field(description="The possessor.")
    status: StatusId = Field(description="What the host bears.")
    percent: int = Field(ge=0, le=100, description="The chance.")


class Group(Record):
    """Creatures of one kind in an encounter."""

    creature: CreatureId = Field(description="What they are.")
    count: Dice = Field(default=ONE, description="How many.")
    haunted: Haunting | None = Field(default=None, description="A chance of possession.")


class Encounter(Entry):
    """An encounter. Its name is what a tracker reads in the sand."""

    groups: list[Group] = Field(
        min_length=1, description="Who is met. The first one's faction decides in which lands."
    )
    rivals: list[Group] = Field(default=[], description="A third side, hostile to both.")
    biomes: list[BiomeId] = Field(default=[], description="Empty: anywhere.")
    first_leg: int = Field(default=1, ge=1, description="The first leg of the Long Road with it.")
    last_leg: int | None = Field(default=None, description="The last; by default, none.")
    weight: int = Field(default=10, ge=1, description="How common it is.")
    danger: int = Field(ge=1, le=5, description="From 1, slight, to 5, deadly.")
    drawn_by: str | None = Field(default=None, description="Likelier in a campaign if the party has this.")
    sleeps: bool = Field(default=False, description="May be found asleep at night.")
    end_rule: EndRuleId | None = Field(default=None, description="What ends the fight, if not the usual.")
    objective: ObjectiveId | None = Field(default=None, description="What the fight is about.")
    staging: SceneryId | None = Field(default=None, description="The props that its text describes.")
    raids: bool = Field(default=False, description="May fall on a camp.")


class Road(Entry):
    """The figures of the Long Road, and of camps and trade."""

    biomes: list[BiomeId] = Field(min_length=1, description="The ground that routes cross.")
    start_hour: int = Field(ge=0, le=23, description="When a run sets out.")
    routes: int = Field(ge=1, le=5, description="How many ways on are offered.")
    crossings: dict[str, Crossing] = Field(default={}, description="Each route over open ground takes one.")
    caches: dict[str, Cache] = Field(default={}, description="Each route holds one.")
    set_pieces: dict[str, RoadPiece] = Field(default={}, description="Drawn fields, offered in turn.")
    first_set_piece: int = Field(default=2, ge=1, description="The first leg that offers one.")
    set_piece_every: int = Field(default=3, ge=1, description="Legs from one to the next.")
    leg_hours: Dice = Field(description="How long a leg takes.")
    leg_km: Dice = Field(description="How far a leg goes.")
    detour_hours: int = Field(ge=0, description="Lost by straying or going round.")
    xp: Annotated[Formula, formula("danger")] = Field(description="For a leg fought or talked through.")
    xp_avoided: int = Field(ge=0, description="For a leg whose encounter is avoided.")
    tier: Annotated[Formula, formula("leg")] = Field(description="The best goods found on a leg.")
    cache_credits: Annotated[Formula, formula("danger", dice=True)] = Field(description="Credits in a cache.")
    cache_items: Annotated[Formula, formula("danger", dice=True)] = Field(description="Items in a cache.")
    sleep_percent: int = Field(ge=0, le=100, description="The chance that sleepers are found asleep.")
    raid_percent: int = Field(ge=0, le=100, description="For each hour in a camp that is not hidden.")
    max_rest_hours: int = Field(ge=1, le=48, description="The longest rest.")
    caravan_every: int = Field(ge=1, description="Legs between caravans.")
    stock: int = Field(ge=1, description="Random goods in a caravan.")
    staples: list[ItemId] = Field(description="What every caravan has.")
    weapon_percent: int = Field(
        default=100,
        ge=1,
        le=100,
        description="Of each skill's weapons, the share that a campaign's shops sell.",
    )
    staple_count: int = Field(
        default=3, ge=1, le=99, description="How many of a staple a shop has, if it stacks."
    )
    sell_percent: int = Field(ge=0, le=100, description="Of its cost, paid for an item.")
    wear_percent: int = Field(default=10, ge=0, le=100, description="Off its cost, for each point of wear.")
    typical_foes: list[CreatureId] = Field(default=[], description="Shops give odds against these.")
    benches: dict[str, Bench] = Field(default={}, description="The first that is at hand is used.")
    finds: dict[Deck, FindRules] = Field(default={}, description="How each deck of finds is dealt.")
    haggle_percent: Annotated[Formula, formula("successes")] = Field(description="Taken off prices.")
    suit_surcharge_percent: int = Field(ge=0, description="Of an implant's price, to build it into a suit.")
    repair_cost: int = Field(ge=0, description="Credits for each LF of a machine body.")
    repair_minutes: int = Field(ge=0, description="For each LF.")
    companions: list[TemplateId] = Field(description="Who can be hired.")
    max_companions: int = Field(ge=0, description="The most at one time.")
    hire_cost: ByLeg = Field(description="Credits to hire one.")
    count_successes: int = Field(description="Successes at which tracks also tell numbers.")
    tracking: Roll = Field(description="The roll to read what lies ahead.")
    navigation: Roll = Field(description="The roll to keep on course.")
    camping: Roll = Field(description="The roll to hide a camp.")
    haggling: Roll = Field(description="The roll for better prices.")
