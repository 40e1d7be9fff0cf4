"""Verbs, which are the things that an effect can do.

A file writes a verb as a table such as `{ verb = "heal", amount = 3 }`, and the `verb` key selects the model.
Each has a handler in `rules/effects/verbs.py` and a description in `view/wording/verbs.py`.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.base.formula import Formula
from game.content.schema.conditions import Condition, Who
from game.content.schema.fields import (
    ONE,
    ZERO,
    Amount,
    CreatureId,
    FireTypeId,
    ItemId,
    Rating,
    Record,
    Rolled,
    StatusId,
    SubstanceId,
    formula,
)
from game.content.schema.rolls import Resistance, Roll
from game.content.schema.vocabulary import Layer


class BaseVerb(Record):
    """The fields that every verb shares."""

    to: Who | None = Field(default=None, description="By default an action's target, or a trigger's bearer.")
    when: list[Condition] = Field(default=[], description="It is skipped unless these hold.")


class Hurt(BaseVerb):
    """Does damage."""

    verb: Literal["damage"]
    amount: Rolled = Field(description="LF lost.")
    tags: list[str] = Field(default=[], description="The kinds of harm, such as `fire`.")
    dodged: bool = Field(default=False, description="An aware victim's dodge successes come off it.")
    armor: bool = Field(default=True, description="Whether armor comes off it.")
    lasting: bool = Field(default=False, description="Lowers maximum LF too: it is past healing.")


class Heal(BaseVerb):
    """Restores LF."""

    verb: Literal["heal"]
    amount: Rolled = Field(description="How much.")


class Apply(BaseVerb):
    """Gives a status."""

    verb: Literal["apply"]
    status: StatusId = Field(description="Which one.")
    rounds: Rolled | None = Field(default=None, description="The bearer's phases. Without it, until removed.")
    level: Rolled = Field(default=ZERO, description="What `level` means in its formulas.")
    marks_spot: bool = Field(default=False, description="It remembers the bearer's tile, for `travel`.")


class Remove(BaseVerb):
    """Ends a status."""

    verb: Literal["remove"]
    status: StatusId | None = Field(default=None, description="Which one.")
    tag: str | None = Field(default=None, description="Removes every status that has this tag.")


class CheckVerb(BaseVerb):
    """Makes a roll, and goes on by its result."""

    verb: Literal["check"]
    label: str = Field(description="What the log calls it.")
    roll: Roll = Field(description="The roll.")
    against: Resistance | None = Field(default=None, description="The other's roll to resist.")
    success: list["Verb"] = Field(default=[], description="What happens if it is passed.")
    failure: list["Verb"] = Field(default=[], description="What happens otherwise.")


class Strike(BaseVerb):
    """A free attack by oneself on the other."""

    verb: Literal["strike"]
    attack: "AttackSpec | None" = Field(default=None, description="By default, one's first close weapon.")


class Wear(BaseVerb):
    """Wears gear, or mends it. Each point is -1 to rolls made with an item, and off the AR that it gives."""

    verb: Literal["wear"]
    gear: Literal["weapon", "armor", "any"] = Field(
        description="The `weapon` just used (another's: in hand), the body's `armor`, or `any`, worst first."
    )
    amount: Rolled = Field(default=ONE, description="Points of wear. Negative mends.")


class LookupRow(Record):
    """One result of a table."""

    weight: int = Field(default=1, ge=1, le=100, description="How many faces of the die give this row.")
    do: list["Verb"] = Field(default=[], description="What happens.")


class Lookup(BaseVerb):
    """Rolls on a table."""

    verb: Literal["table"]
    rows: list[LookupRow] = Field(
        min_length=2, max_length=100, description="In the order of the die's faces."
    )


class Shove(BaseVerb):
    """Pushes or pulls the other."""

    verb: Literal["shove"]
    metres: Rolled = Field(description="Away from oneself; negative pulls.")


class Disarm(BaseVerb):
    """Knocks a weapon from the hand."""

    verb: Literal["disarm"]
    metres: Amount = Field(default=ZERO, description="How far towards oneself the weapon flies.")


class Dismount(BaseVerb):
    """Takes someone off their ride."""

    verb: Literal["dismount"]


class Reveal(BaseVerb):
    """Shows where the other's whole side is, or with a radius, everyone near oneself."""

    verb: Literal["reveal"]
    radius: Amount | None = Field(default=None, description="Metres.")
    only: str | None = Field(default=None, description="Only those who have this capability or mark.")


