"""Events (scenes), quests, endings and the campaign's settings."""

import re
from functools import cached_property
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.base.formula import Formula
from game.content.schema.campaign.company import LoneRules
from game.content.schema.campaign.hunts import ContractKind, Wanted
from game.content.schema.campaign.story_verbs import StoryVerb, Where
from game.content.schema.conditions import Condition
from game.content.schema.fields import (
    STORY_NAMES,
    ZERO,
    Characteristic,
    CreatureId,
    DisadvantageId,
    Entry,
    EventId,
    FactionId,
    QuestId,
    Record,
    Ref,
    StatusId,
    StoryText,
    formula,
)
from game.content.schema.places.sites import FeatureId
from game.content.schema.places.town_life import TownRules
from game.content.schema.rolls import Roll
from game.content.schema.verbs import EffectVerb

Role = Literal["home", "lead", "goal", "other"]
# The parts that people have in a quest.
Part = Literal["patron", "target", "ward"]
# The id of the option that closes a scene.
GO_ON = "go_on"


SceneVerb = Annotated[EffectVerb | StoryVerb, Field(discriminator="verb")]


class Outcome(Record):
    """What comes of a choice."""

    text: StoryText = Field(default="", description="What the player is told.")
    do: list[SceneVerb] = Field(default=[], description="What happens, in order.")
    next: EventId | None = Field(default=None, description="A scene that follows at once.")


# The empty outcome. It skips validation, which would build the validator for every verb a second time.
_NOTHING = Outcome.model_construct()


class Opponent(Record):
    """Someone in a scene who resists a roll. Their successes come off the party's."""

    name: str = Field(min_length=1, description='What the log calls them, such as "the guard".')
    characteristic: Characteristic = Field(description="What they resist with.")
    score: int = Field(default=0, ge=-20, le=20, description="Their score in it, added to their die.")


class Pick(Record):
    """A choice in a scene."""

    id: str = Field(
        default="",
        pattern=r"^([a-z][a-z0-9_]*)?$",
        description="What saves and replays call it, so that it can be reworded or moved. "
        "Choices that have none are numbered from 0, in order.",
    )
    label: StoryText = Field(description="What its button says.")
    when: list[Condition] = Field(default=[], description="Hidden unless these hold.")
    needs: list[Condition] = Field(
        default=[], description="Shown, but refused with a reason, unless these hold."
    )
    cost: Annotated[Formula, formula(*STORY_NAMES, "lf", "max_lf")] = Field(
        default=ZERO, description="Credits."
    )
    rounds: int = Field(
        default=0, ge=0, le=2400, description="On a map: what the work takes. People go on moving meanwhile."
    )
    noise: int = Field(default=0, ge=0, le=5000, description="On a map: metres at which the work is heard.")
    once: bool = Field(default=False, description="Once it has failed at a feature, it is not offered there.")
    roll: Roll | None = Field(default=None, description="Made by the ablest of the party.")
    against: Opponent | None = Field(default=None, description="Who opposes the roll.")
    breaches: list[DisadvantageId] = Field(
        default=[],
        description="A hero who has one of these very disadvantages must pass its roll to pick this. "
        "One who fails takes the choice that it urges, or else the first open one that is no breach.",
    )
    urged_by: DisadvantageId | None = Field(
        default=None,
        description="A hero who has this must pass its roll to pick anything else. "
        "If the scene names it in any `breaches`, only those choices need the roll.",
    )
    success: Outcome = Field(default=_NOTHING, description="What follows, if any roll is passed.")
    failure: Outcome | None = Field(default=None, description="What follows a failed roll.")

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if (self.roll is None) != (self.failure is None):
            raise ValueError("a choice has both a roll and a failure, or neither")
        if self.against and self.roll is None:
            raise ValueError("`against` opposes a roll, and this choice has none")
        if self.urged_by in self.breaches:
            raise ValueError(f"a choice cannot both breach '{self.urged_by}' and be urged by it")
        return self


