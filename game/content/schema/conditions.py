"""Conditions, which say when an effect, a verb or a choice applies."""

from typing import Literal

from pydantic import Field

from game.content.schema.fields import (
    Amount,
    DisadvantageId,
    FactionId,
    ItemId,
    QuestId,
    Record,
    SkillId,
    TemplateId,
)
from game.content.schema.vocabulary import State

Who = Literal["self", "other"]


class Condition(Record):
    """Every part that is given must hold."""

    who: Who = Field(default="self", description="Whom it asks about.")
    has: str | None = Field(default=None, description="A capability, a mark or a status tag.")
    lacks: str | None = Field(default=None, description="The opposite of `has`.")
    test: Amount | None = Field(default=None, description="Holds unless the formula gives 0.")
    free_hands: int = Field(default=0, ge=0, le=2, description="Has at least this many.")
    carries: ItemId | None = Field(default=None, description="Has this item.")
    applied_it: bool = Field(default=False, description="In a status's effects: is whoever applied it.")
    is_: State | None = Field(default=None, alias="is", description="Is in this state.")
    # These hold only in a campaign.
    disadvantage: DisadvantageId | None = Field(default=None, description="Has this disadvantage.")
    template: TemplateId | None = Field(default=None, description="Is of this template.")
    skill: SkillId | None = Field(default=None, description="Someone in the party knows it.")
    flag: str | None = Field(default=None, description="Has reached `at_least`.")
    no_flag: str | None = Field(default=None, description="This flag is not set.")
    standing: FactionId | None = Field(default=None, description="Standing with it is `at_least`.")
    disliked_by: FactionId | None = Field(default=None, description="Standing is `at_least` below 0.")
    at_least: int = Field(default=1, description="For `flag`, `standing` and `disliked_by`.")
    at: str | None = Field(default=None, description="A tag of the place, land, weather or light.")
    not_at: str | None = Field(default=None, description="The opposite of `at`.")
    knows: str | None = Field(default=None, description="The role of someone remembered.")
    on_quest: QuestId | None = Field(default=None, description="This quest is under way.")
    target: Literal["at_large", "alive", "dead"] | None = Field(default=None, description="The quest's.")
    reason: str = Field(default="", description="Told to a player whose action is refused for this.")


# The fields of Condition that apply only in a campaign.
CAMPAIGN_CONDITION_FIELDS = frozenset(
    ("disadvantage", "template", "skill", "flag", "no_flag", "standing", "disliked_by")
) | {"at", "not_at", "knows", "on_quest", "target"}
