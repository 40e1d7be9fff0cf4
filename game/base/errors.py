"""Errors that a person is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class GameError(Exception):
    """Something is wrong with an input. The message names the cause."""


class Refusal(GameError):
    """A command that the rules do not allow now. Nothing has changed."""


class UnknownId(GameError):
    """A name that matches no content."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """' Did you mean ...?' for the nearest known word, or nothing if none is near."""
    nearest = get_close_matches(word, sorted(known), n=1, cutoff=0.5)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
