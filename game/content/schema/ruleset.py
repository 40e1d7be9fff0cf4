"""The figures of the rules, and the content that fills each role the engine needs."""

from typing import Annotated, Literal

from pydantic import Field

from game.base.formula import Formula
from game.content.schema.fields import Amount, Dice, Entry, ItemId, Record, StatusId, formula
from game.content.schema.items import Issued
from game.content.schema.verbs import Attack, Roll

Switch = Literal["long_range_by_half", "uncounted_reloads", "no_megasuccess", "ask_defence"]
OfLevel = Annotated[Formula, formula("n")]
OfStrength = Annotated[Formula, formula("st")]


class Option(Entry):
    """A reading of the rules that a player can choose at the start of a game."""

    switch: Switch


class D20(Record):
    sides: int = Field(ge=2, le=100)
    threshold: int
    fumble: int
    megasuccess: int


class Body(Record):
    lf: OfStrength
    mr: OfStrength
    healing: OfStrength
    carry: OfStrength
    throw: OfStrength
    sight: int = Field(ge=1)
    powers_per_round: Amount
    powers_known: Amount
    skill_limit: int


class Scale(Record):
    tile: int = Field(ge=1, description="Metres.")
    diagonal: int = Field(ge=1)
    round_seconds: int = Field(ge=1)
    run: int = Field(ge=1, description="Times MR.")
    charge_approach: int
    height_step: float = Field(description="Metres of difference that count as above or below.")
    enclosed_range: Dice
    open_range: Dice


class Combat(Record):
    initiative: Literal["each_round", "once"] = Field(
        default="each_round", description="When its dice are rolled. Modifiers count afresh each round."
    )
    defences: int | None = Field(
        default=None, ge=0, description="Dodges and parries that one can make in a round; else any number."
    )
    most_wear: int = Field(default=3, ge=0, le=99, description="The points of wear that one item can have.")
    improvised: Attack
    sweep_skill: int = Field(description="The least skill that allows a sweep.")
    fumble_tiles: Dice
    scatter: Annotated[Formula, formula("failures")] = Field(description="Metres by which a throw misses.")
    overwatch_arc: int = Field(ge=1, le=360)
    dive: int = Field(description="Times MR that the ambushed may dive for cover.")
    passing_distance: int = Field(description="Metres at which foes pass a party that hides.")
    surrender_distance: int = Field(description="Metres within which the broken give up rather than run.")
    hurt_share: float = Field(description="A side at or below this share of its LF is hurt, for parley.")
    gun_noise: int
    close_noise: int
    run_noise: int
    lookout_rounds: int = Field(ge=1, description="Rounds between perception rolls of the unwary.")
    lost_rounds: int = Field(ge=1, description="Rounds out of sight before a foe is lost.")
    stall_rounds: int = Field(
        ge=1, description="Rounds with no harm done and no ground closed that end a fight."
    )
    idle_rounds: int = Field(
        default=300, ge=1, description="Rounds with no decision for the player that end a fight."
    )
    flee_distance: int = Field(description="Metres at which the routed get away.")
    chase_rounds: int = Field(ge=1, description="Rounds without gaining before a beast gives up a chase.")
    free_passage: int = Field(description="Parley successes at which no price is asked.")
    demand_surrender: int = Field(description="Parley successes at which beaten foes give up.")


class Checks(Record):
    dodge: Roll
    resist: Roll
    death_roll: Roll
    perception: Roll
    stealth: Roll
    throw: Roll
    interrupt: Roll
    keep_footing: Roll
    break_off: Roll
    morale: Roll
    parley: list[Roll] = Field(min_length=1, description="The speaker uses the best of these.")


class Roles(Record):
    unarmed: ItemId
    surprised: StatusId
    asleep: StatusId
    waiting: StatusId
    overwatch: StatusId
    prone: StatusId
    routed: StatusId
    surrendered: StatusId


class Generation(Record):
    raise_cost: OfLevel = Field(description="Points to reach level n.")
    skill_levels: Dice
    reloads: Dice
    cash: Dice
    kit: list[Issued]


class Experience(Record):
    """Each formula prices level n."""

    new_skill: int
    skill_used: OfLevel
    skill_unused: OfLevel
    new_power: int
    power_used: OfLevel
    power_unused: OfLevel
    characteristic: OfLevel
    machine_xp: Annotated[Formula, formula("xp")]
    machine_credits: Annotated[Formula, formula("xp")]


class Ruleset(Entry):
    d20: D20
    body: Body
    scale: Scale
    combat: Combat
    checks: Checks
    roles: Roles
    generation: Generation
    experience: Experience
