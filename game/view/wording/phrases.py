"""The grammar and markup that all generated text shares.

Phrases are written once, as predicates to follow "you", such as "are flying". `Voice` gives them a subject
and makes the verb agree: "it is flying". Links to codex pages are embedded in the text by `link`, and parsed
by `spans` or removed by `plain`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.content.library import Content
from game.content.schema.conditions import Who

# Control characters mark a link, so that no ordinary text can be taken for one.
_LINK = re.compile("\x02([^\x02\x1f]*)\x1f([^\x03]*)\x03")
_HYPHEN_AS_MINUS = re.compile(r"(?<![\w)])-(?=\d)")
_THIRD_PERSON = {"are": "is", "have": "has", "do": "does", "go": "goes", "carry": "carries", "fly": "flies"}
_UNCHANGING = ("can", "cannot", "may", "must")
_OPPOSITES = (("are not ", "are "), ("cannot ", "can "), ("have no ", "have "))


class Span(NamedTuple):
    """A run of text, with the key of the codex page that it links to, if any."""

    text: str
    page: str = ""


def link(page: str, text: str) -> str:
    return f"\x02{page}\x1f{text}\x03"


def spans(words: str) -> list[Span]:
    """Splits text into its plain runs and its links."""
    found, at = [], 0
    for match in _LINK.finditer(words):
        found += [Span(words[at : match.start()]), Span(match[2], match[1])]
        at = match.end()
    return [span for span in [*found, Span(words[at:])] if span.text]


def plain(words: str) -> str:
    """Removes the link markup, and keeps each link's text."""
    return _LINK.sub(r"\2", words)


def typeset(text: str) -> str:
    """Replaces the hyphen in each negative number with a true minus sign."""
    return _HYPHEN_AS_MINUS.sub("−", text)


def readable(word: str) -> str:
    """Makes an id readable.

    This is the fallback for a word with no phrase of its own, such as a mod's tag.
    """
    return word.replace("_", " ")


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return capital(words) + ("" if plain(words).endswith((".", "!", "?", "”")) else ".")


def listed(parts: Iterable[str], last: str = "and") -> str:
    """Joins parts as "a, b and c", without empty parts or repeats. `last` is the final conjunction."""
    *most, final = list(dict.fromkeys(filter(None, parts))) or [""]
    comma = "," if any(" and " in part or " or " in part for part in map(plain, most)) else ""
    return f"{', '.join(most)}{comma} {last} {final}" if most else final


def negated(predicate: str) -> str:
    for negative, positive in _OPPOSITES:
        if predicate.startswith(negative):
            return positive + predicate.removeprefix(negative)
    for negative, positive in _OPPOSITES[:2]:
        if predicate.startswith(positive):
            return negative + predicate.removeprefix(positive)
    return f"do not {predicate}"


def _third_person(predicate: str) -> str:
    verb, space, rest = predicate.partition(" ")
    if verb == "never":
        return f"never {_third_person(rest)}"
    if verb not in _UNCHANGING:
        verb = _THIRD_PERSON.get(verb) or verb + ("es" if verb.endswith(("s", "sh", "ch")) else "s")
    return verb + space + re.sub(r"\byour\b", "its", rest).replace("yourself", "itself")


def _merged(predicates: Sequence[str]) -> list[str]:
    """Merges the predicates that begin with "are": "are living, conscious and not huge or mounted"."""
    denied = [part.removeprefix("are not ") for part in predicates if part.startswith("are not ")]
    held = [part[4:] for part in predicates if part.startswith("are ") and not part.startswith("are not ")]
    being = listed([*held, f"not {listed(denied, 'or')}" if denied else ""])
    others = [part for part in predicates if not part.startswith("are ")]
    return [f"are {being}", *others] if being else others


@dataclass(frozen=True)
class Voice:
    """What a text calls an effect's two parties, and its `level` and `skill`."""

    content: Content
    bearer: str = "you"  # whoever has the effect
    other: str = "the target"
    level: str = "level"
    skill: str = "skill"

    def name(self, kind: str, entry: str) -> str:
        """A content entry's name, as a link to its codex page."""
        return link(f"{kind}.{entry}", self.content.entries(kind)[entry].name)

    def who(self, who: Who) -> str:
        return self.bearer if who == "self" else self.other

    def whose(self, who: Who) -> str:
        return {"you": "your", "it": "its"}.get(self.who(who), f"{self.who(who)}'s")

    def clause(self, who: Who, *predicates: str) -> str:
        """Makes a clause from a party and predicates, with the verbs agreeing.

        Predicates are written to follow "you", and {self} and {other} in them stand for the two parties.
        """
        subject = self.who(who)
        agreed = [part if subject == "you" else _third_person(part) for part in _merged(predicates)]
        return self.with_parties(f"{subject} {listed(agreed)}")

    def with_pronouns(self, words: str) -> str:
        """Replaces the other party with "it" after its first mention, unless the bearer is an "it" too."""
        first = re.search(re.escape(self.other), words, re.IGNORECASE)
        if not first or self.bearer == "it":
            return words
        rest = words[first.end() :]
        for full, short in ((self.other, "it"), (capital(self.other), "It")):
            rest = rest.replace(f"{full}'s", f"{short}s").replace(full, short)
        return words[: first.end()] + rest

    def with_parties(self, words: str) -> str:
        """Replaces {self} and {other} with the names of the two parties."""
        return words.replace("{self}", self.bearer).replace("{other}", self.other)
