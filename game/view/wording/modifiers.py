"""Modifiers in words."""

from game.content.schema.effects import Modifier
from game.view.wording.conditions import provided
from game.view.wording.formulas import amount, bonus
from game.view.wording.phrases import Voice, listed, sentence
from game.view.wording.tags import ROLLS, circumstance, situation
from game.view.wording.vocabulary import LAYERS, QUERIES, REACHES

_MULTIPLES = {0: "reduced to nothing", 0.5: "halved", 2: "doubled", 3: "tripled"}


def _subject(voice: Voice, modifier: Modifier) -> str:
    noun = QUERIES[modifier.query][0]
    skills = listed(voice.name("skill", skill) for skill in modifier.skills)
    if modifier.query in ("check", "check_against", "skill"):
        words = situation(modifier.tags, noun)
        if skills:
            words = f"{skills} {words}" if words.startswith(noun) else f"{words} with {skills}"
    else:
        if modifier.query == "armor" and modifier.layer != "worn":
            noun = f"{LAYERS[modifier.layer]} {noun}"
        words = " ".join([noun, *map(circumstance, modifier.tags), *([f"with {skills}"] if skills else [])])
    if modifier.query == "check_against":
        words = f"others' {words} against {voice.bearer}"
    if modifier.own:
        return "this limb's ST" if modifier.query == "strength" else f"{words} with this item"
    return words


def _changes(voice: Voice, modifier: Modifier) -> list[str]:
    subject, unit = _subject(voice, modifier), QUERIES[modifier.query][1]
    plural = modifier.query in ("check", "check_against", "skill", "powers_per_round", "shoulder_mounts")
    be = "are" if plural else "is"
    found = []
    if modifier.add:
        added = f"{bonus(voice, modifier.add)} {unit}".strip()
        found.append(f"{added} {subject}" if modifier.query == "armor" else f"{added} to {subject}")
    if modifier.set:
        found.append(f"{subject} {be} {amount(voice, modifier.set, unit)}")
    if modifier.times is not None:
        found.append(f"{subject} {be} {_MULTIPLES.get(modifier.times, f'multiplied by {modifier.times:g}')}")
    if modifier.at_least:
        least = amount(voice, modifier.at_least, unit)
        if modifier.query in REACHES and not modifier.tags:
            found.append(voice.says("self", REACHES[modifier.query].format(least)))
        else:
            found.append(f"{subject} {be} at least {least}")
    if modifier.at_most:
        found.append(f"{subject} {be} limited to {amount(voice, modifier.at_most, unit)}")
    if modifier.ignores:
        where = listed(map(circumstance, modifier.ignores), "or")
        found.append(f"no penalty {where}" if subject == "rolls" else f"no penalty to {subject} {where}")
    return found


def _exceptions(modifier: Modifier) -> str:
    return listed((ROLLS.get(tag) or circumstance(tag) for tag in modifier.unless), "or")


def modifier_words(voice: Voice, modifier: Modifier) -> str:
    """One sentence, or nothing for a modifier that changes nothing."""
    changes = _changes(voice, modifier)
    if not changes:
        return ""
    words = " ".join(filter(None, [listed(changes), provided(voice, modifier.when, "while")]))
    notes = [f"not {_exceptions(modifier)}"] if modifier.unless else []
    notes += ["does not add to others like it"] if modifier.group else []
    return sentence(words + (f" ({'; '.join(notes)})" if notes else ""))
