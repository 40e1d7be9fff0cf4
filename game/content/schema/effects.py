"""The effect fields shared by rules, abilities, items, powers, statuses, creatures and terrain."""

from typing import Literal, Self

from pydantic import Field, model_validator

from game.content.schema.conditions import Condition
from game.content.schema.fields import ZERO, AbilityId, Amount, Entry, Record, SkillId
from game.content.schema.rolls import Resistance, Roll
from game.content.schema.verbs import AttackSpec, Verb
from game.content.schema.vocabulary import Capability, Layer, Moment, Occasion, Query

Manoeuvre = Literal["pin", "aim", "feint", "shove"]


class Modifier(Record):
    """Changes one derived number. All `add`s apply first, then `set`, `times`, `at_least` and `at_most`."""

    query: Query = Field(description="The number that it changes.")
    tags: list[str] = Field(default=[], description="The situation must have all of these.")
    unless: list[str] = Field(default=[], description="The situation must have none of these.")
    skills: list[SkillId] = Field(default=[], description="Only rolls of one of these skills.")
    own: bool = Field(
        default=False, description="Only what is done with this item, or the one it is fitted to."
    )
    when: list[Condition] = Field(default=[], description="All of these must hold.")
    add: Amount | None = Field(default=None, description="Added to it.")
    set: Amount | None = Field(default=None, description="Takes its place.")
    times: float | None = Field(default=None, ge=0, le=1000, description="Rounds down.")
    at_least: Amount | None = Field(default=None, description="Raises it to this.")
    at_most: Amount | None = Field(default=None, description="Lowers it to this.")
    ignores: list[str] = Field(default=[], description="Tags to strike from the situation.")
    group: str = Field(default="", description="Of the `add`s in one group, only the largest in size counts.")
    layer: Layer = Field(default="worn", description="For armor.")
    label: str = Field(default="", description="By default, the name of what grants it.")


class Trigger(Record):
    """Does something when a moment comes."""

    on: Moment = Field(description="The moment.")
    when: list[Condition] = Field(default=[], description="All of these must hold.")
    do: list[Verb] = Field(description="What happens, in order.")
    drains: bool = Field(default=False, description="Uses one of its item's charges, and needs one.")


class Action(Record):
    """Something that the bearer can choose to do."""

    name: str = Field(description="What the menu calls it.")
    text: str = Field(default="", description="What the menu says of it.")
    target: Literal["self", "foe", "ally", "anyone", "tile", "landing", "perch"] = Field(
        default="self",
        description="`ally` includes oneself; a `landing` is a free tile; a `perch` must be climbed.",
    )
    range: Amount = Field(default=ZERO, description="Metres. 0 reaches the neighbouring tiles.")
    sight: bool = Field(default=True, description="Whether it needs a clear line to its target.")
    cost: Literal["phase", "attack", "power", "free"] = Field(
        default="phase",
        description="An `attack` may follow a move; a `power` is one of the round's psi uses.",
    )
    use: Literal["fight", "camp", "always"] = Field(default="fight", description="Where it can be done.")
    minutes: Amount = Field(default=ZERO, description="Time that it takes in camp.")
    needs: list[Condition] = Field(default=[], description="It is refused unless these hold.")
    roll: Roll | None = Field(default=None, description="Without one, it always succeeds.")
    against: Resistance | None = Field(default=None, description="The target's roll to resist.")
    attack: AttackSpec | None = Field(default=None, description="Makes this attack instead of a roll.")
    weapon: Literal["gun", "close"] | None = Field(
        default=None,
        description="Needs such a weapon ready, and uses its skill and range. A gun is fired by a `roll`.",
    )
    manoeuvre: Manoeuvre | None = Field(
        default=None, description="Which of the common manoeuvres it is, for its key and for the AI."
    )
    thrown: bool = Field(default=False, description="Uses the thrower's range and roll, and a miss scatters.")
    radius: int = Field(default=0, ge=0, le=100, description="Metres around its target that it affects.")
    consumes: bool = Field(default=False, description="Uses up the item that grants it.")
    drains: bool = Field(default=False, description="Uses one of that item's charges, and needs one.")
    recharges: bool = Field(default=False, description="Restores all of that item's charges.")
    at_contact: bool = Field(default=False, description="Tried for free when a fight opens, unless ambushed.")
    do: list[Verb] = Field(default=[], description="What happens on a success.")
    failure: list[Verb] = Field(default=[], description="What happens otherwise.")
    intent: Literal["harm", "hinder", "guard", "mend", "escape", "approach", "retreat", "none"] = Field(
        default="none", description="What the AI uses it for."
    )
    worth: int = Field(default=4, ge=0, description="What success is worth to the AI, in LF.")

    @model_validator(mode="after")
    def _keeps_its_weapon(self) -> Self:
        if self.attack and self.consumes:
            raise ValueError('for an attack that uses its item up, give the item a "thrown" attack instead')
        return self


class Reaction(Record):
    """Something that the bearer may choose to do about a roll just made. One is taken at most."""

    name: str = Field(description="Its label at the prompt.")
    text: str = Field(default="", description="What the prompt says of it.")
    on: Occasion = Field(
        description="After a `hit`, or an attack `defended`. One that is on `failed` makes the roll again."
    )
    tags: list[str] = Field(default=[], description="The roll must have all of these, such as `close`.")
    needs: list[Condition] = Field(
        default=[], description="Offered only if these hold. `successes` is the roll's margin."
    )
    cost: int = Field(default=0, ge=0, le=100, description="Successes that it spends. A hit must keep one.")
    do: list[Verb] = Field(default=[], description="Done to the foe; on `failed`, to oneself.")
    worth: int = Field(default=0, description="What `do` is worth to the AI, in LF. A price is negative.")

    @model_validator(mode="after")
    def _can_be_paid(self) -> Self:
        if self.on == "failed" and self.cost:
            raise ValueError("a failed roll has no successes to spend: put its price in `do`")
        return self


class Compulsion(Record):
    """A roll that the bearer must pass before it can bring itself to do something."""

    against: list[Literal["break_off", "surrender"]] = Field(
        description="The deeds that it stands in the way of."
    )
    when: list[Condition] = Field(default=[], description="All of these must hold.")
    roll: Roll = Field(description="What must be passed.")
    text: str = Field(description="Told when the roll fails. {self} stands for the name.")


class Effect(Entry):
    """The fields that every entry with effects shares."""

    modifiers: list[Modifier] = Field(default=[], description="Changes to the bearer's rolls and figures.")
    grants: list[Capability] = Field(default=[], description="Capabilities that the bearer gains.")
    marks: list[str] = Field(default=[], description="Free words for conditions to test, such as `living`.")
    abilities: dict[AbilityId, int] = Field(default={}, description="Abilities that it brings, with levels.")
    immune: list[str] = Field(default=[], description="Tags of statuses, damage and attacks that do nothing.")
    harmed_only_by: list[str] = Field(default=[], description="Harm without one of these tags does nothing.")
    triggers: list[Trigger] = Field(default=[], description="What happens unbidden.")
    actions: list[Action] = Field(default=[], description="What the bearer can choose to do.")
    reactions: list[Reaction] = Field(default=[], description="What the bearer may do about its own rolls.")
    compulsions: list[Compulsion] = Field(default=[], description="What the bearer finds hard to do.")
    attacks: list[AttackSpec] = Field(default=[], description="Attacks that the bearer gains.")
    skill: SkillId | None = Field(default=None, description="The skill that `skill` means in its formulas.")
