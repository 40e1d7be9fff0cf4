"""The codex facts of templates, ready-made characters, creatures and factions."""

from collections.abc import Mapping

from game.base.words import signed
from game.content.schema.campaign.company import Companion
from game.content.schema.combat.habits import Habit
from game.content.schema.effects import Effect
from game.content.schema.fields import CHARACTERISTICS, ZERO
from game.content.schema.people import Creature, Faction, Levels, OpenChoice, Pregen, Profile, Template
from game.view.codex.items import kit_words
from game.view.codex.page import Facts, Rows, Section, nonempty_rows
from game.view.wording.effects import ability_name
from game.view.wording.formulas import amount
from game.view.wording.phrases import Voice, capital, listed, readable, typeset
from game.view.wording.tags import MARKS

FIRST_SIGHT = {
    "attack": "It attacks on sight.",
    "ambush": "It lies in wait.",
    "avoid": "It keeps away if it can.",
    "hail": "It hails you before it fights.",
}
PREY = {"nearest": "", "weakest": "It picks on the weakest."}
VICTORIES = {"rob": "They rob you", "leave": "They leave you where you lie", "kill": "They kill you"}


def _levelled(voice: Voice, kind: str, levels: Mapping[str, int]) -> str:
    return ", ".join(f"{voice.name(kind, key)}\N{NO-BREAK SPACE}{level}" for key, level in levels.items())


def _levels(levels: Levels) -> str:
    return ", ".join(f"{name.upper()} {signed(level)}" for name, level in levels.items())


def _stat_line(levels: Levels) -> Rows:
    return [(name.upper(), signed(levels.get(name, 0))) for name in CHARACTERISTICS]


def _body(owner: Effect) -> str:
    return capital(", ".join(readable(mark) for mark in owner.marks if mark not in MARKS))


def _choice(voice: Voice, choice: OpenChoice) -> str:
    names = [voice.name("skill", option.skill) for option in choice.options if option.skill]
    names += [voice.name("disadvantage", o.disadvantage) for o in choice.options if o.disadvantage]
    return listed(names, "or")


def template_facts(voice: Voice, template: Template) -> Facts:
    generation = voice.content.ruleset.generation
    skills = (" / ".join(voice.name("skill", skill) for skill in shared) for shared in template.skills)
    figures = nonempty_rows(
        ("Body", _body(template)),
        ("Starts with", _levels(template.start)),
        ("At least", _levels(template.minimum)),
        ("At most", _levels(template.maximum)),
        ("Skills", ", ".join(skills)),
        ("Psi powers", _levelled(voice, "power", template.powers)),
        ("Disadvantages", ", ".join(voice.name("disadvantage", key) for key in template.disadvantages)),
        *(("Choose one", _choice(voice, choice)) for choice in template.choices),
        ("Kit", kit_words(voice, [*template.kit, *generation.kit])),
    )
    stats = nonempty_rows(
        ("Points", amount(voice, template.points)),
        ("Each skill", amount(voice, generation.skill_levels)),
        ("Credits", amount(voice, generation.cash)),
    )
    return Facts(stats=stats, figures=figures, art=template.art)


def companion_facts(voice: Voice, companion: Companion) -> Facts:
    knack = companion.knack
    skills = listed(voice.name("skill", skill) for skill in knack.skills) if knack else ""
    figures = nonempty_rows(
        ("Template", voice.name("template", companion.template)),
        ("Skills", _levelled(voice, "skill", companion.skills)),
        ("Weapons", kit_words(voice, companion.weapons)),
        ("Trick", voice.name("ability", companion.trick)),
        ("In scenes", knack and f"Passes a roll for you once in {knack.days} days: {skills}"),
        ("Wants", companion.want),
        ("Line", companion.line.text),
    )
    return Facts(stats=_stat_line(companion.characteristics), figures=figures, art=companion.art)


