"""Modifiers in words."""

from collections.abc import Sequence
from dataclasses import replace

from game.base.formula import Formula
from game.content.schema.effects import Modifier
from game.content.schema.fields import ZERO
from game.view.wording.conditions import condition_phrase
from game.view.wording.formulas import amount, bonus, is_sum
from game.view.wording.phrases import Voice, listed, sentence
from game.view.wording.tags import ROLLS, circumstance, harm, situation
from game.view.wording.vocabulary import QUERIES, RANGES

_OF_ROLLS = ("check", "check_against", "skill")
_HARM = {"armor": "against", "damage": "from"}
_MULTIPLES = {0: "reduced to nothing", 0.5: "halved", 2: "doubled", 3: "tripled"}


def _subject(voice: Voice, modifier: Modifier) -> str:
    """Names the thing that the modifier changes, such as "ranged attacks after a walk"."""
    noun = QUERIES[modifier.query][0]
    skills = listed(voice.name("skill", skill) for skill in modifier.skills)
    if modifier.query in _OF_ROLLS:
        words = situation(modifier.tags, noun)
        if skills:
            words = f"{skills} {words}" if words.startswith(noun) else f"{words} with {skills}"
    else:
        if modifier.query == "armor" and modifier.layer != "worn":
            noun = f"{modifier.layer} {noun}"
        if modifier.query in _HARM and modifier.tags:
            words = f"{noun} {_HARM[modifier.query]} {harm(modifier.tags)}"
        else:
            words = " ".join([noun, *map(circumstance, modifier.tags)])
        words += f" with {skills}" if skills else ""
    if modifier.query == "check_against":
        words = f"others' {words} against {voice.bearer}"
    if modifier.own:
        return "this limb's ST" if modifier.query == "strength" else f"{words} with this item"
    return words


def _added(voice: Voice, added: Formula, subject: str, unit: str, bare: bool) -> str:
    """Words an addition, such as "+2 to initiative". With `bare`, a fixed amount has no "to": "+2 AR"."""
    words = f"{bonus(voice, added)} {unit}".strip()
    if not added.names:
        return f"{words} {subject}" if bare else f"{words} to {subject}"
    # Subtracting would flip the sign of any later term.
    if words.startswith("−") and not is_sum(added):
        return f"subtract {words[1:]} from {subject}"
    return f"add {words.removeprefix('+')} to {subject}"


def _changes(voice: Voice, modifier: Modifier) -> list[str]:
    """One clause for each operation of the modifier: adding, setting, multiplying, limiting or ignoring."""
    subject, unit = _subject(voice, modifier), QUERIES[modifier.query][1]
    plural = modifier.query in (*_OF_ROLLS, "powers_per_round", "defences", "shoulder_mounts")
    be = "are" if plural else "is"
    found = []
    if modifier.add:
        found.append(_added(voice, modifier.add, subject, unit, modifier.query == "armor"))
    if modifier.set:
        found.append(f"{subject} {be} {amount(voice, modifier.set, unit)}")
    if modifier.times is not None:
        found.append(f"{subject} {be} {_MULTIPLES.get(modifier.times, f'multiplied by {modifier.times:g}')}")
    if modifier.at_least:
        least = amount(voice, modifier.at_least, unit)
        if modifier.query in RANGES and not modifier.tags:
            found.append(voice.clause("self", RANGES[modifier.query].format(least)))
        else:
            found.append(f"{subject} {be} at least {least}")
    if modifier.at_most == ZERO:
        found.append(f"no {subject}")
    elif modifier.at_most:
        found.append(f"{subject} {be} limited to {amount(voice, modifier.at_most, unit)}")
    if modifier.ignores:
        where = listed(map(circumstance, modifier.ignores), "or")
        found.append(f"no penalty {where}" if subject == "rolls" else f"no penalty to {subject} {where}")
    return found


def _other_party(modifier: Modifier) -> str:
    """What to call the other party.

    For a modifier that is whoever else is involved in the roll or hit, even on a status, where it would
    otherwise be the status's source.
    """
    if modifier.query == "check_against":
        return "the one rolling"
    if modifier.query == "damage" or not {"attack", "ranged", "close"}.isdisjoint(modifier.tags):
        return "the attacker" if modifier.query == "armor" else "the target"
    return "the other party"


def _exceptions(modifier: Modifier) -> str:
    if modifier.query == "armor":
        return f"against {listed(harm([tag]) for tag in modifier.unless)}"
    return listed(ROLLS.get(tag) or circumstance(tag) for tag in modifier.unless)


def modifier_words(voice: Voice, modifier: Modifier) -> str:
    """One sentence, or nothing for a modifier that changes nothing."""
    voice = replace(voice, other=_other_party(modifier))
    changes = _changes(replace(voice, level="its level"), modifier)
    if not changes:
        return ""
    words = " ".join(filter(None, [listed(changes), condition_phrase(voice, modifier.when, "while")]))
    return sentence(words + (f", except {_exceptions(modifier)}" if modifier.unless else ""))


def modifier_lines(voice: Voice, modifiers: Sequence[Modifier]) -> list[str]:
    """One line for each modifier. Modifiers in one group do not stack, and so share a line."""
    lines = [modifier_words(voice, modifier) for modifier in modifiers if not modifier.group]
    for group in dict.fromkeys(modifier.group for modifier in modifiers if modifier.group):
        *rivals, last = (modifier_words(voice, modifier) for modifier in modifiers if modifier.group == group)
        if rivals:
            lines.append("\n".join(["Only the largest of these counts:", *rivals, last]))
        else:
            lines.append(f"{last} It does not add to others like it.")
    return [line for line in lines if line]
