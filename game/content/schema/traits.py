"""Rules, skills, abilities, disadvantages, psi powers and statuses."""

from typing import Annotated, Literal

from pydantic import Field

from game.base.formula import Formula
from game.content.schema.effects import Effect
from game.content.schema.fields import (
    Characteristic,
    DisadvantageId,
    FactionId,
    Record,
    SkillId,
    StatusId,
    formula,
)
from game.content.schema.rolls import Roll


class Rule(Effect):
    """A rule of the game. Its effects apply to everyone."""

    section: str = Field(description="Its heading in the codex and the manual.")


class Skill(Effect):
    """Something that can be learned, by levels."""

    characteristic: Characteristic = Field(description="Added to its rolls.")
    unskilled: Literal["penalty", "free", "barred"] = Field(
        default="penalty", description="What trying without it means."
    )
    family: SkillId | None = Field(default=None, description="For a skill learned by subject or by weapon.")


class Regard(Record):
    """How a faction treats a hero who has been changed in one way."""

    faction: FactionId | None = Field(default=None, description="Without one, `markup` holds in every town.")
    markup: int = Field(default=0, ge=-15, le=200, description="Percent added to prices in its towns.")
    text: str = Field(default="", description="Warns a buyer of what its scenes and guards will do.")


class Ability(Effect):
    """A special ability."""

    points: Annotated[Formula, formula("n")] = Field(description="The cost of level n.")
    levelled: bool = Field(default=False, description="It can be had at more than one level.")
    taught: bool = Field(default=False, description="Can be bought with XP from a teacher.")
    price: str = Field(default="", description="For a change's `way`: what each one costs besides credits.")
    regard: list[Regard] = Field(default=[], description="For a change's `way`: how factions react to it.")


class Disadvantage(Effect):
    """A flaw of body, mind or history."""

    points: int = Field(le=0, description="Its worth, as a negative number.")
    permanent: bool = Field(default=False, description="It cannot be bought off.")
    family: DisadvantageId | None = Field(
        default=None, description="Scenes about that one are about this too."
    )
    resist: Roll | None = Field(
        default=None, description="To go against it in a scene. Without it, none can."
    )


class Power(Effect):
    """A psi power. `level` in its formulas is the power level."""


class Status(Effect):
    """A passing state. `other` in its effects is whoever applied it."""

    tags: list[str] = Field(default=[], description="Words that conditions and immunities match.")
    harmful: bool = Field(default=True, description="Whether it is bad to have.")
    stacks: bool = Field(
        default=False, description="Its levels add up, and show after its name. It ends when they reach 0."
    )
    holder: StatusId | None = Field(
        default=None, description="Borne meanwhile by whoever applied it. When either ends, both do."
    )
    tethered: bool = Field(default=False, description="Ends when the two are no longer side by side.")
    lasts: Literal["fight", "always"] = Field(default="fight", description="Whether it outlasts the fight.")
    spent_by: list[str] = Field(default=[], description="Ends after a roll that has one of these tags.")
    hidden: bool = Field(default=False, description="On a foe, it shows only to those who see possession.")
    art: str = Field(default="", description="How it is drawn as a cloud.")
