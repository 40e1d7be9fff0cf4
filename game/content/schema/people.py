"""Templates, pregenerated characters, creatures, and how they behave."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.effects import Effect
from game.content.schema.fields import (
    ZERO,
    Characteristic,
    Dice,
    DisadvantageId,
    Entry,
    EventId,
    FactionId,
    HabitId,
    PowerId,
    ProfileId,
    Record,
    SkillId,
    TemplateId,
)
from game.content.schema.items import Issued

Levels = dict[Characteristic, Annotated[int, Field(ge=-10, le=100)]]


class Alternative(Record):
    """One answer to a template's question."""

    skill: SkillId | None = Field(default=None, description="The skill that it gives.")
    disadvantage: DisadvantageId | None = Field(default=None, description="The disadvantage that it gives.")


class OpenChoice(Record):
    """A question that a template leaves to the player."""

    prompt: str = Field(description="The question.")
    options: list[Alternative] = Field(min_length=1, description="Its answers.")


class Template(Effect):
    """A kind of character that can be rolled."""

    points: Dice = Field(description="To spend on characteristics.")
    start: Levels = Field(default={}, description="Characteristics before spending; else 0.")
    minimum: Levels = Field(default={}, description="The least of each characteristic.")
    maximum: Levels = Field(default={}, description="The most of each characteristic.")
    favours: list[Characteristic] = Field(
        min_length=1, description="What a random character buys, by weight."
    )
    skills: list[list[SkillId]] = Field(description="The skills in each inner list share one roll.")
    powers: dict[PowerId, int] = Field(default={}, description="Psi powers, with levels.")
    disadvantages: list[DisadvantageId] = Field(default=[], description="Those that it always has.")
    choices: list[OpenChoice] = Field(default=[], description="Questions left to the player.")
    kit: list[Issued] = Field(default=[], description="Its starting gear.")
    names: list[str] = Field(min_length=1, description="A random character takes one of these.")
    womens_names: list[str] = Field(default=[], description="Those of `names` that go with a woman's face.")
    profile: ProfileId = Field(description="How it fights when the AI plays it.")
    art: str = Field(default="", description="Its sprite's name; by default, its id.")


class Pregen(Entry):
    """A ready-made character."""

    template: TemplateId = Field(description="Gives it its abilities and gear.")
    characteristics: Levels = Field(default={}, description="Any left out is 0.")
    skills: dict[SkillId, int] = Field(description="Skills, with levels.")
    disadvantages: list[DisadvantageId] = Field(default=[], description="Settles the template's choices.")
    art: str = Field(default="", description="Its sprite's name; by default, its id.")


class RandomPowers(Record):
    """Psi powers that are drawn for each creature."""

    count: Dice = Field(description="How many.")
    level: Dice = Field(description="Their level.")


class Creature(Effect):
    """A beast, a machine or a person to be met."""

    characteristics: Levels = Field(default={}, description="Any left out is 0.")
    lf: Dice = Field(description="Life force.")
    ar: Dice = Field(default=ZERO, description="Natural AR.")
    mr: int = Field(ge=0, le=200, description="Metres that it walks in a round.")
    skills: dict[SkillId, int] = Field(default={}, description="Skills, with levels.")
    powers: dict[PowerId, int] = Field(default={}, description="Psi powers, with levels.")
    random_powers: RandomPowers | None = Field(default=None, description="Further powers, drawn at random.")
    kit: list[Issued] = Field(default=[], description="Its gear.")
    loadouts: list[list[Issued]] = Field(default=[], description="One is picked, and added before the kit.")
    credits: Dice = Field(default=ZERO, description="What it carries.")
    faction: FactionId = Field(description="Whose side it is on.")
    profile: ProfileId = Field(description="How it fights.")
    warning: str = Field(default="", description="The sign that gives it away.")
    counter: str = Field(default="", description="How it is beaten.")
    habits: list[HabitId] = Field(default=[], description="What it always does, which a player can use.")
    art: str = Field(default="", description="Its sprite's name; by default, its id.")


class Faction(Entry):
    """A people, with whom the party has a standing."""

    victory: Literal["rob", "leave", "kill"] = Field(description="What it does with a beaten party.")
    victory_text: str = Field(description="Told when it beats the party.")
    captures: EventId | None = Field(default=None, description="In a campaign, this scene follows instead.")
    temper: int = Field(default=0, description="Added to rolls to talk it down.")
    toll: Dice = Field(default=ZERO, description="Credits that it asks for safe passage.")
    hostile_at: int = Field(
        default=-5, description="At this standing or less, its people in a site keep no truce with the party."
    )


class Profile(Entry):
    """How the AI fights."""

    first_sight: Literal["attack", "ambush", "avoid", "hail"] = Field(
        default="attack", description="What it does on seeing the party."
    )
    keep_range: int = Field(default=0, ge=0, description="Metres that it likes to keep from its foes.")
    hangs_back: int = Field(
        default=0, ge=0, le=60, description="Metres that it walks behind its fellows, as into an ambush."
    )
    caution: float = Field(default=0, ge=0, le=10, description="Weight of harm taken against harm done.")
    stands: bool = Field(default=False, description="Never moves.")
    flanks: bool = Field(default=False, description="Works round a target's cover.")
    overwatch: bool = Field(default=False, description="May wait to fire on whoever shows.")
    pack: bool = Field(default=False, description="Shares one prey with its fellows, and surrounds it.")
    prey: Literal["nearest", "weakest"] = Field(default="nearest", description="Whom it goes for.")
    finishes: bool = Field(default=False, description="Attacks the unconscious.")
    relentless: bool = Field(default=False, description="Never gives up a chase, and follows to the camp.")
    breaks_at: float = Field(
        default=0, ge=0, le=1, description="Tests morale at this share of its side's LF."
    )
    surrenders: bool = Field(default=False, description="When broken with a foe near, gives up.")
