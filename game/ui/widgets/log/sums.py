"""Rolls written out: briefly for a row, and in full for its tooltip."""

from dataclasses import dataclass

from game.base.words import counted, signed
from game.protocol.rolls import Result, Terms, total
from game.ui.kit import Colour, Tooltip

TipRow = tuple[str, str, Colour]


@dataclass(frozen=True)
class Word:
    """Text that may link to a codex page."""

    text: str
    page: str = ""
    colour: Colour | None = None


def signed_term(value: int) -> str:
    """Formats a term of a sum with its sign. Zero is "+0"."""
    return signed(value, zero="+0")


def sign_colour(value: int) -> Colour:
    """Returns the colour for a bonus, a penalty or zero."""
    return "teal" if value > 0 else "red" if value < 0 else "dim"


def percent(chance: float) -> str:
    """Formats a chance. Only a certainty reads as 100%, and only an impossibility as 0%."""
    if 1e-12 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"


def lowered(label: str) -> str:
    """Lowercases a label for use inside a sentence. Initials and names keep their capitals."""
    first, space, rest = label.partition(" ")
    named = any(word.lstrip("(").istitle() for word in rest.split())
    return (first.lower() if (first[1:2].islower() or first == "A") and not named else first) + space + rest


def term_rows(terms: Terms) -> list[TipRow]:
    return [(term.label, signed_term(term.value), sign_colour(term.value)) for term in terms]


def sum_tip(title: str, terms: Terms, text: str = "") -> Tooltip:
    return Tooltip(title, text, [*term_rows(terms), ("Total", signed_term(total(terms)), "ink")])


def verdict(roll: Result) -> str:
    if roll.passed:
        return counted(roll.successes, "success", "successes")
    return counted(-roll.successes, "failure") if roll.successes else "no successes"


def roll_words(roll: Result) -> list[Word]:
    """Returns the words that follow the die in a row: each non-zero term, then the result."""
    words = []
    for term in roll.terms:
        if term.value:
            words += [
                Word(f"{signed_term(term.value)}\xa0"),
                Word(lowered(term.label), term.source),
                Word("  "),
            ]
    if roll.extra_die is not None:
        words.append(Word(f"megasuccess, second die {roll.extra_die} ", colour="amber"))
    if roll.fumble:
        words.append(Word("fumble ", colour="red"))
    return [*words, Word(f"=\xa0{verdict(roll)}")]


def opposing_roll(label: str, roll: Result) -> str:
    """Describes the opposing roll, such as a defence, in a few words."""
    bonus = f" {signed_term(total(roll.terms))}" if total(roll.terms) else ""
    extra = f", second die {roll.extra_die}" if roll.extra_die is not None else ""
    ending = "fumbles" if roll.fumble else f"=\xa0{verdict(roll)}" if roll.passed else "fails"
    return f"{label} {roll.die}{bonus}{extra} {ending}"


def roll_rows(label: str, roll: Result, threshold: int) -> list[TipRow]:
    """Returns the tooltip rows for a roll: the die, each term, the total and the result."""
    rows: list[TipRow] = [(f"{label}: d20", str(roll.die), "amber"), *term_rows(roll.terms)]
    rows.append(("Total", f"{roll.die + total(roll.terms)} against {threshold}", "ink"))
    if roll.extra_die is not None:
        rows.append(("Megasuccess: second d20", str(roll.extra_die), "amber"))
    return [*rows, ("Fumble" if roll.fumble else "Result", verdict(roll), "ink")]
