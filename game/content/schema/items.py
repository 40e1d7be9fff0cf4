"""Items, and the kits that people start with."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from game.base.formula import Formula
from game.base.words import mid_sentence
from game.content.schema.conditions import Condition
from game.content.schema.effects import Effect
from game.content.schema.fields import AbilityId, Entry, FireTypeId, ItemId, Record, SkillId, formula
from game.content.schema.verbs import AttackSpec, Verb

# A Slot is the sort of position that an item is made for. A Place is exactly where a character has it.
Slot = Literal["pack", "hand", "body", "worn", "arm", "leg", "eye", "fitting", "ride"]
Place = Literal[
    "pack",
    "right_hand",
    "left_hand",
    "shoulder",
    "body",
    "worn",
    "right_arm",
    "left_arm",
    "right_leg",
    "left_leg",
    "eye",
    "fitted",
    "ride",
]
Deck = Literal["part", "relic"]
HANDS: tuple[Place, ...] = ("right_hand", "left_hand")
ARMS: tuple[Place, ...] = ("right_arm", "left_arm")
LEGS: tuple[Place, ...] = ("right_leg", "left_leg")


class FireType(Entry):
    """How a gun fires, and when it runs dry."""

    letter: str = Field(max_length=2, description="Its code in a gun's figures.")
    single: bool = Field(default=True, description="Whether it can fire a single shot.")
    hits: list[Annotated[int, Field(ge=1, le=20)]] = Field(
        default=[], max_length=20, description="Hits for each face of the burst die. Empty: no bursts."
    )
    open_ended: bool = Field(default=False, description="The top face rolls again and adds.")
    dry_face: int = Field(default=0, description="The face of the burst die that empties the gun.")
    dry_needs_fumble: bool = Field(default=False, description="That face empties it only with a fumble.")


class PartSpec(Record):
    """Makes a fitting a job for a workbench, and says what it does to its host's attack."""

    socket: str = Field(default="", description="An item takes one part in each, such as `muzzle`.")
    prefix: str = Field(default="", description="An adjective for the item's name, such as `silenced`.")
    difficulty: int = Field(default=0, description="Taken off the roll to fit or strip it.")
    clips_on: bool = Field(default=False, description="It needs no bench and no roll, even in a fight.")
    attack_tags: list[str] = Field(default=[], description="Added to the attack's tags.")
    noise: int | None = Field(default=None, ge=0, description="The attack is heard at least this far.")
    muffles: bool = Field(default=False, description="It is heard at most as far as `noise` instead.")
    range_percent: int = Field(default=100, ge=1, le=1000, description="Of its close range and its range.")
    fire: FireTypeId | None = Field(default=None, description="Takes the place of a gun's fire type.")
    armor: Annotated[Formula, formula("ar")] | None = Field(
        default=None, description="Rewrites the target's AR, unless the attack already does."
    )
    on_hit: list[Verb] = Field(default=[], description="Also happens when the attack hits.")
    on_wound: list[Verb] = Field(default=[], description="Also happens when it does damage.")


class Relic(Record):
    """Makes an item a relic of the Ancients, which is found under a `look`."""

    catch: str = Field(description="What it costs its user, in a sentence or two.")
    asleep: bool = Field(default=False, description="It is found with no charges.")
    for_foes: bool = Field(default=False, description="A leader of foes may wear it.")


class BodyChange(Record):
    """Makes an item a change to body or technique. It takes hold as it is bought or given, and stays.

    Its `gained` triggers run then, and so do those of its `way`.
    """

    way: AbilityId = Field(description="It brings this ability, which says how people regard it.")
    drawback: str = Field(description="What it costs its bearer afterwards, in a sentence or two.")
    seat: str = Field(default="", description="One body takes one change in each, such as `spine`.")
    xp: int = Field(default=0, ge=0, description="Paid on top of its `cost`.")
    hours: int = Field(default=0, ge=0, le=720, description="The time that it takes.")
    needs: list[Condition] = Field(default=[], description="It is refused unless these hold.")
    suits: list[Literal["gun", "close", "stealth", "machines"]] = Field(
        default=[], description="The ways of playing that it helps, for its page and for bots."
    )
    told: str = Field(default="", description="A line for the log, as it takes hold.")


