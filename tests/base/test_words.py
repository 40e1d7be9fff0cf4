"""Counting things in a sentence."""

import pytest

from game.base.words import counted


@pytest.mark.parametrize(
    ("amount", "noun", "said"),
    [
        (1, "watchman", "1 watchman"),
        (2, "watchman", "2 watchmen"),
        (2, "human", "2 humans"),
        (3, "hour", "3 hours"),
    ],
)
def test_a_noun_agrees_with_its_number(amount, noun, said):
    assert counted(amount, noun) == said
