from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.streams import Stream

seeded = settings(derandomize=True, database=None, deadline=None)


def rolls(stream, count):
    return [stream.die(20) for _ in range(count)]


def test_the_dice_of_a_seed_never_change():
    # Saves and shared seeds rest on these.
    assert rolls(Stream("1", "dice"), 8) == [10, 6, 18, 17, 6, 13, 7, 1]


@seeded
@given(st.text(), st.integers(0, 20))
def test_a_stream_resumes_from_its_counts_whatever_others_draw(seed, cut):
    counts = {}
    first = rolls(Stream(seed, "dice", counts), cut)
    rolls(Stream(seed, "making", counts), 3)
    assert first + rolls(Stream(seed, "dice", dict(counts)), 20 - cut) == rolls(Stream(seed, "dice"), 20)


@seeded
@given(st.text(), st.lists(st.integers(), max_size=12), st.integers(-50, 50), st.integers(0, 50))
def test_draws_stay_within_their_options(seed, options, low, width):
    stream = Stream(seed, "dice")
    assert sorted(stream.shuffled(options)) == sorted(options)
    assert low <= stream.between(low, low + width) <= low + width
    assert stream.weighted("abcde", [0, 2, 0, 1, 0]) in "bd"
    assert stream.chance(100)
    assert not stream.chance(0)


def test_a_die_is_fair_and_forgets_its_last_roll():
    stream, count = Stream("dust", "dice"), 18_000
    pairs = Counter((stream.die(6), stream.die(6)) for _ in range(count))
    expected = count / 36
    assert len(pairs) == 36
    # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand.
    assert sum((seen - expected) ** 2 / expected for seen in pairs.values()) < 66.6


def test_seeds_and_names_give_different_dice():
    keys = [("1", "dice"), ("-1", "dice"), ("1", "making"), ("1d", "ice")]
    assert len({tuple(rolls(Stream(*key), 12)) for key in keys}) == len(keys)
