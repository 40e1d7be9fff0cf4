"""The verbs that change a campaign. Outside one, they do nothing."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.fields import (
    ONE,
    ZERO,
    AbilityId,
    CreatureId,
    Dice,
    DisadvantageId,
    EventId,
    FactionId,
    ItemId,
    QuestId,
    Record,
    Ref,
    Rolled,
    TemplateId,
    Words,
)
from game.content.schema.verbs import BaseVerb


class Where(Record):
    """Finds a place. If nothing fits the distances, the nearest miss is taken, so it always finds one."""

    kind: Literal["here", "city", "settlement", "town", "site", "wild"]
    tag: str | None = Field(default=None, description="One that the town, site or land must have.")
    nearest: int = Field(default=1, ge=0, description="Cells away, at least.")
    farthest: int = Field(default=14, ge=0)
    danger: int = Field(default=5, ge=1, le=5, description="At most.")


class Band(Record):
    creature: CreatureId
    count: Dice = ONE


class SetFlag(BaseVerb):
    verb: Literal["flag"]
    name: str
    add: int = 1
    set: int | None = None


class Credits(BaseVerb):
    verb: Literal["credits"]
    amount: Rolled = Field(description="Negative takes, down to 0.")
    account: Literal["purse", "bank"] = "purse"


class Experience(BaseVerb):
    verb: Literal["xp"]
    amount: Rolled


class Standing(BaseVerb):
    verb: Literal["standing"]
    amount: int
    faction: FactionId | None = Field(default=None, description="By default the event's, quest's or town's.")


class Give(BaseVerb):
    verb: Literal["give"]
    item: ItemId
    count: Rolled = ONE
    level: int = Field(default=0, ge=0, le=99)


class Loot(BaseVerb):
    verb: Literal["loot"]
    count: Rolled = ONE
    tier: Rolled = Field(default=ZERO, description="Added to the danger of the place.")


class Reloads(BaseVerb):
    """For each gun that the party carries."""

    verb: Literal["reloads"]
    count: Rolled = ONE


class Confiscate(BaseVerb):
    verb: Literal["confiscate"]
    tag: str | None = Field(default=None, description="Every item with this tag; else the dearest weapon.")


class Delay(BaseVerb):
    verb: Literal["time"]
    hours: Rolled


class Water(BaseVerb):
    verb: Literal["water"]
    days: Rolled | None = Field(default=None, description="Gained, or if negative lost. By default, full.")


class Chart(BaseVerb):
    """Marks a place on the map. Without one, shows the whole of the level that the party is on."""

    verb: Literal["chart"]
    place: Where | None = None


class Relocate(BaseVerb):
    verb: Literal["relocate"]
    place: Where


class Start(BaseVerb):
    verb: Literal["start"]
    quest: QuestId


class Advance(BaseVerb):
    verb: Literal["advance"]
    stage: str
    quest: QuestId | None = Field(default=None, description="By default, the one that this scene is part of.")


class Finish(BaseVerb):
    verb: Literal["finish"]
    result: Literal["done", "failed"] = "done"
    pay: int = Field(default=100, ge=0, le=1000, description="Percent of the reward.")
    quest: QuestId | None = None


class Battle(BaseVerb):
    verb: Literal["fight"]
    foes: list[Band] = []
    target: bool = Field(default=False, description="The quest's named target leads them.")
    allies: list[Band] = Field(default=[], description="Fight beside the party, this once.")
    first: Literal["rolled", "party", "foes", "both"] = Field(default="both", description="Who sees whom.")
    close: bool = Field(default=True, description="The short range, even in the open.")
    implacable: bool = Field(default=False, description="They cannot be bought or talked down.")
    won: EventId | None = Field(default=None, description="Follows if the foes are beaten.")
    otherwise: EventId | None = Field(
        default=None, description="Follows any other end that the hero survives."
    )


class Later(BaseVerb):
    verb: Literal["later"]
    event: EventId
    days: Rolled = ONE


class Remember(BaseVerb):
    """Keeps the scene's person in the journal, under a role that later events can ask for."""

    verb: Literal["remember"]
    role: str
    note: Words
    favour: EventId | None = Field(default=None, description="Makes a contact: the player can call this in.")


class Forget(BaseVerb):
    verb: Literal["forget"]
    role: str | None = Field(default=None, description="By default, the scene's person.")


class Recruit(BaseVerb):
    """The scene's person joins the party, if there is room."""

    verb: Literal["recruit"]
    template: TemplateId


class Trait(BaseVerb):
    verb: Literal["trait"]
    gain: DisadvantageId | None = None
    lose: DisadvantageId | None = Field(default=None, description="Bought off for its points, in XP.")
    ability: AbilityId | None = Field(default=None, description="Bought for its points, in XP.")


class Clear(BaseVerb):
    """Uses up the feature that the scene is about. A barrier opens."""

    verb: Literal["clear"]


class Act(BaseVerb):
    verb: Literal["act"]
    number: int = Field(ge=1, le=9)


class End(BaseVerb):
    verb: Literal["end"]
    ending: Annotated[str, Ref("ending")]


StoryVerb = (
    SetFlag | Credits | Experience | Standing | Give | Loot | Reloads | Confiscate | Delay | Water | Chart
    | Relocate | Start | Advance | Finish | Battle | Later | Remember | Forget | Recruit | Trait | Clear
    | Act | End
)  # fmt: skip
