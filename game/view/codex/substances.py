"""The codex facts of a substance: how it behaves, and every reaction that it takes part in."""

from game.base.words import counted
from game.content.schema.combat.substances import Substance, SubstanceReaction
from game.rules.map import materials
from game.view.codex.page import Facts, Section, nonempty_rows
from game.view.wording.effects import effect_lines
from game.view.wording.phrases import Voice, capital, listed, readable, sentence
from game.view.wording.verbs import chain

_FORMS = {"gas": "Drifts", "liquid": "Runs downhill"}
# How many of the terrains that a reaction works on are named.
_EXAMPLES = 3


def _met(voice: Voice, tag: str) -> str:
    """Names the substances that have a tag, and a few of the terrains whose material has it."""
    content = voice.content
    names = [voice.name("substance", key) for key, each in content.substance.items() if tag in each.tags]
    named = {each.name for each in content.substance.values()}
    terrains = [
        key
        for key, each in content.terrain.items()
        if tag in materials.material_of(content, each).tags and each.name not in named
    ]
    # Those that stand up come first, since what is underfoot seldom breaks.
    terrains.sort(key=lambda key: not content.terrain[key].height)
    examples = [voice.name("terrain", key) for key in terrains[:_EXAMPLES]]
    if len(terrains) > _EXAMPLES:
        return listed([*names, f"{readable(tag)} such as {listed(examples, 'or')}"], "or")
    return listed([*names, *examples], "or") or readable(tag)


def _occasion(voice: Voice, reaction: SubstanceReaction) -> str:
    substance = voice.name("substance", reaction.substance)
    if reaction.meets is None:
        place = f"wherever there is {substance}"
    else:
        manner = "is on" if reaction.reach == "here" else "is on or beside"
        manner = "arrives at" if reaction.on_arrival else manner
        place = f"where {substance} {manner} {_met(voice, reaction.meets)}"
    if reaction.percent is None:
        return f"at once, {place}"
    return f"each round, {place}" if reaction.percent == 100 else f"{reaction.percent}% a round, {place}"


def _results(voice: Voice, reaction: SubstanceReaction) -> list[str]:
    own = voice.content.substance[reaction.substance].name
    products = listed(
        f"{voice.name('substance', key)} for {counted(rounds, 'round')}"
        for key, rounds in reaction.makes.items()
    )
    other = f"the {readable(reaction.meets or '')}"
    spent = {
        "itself": f"it uses up the {own.lower()}",
        "other": f"it uses up {other}",
        "both": "it uses up both",
    }
    results = [
        f"it runs through up to {reaction.metres} m of {other}" if reaction.reach == "through" else "",
        spent.get(reaction.uses_up, ""),
        products and f"it makes {products}",
        f"the ground becomes {voice.name('terrain', reaction.leaves)}" if reaction.leaves else "",
        f"{other} takes {reaction.damage} damage" if reaction.damage else "",
    ]
    return [result for result in results if result]


def reaction_words(voice: Voice, reaction: SubstanceReaction) -> str:
    words = sentence(
        ": ".join(filter(None, (_occasion(voice, reaction), "; ".join(_results(voice, reaction)))))
    )
    if reaction.do:
        words += f" To anyone there: {chain(voice, reaction.do, 'self')}."
    return words


def substance_facts(voice: Voice, key: str, substance: Substance) -> Facts:
    reactions = voice.content.reaction.values()
    own = [each for each in reactions if key == each.substance or each.meets in substance.tags]
    sources = [each for each in reactions if key in each.makes and each not in own]
    sections = [
        Section("To whoever is in it", lines=effect_lines(voice, voice.content.status[substance.status])),
        Section("Reactions", rows=[(each.name, reaction_words(voice, each)) for each in own]),
        Section("Also made when", rows=[(each.name, reaction_words(voice, each)) for each in sources]),
    ]
    stats = nonempty_rows(
        ("Movement", _FORMS.get(substance.form)),
        ("Sight through it", substance.sight is not None and f"{substance.sight} m"),
        ("Lights", substance.glow and f"{substance.glow} m"),
    )
    figures = nonempty_rows(
        ("Under a roof", substance.pools and "It lasts twice as long"),
        ("Seen through with", capital(listed(map(readable, substance.seen_through_by), "or"))),
    )
    return Facts(
        stats=stats, figures=figures, sections=[each for each in sections if each.lines or each.rows]
    )
