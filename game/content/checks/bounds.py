"""Figures that a schema allows, but that would overflow a save or never finish."""

from collections.abc import Iterator
from typing import Any

from game.base.formula import Formula
from game.content.reading import limits
from game.content.reading.files import KeyPath


def outsized(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """`value` is a valid entry's table."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list):
            yield from outsized(inner, (*path, key))
        elif isinstance(inner, int | float) and abs(inner) > limits.NUMBER:
            yield (*path, key), f"is too large: the limit is {limits.NUMBER:,}"
        elif key == "count" and ("creature" in value or "verb" in value):
            most = limits.CREATURES if "creature" in value else limits.ITEMS
            if Formula.parse(inner).value(lambda _: 1, lambda sides: sides) > most:
                yield (*path, key), f"can come to too many: the limit is {most:,}"
