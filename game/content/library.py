"""All the content of one game, by kind and id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, cast

from game.base.errors import UnknownId, suggestion
from game.content.assets import Asset
from game.content.problems import Problem
from game.content.schema.campaign.company import Companion, Past
from game.content.schema.campaign.hunts import MarkTrait, Verdict
from game.content.schema.campaign.legwork import Legwork, Rival
from game.content.schema.campaign.story import Campaign, Contract, Ending, Event, Quest
from game.content.schema.combat.end_rules import EndRule
from game.content.schema.combat.ground import Biome, Material, Terrain
from game.content.schema.combat.habits import Habit
from game.content.schema.combat.objectives import Objective
from game.content.schema.combat.scenery import Scenery
from game.content.schema.combat.substances import Substance, SubstanceReaction
from game.content.schema.fields import Entry
from game.content.schema.items import FireType, Item
from game.content.schema.modes.road import Encounter, Light, Road, Weather
from game.content.schema.modes.teaching import Lesson, Tip
from game.content.schema.people import Creature, Faction, Pregen, Profile, Template
from game.content.schema.places.deeds import Deed
from game.content.schema.places.lands import Land, Town
from game.content.schema.places.rooms import RoomPurpose
from game.content.schema.places.routines import Routine, SurvivorPlan
from game.content.schema.places.sites import Feature, Prefab, Site
from game.content.schema.ruleset import RuleOption, Ruleset
from game.content.schema.traits import Ability, Disadvantage, Power, Rule, Skill, Status

KINDS: dict[str, type[Entry]] = {
    "rule": Rule,
    "option": RuleOption,
    "skill": Skill,
    "ability": Ability,
    "disadvantage": Disadvantage,
    "power": Power,
    "status": Status,
    "fire_type": FireType,
    "item": Item,
    "template": Template,
    "pregen": Pregen,
    "companion": Companion,
    "past": Past,
    "creature": Creature,
    "faction": Faction,
    "profile": Profile,
    "habit": Habit,
    "deed": Deed,
    "routine": Routine,
    "survivor_plan": SurvivorPlan,
    "material": Material,
    "terrain": Terrain,
    "biome": Biome,
    "scenery": Scenery,
    "substance": Substance,
    "reaction": SubstanceReaction,
    "light": Light,
    "weather": Weather,
    "encounter": Encounter,
    "end_rule": EndRule,
    "objective": Objective,
    "land": Land,
    "town": Town,
    "site": Site,
    "room": RoomPurpose,
    "feature": Feature,
    "prefab": Prefab,
    "event": Event,
    "quest": Quest,
    "contract": Contract,
    "mark_trait": MarkTrait,
    "verdict": Verdict,
    "legwork": Legwork,
    "rival": Rival,
    "ending": Ending,
    "lesson": Lesson,
    "tip": Tip,
}
# A game has exactly one of each of these, so their tables have no id.
SINGLETONS: dict[str, type[Entry]] = {"ruleset": Ruleset, "road": Road, "campaign": Campaign}


def as_id(typed: str) -> str:
    """Turns text that a user typed into an id: lower case, with underscores for spaces and hyphens."""
    return "_".join(typed.lower().replace("-", " ").split())


class EntrySource(Protocol):
    """Knows which file and line wrote each part of an entry. `EntryDraft` implements it."""

    def problem(self, path: Sequence[str | int], message: str) -> Problem: ...


@dataclass(frozen=True, eq=False)
class Content:
    """All loaded content: a dict by id for each of the KINDS, plus the ruleset, road and campaign."""

    ruleset: Ruleset
    road: Road
    rule: dict[str, Rule]
    option: dict[str, RuleOption]
    skill: dict[str, Skill]
    ability: dict[str, Ability]
    disadvantage: dict[str, Disadvantage]
    power: dict[str, Power]
    status: dict[str, Status]
    fire_type: dict[str, FireType]
    item: dict[str, Item]
    template: dict[str, Template]
    pregen: dict[str, Pregen]
    companion: dict[str, Companion]
    past: dict[str, Past]
    creature: dict[str, Creature]
    faction: dict[str, Faction]
    profile: dict[str, Profile]
    habit: dict[str, Habit]
    deed: dict[str, Deed]
    routine: dict[str, Routine]
    survivor_plan: dict[str, SurvivorPlan]
    material: dict[str, Material]
    terrain: dict[str, Terrain]
    biome: dict[str, Biome]
    scenery: dict[str, Scenery]
    substance: dict[str, Substance]
    reaction: dict[str, SubstanceReaction]
    light: dict[str, Light]
    weather: dict[str, Weather]
    encounter: dict[str, Encounter]
    end_rule: dict[str, EndRule]
    objective: dict[str, Objective]
    land: dict[str, Land]
    town: dict[str, Town]
    site: dict[str, Site]
    room: dict[str, RoomPurpose]
    feature: dict[str, Feature]
    prefab: dict[str, Prefab]
    event: dict[str, Event]
    quest: dict[str, Quest]
    contract: dict[str, Contract]
    mark_trait: dict[str, MarkTrait]
    verdict: dict[str, Verdict]
    legwork: dict[str, Legwork]
    rival: dict[str, Rival]
    ending: dict[str, Ending]
    lesson: dict[str, Lesson]
    tip: dict[str, Tip]
    campaign: Campaign
    mods: dict[str, str] = field(default_factory=dict)  # mod id -> the name or path that loads it
    versions: dict[str, str] = field(default_factory=dict)  # mod id -> version
    assets: tuple[Asset, ...] = ()  # the mods' asset files, in load order
    parents: dict[tuple[str, str], str] = field(default_factory=dict)  # (kind, id) -> its `copy_from` id
    renamed: dict[tuple[str, str], str] = field(default_factory=dict)  # (kind, old id) -> new id
    # Where each entry was written, for error messages.
    written: Mapping[tuple[str, ...], EntrySource] = field(default_factory=dict, repr=False)

    @property
    def usual_weather(self) -> str:
        return max(self.weather, key=lambda name: self.weather[name].weight)

    @property
    def usual_end_rule(self) -> str:
        return self.ruleset.combat.end_rule or next(iter(self.end_rule))

    @property
    def brightest_light(self) -> str:
        return max(self.light, key=lambda name: self.light[name].brightness)

    @property
    def skill_families(self) -> set[str]:
        """The ids of skills that only group other skills. A character learns a member, never the family."""
        return {skill.family for skill in self.skill.values() if skill.family}

    def entries(self, kind: str) -> dict[str, Entry]:
        return cast(dict[str, Entry], getattr(self, kind))

    def problem(self, key: tuple[str, ...], path: Sequence[str | int], message: str) -> Problem:
        """Makes a Problem at the file and line that wrote `path` in the entry with this key."""
        return self.written[key].problem(path, message)

    def find(self, typed: str, *kinds: str) -> tuple[str, str]:
        """Returns the (kind, id) that the user's text names, trying `kinds` in order. Raises UnknownId."""
        wanted = as_id(typed)
        for kind in kinds:
            if wanted in self.entries(kind):
                return kind, wanted
        known = [name for kind in kinds for name in self.entries(kind)]
        raise UnknownId(f"There is no {' or '.join(kinds)} '{typed}'.{suggestion(wanted, known)}")