class Item(Effect):
    """Its effects apply while it is in its slot; those of a `pack` item, while it is carried."""

    good_for: str = Field(default="", description="When it is the best choice, to follow `Good for`.")
    cost: int = Field(ge=0, le=10**9, description="Credits.")
    level_costs: list[int] = Field(default=[], description="What each level adds to the cost.")
    weight: float = Field(default=0, ge=0, description="kg.")
    slot: Slot = Field(default="pack", description="Where it is used.")
    hands: Literal[1, 2] = Field(default=1, description="How many it takes to wield.")
    attack: AttackSpec | None = Field(default=None, description="The attack that it makes as a weapon.")
    tags: list[str] = Field(default=[], description="Words that shops, fittings and modifiers match.")
    fits: list[str] = Field(
        default=[], description="Tags of the items that it can be fitted to, or `melee`, `armor` or `ride`."
    )
    part: PartSpec | None = Field(default=None, description="For a fitting that takes a workbench.")
    find: Deck | None = Field(
        default=None, description="The deck that deals it to some runs. Give it tier 0."
    )
    relic: Relic | None = Field(default=None, description="For an item of the `relic` deck.")
    change: BodyChange | None = Field(default=None, description="For an `implant` of the `worn` slot.")
    look: bool = Field(default=False, description="It stands for a relic that has not been identified.")
    charges: int = Field(default=0, ge=0, le=99, description="How many it holds, for what `drains` it.")
    implant: bool = Field(default=False, description="Takes a surgeon to fit, and is never looted.")
    quick_draw: SkillId | None = Field(default=None, description="The skill that draws it quickly.")
    reload_cost: int = Field(default=0, ge=0, description="Credits for one reload.")
    tier: int = Field(default=1, ge=0, le=9, description="How far along the road it turns up; 0 is never.")
    art: str = Field(default="", description="Its sprite's name; by default, its id.")

    @property
    def full_text(self) -> str:
        """Its text, followed by what it is good for, a relic's catch or a change's drawback."""
        if self.good_for and not (self.change or self.relic):
            return f"{self.text} Good for {self.good_for}."
        if self.change:
            return f"{self.text} The catch: {mid_sentence(self.change.drawback)}"
        return f"{self.text} The catch: {mid_sentence(self.relic.catch)}" if self.relic else self.text

    @model_validator(mode="after")
    def _change_is_implanted(self) -> Self:
        if self.change and not (self.implant and self.slot == "worn"):
            raise ValueError('a `change` needs implant = true and slot = "worn"')
        return self

    @property
    def needs_bench(self) -> bool:
        return self.part is not None and not self.part.clips_on

    def goes_on(self, host: "Item") -> bool:
        """Whether it is made to be fitted to such an item."""
        sorts = {
            "melee": host.slot == "hand" and host.attack is not None and host.attack.reach == "close",
            "armor": host.slot == "body",
            "ride": host.slot == "ride",
        }
        return any(word in host.tags or sorts.get(word) for word in self.fits)


def _expand_bare_id(value: object) -> object:
    return {"item": value} if isinstance(value, str) else value


class Kit(Record):
    """An item to be issued. A bare id stands for one plain item."""

    item: ItemId = Field(description="What is issued.")
    count: int = Field(default=1, ge=1, le=999, description="How many.")
    level: int = Field(default=0, ge=0, le=99, description="For an item with levels.")
    place: Place | None = Field(default=None, description="By default, its slot if that is free.")
    fittings: list["Issued"] = Field(default=[], description="Items fitted to it.")


# A Kit, which a file may also write as a bare item id.
Issued = Annotated[Kit, BeforeValidator(_expand_bare_id)]