class Study(BaseVerb):
    """Learns the other's powers and gear."""

    verb: Literal["study"]


class Vanish(BaseVerb):
    """Foes lose track of oneself, and must notice it again."""

    verb: Literal["vanish"]


class CloudVerb(BaseVerb):
    """An area at the target tile, as far as walls allow. Whoever is in it has the status's effects."""

    verb: Literal["cloud"]
    status: StatusId = Field(description="What it does to those inside.")
    radius: int = Field(ge=0, le=100, description="Metres.")
    rounds: Rolled = Field(description="How long it hangs.")


class Spill(BaseVerb):
    """Covers the ground around the target tile with a substance, as far as walls allow."""

    verb: Literal["spill"]
    substance: SubstanceId = Field(description="Which one.")
    radius: int = Field(default=0, ge=0, le=100, description="Metres. 0 is the one tile.")
    rounds: Rolled = Field(description="How long it lasts. 0 only sets off its reactions, as a spark does.")


class Blast(BaseVerb):
    """Does something to everyone else around oneself."""

    verb: Literal["blast"]
    radius: int = Field(ge=0, le=200, description="Metres.")
    affects: Literal["all", "foes", "allies"] = Field(default="all", description="Whom it touches.")
    do: list["Verb"] = Field(description="What is done to each.")


class Travel(BaseVerb):
    """Puts oneself, or one's remote eye, on the target tile."""

    verb: Literal["travel"]
    eye: bool = Field(default=False, description="Moves the remote eye alone.")
    back: bool = Field(default=False, description="In a status's effects: goes to the spot that it marks.")
    through: int = Field(
        default=0, ge=0, le=100, description="Goes on past the tile to free ground, if within these metres."
    )


class Swap(BaseVerb):
    """Oneself and the other change places."""

    verb: Literal["swap"]


class ExtraPhase(BaseVerb):
    """Gives another phase in this round of a fight, ahead of everyone who is still to act."""

    verb: Literal["extra_phase"]


class Alarm(BaseVerb):
    """Sends everyone hostile on the level to search where oneself is, whatever lies between."""

    verb: Literal["alarm"]


class Unlock(BaseVerb):
    """Opens every locked door and barrier near oneself."""

    verb: Literal["unlock"]
    radius: int = Field(ge=0, le=200, description="Metres.")


class Shatter(BaseVerb):
    """Hits the terrain around the target tile, and nobody who stands there."""

    verb: Literal["shatter"]
    radius: int = Field(default=0, ge=0, le=100, description="Metres. 0 is the one tile.")
    force: int = Field(ge=1, le=1000, description="The damage, before each tile's toughness.")


class Energise(BaseVerb):
    """Starts a dead machine beside oneself, which makes its own power from then on."""

    verb: Literal["energise"]


class Sustain(BaseVerb):
    """Postpones the day on which this settlement goes dark."""

    verb: Literal["sustain"]
    days: int = Field(ge=1, le=365, description="By how long.")


class Identify(BaseVerb):
    """In the action of an item that is a `look`: turns it into the relic that it really is."""

    verb: Literal["identify"]
    fee: int = Field(default=0, ge=0, description="Credits that the hero pays.")
    wears: bool = Field(default=False, description="The relic is put on.")


class Noise(BaseVerb):
    """Makes a sound that others may hear."""

    verb: Literal["noise"]
    metres: int = Field(ge=0, le=5000, description="How far it carries.")


class Summon(BaseVerb):
    """Brings creatures into the fight."""

    verb: Literal["summon"]
    creature: CreatureId = Field(description="What they are.")
    count: Rolled = Field(default=ONE, description="How many.")


