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
    PowerId,
    ProfileId,
    Record,
    SkillId,
    TemplateId,
)
from game.content.schema.items import Issued

Levels = dict[Characteristic, Annotated[int, Field(ge=-10, le=100)]]


class Alternative(Record):
    skill: SkillId | None = None
    disadvantage: DisadvantageId | None = None


class OpenChoice(Record):
    """A question that a template leaves to the player."""

    prompt: str
    options: list[Alternative] = Field(min_length=1)


class Template(Effect):
    points: Dice
    start: Levels = {}
    minimum: Levels = {}
    maximum: Levels = {}
    favours: list[Characteristic] = Field(
        min_length=1, description="What a random character buys, by weight."
    )
    skills: list[list[SkillId]] = Field(description="The skills in each inner list share one roll.")
    powers: dict[PowerId, int] = {}
    disadvantages: list[DisadvantageId] = []
    choices: list[OpenChoice] = []
    kit: list[Issued] = []
    names: list[str] = Field(min_length=1)
    profile: ProfileId = Field(description="How it fights when the AI plays it.")
    art: str = ""


class Pregen(Entry):
    template: TemplateId
    characteristics: Levels = {}
    skills: dict[SkillId, int]
    disadvantages: list[DisadvantageId] = Field(default=[], description="Settles the template's choices.")
    art: str = ""


class RandomPowers(Record):
    count: Dice
    level: Dice


class Creature(Effect):
    characteristics: Levels = {}
    lf: Dice
    ar: Dice = Field(default=ZERO, description="Natural AR.")
    mr: int = Field(ge=0, le=200)
    skills: dict[SkillId, int] = {}
    powers: dict[PowerId, int] = {}
    random_powers: RandomPowers | None = None
    kit: list[Issued] = []
    loadouts: list[list[Issued]] = Field(default=[], description="One is picked, and added before the kit.")
    credits: Dice = ZERO
    faction: FactionId
    profile: ProfileId
    warning: str = Field(default="", description="The sign that gives it away.")
    counter: str = Field(default="", description="How it is beaten.")
    art: str = ""


class Faction(Entry):
    victory: Literal["rob", "leave", "kill"] = Field(description="What it does with a beaten party.")
    victory_text: str
    captures: EventId | None = Field(default=None, description="In a campaign, this scene follows instead.")
    temper: int = Field(default=0, description="Added to rolls to talk it down.")
    toll: Dice = Field(default=ZERO, description="Credits that it asks for safe passage.")


class Profile(Entry):
    """How the AI fights."""

    first_sight: Literal["attack", "ambush", "avoid", "hail"] = "attack"
    keep_range: int = Field(default=0, ge=0, description="Metres that it likes to keep from its foes.")
    caution: float = Field(default=0, ge=0, le=10, description="Weight of harm taken against harm done.")
    stands: bool = Field(default=False, description="Never moves.")
    flanks: bool = False
    overwatch: bool = False
    pack: bool = Field(default=False, description="Shares one prey with its fellows, and surrounds it.")
    prey: Literal["nearest", "weakest"] = "nearest"
    finishes: bool = Field(default=False, description="Attacks the unconscious.")
    relentless: bool = Field(default=False, description="Never gives up a chase, and follows to the camp.")
    breaks_at: float = Field(
        default=0, ge=0, le=1, description="Tests morale at this share of its side's LF."
    )
    surrenders: bool = False