class Event(Entry):
    """A scene that the Narrator deals."""

    text: StoryText = Field(description="What the player is told.")
    on: Literal["travel", "camp", "arrive", "feature", "sprung", "called"] = Field(
        default="called",
        description="`arrive` at a town, use a `feature`, step on a trap (`sprung`), or be `called` by name.",
    )
    feature: FeatureId | None = Field(default=None, description="The feature that it belongs to.")
    mood: Literal["tension", "relief", "neutral"] = Field(
        default="neutral", description="The Narrator alternates tension and relief."
    )
    when: list[Condition] = Field(default=[], description="It is dealt only if these hold.")
    weight: int = Field(default=10, ge=1, description="How common it is.")
    urgent: bool = Field(default=False, description="Dealt as soon as it can be, before any other.")
    again: int | None = Field(
        default=None, ge=0, description="Days before it can be dealt again; else never."
    )
    faction: FactionId | None = Field(default=None, description="Whom it concerns.")
    person: str | None = Field(
        default=None,
        description="The role of someone remembered, or of one of its quest's people; else a stranger.",
    )
    art: str = Field(default="", description="A figure to show.")
    shown: Literal["on_map", "full_screen"] | None = Field(
        default=None,
        description="A small prompt on the map, or a full scene. By default a trap, a barrier or a thing "
        "is worked on the map, as is what follows from it, and all else is a full scene.",
    )
    woman: bool | None = Field(
        default=None, description="Picks a stranger's name and face, if the text says."
    )
    character: str | None = Field(default=None, description="The campaign's character whom it shows.")
    indoors: bool = Field(default=False, description="Pictured in a room, wherever the party stands.")
    do: list[SceneVerb] = Field(default=[], description="Happens as the scene opens.")
    choices: list[Pick] = Field(default=[], max_length=9, description="What the player can do.")

    @property
    def choices_by_id(self) -> dict[str, Pick]:
        numbers = count()
        return {choice.id or str(next(numbers)): choice for choice in self.choices}

    @cached_property
    def placeholders(self) -> frozenset[str]:
        """The placeholders that its texts use, such as "person"."""
        texts = [self.name, self.text, *(choice.label for choice in self.choices)]
        outcomes = [each for choice in self.choices for each in (choice.success, choice.failure) if each]
        return frozenset(re.findall(r"\{(\w+)\}", " ".join([*texts, *(each.text for each in outcomes)])))

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        ids = [choice.id for choice in self.choices if choice.id]
        if GO_ON in ids:
            raise ValueError(f"a choice cannot have the id '{GO_ON}', which is the one that closes a scene")
        if twice := next((name for name in ids if ids.count(name) > 1), None):
            raise ValueError(f"two choices have the id '{twice}'")
        return self

    @model_validator(mode="after")
    def _has_a_way_out(self) -> Self:
        free = [c for c in self.choices if not c.when and not c.needs and c.cost.text == "0"]
        if self.choices and not any(choice.roll is None or choice.roll.skill is None for choice in free):
            raise ValueError("one choice must always be open: no when, needs, cost or skill")
        if (self.on in ("feature", "sprung")) != (self.feature is not None):
            raise ValueError('`feature` goes with on = "feature" or "sprung"')
        return self


class Stage(Record):
    """One step of a quest."""

    goal: StoryText = Field(description="What the journal says to do.")
    at: Role | None = Field(default=None, description="Without it, the event comes wherever the party is.")
    inside: bool = Field(default=False, description="At the heart of the site, not at its door.")
    when: list[Condition] = Field(default=[], description="Its event waits until these hold.")
    event: EventId = Field(description="Dealt there, and again on request until the quest moves on.")
    follows: Part | None = Field(default=None, description="Who travels with the party, and can be hurt.")
    captive: Part | None = Field(
        default=None, description="Who is held: at the heart of the site, or else on the field of its fights."
    )
    if_dead: str | None = Field(
        default=None, description="The stage that follows that person's death. By default, the quest fails."
    )
    if_beaten: str | None = Field(
        default=None,
        description="For a mark who is not taken prisoner: the stage that follows their defeat or flight. "
        "They keep the lair only during stages that have this.",
    )
    thing: FeatureId | None = Field(
        default=None, description="Lies beside the heart of the site, and the event is dealt at it."
    )


class Ward(Record):
    """A third person in a quest, beside its patron and its target."""

    creature: CreatureId = Field(description="What they are.")
    woman: bool | None = Field(default=None, description="Picks their name and face, if the text says.")


