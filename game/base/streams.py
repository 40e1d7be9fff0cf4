"""Named random streams.

Each draw is a hash of the seed, the stream's name and how many draws came before. So a seed gives the same
numbers on every system, and drawing from one stream never disturbs another.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def derive_seed(*keys: object) -> int:
    """A 64-bit number that depends only on the keys' text."""
    text = "\x1f".join(map(str, keys)).encode("utf-8", "surrogatepass")
    return int.from_bytes(blake2b(text, digest_size=8).digest(), "little")


class Stream:
    """One stream of a seed. `counts` is the saved record of how far each stream has been drawn."""

    def __init__(self, seed: str, name: str, counts: dict[str, int] | None = None) -> None:
        self._seed = seed
        self._name = name
        self._counts = {} if counts is None else counts

    def below(self, limit: int) -> int:
        """Returns a random integer from 0 to `limit - 1`."""
        count = self._counts.get(self._name, 0)
        self._counts[self._name] = count + 1
        return derive_seed(self._seed, self._name, count) % limit

    def die(self, sides: int) -> int:
        return self.below(sides) + 1

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def chance(self, percent: float) -> bool:
        return self.below(10_000) < percent * 100

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[T], weights: Sequence[int]) -> T:
        mark = self.below(sum(weights))
        for option, weight in zip(options[:-1], weights, strict=False):
            mark -= weight
            if mark < 0:
                return option
        return options[-1]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in options]
