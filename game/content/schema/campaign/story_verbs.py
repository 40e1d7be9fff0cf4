"""The verbs that change a campaign. Outside one, they do nothing."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.combat.objectives import ObjectiveId
from game.content.schema.combat.scenery import SceneryId
from game.content.schema.conditions import Condition
from game.content.schema.fields import (
    ONE,
    ZERO,
    AbilityId,
    CreatureId,
    Dice,
    DisadvantageId,
    EndRuleId,
    EventId,
    FactionId,
    ItemId,
    QuestId,
    Record,
    Ref,
    Rolled,
    StoryText,
    TemplateId,
)
from game.content.schema.places.town_verbs import TownVerb
from game.content.schema.verbs import BaseVerb, Verb


class Where(Record):
    """Finds a place. If nothing fits the distances, the nearest miss is taken, so it always finds one."""

    kind: Literal["here", "city", "settlement", "town", "site", "wild"] = Field(
        description="The sort of place."
    )
    tag: str | None = Field(default=None, description="One that the town, site or land must have.")
    service: Annotated[str, Ref("feature")] | None = Field(default=None, description="The town must have it.")
    nearest: int = Field(default=1, ge=0, description="Cells away, at least.")
    farthest: int = Field(default=14, ge=0, description="Cells away, at most.")
    danger: int = Field(default=5, ge=1, le=5, description="At most.")
    near: Literal["lead", "goal", "other"] | None = Field(
        default=None,
        description="In a quest, measures from this earlier place of its own, not from the party.",
    )


class Squad(Record):
    """Creatures of one kind in a fight."""

    creature: CreatureId = Field(description="What they are.")
    count: Dice = Field(default=ONE, description="How many.")
    when: list[Condition] = Field(default=[], description="They come only if these hold.")


class Everyone(BaseVerb):
    """A scene's other verbs touch the hero alone."""

    verb: Literal["everyone"]
    do: list[Verb] = Field(description="Done to each of the party in turn, whose own `when` is asked.")


class SetFlag(BaseVerb):
    """Changes a counter that conditions can read."""

    verb: Literal["flag"]
    name: str = Field(description="Any word.")
    add: int = Field(default=1, description="Added to it.")
    set: int | None = Field(default=None, description="Its new value, instead.")


class Credits(BaseVerb):
    """Gives or takes credits."""

    verb: Literal["credits"]
    amount: Rolled = Field(description="Negative takes, down to 0.")
    account: Literal["purse", "bank"] = Field(default="purse", description="Where they are kept.")


class Experience(BaseVerb):
    """Gives XP."""

    verb: Literal["xp"]
    amount: Rolled = Field(description="How much.")


class Standing(BaseVerb):
    """Changes standing with a faction."""

    verb: Literal["standing"]
    amount: int = Field(description="Negative lowers it.")
    faction: FactionId | None = Field(default=None, description="By default the event's, quest's or town's.")


class Give(BaseVerb):
    """Gives an item."""

    verb: Literal["give"]
    item: ItemId = Field(description="What is given.")
    count: Rolled = Field(default=ONE, description="How many.")
    level: int = Field(default=0, ge=0, le=99, description="For an item with levels.")


class Loot(BaseVerb):
    """Gives random items."""

    verb: Literal["loot"]
    count: Rolled = Field(default=ONE, description="How many.")
    tier: Rolled = Field(default=ZERO, description="Added to the danger of the place.")


class Reloads(BaseVerb):
    """For each gun that the party carries."""

    verb: Literal["reloads"]
    count: Rolled = Field(default=ONE, description="How many.")


class Confiscate(BaseVerb):
    """Takes items away."""

    verb: Literal["confiscate"]
    tag: str | None = Field(default=None, description="Every item with this tag; else the dearest weapon.")


class Delay(BaseVerb):
    """Lets time pass."""

    verb: Literal["time"]
    hours: Rolled = Field(description="How long.")


class Water(BaseVerb):
    """Changes the party's water."""

    verb: Literal["water"]
    days: Rolled | None = Field(default=None, description="Gained, or if negative lost. By default, full.")


class ChartVerb(BaseVerb):
    """Marks a place on the map. Without one, shows the whole of the level that the party is on."""

    verb: Literal["chart"]
    place: Where | None = Field(default=None, description="What to mark.")


class Relocate(BaseVerb):
    """Moves the party."""

    verb: Literal["relocate"]
    place: Where = Field(description="Where to.")


class Start(BaseVerb):
    """Begins a quest."""

    verb: Literal["start"]
    quest: QuestId = Field(description="Which one.")


