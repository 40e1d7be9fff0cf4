"""Companions who can be hired in a bar, what going alone is worth, and the pasts of rolled heroes."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.schema.fields import (
    AbilityId,
    Characteristic,
    CreatureId,
    DisadvantageId,
    Entry,
    EventId,
    FactionId,
    QuestId,
    Record,
    Ref,
    SkillId,
    StatusId,
    TemplateId,
)
from game.content.schema.items import Issued

PastId = Annotated[str, Ref("past")]


class Limit(Record):
    """What a companion will not stand for. They object the first time, and go the second."""

    text: str = Field(description="What the player is told before hiring.")
    objects: str = Field(description="What they say in a scene that offers it, and when it is first done.")
    parting: EventId = Field(description="The scene in which they leave, or turn on the hero.")
    stakes: list[Literal["crime", "gives_up", "fight"]] = Field(
        default=[], description="A choice crosses it if success would be a crime, drop work or start a fight."
    )
    skills: list[SkillId] = Field(default=[], description="A choice crosses it if it rolls one of these.")
    breaches: list[DisadvantageId] = Field(default=[], description="The same, if it breaches one of these.")
    wrongs: list[FactionId] = Field(
        default=[], description="The same, if it loses standing with one of these."
    )
    serves: list[FactionId] = Field(
        default=[], description="The same, if it gains standing with one of these."
    )
    victims: list[str] = Field(
        default=[],
        description="The hero crosses it by attacking anyone with one of these marks or capabilities.",
    )


class Knack(Record):
    """A roll in a scene that a companion can take over, and pass for certain."""

    skills: list[SkillId] = Field(min_length=1, description="The skills whose rolls they can take over.")
    offers: str = Field(description="What they say when they could.")
    days: int = Field(default=6, ge=1, description="Until they will do it again.")


class Companion(Entry):
    """Someone for hire in the campaign's bars. While they are in the party, `knows` holds for their id."""

    template: TemplateId = Field(description="Gives their gear. They are dealt only if the road hires it.")
    characteristics: dict[Characteristic, int] = Field(default={}, description="Any left out is 0.")
    skills: dict[SkillId, int] = Field(description="Skills, with levels.")
    disadvantages: list[DisadvantageId] = Field(default=[], description="Settles the template's choices.")
    weapons: list[Issued] = Field(default=[], description="If any, they replace the template's hand weapons.")
    face: int = Field(ge=1, description="The seed of their face. An odd one is a woman's.")
    art: str = Field(default="", description="Their sprite's name; by default, their id.")
    pitch: str = Field(description="What they say for themselves at the bar.")
    trick: AbilityId = Field(description="The ability that only they have.")
    knack: Knack | None = Field(default=None, description="What they can do for the hero in scenes.")
    want: str = Field(description="What they want, as the player is told before hiring.")
    quest: QuestId = Field(description="Begins when they join, with them as its patron.")
    content_flag: str = Field(description="Once this flag is set, they ask no wages.")
    trust_flag: str = Field(default="", description="A choice that sets it is shown as winning their trust.")
    confides: EventId = Field(description="A scene that is dealt the day after they first join.")
    line: Limit = Field(description="What they will not stand for.")


class LoneRules(Record):
    """What a hero gains by travelling with nobody."""

    days: int = Field(ge=1, description="Midnights alone, in a row, before it applies.")
    status: StatusId = Field(description="What the hero then has, until someone joins.")
    xp_percent: int = Field(default=100, ge=100, le=1000, description="Of the usual XP, rounded up.")


class Past(Entry):
    """One sentence of a rolled hero's past. A hero gets one for each `part` that has any to fit."""

    text: str = Field(description="The sentence. {person} stands for the name of whoever is in it.")
    part: Literal["origin", "kin", "debt", "wound"] = Field(description="Where it comes, in this order.")
    templates: list[TemplateId] = Field(default=[], description="Only for these; by default, for any.")
    not_templates: list[TemplateId] = Field(default=[], description="Never for these.")
    disadvantage: DisadvantageId | None = Field(default=None, description="Only for a hero who has it.")
    weight: int = Field(default=10, ge=1, description="How common it is.")
    quest: QuestId | None = Field(default=None, description="Leads to the person, who is its patron.")
    creature: CreatureId | None = Field(default=None, description="What they are; by default, a stranger.")
    woman: bool = Field(default=False, description="Picks their name and face.")

    @model_validator(mode="after")
    def _person_can_be_found(self) -> Self:
        if ("{person}" in self.text) != (self.quest is not None):
            raise ValueError(
                "a past has both a {person} in its text and a `quest` that leads to them, or neither"
            )
        return self
