"""Legwork, which is how a hunter finds out about a mark, and the rival hunters who are after the same one."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from game.base.errors import suggestion
from game.base.formula import Formula
from game.content.schema.campaign.hunts import MarkTraitId
from game.content.schema.fields import ZERO, CreatureId, Entry, Record, Ref, formula
from game.content.schema.places.sites import FeatureId
from game.content.schema.rolls import Roll

LegworkId = Annotated[str, Ref("legwork")]
RivalId = Annotated[str, Ref("rival")]
# What can be found out. A mark has one fact of each kind, except that each trait is a fact of its own.
FactKind = Literal["lair", "round", "crew", "trait", "bolt_hole", "paper"]
Venue = Literal["home", "town", "haunt", "last_seen", "lair", "rival"]

_BLANKS = ("target", "patron", "person")


def _check_blanks(text: str) -> str:
    for blank in re.findall(r"\{(\w*)\}", text):
        if blank not in _BLANKS:
            raise ValueError(f"there is no {{{blank}}} to fill in here.{suggestion(blank, _BLANKS)}")
    return text


# It cannot name a place, so that a source's words never give away more than the facts that are learned.
Hearsay = Annotated[str, Field(min_length=1), AfterValidator(_check_blanks)]


class Informant(Record):
    """Whom a kind of legwork goes to."""

    called: str = Field(min_length=1, description='What they are, such as "a barkeep".')
    creature: CreatureId = Field(description="What they look like.")
    woman: bool | None = Field(default=None, description="Picks their name and face, if the text says.")


class Legwork(Entry):
    """A way to find out about a mark. Each can be tried once in a hunt, or once with each rival."""

    where: Venue = Field(
        description="Where the contract was taken, the nearest town, the town that the mark drinks in, "
        "where the mark was last seen, outside the lair, or wherever a rival is."
    )
    service: FeatureId | None = Field(default=None, description="The town must have this.")
    percent: int = Field(default=100, ge=1, le=100, description="The share of hunts that offer it.")
    hours: int = Field(ge=0, le=240, description="What it takes.")
    cost: Annotated[Formula, formula("reward", "act")] = Field(default=ZERO, description="Credits.")
    share: int = Field(default=0, ge=0, le=100, description="Percent of the reward that is given up.")
    standing: int = Field(default=0, ge=-10, le=10, description="With the contract's faction, on a success.")
    roll: Roll | None = Field(default=None, description="Made by the ablest of the party.")
    gives: list[FactKind] = Field(default=[], description="What it can find out, the first things first.")
    arranges: MarkTraitId | None = Field(
        default=None,
        description="Offered once this trait is known. A success foils it, or brings it into play.",
    )
    facts: int = Field(default=1, ge=0, le=20, description="How many facts a success gives.")
    more_at: int | None = Field(default=None, ge=2, description="This many successes give one more.")
    warns: Literal["never", "on_failure", "always"] = Field(
        default="never", description="When the mark hears of it."
    )
    rival: Literal["quits", "delayed", "fought"] | None = Field(
        default=None, description="What a success does to the rival. One who is beaten in the fight quits."
    )
    delay_hours: int = Field(default=0, ge=0, le=240, description="What a `delayed` rival loses.")
    source: Informant | Literal["patron", "self"] = Field(
        default="self", description="Who is pictured with the result. For a rival, it is the rival."
    )
    found: list[Hearsay] = Field(min_length=1, description="One is told on a success. {person}: the source.")
    says: dict[FactKind, Hearsay] = Field(default={}, description="Follows it, by the first fact learned.")
    nothing: list[Hearsay] = Field(default=[], description="One is told on a failure.")

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if (self.roll is None) == bool(self.nothing):
            raise ValueError("legwork has both a `roll` and `nothing`, or neither")
        if self.roll is None and (self.more_at or self.warns == "on_failure"):
            raise ValueError('`more_at` and warns = "on_failure" need a `roll`')
        if self.rival and self.where != "rival":
            raise ValueError('`rival` goes with where = "rival"')
        if (self.rival == "delayed") != bool(self.delay_hours):
            raise ValueError('`delay_hours` goes with rival = "delayed"')
        if self.service and self.where not in ("home", "town", "haunt"):
            raise ValueError("only a town has a `service`")
        if not (self.gives or self.rival or self.arranges):
            raise ValueError("legwork must give a fact, arrange a trait, or do something to a rival")
        return self


class RivalStep(Record):
    """One step of a rival's own hunt."""

    at: Literal["home", "haunt", "last_seen", "lair"] = Field(description="Where it is taken.")
    hours: int = Field(ge=1, le=480, description="How long it lasts.")
    doing: str = Field(min_length=1, description='What the dossier says, such as "Buying drinks".')
    learns: list[FactKind] = Field(default=[], description="In the rival's notes from when it begins.")
    warns: bool = Field(default=False, description="The mark hears of it, as it ends.")


class Rival(Entry):
    """A kind of hunter who may hold the same paper. The mark is theirs when their last step ends."""

    creature: CreatureId = Field(description="What they are.")
    band: list[CreatureId] = Field(default=[], description="Who fights beside them.")
    weight: int = Field(default=10, ge=1, description="How common it is.")
    act: int = Field(default=1, ge=1, description="The first act in which it is drawn.")
    refuses: list[LegworkId] = Field(default=[], description="Dealings that they will not have.")
    steps: list[RivalStep] = Field(min_length=1, description="Their hunt, in order.")
    takes: Hearsay = Field(description="What the log says when they get there first. {person} is the rival.")
