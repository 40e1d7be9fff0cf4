"""Hunts: the traits that a mark is drawn with, how a contract draws one, and what a patron says of a job."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from game.base.formula import Formula
from game.content.schema.combat.objectives import ObjectiveId
from game.content.schema.effects import Effect
from game.content.schema.fields import (
    CreatureId,
    Entry,
    EventId,
    ProfileId,
    Record,
    Ref,
    StoryText,
    TerrainId,
    formula,
)
from game.content.schema.items import Issued
from game.content.schema.places.routines import RoutineId
from game.content.schema.places.sites import FeatureId

MarkTraitId = Annotated[str, Ref("mark_trait")]
TraitKind = Literal["strength", "weakness", "habit", "tie", "preparation"]
ContractKind = Literal["hunt", "recover", "escort", "deliver", "rescue", "clear", "defend", "investigate"]
# The places of a mark's round.
Haunt = Literal["lair", "bar", "well", "road"]
# Between two places of the round the mark is riding, and cannot be met.
Whereabouts = Literal[Haunt, "riding"]
ROUND_HOURS = 48


class Call(Record):
    """One stop of a mark's round. It lasts until the next one begins."""

    hour: int = Field(ge=0, lt=ROUND_HOURS, description="When it begins. A round is two days long.")
    at: Haunt = Field(description="Where it is spent.")


def _in_order(calls: list[Call]) -> list[Call]:
    hours = [call.hour for call in calls]
    if hours != sorted(set(hours)):
        raise ValueError("each stop of a round must begin at a later hour than the one before")
    if calls and all(call.at != "lair" for call in calls):
        raise ValueError("a round must call at the lair")
    return calls


Round = Annotated[list[Call], AfterValidator(_in_order)]


class Follower(Record):
    """Someone whom a trait adds to the crew."""

    part: str = Field(min_length=1, description="Any word, such as `sister`.")
    creature: CreatureId | None = Field(default=None, description="By default, one of the usual crew.")
    woman: bool | None = Field(default=None, description="Picks their name and face, if the text says.")
    escorts: bool = Field(default=False, description="Goes everywhere with the mark. Others keep the lair.")
    double: bool = Field(default=False, description="Passes for the mark, until the trait is known.")
    beloved: bool = Field(default=False, description="The mark gives up if this one is down or taken.")


class MarkTrait(Effect):
    """Something about a mark that changes the lair or the fight. Its effects apply to the mark."""

    kind: TraitKind = Field(description="A `preparation` is gained by getting away, and the rest are drawn.")
    fact: StoryText = Field(min_length=1, description="What a source says of it.")
    edge: str = Field(min_length=1, description="What knowing it gives the hunter.")
    weight: int = Field(default=10, ge=1, description="How common it is among those of its kind.")
    act: int = Field(default=1, ge=1, description="The first act in which it is drawn.")
    clashes: list[MarkTraitId] = Field(default=[], description="It is never drawn with one of these.")
    works: Literal["always", "if_known", "unless_known", "if_arranged", "unless_arranged"] = Field(
        default="always",
        description="What brings it into play or foils it: knowing of it, or legwork that `arranges` it.",
    )
    hours: list[Annotated[int, Field(ge=0, le=23)]] = Field(
        default=[], description="It works only in these hours of the day."
    )
    borne_by: Literal["mark", "crew", "all"] = Field(default="mark", description="Who has its effects.")
    kit: list[Issued] = Field(default=[], description="Gear for the mark, used in place of what they had.")
    crew: list[Follower] = Field(default=[], description="Added to the crew.")
    deserters: int = Field(default=0, ge=0, le=20, description="This many of the usual crew stay away.")
    traps: list[FeatureId] = Field(default=[], description="Laid on the way in. Hidden until it is known.")
    props: list[TerrainId] = Field(default=[], description="Set out around the mark's place in the lair.")
    routine: RoutineId | None = Field(default=None, description="The mark's day in the lair.")
    round: Round = Field(default=[], description="The mark's round, in place of a usual one.")
    bolt_tiles: int | None = Field(
        default=None, ge=0, le=100, description="The steps to the bolt-hole. With 0, the mark never runs."
    )
    wary: bool = Field(default=False, description="The mark and the crew keep a better watch.")
    answers: list[str] = Field(
        default=[],
        description="For a preparation: tags of the attacks that it answers, or `from_afar` or `crept_up`.",
    )

    @model_validator(mode="after")
    def _answers_something(self) -> Self:
        if (self.kind == "preparation") != bool(self.answers):
            raise ValueError('`answers` goes with kind = "preparation"')
        return self


