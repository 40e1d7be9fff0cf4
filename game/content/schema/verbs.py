"""What effects can do, and when. Each verb has a handler in rules.verbs and words in view.wording."""

from typing import Annotated, Literal

from pydantic import Field

from game.base.formula import Formula
from game.content.schema.fields import (
    ONE,
    ZERO,
    Amount,
    Characteristic,
    CreatureId,
    DisadvantageId,
    FactionId,
    FireTypeId,
    ItemId,
    QuestId,
    Rating,
    Record,
    Rolled,
    SkillId,
    StatusId,
    TemplateId,
    formula,
)
from game.content.schema.vocabulary import Layer, State

Who = Literal["self", "other"]


class Condition(Record):
    """Every part that is given must hold."""

    who: Who = "self"
    has: str | None = Field(default=None, description="A capability, a mark or a status tag.")
    lacks: str | None = None
    test: Amount | None = Field(default=None, description="Holds unless the formula gives 0.")
    free_hands: int = Field(default=0, ge=0, le=2)
    carries: ItemId | None = None
    applied_it: bool = Field(default=False, description="In a status's effects: is whoever applied it.")
    is_: State | None = Field(default=None, alias="is")
    # These hold only in a campaign.
    disadvantage: DisadvantageId | None = None
    template: TemplateId | None = None
    skill: SkillId | None = Field(default=None, description="Someone in the party knows it.")
    flag: str | None = Field(default=None, description="Has reached `at_least`.")
    no_flag: str | None = None
    standing: FactionId | None = Field(default=None, description="Standing with it is `at_least`.")
    disliked_by: FactionId | None = Field(default=None, description="Standing is `at_least` below 0.")
    at_least: int = 1
    at: str | None = Field(default=None, description="A tag of the place, land, weather or light.")
    not_at: str | None = None
    knows: str | None = Field(default=None, description="The role of someone remembered.")
    on_quest: QuestId | None = None
    target: Literal["at_large", "alive", "dead"] | None = Field(default=None, description="The quest's.")
    reason: str = Field(default="", description="Told to a player whose action is refused for this.")


STORY_PARTS = frozenset(
    ("disadvantage", "template", "skill", "flag", "no_flag", "standing", "disliked_by")
) | {"at", "not_at", "knows", "on_quest", "target"}


class Roll(Record):
    """A d20 roll. A skill brings its own characteristic."""

    characteristic: Characteristic | None = None
    skill: SkillId | None = None
    trained: bool = Field(default=False, description="No penalty for lacking the skill.")
    add: Amount | None = None
    tags: list[str] = Field(default=[], description="What modifiers match on.")


class Resistance(Roll):
    contested: bool = Field(default=False, description="The higher total wins, instead of an opposed roll.")
    by: str | None = Field(
        default=None, description="Rolled by whoever gave the target a status with this tag."
    )
    if_aware: bool = Field(default=False, description="An unaware target does not roll.")


class BaseVerb(Record):
    to: Who | None = Field(default=None, description="By default an action's target, or a trigger's bearer.")
    when: list[Condition] = []


class Hurt(BaseVerb):
    verb: Literal["damage"]
    amount: Rolled
    tags: list[str] = []
    dodged: bool = Field(default=False, description="An aware victim's dodge successes come off it.")
    armor: bool = Field(default=True, description="Whether armor comes off it.")
    lasting: bool = Field(default=False, description="Lowers maximum LF too: it is past healing.")


class Heal(BaseVerb):
    verb: Literal["heal"]
    amount: Rolled


class Apply(BaseVerb):
    verb: Literal["apply"]
    status: StatusId
    rounds: Rolled | None = Field(default=None, description="The bearer's phases. Without it, until removed.")
    level: Rolled = ZERO


class Remove(BaseVerb):
    verb: Literal["remove"]
    status: StatusId | None = None
    tag: str | None = Field(default=None, description="Removes every status that has this tag.")


class Check(BaseVerb):
    verb: Literal["check"]
    label: str
    roll: Roll
    against: Resistance | None = None
    success: list["Verb"] = []
    failure: list["Verb"] = []


class Strike(BaseVerb):
    """A free attack by oneself on the other."""

    verb: Literal["strike"]
    attack: "Attack | None" = Field(default=None, description="By default, one's first close weapon.")


class Wear(BaseVerb):
    """Wears gear, or mends it. Each point is -1 to rolls made with an item, and off the AR that it gives."""

    verb: Literal["wear"]
    gear: Literal["weapon", "armor", "any"] = Field(
        description="The `weapon` just used, or else in hand; the body's `armor`; or `any`, most worn first."
    )
    amount: Rolled = Field(default=ONE, description="Points of wear. Negative mends.")


