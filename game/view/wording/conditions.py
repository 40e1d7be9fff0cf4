"""Conditions and rolls in words."""

from collections.abc import Sequence
from dataclasses import replace

from game.content.schema.conditions import Condition, Who
from game.content.schema.rolls import Resistance, Roll
from game.view.wording.formulas import formula_clause, term
from game.view.wording.phrases import Voice, listed, negated, readable
from game.view.wording.tags import MARKS, tag_nouns
from game.view.wording.vocabulary import CAPABILITIES, STATES


def trait_predicate(voice: Voice, word: str) -> str:
    """Words a capability, a mark or a status's tag as a predicate to follow "you", such as "are flying"."""
    if word in CAPABILITIES:
        return CAPABILITIES[word][0]
    if word in MARKS:
        return MARKS[word]
    if not word.endswith(("ed", "ing")):
        statuses = voice.content.status
        if any(word in status.tags for status in statuses.values()):
            return f"are affected by {tag_nouns([word])}"
        if marked := [voice.name("status", key) for key, status in statuses.items() if word in status.marks]:
            return f"have the status {listed(marked, 'or')}"
    return f"are {readable(word)}"


def _story(voice: Voice, condition: Condition) -> list[str | None]:
    """Predicates for the condition's campaign tests. A test that is not set gives a falsy entry."""
    name, least = voice.name, condition.at_least
    return [
        condition.disadvantage and f"have {name('disadvantage', condition.disadvantage)}",
        condition.template and f"are a {name('template', condition.template)}",
        condition.skill and f"have {name('skill', condition.skill)} in the party",
        condition.flag and f"have come to “{readable(condition.flag)}” in the story",
        condition.no_flag and f"have yet to come to “{readable(condition.no_flag)}” in the story",
        condition.standing and f"have standing {least} or more with {name('faction', condition.standing)}",
        condition.disliked_by
        and f"have standing −{least} or less with {name('faction', condition.disliked_by)}",
        condition.at and f"are in a place marked {readable(condition.at)}",
        condition.not_at and f"are not in a place marked {readable(condition.not_at)}",
        condition.knows and f"have met the {readable(condition.knows)}",
        condition.on_quest and "are on a certain quest",
        condition.target and f"have a target who is {readable(condition.target)}",
    ]


def _predicates(voice: Voice, condition: Condition) -> list[str]:
    parts = [
        condition.has and trait_predicate(voice, condition.has),
        condition.lacks and negated(trait_predicate(voice, condition.lacks)),
        condition.is_ and STATES[condition.is_],
        ("", "have a hand free", "have both hands free")[condition.free_hands],
        "are its source" if condition.applied_it else "",
        condition.carries and f"carry {voice.name('item', condition.carries)}",
        *_story(voice, condition),
    ]
    return [part for part in parts if part]


def clauses(voice: Voice, conditions: Sequence[Condition]) -> list[str]:
    """One clause for each party that is asked about, and one for each formula."""
    found = []
    parties: tuple[Who, ...] = ("self", "other")
    for who in parties:
        if predicates := [p for c in conditions if c.who == who for p in _predicates(voice, c)]:
            found.append(voice.clause(who, *predicates))
    return found + [
        formula_clause(replace(voice, level="the level"), condition.test)
        for condition in conditions
        if condition.test
    ]


def condition_phrase(voice: Voice, conditions: Sequence[Condition], word: str = "if") -> str:
    """The conditions as one phrase, such as "if you are flying". Empty if there are none."""
    found = clauses(voice, conditions)
    return f"{word} {listed(found)}" if found else ""


def roll(voice: Voice, made: Roll, otherwise: str = "") -> str:
    """What is added to the d20, such as "DX + Climbing + 4"."""
    characteristic = made.characteristic or (made.skill and voice.content.skill[made.skill].characteristic)
    parts = [characteristic.upper() if characteristic else otherwise]
    parts += [voice.name("skill", made.skill)] if made.skill else []
    words = (" + ".join(filter(None, parts)) or "a plain d20") + (term(voice, made.add) if made.add else "")
    return words + (" (no penalty if unskilled)" if made.trained and made.skill else "")


def resistance(voice: Voice, against: Resistance, who: Who = "other") -> str:
    """Words the opposing roll, such as "opposed by the target's PW"."""
    made = roll(voice, against)
    cause = f"the {made} of whoever caused the {tag_nouns([against.by])}" if against.by else ""
    words = cause or f"{voice.whose(who)} {made}"
    unaware = ", if aware" if against.if_aware else ""
    return f"{'contested' if against.contested else 'opposed'} by {words}{unaware}"