class Quest(Entry):
    """A contract or a thread of the story. Its first stage is where it starts."""

    text: StoryText = Field(default="", description="What the journal says of it.")
    places: dict[Role, Where] = Field(default={}, description="`home` is where it was taken, unless given.")
    targets: list[list[CreatureId]] = Field(default=[], description="Who {target} may be, act by act.")
    ward: Ward | None = Field(default=None, description="Someone to be rescued or escorted.")
    faction: FactionId | None = Field(default=None, description="Whom it is done for.")
    reward: Annotated[Formula, formula("distance", "danger", "act", dice=True)] = Field(
        default=ZERO, description="Credits for finishing it."
    )
    xp: Annotated[Formula, formula("danger", "act")] = Field(default=ZERO, description="XP for finishing it.")
    own: list[str] = Field(
        default=[],
        description="Flags and roles that each copy of it keeps apart, so that two can run at once.",
    )
    stages: dict[str, Stage] = Field(min_length=1, description="Its steps, by name.")

    @model_validator(mode="after")
    def _places_exist(self) -> Self:
        for name, stage in self.stages.items():
            if stage.at not in (None, "home", *self.places):
                raise ValueError(f"stage '{name}' is at '{stage.at}', which is not among its places")
            if stage.inside and (stage.at not in self.places or self.places[stage.at].kind != "site"):
                raise ValueError(f"stage '{name}' is `inside`, so its place must be a site")
            if "ward" in (stage.follows, stage.captive) and self.ward is None:
                raise ValueError(f"stage '{name}' names the ward, so the quest needs a `ward`")
            if stage.if_dead not in (None, *self.stages):
                raise ValueError(f"stage '{name}' has `if_dead` '{stage.if_dead}', which is not a stage")
            if stage.if_beaten not in (None, *self.stages):
                raise ValueError(f"stage '{name}' has `if_beaten` '{stage.if_beaten}', which is not a stage")
            if stage.thing and not stage.inside:
                raise ValueError(f"stage '{name}' has a `thing`, so it must be `inside`")
        for number, (role, where) in enumerate(self.places.items()):
            if where.near not in (None, *list(self.places)[:number]):
                raise ValueError(f"place '{role}' is `near` '{where.near}', which must come before it")
        return self


class Contract(Quest):
    """Work that a town's board offers."""

    kind: ContractKind = Field(description="The sort of work.")
    when: list[Condition] = Field(default=[], description="It is offered only if these hold.")
    weight: int = Field(default=10, ge=1, description="How common it is.")
    days: int = Field(default=20, ge=1, description="After which it lapses.")
    judged: bool = Field(
        default=False, description="Verdicts on how it was done change its pay and standing."
    )
    mark: Wanted | None = Field(default=None, description="Gives its target traits, a crew and a round.")
    replaces: list[Annotated[str, Ref("contract")]] = Field(
        default=[], description="These are not offered. One that is already held can still be finished."
    )

    @model_validator(mode="after")
    def _has_what_a_mark_needs(self) -> Self:
        if self.mark is None:
            return self
        if not self.targets or "goal" not in self.places or self.places["goal"].kind != "site":
            raise ValueError("a `mark` needs `targets`, and a `goal` that is a site")
        if (self.mark.rounds or self.mark.trail or "habit" in self.mark.traits) and not {
            "lead",
            "other",
        } <= set(self.places):
            raise ValueError("a mark with a round needs the places `lead` and `other`")
        if self.mark.prisoner_profile and not {"alive", "dead"} <= set(self.stages):
            raise ValueError("a `mark` needs the stages `alive` and `dead`")
        if bool(self.mark.prisoner_profile) == any(stage.if_beaten for stage in self.stages.values()):
            raise ValueError("a `mark` needs either a `prisoner_profile` or a stage with `if_beaten`")
        return self


class Coda(Record):
    """A paragraph that an ending may gain."""

    when: list[Condition] = Field(description="All of these must hold.")
    text: StoryText = Field(description="What is added.")


class Ending(Entry):
    """A way for the campaign to end."""

    text: StoryText = Field(description="What the player is told.")
    codas: list[Coda] = Field(default=[], description="Each is added if its conditions hold.")


class StoryCharacter(Record):
    """Someone whom the story's text names. They look the same in every scene and in every game."""

    name: str = Field(min_length=1, description="What they are called.")
    creature: CreatureId = Field(description="What they are.")
    face: int = Field(ge=1, description="The seed of their face. An odd one is a woman's.")


