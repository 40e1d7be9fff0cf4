"""The d20 rolls that content can call for."""

from pydantic import Field

from game.content.schema.fields import (
    Amount,
    Characteristic,
    PowerId,
    Record,
    SkillId,
)


class Roll(Record):
    """A d20 roll. A skill brings its own characteristic."""

    characteristic: Characteristic | None = Field(default=None, description="Added to the die.")
    skill: SkillId | None = Field(default=None, description="Its level is added to the die.")
    power: PowerId | None = Field(default=None, description="The roller must have it, and adds its level.")
    power_level: int = Field(default=0, ge=0, le=99, description="The least level of `power` that will do.")
    trained: bool = Field(default=False, description="No penalty for lacking the skill.")
    add: Amount | None = Field(default=None, description="A further bonus.")
    because: str = Field(
        default="", description="The cause of `add`, in a few words. It labels that term of the roll."
    )
    tags: list[str] = Field(default=[], description="What modifiers match on.")


class Resistance(Roll):
    """The roll that a target makes against another."""

    contested: bool = Field(default=False, description="The higher total wins, instead of an opposed roll.")
    by: str | None = Field(
        default=None, description="Rolled by whoever gave the target a status with this tag."
    )
    if_aware: bool = Field(default=False, description="An unaware target does not roll.")
