"""Operations on sets of tiles that are held as sorted arrays of keys. See `state/map/layers.py`."""

import numpy as np
from numpy.typing import NDArray

from game.base.masks import Mask
from game.state.map.layers import STRIDE, Keys, Rounds

NO_KEYS: Keys = np.empty(0, np.int32)
# The steps to the four sides, clockwise from north. Nothing moves diagonally, so nothing slips between walls.
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
SIDE_STEPS: Keys = np.array([dx * STRIDE + dy for dx, dy in SIDES], np.int32)


def among(keys: Keys, members: Keys) -> Mask:
    """Which of the keys are in `members`. Only `members` must be sorted."""
    if not len(members):
        return np.zeros(keys.shape, bool)
    return np.asarray(members.take(members.searchsorted(keys), mode="clip") == keys)


def distinct(keys: Keys) -> Keys:
    """The keys in order, each once. This is several times as fast as `np.unique`."""
    ordered = np.sort(keys)
    return ordered[_is_last(ordered)]


def longest(keys: Keys, rounds: Rounds) -> tuple[Keys, Rounds]:
    """The keys in order, each once, with the most rounds that it was given."""
    pairs = np.sort(keys.astype(np.int64) << 16 | rounds)
    kept = pairs[_is_last(pairs >> 16)]
    return (kept >> 16).astype(np.int32), (kept & 0xFFFF).astype(np.uint16)


def _is_last(ordered: NDArray[np.integer]) -> Mask:
    last = np.ones(len(ordered), bool)
    last[:-1] = ordered[1:] != ordered[:-1]
    return last


def percentiles(numbers: NDArray[np.integer], seed: int) -> NDArray[np.uint64]:
    """A number from 0 to 99 for each number, which depends only on it and on the seed."""
    mixed = numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed)
    mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray((mixed >> np.uint64(32)) % np.uint64(100))