def pregen_facts(voice: Voice, pregen: Pregen) -> Facts:
    template = voice.content.template[pregen.template]
    flaws = dict.fromkeys([*template.disadvantages, *pregen.disadvantages])
    figures = nonempty_rows(
        ("Template", voice.name("template", pregen.template)),
        ("Skills", _levelled(voice, "skill", pregen.skills)),
        ("Abilities", ", ".join(ability_name(voice, *pair) for pair in template.abilities.items())),
        ("Psi powers", _levelled(voice, "power", template.powers)),
        ("Disadvantages", ", ".join(voice.name("disadvantage", key) for key in flaws)),
        ("Kit", kit_words(voice, [*template.kit, *voice.content.ruleset.generation.kit])),
    )
    stats = _stat_line(pregen.characteristics)
    return Facts(stats=stats, figures=figures, art=pregen.art or template.art)


def behaviour(profile: Profile) -> str:
    """Describes an AI profile to the player, in a few sentences."""
    breaks = f"Its nerve is tested once its side is down to {profile.breaks_at:.0%} of its LF."
    habits = [
        FIRST_SIGHT[profile.first_sight],
        "It never moves." if profile.stands else "",
        f"It likes to fight from {profile.keep_range} m." if profile.keep_range else "",
        "It works round your cover." if profile.flanks else "",
        "It covers open ground with overwatch." if profile.overwatch else "",
        "The pack shares one prey, and surrounds it." if profile.pack else "",
        PREY[profile.prey],
        "It attacks the fallen." if profile.finishes else "",
        "It never gives up a chase." if profile.relentless else "",
        breaks if profile.breaks_at else "",
        "It may surrender." if profile.surrenders else "",
    ]
    return " ".join(filter(None, habits))


def _found_in(voice: Voice, key: str) -> str:
    """The biomes in which the creature can be encountered."""
    encounters = [
        encounter
        for encounter in voice.content.encounter.values()
        if any(group.creature == key for group in (*encounter.groups, *encounter.rivals))
    ]
    if any(not encounter.biomes for encounter in encounters):
        return "Anywhere"
    return listed(voice.name("biome", biome) for encounter in encounters for biome in encounter.biomes)


def creature_facts(voice: Voice, key: str, creature: Creature) -> Facts:
    stats = [
        *_stat_line(creature.characteristics),
        ("LF", amount(voice, creature.lf)),
        ("Natural AR", amount(voice, creature.ar)),
        ("MR", f"{creature.mr} m"),
    ]
    powers = [_levelled(voice, "power", creature.powers)]
    if random := creature.random_powers:
        powers.append(f"{amount(voice, random.count)} at random, each at level {amount(voice, random.level)}")
    loadouts = dict.fromkeys(kit_words(voice, loadout) or "nothing" for loadout in creature.loadouts)
    figures = nonempty_rows(
        ("Faction", voice.name("faction", creature.faction)),
        ("Body", _body(creature)),
        ("Skills", _levelled(voice, "skill", creature.skills)),
        ("Psi powers", listed(powers)),
        ("Armed with", ", or else ".join(loadouts)),
        ("Gear", kit_words(voice, creature.kit)),
        ("Credits", creature.credits != ZERO and amount(voice, creature.credits)),
        ("Found in", _found_in(voice, key)),
    )
    lore = nonempty_rows(
        ("Warning", typeset(creature.warning)),
        ("Counter", typeset(creature.counter)),
        ("Behaviour", behaviour(voice.content.profile[creature.profile])),
    )
    sections = [Section("Meeting it", rows=lore)]
    for name in creature.habits:
        habit = voice.content.habit[name]
        rows = ("Habit", typeset(habit.text)), ("Counter", typeset(habit.counter))
        sections.append(Section(habit.name, rows=rows))
    return Facts(voice.content.faction[creature.faction].name, stats, figures, sections, creature.art)


def habit_facts(voice: Voice, key: str, habit: Habit) -> Facts:
    bearers = (name for name, creature in voice.content.creature.items() if key in creature.habits)
    figures = nonempty_rows(
        ("Counter", typeset(habit.counter)),
        ("Seen in", listed(voice.name("creature", name) for name in bearers)),
    )
    return Facts(figures=figures)


def faction_facts(voice: Voice, faction: Faction) -> Facts:
    figures = nonempty_rows(
        ("If they win", f"{VICTORIES[faction.victory]}."),
        *([("In the campaign", "They take you in instead.")] if faction.captures else []),
        ("Parley", faction.temper and f"{signed(faction.temper)} to talk them down"),
        ("Toll", faction.toll != ZERO and f"{amount(voice, faction.toll)} credits for safe passage"),
    )
    return Facts(figures=figures)
