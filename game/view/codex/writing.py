"""Builds the codex page for one content entry."""

from dataclasses import replace

from game.content.library import Content
from game.content.schema.campaign.company import Companion
from game.content.schema.campaign.hunts import MarkTrait, Verdict
from game.content.schema.campaign.legwork import Legwork, Rival
from game.content.schema.combat.ground import Biome, Material, Terrain
from game.content.schema.combat.habits import Habit
from game.content.schema.combat.objectives import Objective
from game.content.schema.combat.substances import Substance
from game.content.schema.effects import Effect
from game.content.schema.fields import Entry
from game.content.schema.items import FireType, Item
from game.content.schema.modes.road import Light, Weather
from game.content.schema.people import Creature, Faction, Pregen, Template
from game.content.schema.places.deeds import Deed
from game.content.schema.places.lands import Land, Town
from game.content.schema.places.rooms import RoomPurpose
from game.content.schema.places.routines import Routine, SurvivorPlan
from game.content.schema.places.sites import Site
from game.content.schema.traits import Ability, Disadvantage, Rule, Skill, Status
from game.content.validation.references import references
from game.view.codex import deeds, items, people, places, routines, sites, substances, traits
from game.view.codex.hunts import trait_facts, verdict_facts
from game.view.codex.legwork import legwork_facts, rival_facts
from game.view.codex.objectives import objective_facts
from game.view.codex.page import Facts, Page, Section
from game.view.wording.actions import action_rows, attack_rows
from game.view.wording.effects import effect_lines
from game.view.wording.phrases import Voice, typeset


def _voice(content: Content, key: str, entry: Entry) -> Voice:
    """Chooses what the entry's page calls the effect's bearer, the other party and its skill."""
    voice = Voice(content)
    if isinstance(entry, Effect) and entry.skill:
        voice = replace(voice, skill=f"the level of {voice.name('skill', entry.skill)}")
    if isinstance(entry, Status):
        holding = any(status.holder == key for status in content.status.values())
        return replace(voice, other="the victim" if holding else "the source")
    return replace(voice, bearer="it") if isinstance(entry, Creature | Habit) else voice


def _facts(voice: Voice, key: str, entry: Entry) -> Facts:
    match entry:
        case Rule():
            return Facts(entry.section)
        case Skill():
            return traits.skill_facts(voice, entry)
        case Ability():
            return traits.ability_facts(voice, entry)
        case Disadvantage():
            return traits.disadvantage_facts(entry)
        case Status():
            return traits.status_facts(voice, entry)
        case Item():
            return items.item_facts(voice, entry)
        case FireType():
            return items.fire_type_facts(entry)
        case Template():
            return people.template_facts(voice, entry)
        case Pregen():
            return people.pregen_facts(voice, entry)
        case Companion():
            return people.companion_facts(voice, entry)
        case Creature():
            return people.creature_facts(voice, key, entry)
        case Habit():
            return people.habit_facts(voice, key, entry)
        case Deed():
            return deeds.deed_facts(voice, entry)
        case MarkTrait():
            return trait_facts(voice, entry)
        case Verdict():
            return verdict_facts(entry)
        case Routine():
            return routines.routine_facts(voice, entry)
        case SurvivorPlan():
            return routines.plan_facts(entry)
        case Legwork():
            return legwork_facts(voice, entry)
        case Rival():
            return rival_facts(voice, entry)
        case Faction():
            return people.faction_facts(voice, entry)
        case Terrain():
            return places.terrain_facts(voice, entry)
        case Objective():
            return objective_facts(voice, entry)
        case Material():
            return places.material_facts(entry)
        case Biome():
            return places.biome_facts(voice, entry)
        case Land():
            return places.land_facts(voice, entry)
        case Town():
            return places.town_facts(voice, entry)
        case Site():
            return sites.site_facts(voice, entry)
        case RoomPurpose():
            return sites.room_facts(voice, entry)
        case Substance():
            return substances.substance_facts(voice, key, entry)
        case Light():
            return places.light_facts(voice, entry)
        case Weather():
            return places.weather_facts(voice, entry)
    return Facts()


def _effects(voice: Voice, effect: Effect) -> list[Section]:
    lines = effect_lines(voice, effect)
    sections = [Section("Effects", lines=lines)] if lines else []
    for attack in effect.attacks:
        sections.append(Section(f"Attack: {attack.name or effect.name}", rows=attack_rows(voice, attack)))
    for action in effect.actions:
        sections.append(Section(f"Action: {action.name}", typeset(action.text), action_rows(voice, action)))
    return sections


def write_page(content: Content, kind: str, key: str) -> Page:
    entry = content.entries(kind)[key]
    voice = _voice(content, key, entry)
    facts = _facts(voice, key, entry)
    facts = replace(facts, related=[*facts.related, *(f"{ref.kind}.{ref.id}" for ref in references(entry))])
    effects = _effects(voice, entry) if isinstance(entry, Effect) else []
    sections = [*effects, *facts.sections] if isinstance(entry, Status) else [*facts.sections, *effects]
    return Page(f"{kind}.{key}", entry.name, typeset(entry.text), typeset(entry.ruling), facts, sections)
