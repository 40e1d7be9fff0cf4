"""`[objective]`, which says what a fight is about.

An objective is made of parts, each optional: marked ground, a marked actor, a marked object, a prize, a time
limit, things on their way, and cases that test those parts to decide it.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.base.formula import Formula
from game.content.schema.conditions import Condition
from game.content.schema.fields import (
    ZERO,
    CreatureId,
    Entry,
    ItemId,
    Record,
    Ref,
    TerrainId,
    formula,
)
from game.content.schema.verbs import Verb

ObjectiveId = Annotated[str, Ref("objective")]

# These are known when the fight opens. `rules/objectives/progress.py` gives each name its value.
_OPENING = ("gap", "distance", "foes", "danger")
# The names that need a part of the objective, by that part.
_NEEDS = {
    "zone": ("hero_in_zone", "foes_in_zone", "zone_metres", "mark_in_zone", "held", "foes_held"),
    "mark": (
        "mark_in_zone",
        "mark_down",
        "mark_dead",
        "mark_prone",
        "mark_fled",
        "mark_yielded",
        "mark_caught",
        "mark_hurt",
        "mark_unaware",
        "mark_metres",
        "hero_to_mark",
    ),
    "thing": ("thing_broken",),
    "prize": ("has_prize",),
    "limit": ("time_up",),
    "needed": ("needed",),
}
_RUNNING = (
    *_OPENING,
    *("rounds", "foes_beaten", "foes_down", "took_a_side", "hero_hurt"),
    *dict.fromkeys(name for names in _NEEDS.values() for name in names),
)
Opening = Annotated[Formula, formula(*_OPENING)]
Running = Annotated[Formula, formula(*_RUNNING)]


class Position(Record):
    """A place on the field, measured from where the two sides start. The nearest open tile is taken."""

    along: int = Field(default=50, ge=0, le=100, description="Percent of the way from the party to the foes.")
    beyond: int = Field(default=0, ge=-400, le=400, description="Metres further that way, or back.")
    aside: int = Field(
        default=0, ge=-400, le=400, description="Metres to one flank, or if negative the other."
    )


class Zone(Position):
    """Marked ground."""

    label: str = Field(description="A word or two, written beside it.")
    purpose: Literal["reach", "hold", "deny"] = Field(description="What the party is told to do about it.")
    radius: int = Field(default=6, ge=2, le=100, description="Metres.")
    around: list[TerrainId] = Field(default=[], description="In a site, it lies by the nearest of these.")


class Mark(Record):
    """A marked actor: one of the foes, or a `creature` who is put on the party's side."""

    label: str = Field(description="A word or two, written beside it.")
    purpose: Literal["drop", "capture", "protect"] = Field(description="What the party is told to do.")
    pick: Literal["leader", "slowest"] = Field(
        default="leader", description="Which foe. A quest's target counts as the leader."
    )
    creature: CreatureId | None = Field(default=None, description="Stands beside the hero, instead.")


class Thing(Position):
    """A marked object."""

    terrain: TerrainId = Field(description="What it is. It counts as broken once the tile is anything else.")
    wreck: bool = Field(default=False, description="The party is told to break it.")
    screen: TerrainId | None = Field(
        default=None, description="On open ground, a short wall of this hides it from where the party starts."
    )


class Prize(Position):
    """An item that lies on the field."""

    item: ItemId = Field(description="What it is.")


class Duty(Record):
    """What the objective asks of those whom the AI plays. The first that fits an actor is taken."""

    who: Literal["mark", "foes", "half_the_foes", "friends", "hero"] = Field(
        description="`friends` are the party's side, except the hero."
    )
    do: Literal["reach", "hold", "attack", "spare", "feud"] = Field(
        description="`reach` or `hold` the zone, or else the thing. `attack` or `spare` the mark. `feud`"
        " prefers the other side of foes, until the player wounds one's own."
    )
    test: Running | None = Field(default=None, description="It applies only while this holds.")


class Stakes(Record):
    """What is gained or lost after the fight. The player is shown the figures from the start."""

    credits: Opening = Field(default=ZERO, description="Gained, or as a price lost.")
    goods: Opening = Field(default=ZERO, description="Random items among the spoils. Only as a reward.")
    reloads: Opening = Field(default=ZERO, description="For each gun: gained, or as a price lost.")
    hours: Opening = Field(default=ZERO, description="Lost. Only as a price.")
    text: str = Field(default="", description="Anything else that is at stake, in a few words.")


class ObjectiveCase(Record):
    """One way for an objective to be decided."""

    result: Literal["done", "failed"] = Field(description="How it is decided.")
    test: Running = Field(description="Holds unless it gives 0. See the modding guide for the names.")
    text: str = Field(description="For the log and the summary. `{mark}` is the marked actor's name.")
    ends: Literal["won", "escaped"] | None = Field(
        default=None, description="Ends the fight at once, like this."
    )
    mark: Literal["flees", "yields"] | None = Field(default=None, description="What the marked actor does.")
    spoils: bool = Field(default=True, description="Whether the party stays to search the fallen.")
    rewarded: bool = Field(default=True, description="Whether `done` brings the objective's reward.")