class Row(Record):
    weight: int = Field(default=1, ge=1, le=100, description="How many faces of the die give this row.")
    do: list["Verb"] = Field(default=[], description="What happens.")


class Lookup(BaseVerb):
    """Rolls on a table."""

    verb: Literal["table"]
    rows: list[Row] = Field(min_length=2, max_length=100, description="In the order of the die's faces.")


class Shove(BaseVerb):
    verb: Literal["shove"]
    metres: Rolled = Field(description="Away from oneself; negative pulls.")


class Disarm(BaseVerb):
    verb: Literal["disarm"]
    metres: Amount = Field(default=ZERO, description="How far towards oneself the weapon flies.")


class Dismount(BaseVerb):
    verb: Literal["dismount"]


class Reveal(BaseVerb):
    """Shows where the other's whole side is, or with a radius, everyone near oneself."""

    verb: Literal["reveal"]
    radius: Amount | None = None
    only: str | None = Field(default=None, description="Only those who have this capability or mark.")


class Study(BaseVerb):
    """Learns the other's powers and gear."""

    verb: Literal["study"]


class Vanish(BaseVerb):
    """Foes lose track of oneself, and must notice it again."""

    verb: Literal["vanish"]


class Cloud(BaseVerb):
    """An area at the target tile. Whoever is in it has the status's effects."""

    verb: Literal["cloud"]
    status: StatusId
    radius: int = Field(ge=0, le=100)
    rounds: Rolled


class Blast(BaseVerb):
    """Does something to everyone else around oneself."""

    verb: Literal["blast"]
    radius: int = Field(ge=0, le=200)
    affects: Literal["all", "foes", "allies"] = "all"
    do: list["Verb"]


class Travel(BaseVerb):
    """Puts oneself, or one's remote eye, on the target tile."""

    verb: Literal["travel"]
    eye: bool = False


class Noise(BaseVerb):
    verb: Literal["noise"]
    metres: int = Field(ge=0, le=5000)


class Summon(BaseVerb):
    verb: Literal["summon"]
    creature: CreatureId
    count: Rolled = ONE


class Pursue(BaseVerb):
    """A creature takes up the party's trail, and falls on its next camp."""

    verb: Literal["pursue"]
    creature: CreatureId


class CallCaravan(BaseVerb):
    verb: Literal["call_caravan"]


class Spend(BaseVerb):
    verb: Literal["spend"]
    item: ItemId


class Note(BaseVerb):
    verb: Literal["note"]
    text: str = Field(description="A line for the log. {self} and {other} stand for names.")
    warning: bool = Field(default=False, description="Shown even if oneself is unseen, and stops orders.")


EffectVerb = (
    Hurt
    | Heal
    | Apply
    | Remove
    | Check
    | Strike
    | Wear
    | Lookup
    | Shove
    | Disarm
    | Dismount
    | Reveal
    | Study
    | Vanish
    | Cloud
    | Blast
    | Travel
    | Noise
    | Summon
    | Pursue
    | CallCaravan
    | Spend
    | Note
)
Verb = Annotated[EffectVerb, Field(discriminator="verb")]


class Attack(Roll):
    """An attack roll, the defence against it, and its damage."""

    name: str = Field(default="", description="By default, the name of what grants it.")
    damage: Rating | None = None
    bonus: Amount | None = Field(default=None, description="Added to the damage of each hit.")
    reach: Literal["close", "ranged", "thrown", "mind"] = "close"
    close_range: int = Field(default=0, ge=0, description="CR, in metres.")
    range: Amount = Field(default=ZERO, description="R, in metres.")
    fire: FireTypeId | None = Field(default=None, description="A gun's fire type. Without it, no ammunition.")
    defence: Literal["any", "dodge", "resist"] = "any"
    role: Literal["weapon", "unarmed", "extra"] = Field(
        default="weapon",
        description="The best `unarmed` attack stands for bare hands; `extra` ones join every close attack.",
    )
    count: int = Field(default=1, ge=1, le=8, description="How many times an extra attack is made.")
    ignores_layers: list[Layer] = []
    armor: Annotated[Formula, formula("ar")] | None = Field(default=None, description="Rewrites total AR.")
    noise: int | None = Field(default=None, ge=0, description="Metres at which it is heard.")
    on_hit: list[Verb] = []
    on_wound: list[Verb] = []
