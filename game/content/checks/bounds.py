"""Finds numbers that a schema allows, but that would overflow a save or make the game hang."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from game.base.formula import MAX_OUTCOMES, Formula
from game.content.reading import limits
from game.content.reading.files import KeyPath


def _too_many_sums(verbs: Any) -> bool:
    """Whether a thrown action's odds would be too slow to compute, as they list every possible total."""
    rolls = [Formula.parse(verb["amount"]) for verb in verbs if verb["verb"] == "damage"]
    if math.prod(roll.outcomes for roll in rolls) <= MAX_OUTCOMES:
        return False
    totals = accumulate(max(0, *roll.spread(lambda _: 1)) for roll in rolls)
    return any(total > limits.SUMMED_DAMAGE for total in totals)


def oversized_values(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Yields a (path, message) for each value over a limit. `value` is a valid entry's raw table."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list):
            yield from oversized_values(inner, (*path, key))
            if key == "do" and value.get("thrown") and _too_many_sums(inner):
                message = (
                    f"its damage rolls can together fall in more than {MAX_OUTCOMES:,} ways, "
                    f"so they may add up to {limits.SUMMED_DAMAGE:,} at most"
                )
                yield (*path, key), message
        elif isinstance(inner, int | float) and abs(inner) > limits.NUMBER:
            yield (*path, key), f"is too large: the limit is {limits.NUMBER:,}"
        elif key == "count" and ("creature" in value or "verb" in value):
            limit = limits.CREATURES if "creature" in value else limits.ITEMS
            if Formula.parse(inner).value(lambda _: 1, lambda sides: sides) > limit:
                yield (*path, key), f"can come to too many: the limit is {limit:,}"