class Campaign(Entry):
    """Where the campaign starts, and the figures of travel and work."""

    start: Where = Field(description="Where the party sets out.")
    start_hour: int = Field(ge=0, le=23, description="When it sets out.")
    opening: EventId = Field(description="The first scene.")
    succession: EventId = Field(description="The first scene of a successor.")
    threads: dict[Annotated[str, Ref("pregen")], QuestId] = Field(
        default={}, description="The quest that each ready-made character brings."
    )
    names: list[str] = Field(min_length=1, description="First names for strangers.")
    womens_names: list[str] = Field(default=[], description="Those of `names` that go with a woman's face.")
    bynames: list[str] = Field(min_length=1, description="Second names for strangers.")
    stranger: CreatureId | None = Field(
        default=None, description="What a patron or a stranger is; by default, the first creature."
    )
    stranger_art: list[str] = Field(default=[], description="A scene's figures that show such a stranger.")
    characters: dict[str, StoryCharacter] = Field(default={}, description="Those whom scenes can show.")
    captive_status: StatusId | None = Field(default=None, description="What a quest's captive has.")
    spared_role: str = Field(description="A foe who surrenders is remembered as this.")
    escaped_role: str = Field(description="A foe who gets away is remembered as this.")
    towns: TownRules | None = Field(default=None, description="Shops' fittings and the law of the streets.")

    cell_km: int = Field(ge=1, description="The width of a cell of the map.")
    sight_cells: int = Field(ge=1, description="How far the party charts as it goes.")
    road_percent: int = Field(ge=1, description="Of the time that the land takes.")
    murk_percent: int = Field(ge=1, description="The same, at night or in bad weather.")
    uncharted_minutes: int = Field(ge=1, description="What a route assumes of a cell not yet seen.")
    course_cells: int = Field(ge=1, description="Cells off the road between rolls to keep on course.")
    lost_hours: Annotated[Formula, formula(dice=True)] = Field(description="Lost by straying off course.")
    water_days: int = Field(ge=1, description="What anyone can carry.")
    finding_water: Roll = Field(description="The roll to find water.")
    quiet_cells: int = Field(ge=0, description="After an encounter or a scene, no other for this long.")
    travel_event_percent: int = Field(ge=0, le=100, description="The chance of a scene on the way.")
    camp_event_percent: int = Field(ge=0, le=100, description="The chance of a scene in camp.")
    arrive_event_percent: int = Field(ge=0, le=100, description="The chance of a scene at a town's gate.")
    camp_event_hours: int = Field(ge=1, description="The shortest rest that can bring a scene.")
    max_tension: int = Field(ge=1, description="How far a run of tension, or of relief, is remembered.")
    pacing_weight: int = Field(ge=1, description="Multiplies the weight of a scene that changes the mood.")
    drawn_weight: int = Field(ge=1, description="Multiplies the weight of an encounter that is `drawn_by`.")
    raid_percent: int = Field(ge=0, le=100, description="For each hour in a camp that is not hidden.")
    halt_percent: int = Field(ge=0, le=100, description="The same, in a site that still has dwellers.")
    danger: Annotated[Formula, formula("danger", "act")] = Field(description="The worst encounter in a land.")
    shortage: Annotated[Formula, formula("day", "act")] = Field(description="Percent added to every price.")
    dark_settlements: Annotated[Formula, formula("day", "act")] = Field(
        description="How many have lost their power."
    )
    failing_days: int = Field(
        default=24, ge=0, description="A settlement knows this long beforehand that its fuel is running out."
    )
    restock_days: int = Field(ge=1, description="Days until a service has new stock.")
    contracts_offered: int = Field(ge=1, description="How many a board shows.")
    contracts_held: int = Field(ge=1, description="The most in hand at once.")
    contract_standing: int = Field(description="Gained for a contract done, and lost for one failed.")
    max_standing: int = Field(ge=1, description="The limit of standing, either way.")
    hire_cost: Annotated[Formula, formula("act", dice=True)] = Field(
        description="Credits to hire a companion."
    )
    wage: Annotated[Formula, formula("act")] = Field(
        default=ZERO, description="A day's pay for each companion."
    )
    companion_xp_percent: int = Field(default=100, ge=0, le=100, description="Of the hero's XP, rounded up.")
    alone: LoneRules | None = Field(default=None, description="What a hero gains by hiring nobody.")
    unpaid_days: int = Field(
        default=4, ge=1, description="Of wages owed, at which a companion quits in a town."
    )
    recovery_hours: int = Field(ge=0, description="Lost by going back to a checkpoint.")
    leaving_minutes: int = Field(ge=0, description="What it takes to leave a town or a site.")
    level_sight: int = Field(
        ge=2, le=30, description="Tiles within which a level is charted and dwellers are met."
    )
    lurking_tiles: int = Field(ge=1, le=30, description="How far off a scene's foes appear on a level.")
    trap_sight: int = Field(ge=1, description="Tiles within which a trap can be noticed.")
    spotting_traps: Roll = Field(description="The roll to notice a trap.")
