"""The `[ruleset]` table: the rules' numbers, and the ids of the content that the engine relies on."""

from typing import Annotated, Literal

from pydantic import Field

from game.base.formula import Formula
from game.content.schema.fields import Amount, Dice, EndRuleId, Entry, ItemId, Record, StatusId, formula
from game.content.schema.items import Issued
from game.content.schema.places.stealth import Stealth
from game.content.schema.rolls import Roll
from game.content.schema.verbs import AttackSpec

Switch = Literal["long_range_by_half", "uncounted_reloads", "no_megasuccess", "ask_defence"]
OfLevel = Annotated[Formula, formula("n")]
OfStrength = Annotated[Formula, formula("st")]


class RuleOption(Entry):
    """A reading of the rules that a player can choose at the start of a game."""

    switch: Switch = Field(description="The reading that it turns on.")


class D20Rules(Record):
    """The die that every check is made with."""

    sides: int = Field(ge=2, le=100, description="Its faces.")
    threshold: int = Field(description="Each point of a total above this is a success.")
    fumble: int = Field(description="The face that fumbles.")
    megasuccess: int = Field(description="The face that is a megasuccess.")


class Body(Record):
    """What follows from a character's characteristics."""

    lf: OfStrength = Field(description="Life force.")
    mr: OfStrength = Field(description="Metres walked in a round.")
    healing: OfStrength = Field(description="LF regained in an hour.")
    carry: OfStrength = Field(description="kg carried without penalty.")
    throw: OfStrength = Field(description="Metres that one can throw.")
    sight: int = Field(ge=1, description="Metres that one can see.")
    powers_per_round: Amount = Field(description="Psi uses in a round.")
    powers_known: Amount = Field(description="The most powers that one can learn.")
    skill_limit: int = Field(description="The highest level of a skill.")


class Scale(Record):
    """Distance and time."""

    tile: int = Field(ge=1, description="Metres.")
    diagonal: int = Field(ge=1, description="Metres of a diagonal step.")
    round_seconds: int = Field(ge=1, description="The length of a round.")
    run: int = Field(ge=1, description="Times MR.")
    charge_approach: int = Field(description="Metres of run-up that a charge needs.")
    height_step: float = Field(description="Metres of difference that count as above or below.")
    ledge: float = Field(
        default=1.5, gt=0, description="Metres of drop from one tile to the next that make a shove a fall."
    )
    enclosed_range: Dice = Field(description="Metres at which sides meet in streets or rooms.")
    open_range: Dice = Field(description="Metres at which sides meet in the open.")


class Combat(Record):
    """The figures of a fight."""

    end_rule: EndRuleId | None = Field(
        default=None,
        description="What ends a fight that names no rule; by default, the first that is defined.",
    )
    initiative: Literal["each_round", "once"] = Field(
        default="each_round", description="When its dice are rolled. Modifiers count afresh each round."
    )
    defences: int | None = Field(
        default=None, ge=0, description="Dodges and parries that one can make in a round; else any number."
    )
    most_wear: int = Field(default=3, ge=0, le=99, description="The points of wear that one item can have.")
    improvised: AttackSpec = Field(description="The attack of an item used as a club.")
    sweep_skill: int = Field(description="The least skill that allows a sweep.")
    dry_die: int = Field(
        default=6, ge=1, le=100, description="An action that fires a gun empties it on a 1 on this die."
    )
    fumble_tiles: Dice = Field(description="How far a fumbled weapon flies.")
    scatter: Annotated[Formula, formula("failures")] = Field(description="Metres by which a throw misses.")
    overwatch_arc: int = Field(ge=1, le=360, description="Degrees that overwatch covers.")
    dive: int = Field(description="Times MR that the ambushed may dive for cover.")
    passing_distance: int = Field(description="Metres at which foes pass a party that hides.")
    surrender_distance: int = Field(description="Metres within which the broken give up rather than run.")
    hurt_share: float = Field(description="A side at or below this share of its LF is hurt, for parley.")
    gun_noise: int = Field(description="Metres at which a shot is heard.")
    close_noise: int = Field(description="Metres at which close combat is heard.")
    contact_looks: int = Field(
        default=12, ge=1, le=100, description="Perception rolls that each side makes before the gap closes."
    )
    face_distance: int = Field(default=100, description="Metres at which a face can be made out.")
    run_noise: int = Field(description="Metres at which running is heard.")
    lookout_rounds: int = Field(ge=1, description="Rounds between perception rolls of the unwary.")
    lost_rounds: int = Field(ge=1, description="Rounds out of sight before a foe is lost.")
    stall_rounds: int = Field(
        ge=1, description="Rounds with no harm done and no ground closed that end a fight."
    )
    idle_rounds: int = Field(
        default=300, ge=1, description="Rounds with no decision for the player that end a fight."
    )
    harmless_damage: float = Field(
        default=0.25,
        ge=0,
        description="Repeating orders ignore foes whose mean damage a phase is below this.",
    )
    decided: float = Field(
        default=0.95, gt=0, le=1, description="A fight can be played out once a clean win is this likely."
    )
    decided_rounds: int = Field(default=15, ge=1, le=100, description="That win must come within these.")
    slam_force: int = Field(default=8, ge=0, description="Damage to whatever a shoved body strikes.")
    flee_distance: int = Field(description="Metres at which the routed get away.")
    chase_rounds: int = Field(ge=1, description="Rounds without gaining before a beast gives up a chase.")
    free_passage: int = Field(description="Parley successes at which no price is asked.")
    demand_surrender: int = Field(description="Parley successes at which beaten foes give up.")