class InSite(Record):
    """How creatures come to a fight in a site, where nobody appears out of nothing."""

    by: Literal["way_in", "call", "hatching"] = Field(
        description="`way_in` is the level's entrance. A `call` brings the nearest of its own people, if"
        " any are left. `hatching` is out of the objective's thing, or else at the arrival's position."
    )
    name: str | None = Field(default=None, description="Replaces the arrival's `name`.")
    text: str | None = Field(default=None, description="Replaces the arrival's `text`.")


class Arrival(Position):
    """Something on its way. The player sees its countdown and its direction."""

    name: str = Field(description="What the countdown calls it.")
    text: str = Field(description="For the log, when it comes. `{compass}` is where it comes from.")
    rounds: Opening = Field(description="It comes when this many rounds have ended.")
    every: int | None = Field(default=None, ge=1, description="It comes again after each so many rounds.")
    times: int = Field(default=3, ge=1, le=50, description="With `every`, the most times that it comes.")
    creep: int = Field(default=0, ge=0, le=100, description="Metres nearer the party's start, each time.")
    after_failure: bool = Field(default=False, description="Counts from the objective's failure, if ever.")
    creature: CreatureId | None = Field(default=None, description="By default, the weakest kind of foe.")
    count: Opening = Field(default=ZERO, description="How many creatures come.")
    side: Literal["foes", "party", "own"] = Field(default="foes", description="`own` is hostile to everyone.")
    weather: str | None = Field(default=None, description="The sky changes to a weather with this tag.")
    do: list[Verb] = Field(default=[], description="Happens at its place.")
    in_site: InSite = Field(default=InSite(by="way_in"), description="How its creatures come in a site.")


class Unplanned(Record):
    """Lets an objective be drawn for a fight that no encounter or scene has set up."""

    where: Literal["level", "open"] = Field(
        description="Dwellers met in a site, or a raid on a camp. A site must have the objective's thing, and"
        " what its zone is `around`, near by."
    )
    foes: int = Field(default=1, ge=1, description="At least this many.")
    when: list[Condition] = Field(default=[], description="Their leader meets all of these.")
    weight: int = Field(default=10, ge=1, description="Against other objectives, and a weight of 2 for none.")


class Objective(Entry):
    """What a fight is about. Beating every foe also does it, unless a case has failed it first."""

    order: str = Field(description="What to do, in a sentence. It may use `{mark}` and `{needed}`.")
    zone: Zone | None = Field(default=None, description="Marked ground.")
    mark: Mark | None = Field(default=None, description="A marked actor.")
    thing: Thing | None = Field(default=None, description="A marked object.")
    prize: Prize | None = Field(default=None, description="An item to carry off.")
    limit: Opening | None = Field(default=None, description="Rounds until `time_up` holds.")
    count: Running | None = Field(default=None, description="Shown as progress, out of `needed`.")
    needed: Opening | None = Field(default=None, description="What `count` must come to.")
    counted: str = Field(default="", description="What is counted, such as `Rounds held`.")
    duties: list[Duty] = Field(default=[], description="What it asks of those whom the AI plays.")
    coming: list[Arrival] = Field(default=[], description="What is on its way.")
    cases: list[ObjectiveCase] = Field(min_length=1, description="The first that holds decides it.")
    reward: Stakes = Field(default=Stakes.model_construct(), description="For doing it.")
    price: Stakes = Field(default=Stakes.model_construct(), description="For failing, or leaving it undone.")
    medics: bool = Field(
        default=False, description="Afterwards, the party's fallen are brought round with 1 LF."
    )
    unplanned: list[Unplanned] = Field(default=[], description="Where else it may turn up.")

    @property
    def pays_for_more_than_force(self) -> bool:
        """Whether simply beating every foe goes without the reward."""
        return any(not case.rewarded and "foes_beaten" in case.test.names for case in self.cases)

    @model_validator(mode="after")
    def _has_the_parts_it_uses(self) -> Self:
        tests = [self.count, *(case.test for case in self.cases), *(duty.test for duty in self.duties)]
        used = {name for test in tests if test for name in test.names}
        for part, names in _NEEDS.items():
            if getattr(self, part) is None and (lacking := sorted(used & set(names))):
                raise ValueError(f"a formula uses '{lacking[0]}', so this needs a `{part}`")
        if (self.count is None) != (self.needed is None):
            raise ValueError("`count` and `needed` go together")
        for duty in self.duties:
            if self.mark is None and (duty.who == "mark" or duty.do in ("attack", "spare")):
                raise ValueError("a duty is about the marked actor, so this needs a `mark`")
            if duty.do in ("reach", "hold") and not (self.zone or self.thing):
                raise ValueError(f"a duty to {duty.do} needs a `zone` or a `thing`")
        if self.mark is None and any(case.mark for case in self.cases):
            raise ValueError("a case says what the marked actor does, so this needs a `mark`")
        return self