class Pursue(BaseVerb):
    """A creature takes up the party's trail, and falls on its next camp."""

    verb: Literal["pursue"]
    creature: CreatureId = Field(description="What follows.")


class CallCaravan(BaseVerb):
    """Brings a caravan to the camp."""

    verb: Literal["call_caravan"]


class Spend(BaseVerb):
    """Uses up one of an item."""

    verb: Literal["spend"]
    item: ItemId = Field(description="Which item.")


class Operate(BaseVerb):
    """Works the machine that a scene on the map is about. Anywhere else, it does nothing."""

    verb: Literal["operate"]
    act: Literal[
        "switch_off", "switch_on", "cut", "overload", "open_doors", "command_guns", "fill", "empty"
    ] = Field(
        description="`cut` must be mended, and `overload` ends the machine and bursts its lamps. "
        "`open_doors` and `command_guns` reach all on the level that have power. "
        "`fill` and `empty` act on the room that it serves."
    )
    status: StatusId | None = Field(default=None, description="What `command_guns` gives each gun.")
    substances: list[SubstanceId] = Field(default=[], description="What `fill` lays or `empty` removes.")
    rounds: int = Field(default=10, ge=1, le=1000, description="How long what `fill` lays will last.")

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if (self.act == "command_guns") != (self.status is not None):
            raise ValueError('`status` goes with act = "command_guns"')
        if (self.act in ("fill", "empty")) != bool(self.substances):
            raise ValueError('`substances` goes with act = "fill" or "empty"')
        return self


class Note(BaseVerb):
    """Writes a line in the log."""

    verb: Literal["note"]
    text: str = Field(description="A line for the log. {self} and {other} stand for names.")
    warning: bool = Field(default=False, description="Shown even if oneself is unseen, and stops orders.")


EffectVerb = (
    Hurt
    | Heal
    | Apply
    | Remove
    | CheckVerb
    | Strike
    | Wear
    | Lookup
    | Shove
    | Disarm
    | Dismount
    | Reveal
    | Study
    | Vanish
    | CloudVerb
    | Spill
    | Blast
    | Travel
    | Swap
    | ExtraPhase
    | Alarm
    | Unlock
    | Shatter
    | Energise
    | Sustain
    | Identify
    | Noise
    | Summon
    | Pursue
    | CallCaravan
    | Spend
    | Operate
    | Note
)
Verb = Annotated[EffectVerb, Field(discriminator="verb")]


class AttackSpec(Roll):
    """An attack roll, the defence against it, and its damage."""

    name: str = Field(default="", description="By default, the name of what grants it.")
    damage: Rating | None = Field(default=None, description='Such as "1M+2": M is the successes.')
    bonus: Amount | None = Field(default=None, description="Added to the damage of each hit.")
    reach: Literal["close", "ranged", "thrown", "mind"] = Field(
        default="close", description="How it gets to its target."
    )
    close_range: int = Field(default=0, ge=0, description="CR, in metres.")
    range: Amount = Field(default=ZERO, description="R, in metres.")
    fire: FireTypeId | None = Field(default=None, description="A gun's fire type. Without it, no ammunition.")
    defence: Literal["any", "dodge", "resist"] = Field(
        default="any", description="What may be rolled against it."
    )
    role: Literal["weapon", "unarmed", "extra"] = Field(
        default="weapon",
        description="The best `unarmed` attack stands for bare hands; `extra` ones join every close attack.",
    )
    count: int = Field(default=1, ge=1, le=8, description="How many times an extra attack is made.")
    ignores_layers: list[Layer] = Field(default=[], description="Armor that does not count.")
    armor: Annotated[Formula, formula("ar")] | None = Field(default=None, description="Rewrites total AR.")
    noise: int | None = Field(default=None, ge=0, description="Metres at which it is heard.")
    on_hit: list[Verb] = Field(default=[], description="What happens when it hits.")
    on_wound: list[Verb] = Field(default=[], description="What happens when it does damage.")