class Checks(Record):
    """The rolls that the engine calls for."""

    dodge: Roll = Field(description="To dodge an attack.")
    resist: Roll = Field(description="To resist psi.")
    death_roll: Roll = Field(description="To stay alive.")
    perception: Roll = Field(description="To notice someone.")
    stealth: Roll = Field(description="To go unnoticed.")
    throw: Roll = Field(description="To throw something.")
    interrupt: Roll = Field(description="To act out of turn.")
    keep_footing: Roll = Field(description="To stay upright.")
    break_off: Roll = Field(description="To leave close combat.")
    morale: Roll = Field(description="To keep fighting.")
    parley: list[Roll] = Field(min_length=1, description="The speaker uses the best of these.")


class Roles(Record):
    """The content that stands for what the engine knows of."""

    unarmed: ItemId = Field(description="Bare hands.")
    surprised: StatusId = Field(description="Caught unready.")
    asleep: StatusId = Field(description="Asleep.")
    waiting: StatusId = Field(description="Holding one's phase.")
    overwatch: StatusId = Field(description="Covering an arc.")
    prone: StatusId = Field(description="On the ground.")
    routed: StatusId = Field(description="Running away.")
    surrendered: StatusId = Field(description="Has given up.")


class Generation(Record):
    """Rolling a character."""

    raise_cost: OfLevel = Field(description="Points to reach level n.")
    skill_levels: Dice = Field(description="The level of each starting skill.")
    reloads: Dice = Field(description="Starting reloads for each gun.")
    cash: Dice = Field(description="Starting credits.")
    kit: list[Issued] = Field(description="What everyone starts with.")


class Advancement(Record):
    """Each formula prices level n."""

    new_skill: int = Field(description="XP to learn a skill.")
    skill_used: OfLevel = Field(description="XP to raise a skill that was used.")
    skill_unused: OfLevel = Field(description="XP to raise one that was not.")
    new_power: int = Field(description="XP to learn a power.")
    power_used: OfLevel = Field(description="XP to raise a power that was used.")
    power_unused: OfLevel = Field(description="XP to raise one that was not.")
    characteristic: OfLevel = Field(description="XP to raise a characteristic.")
    machine_xp: Annotated[Formula, formula("xp")] = Field(
        description="What a machine body pays instead, in XP..."
    )
    machine_credits: Annotated[Formula, formula("xp")] = Field(description="...and in credits.")


class Ruleset(Entry):
    """The figures of the rules."""

    d20: D20Rules = Field(description="The die.")
    body: Body = Field(description="Derived figures.")
    scale: Scale = Field(description="Distance and time.")
    combat: Combat = Field(description="The figures of a fight.")
    stealth: Stealth = Field(default=Stealth(), description="Watching, noise and alarms on a level.")
    checks: Checks = Field(description="The standard rolls.")
    roles: Roles = Field(description="The content that the engine needs.")
    generation: Generation = Field(description="Rolling a character.")
    experience: Advancement = Field(description="The prices of advancement.")