class Advance(BaseVerb):
    """Moves a quest on."""

    verb: Literal["advance"]
    stage: str = Field(description="The stage that it goes to.")
    quest: QuestId | None = Field(default=None, description="By default, the one that this scene is part of.")


class Finish(BaseVerb):
    """Ends a quest."""

    verb: Literal["finish"]
    result: Literal["done", "failed", "dropped"] = Field(
        default="done", description="Only `done` pays. `dropped` is given up by choice."
    )
    pay: int = Field(default=100, ge=0, le=1000, description="Percent of the reward.")
    quest: QuestId | None = Field(default=None, description="By default, the one that this scene is part of.")


class Battle(BaseVerb):
    """Starts a fight."""

    verb: Literal["fight"]
    foes: list[Squad] = Field(default=[], description="Who is fought.")
    target: bool = Field(default=False, description="The quest's named target leads them.")
    crew: bool = Field(default=False, description="What is left of the mark's crew joins them.")
    allies: list[Squad] = Field(default=[], description="Fight beside the party, this once.")
    first: Literal["rolled", "party", "foes", "both"] = Field(default="both", description="Who sees whom.")
    close: bool = Field(default=True, description="The short range, even in the open.")
    implacable: bool = Field(default=False, description="They cannot be bought or talked down.")
    end_rule: EndRuleId | None = Field(default=None, description="What ends the fight, if not the usual.")
    objective: ObjectiveId | None = Field(default=None, description="What the fight is about.")
    staging: SceneryId | None = Field(default=None, description="Props, if the fight is on open ground.")
    done: EventId | None = Field(
        default=None,
        description="Follows in place of `won` if the objective wins it with foes still standing.",
    )
    failed: EventId | None = Field(
        default=None, description="Follows in place of `won` if the objective has failed."
    )
    won: EventId | None = Field(default=None, description="Follows if the foes are beaten.")
    otherwise: EventId | None = Field(
        default=None, description="Follows any other end that the hero survives."
    )


class Release(BaseVerb):
    """Frees the mark whom the party holds. The contract ends unpaid."""

    verb: Literal["release"]
    grudge: bool = Field(default=False, description="They got away, and will be back. Else they were let go.")


class Reopen(BaseVerb):
    """Takes up again the contract on a mark who got away, as they come back prepared."""

    verb: Literal["reopen"]
    stage: str = Field(description="The stage that it goes to.")


class Later(BaseVerb):
    """Deals a scene on a later day."""

    verb: Literal["later"]
    event: EventId = Field(description="The scene.")
    days: Rolled = Field(default=ONE, description="How long until then.")


class Remember(BaseVerb):
    """Keeps the scene's person in the journal, under a role that later events can ask for."""

    verb: Literal["remember"]
    role: str = Field(description="Any word, for `knows` and `person`.")
    note: StoryText = Field(description="What the journal says of them.")
    favour: EventId | None = Field(default=None, description="Makes a contact: the player can call this in.")


class Forget(BaseVerb):
    """Takes someone out of the journal."""

    verb: Literal["forget"]
    role: str | None = Field(default=None, description="By default, the scene's person.")


class Recruit(BaseVerb):
    """The scene's person joins the party, if there is room."""

    verb: Literal["recruit"]
    template: TemplateId = Field(description="What they are rolled from.")


class Trait(BaseVerb):
    """Changes the hero's abilities or disadvantages."""

    verb: Literal["trait"]
    gain: DisadvantageId | None = Field(default=None, description="A disadvantage to take on.")
    lose: DisadvantageId | None = Field(default=None, description="Bought off for its points, in XP.")
    ability: AbilityId | None = Field(default=None, description="Bought for its points, in XP.")


class Clear(BaseVerb):
    """Uses up the feature that the scene is about. A barrier opens."""

    verb: Literal["clear"]


class Act(BaseVerb):
    """Moves the story to an act."""

    verb: Literal["act"]
    number: int = Field(ge=1, le=9, description="Which one.")


class End(BaseVerb):
    """Ends the campaign."""

    verb: Literal["end"]
    ending: Annotated[str, Ref("ending")] = Field(description="How it ends.")


StoryVerb = (
    SetFlag | Credits | Experience | Standing | Give | Loot | Reloads | Confiscate | Delay | Water | ChartVerb
    | Relocate | Start | Advance | Finish | Battle | Later | Remember | Forget | Recruit | Trait | Clear
    | Act | End | Everyone | TownVerb | Release | Reopen
)  # fmt: skip
