"""The codex facts of terrain, biomes, lands, towns, light and weather."""

from collections.abc import Sequence

from game.base.words import signed
from game.content.schema.combat.ground import Biome, Material, Outburst, Terrain, Working
from game.content.schema.modes.road import Light, Weather
from game.content.schema.places.lands import Land, Town
from game.content.validation.references import references
from game.rules.map import materials
from game.view.codex.page import Facts, Rows, Section, nonempty_rows
from game.view.wording.formulas import amount
from game.view.wording.modifiers import modifier_words
from game.view.wording.phrases import Voice, capital, listed
from game.view.wording.tags import tag_nouns
from game.view.wording.verbs import outcome

COVERS = {"none": "None", "soft": "Soft", "hard": "Hard"}
LANDFORMS = {"swell": "gentle swells", "dunes": "dunes", "mesas": "mesas", "gullies": "gullies"}


def _rules_about(voice: Voice, tags: Sequence[str]) -> tuple[list[str], list[Section]]:
    """The page keys of the rules with a modifier for any of these tags, and a section that words them."""
    found = [
        (key, modifier)
        for key, rule in voice.content.rule.items()
        for modifier in rule.modifiers
        if set(tags) & set(modifier.tags)
    ]
    lines = [words for _, modifier in found if (words := modifier_words(voice, modifier))]
    return [f"rule.{key}" for key, _ in found], [Section("Effects", lines=lines)] if lines else []


def terrain_facts(voice: Voice, terrain: Terrain) -> Facts:
    step = voice.content.ruleset.scale.tile * terrain.move_cost
    stats = nonempty_rows(
        ("A step costs", f"{step} m" if step else "No way through"),
        ("Cover", COVERS[terrain.cover]),
        ("Height", terrain.height and f"{terrain.height:g} m"),
    )
    figures = nonempty_rows(
        ("Climbing", terrain.climbable and "It can be climbed onto"),
        ("Burrowers", terrain.solid and "Nothing comes up through it"),
        ("Light", terrain.glow and f"It lights {terrain.glow} m around it at night"),
    )
    rules, _ = _rules_about(voice, [f"{terrain.cover}_cover"])
    figures = [*figures, *_breaking_rows(voice, terrain)]
    sections = [_outburst_section(voice, "When it breaks", terrain.broken)] if terrain.broken else []
    for working in terrain.workings:
        sections.append(_outburst_section(voice, f"Action: {working.name}", working))
    group = "Objects" if sections else "Ground" if step else "Obstacles"
    return Facts(group, stats, figures, sections=sections, related=rules)


def _breaking_rows(voice: Voice, terrain: Terrain) -> Rows:
    content = voice.content
    material, strength = materials.material_id(content, terrain), materials.strength(content, terrain)
    toughness = materials.material_of(content, terrain).toughness
    return nonempty_rows(
        ("Made of", material and voice.name("material", material)),
        (
            "Breaks after",
            strength and f"{strength} damage" + (f", with {toughness} off each hit" if toughness else ""),
        ),
        ("Breaks into", strength and terrain.breaks_into and voice.name("terrain", terrain.breaks_into)),
        ("Can be thrown", terrain.throw and amount(voice, terrain.throw, "m")),
    )


def _outburst_section(voice: Voice, heading: str, outburst: Outburst) -> Section:
    working = outburst if isinstance(outburst, Working) else None
    whom = f"Within {outburst.radius} m" if outburst.radius else "If you are on it"
    rows = nonempty_rows(
        ("Whoever does it", working and outcome(voice, working.gives, "self")),
        (whom, outcome(voice, outburst.do, "self")),
        ("On the spot", outcome(voice, outburst.here, "self")),
        ("Terrain", outburst.force and f"{outburst.force} damage to each tile within {outburst.radius} m"),
        ("Buries the floor in", outburst.leaves and voice.name("terrain", outburst.leaves)),
        ("It becomes", working and working.becomes and voice.name("terrain", working.becomes)),
    )
    return Section(heading, working.hint if working else "", rows)


def material_facts(material: Material) -> Facts:
    if material.toughness is None:
        return Facts("Unbreakable")
    stats = nonempty_rows(("Toughness", str(material.toughness)), ("Strength", str(material.strength)))
    figures = nonempty_rows(
        ("No toughness against", capital(tag_nouns(material.weak_to))),
        ("Unharmed by", capital(tag_nouns(material.immune))),
    )
    return Facts("Breakable", stats, figures)


def biome_facts(voice: Voice, biome: Biome) -> Facts:
    scale = voice.content.ruleset.scale
    features = (voice.name(found.kind, found.id) for found in references(biome) if found.id != biome.floor)
    tallest = {form.shape: form.height for form in sorted(biome.relief, key=lambda form: form.height)}
    landforms = (f"{LANDFORMS[shape]} of about {height:g} m" for shape, height in tallest.items())
    figures = nonempty_rows(
        ("Foes appear at", amount(voice, scale.enclosed_range if biome.enclosed else scale.open_range, "m")),
        ("Roof", biome.indoors and "Roofed: nobody flies"),
        ("Lie of the land", capital(listed(landforms))),
        ("Underfoot", voice.name("terrain", biome.floor)),
        ("Features", listed(features)),
    )
    return Facts(figures=figures)


def land_facts(voice: Voice, land: Land) -> Facts:
    stats = nonempty_rows(
        ("A cell takes", f"{land.minutes} min"),
        ("Encounters", f"{land.peril}%"),
        ("Danger", f"{land.danger} of 5"),
    )
    figures = nonempty_rows(
        ("Fought on", voice.name("biome", land.ground)),
        ("Met here", listed(voice.name("faction", faction) for faction in land.factions)),
        ("Water", land.water and f"{signed(land.water)} to find it"),
        ("Vehicles", not land.wheels and "No faster than walking"),
    )
    return Facts(stats=stats, figures=figures)


def town_facts(voice: Voice, town: Town) -> Facts:
    figures = nonempty_rows(
        ("Held by", voice.name("faction", town.faction)),
        ("Stands in", listed((voice.name("land", land) for land in town.lands), "or")),
        ("Services", listed(voice.name("feature", service) for service in town.services)),
        ("Not sold openly", capital(tag_nouns(town.banned))),
    )
    return Facts("Cities" if town.city else "Settlements", figures=figures)


def _hours(hours: Sequence[int]) -> str:
    """Words a set of hours as ranges, such as "06:00 to 18:00"."""
    if len(set(hours)) == 24:
        return "All day"
    stretches = []
    for start in sorted(hour for hour in set(hours) if (hour - 1) % 24 not in hours):
        end = next(hour % 24 for hour in range(start, start + 24) if hour % 24 not in hours)
        stretches.append(f"{start:02d}:00 to {end:02d}:00")
    return listed(stretches)


def light_facts(voice: Voice, light: Light) -> Facts:
    rules, sections = _rules_about(voice, light.tags)
    return Facts(figures=nonempty_rows(("Hours", _hours(light.hours))), sections=sections, related=rules)


def weather_facts(voice: Voice, weather: Weather) -> Facts:
    rules, sections = _rules_about(voice, weather.tags)
    total = sum(other.weight for other in voice.content.weather.values())
    return Facts(
        stats=nonempty_rows(("Chance", weather.weight and f"{weather.weight / total:.0%}")),
        figures=nonempty_rows(("Flight", weather.grounds_fliers and "Nothing flies")),
        sections=sections,
        related=rules,
    )
