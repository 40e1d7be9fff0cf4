"""Dice and their labelled modifiers."""

from collections.abc import Iterable

from msgspec import Struct


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    """One labelled part of a number."""

    label: str
    value: int
    source: str = ""  # its codex page, as "kind.id"
    id: str = ""  # which label it has, if that is not the name of its source


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """The result of one d20 roll. Zero or fewer successes is a failure."""

    die: int
    terms: Terms
    successes: int
    fumble: bool = False
    extra_die: int | None = None  # rolled on a megasuccess

    @property
    def passed(self) -> bool:
        return self.successes > 0