class Wanted(Record):
    """Makes a contract's target a mark, who is met on the map.

    The contract's `goal` is the lair, `lead` the town with the bar and `other` the well. A mark who is
    taken prisoner needs the stages `alive` and `dead`. Any other needs a stage with `if_beaten`.
    """

    traits: list[TraitKind] = Field(default=[], description="One trait is drawn for each of these.")
    crew: list[list[CreatureId]] = Field(min_length=1, description="The usual crew, act by act.")
    rounds: list[Round] = Field(default=[], description="One is drawn. Without any, the mark stays at home.")
    cells_an_hour: int = Field(
        default=2, ge=1, description="The mark's pace between the places of the round."
    )
    routine: RoutineId | None = Field(default=None, description="The mark's day, if not that of their kind.")
    crew_routine: RoutineId | None = Field(default=None, description="The same for the people of the crew.")
    peaceful: bool = Field(default=False, description="All stay at the heart, and leave the party alone.")
    stand: ObjectiveId = Field(description="What a fight with the mark is about.")
    bolt: ObjectiveId | None = Field(
        default=None, description="The same, if the mark runs. Its zone is put on the bolt-hole."
    )
    bolt_hole: FeatureId | None = Field(default=None, description="Stands there. Using it up stops the hole.")
    bolt_tiles: int = Field(default=0, ge=0, le=100, description="The steps to the bolt-hole. 0: none.")
    skittish: bool = Field(default=False, description="Leaves the district after a raid that fails.")
    lie_percent: int = Field(default=0, ge=0, le=100, description="The chance that the paper lied.")
    bribe_percent: list[Annotated[int, Field(ge=0, le=10_000)]] = Field(
        default=[100, 100], min_length=2, max_length=2, description="Of the reward: the least and the most."
    )
    trail: StoryText = Field(
        default="",
        description="Hides the lair until legwork finds it. Meanwhile this is the goal, at `other`.",
    )
    rivals: Annotated[Formula, formula(dice=True)] = Field(
        default=Formula.parse(0), description="How many other hunters hold the paper."
    )
    prisoner_profile: ProfileId | None = Field(
        default=None, description="How the mark behaves as a prisoner. Without it, no prisoner is taken."
    )
    on_the_way: list[EventId] = Field(
        default=[], description="With a prisoner, each cell travelled brings the next of these that can come."
    )
    at_night: EventId | None = Field(default=None, description="Comes in the first camp with a prisoner.")
    returns: EventId | None = Field(default=None, description="Comes some days after the mark gets away.")
    return_days: Annotated[Formula, formula(dice=True)] = Field(
        default=Formula.parse(7), description="How many days."
    )


CONDUCT_NAMES = (
    "alive",
    "dead",
    "fights",
    "felled",
    "bystanders",
    "trespassed",
    "days_taken",
    "days_allowed",
)


class Verdict(Entry):
    """What a patron makes of how a contract was done. Each one that holds is counted at the hand-in."""

    test: Annotated[Formula, formula(*CONDUCT_NAMES)] = Field(description="Holds unless it gives 0.")
    kinds: list[ContractKind] = Field(default=[], description="The sorts of work that it is for. Empty: all.")
    says: StoryText = Field(min_length=1, description="What is said at the hand-in.")
    pay: int = Field(default=0, ge=-100, le=100, description="Percent of the reward, added to the pay.")
    standing: int = Field(default=0, ge=-10, le=10, description="Added to the standing that is gained.")
