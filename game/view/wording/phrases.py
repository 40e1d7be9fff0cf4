"""Links, lists, and the grammar that lets one phrase serve for "you" and for "it"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.content.library import Content
from game.content.schema.verbs import Who

# Control characters mark a link, so that no ordinary text can be taken for one.
_LINK = re.compile("\x02([^\x02\x1f]*)\x1f([^\x03]*)\x03")
_HYPHEN_AS_MINUS = re.compile(r"(?<![\w)])-(?=\d)")
_THIRD_PERSON = {"are": "is", "have": "has", "do": "does", "go": "goes", "carry": "carries", "fly": "flies"}
_UNCHANGING = ("can", "cannot", "may", "must")
_OPPOSITES = (("are not ", "are "), ("cannot ", "can "), ("have no ", "have "))


class Span(NamedTuple):
    text: str
    page: str = ""


def link(page: str, text: str) -> str:
    return f"\x02{page}\x1f{text}\x03"


def spans(words: str) -> list[Span]:
    found, at = [], 0
    for match in _LINK.finditer(words):
        found += [Span(words[at : match.start()]), Span(match[2], match[1])]
        at = match.end()
    return [span for span in [*found, Span(words[at:])] if span.text]


def plain(words: str) -> str:
    return _LINK.sub(r"\2", words)


def typeset(text: str) -> str:
    """Content's own text, with true minus signs."""
    return _HYPHEN_AS_MINUS.sub("−", text)


def spoken(word: str) -> str:
    """A free word that no table knows, such as a mod's own tag."""
    return word.replace("_", " ")


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return capital(words) + ("" if plain(words).endswith((".", "!", "?", "”")) else ".")


def listed(parts: Iterable[str], last: str = "and") -> str:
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
    """All that begin with "are" as one: "are living, conscious and not huge or mounted"."""
    denied = [part.removeprefix("are not ") for part in predicates if part.startswith("are not ")]
    held = [part[4:] for part in predicates if part.startswith("are ") and not part.startswith("are not ")]
    being = listed([*held, f"not {listed(denied, 'or')}" if denied else ""])
    others = [part for part in predicates if not part.startswith("are ")]
    return [f"are {being}", *others] if being else others


@dataclass(frozen=True)
class Voice:
    """Who an effect's two parties are, and what its `level` and `skill` are called."""

    content: Content
    bearer: str = "you"
    other: str = "the target"
    level: str = "level"
    skill: str = "skill"

    def name(self, kind: str, entry: str) -> str:
        return link(f"{kind}.{entry}", self.content.entries(kind)[entry].name)

    def who(self, who: Who) -> str:
        return self.bearer if who == "self" else self.other

    def whose(self, who: Who) -> str:
        return {"you": "your", "it": "its"}.get(self.who(who), f"{self.who(who)}'s")

    def says(self, who: Who, *predicates: str) -> str:
        """A clause. Predicates are written to follow "you"; {self} and {other} in them name the parties."""
        subject = self.who(who)
        agreed = [part if subject == "you" else _third_person(part) for part in _merged(predicates)]
        return self.filled(f"{subject} {listed(agreed)}")

    def shortened(self, words: str) -> str:
        """With "it" for the other party after its first mention, unless the bearer is an "it" too."""
        first = re.search(re.escape(self.other), words, re.IGNORECASE)
        if not first or self.bearer == "it":
            return words
        rest = words[first.end() :]
        for full, short in ((self.other, "it"), (capital(self.other), "It")):
            rest = rest.replace(f"{full}'s", f"{short}s").replace(full, short)
        return words[: first.end()] + rest

    def filled(self, words: str) -> str:
        return words.replace("{self}", self.bearer).replace("{other}", self.other)
