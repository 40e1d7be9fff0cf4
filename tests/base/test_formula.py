import math
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.base.damage import Damage
from game.base.formula import MAX_LENGTH, Formula

seeded = settings(derandomize=True, database=None, deadline=None)
NAMES = {"st": 3, "level": -2}
OPERATIONS = {
    "({} + {})": lambda a, b: a + b,
    "({}-{})": lambda a, b: a - b,
    "({} * {})": lambda a, b: a * b,
    "min({}, {})": min,
    "max({},{})": max,
    "({} >= {})": lambda a, b: a >= b,
}


def combined(parts):
    form, (left, a), (right, b) = parts
    return form.format(left, right), OPERATIONS[form](a, b)


# Each is a formula's text, with its value worked out independently.
sums = st.recursive(
    st.integers(-30, 30).map(lambda n: (str(n), n)) | st.sampled_from(sorted(NAMES.items())),
    lambda inner: st.tuples(st.sampled_from(sorted(OPERATIONS)), inner, inner).map(combined),
    max_leaves=8,
)


@seeded
@given(sums, st.integers(1, 12))
def test_arithmetic_is_exact_and_rounds_up(case, divisor):
    text, value = case
    assume(len(text) < MAX_LENGTH - 10)
    assert Formula.parse(f"{text} / {divisor}").given(**NAMES) == math.ceil(Fraction(value, divisor))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("24 / 4 / 2", 3),
        ("-2 * -3", 6),
        ("1 + 1 == 2", 1),
        ("if(1 > 2, 5, abs(-7))", 7),
        ("floor(7 / 2)", 3),
        ("0.1 * 30", 3),
        ("5 / 0", 0),
    ],
)
def test_precedence_and_functions(text, value):
    assert Formula.parse(text).value() == value


@seeded
@given(st.text("0123456789d+-*/(),<=>. stminfx_", max_size=12) | st.text(max_size=12))
def test_any_text_gives_a_number_or_a_clear_error(text):
    try:
        formula = Formula.parse(text)
    except ValueError as error:
        assert "is not a formula" in str(error)
    else:
        assert isinstance(formula.value(lambda name: 2, lambda sides: sides), int)


@pytest.mark.parametrize(
    "text", ["", "2 +", "(1", "1 2", "0d6", "999d6", "min(1)", "2 ** 8", "(" * 300, "a.b"]
)
def test_what_is_not_a_formula(text):
    with pytest.raises(ValueError, match="is not a formula"):
        Formula.parse(text)


@seeded
@given(st.integers(1, 3), st.integers(1, 6), st.integers(-5, 5), st.integers(1, 3))
def test_the_spread_is_that_of_every_way_the_dice_can_fall(count, sides, bonus, divisor):
    formula = Formula.parse(f"max(0, {count}d{sides} + {bonus}) / {divisor}")
    falls = Counter(
        formula.value(die=lambda _, faces=iter(fall): next(faces))  # noqa: B008 - one iterator for each fall
        for fall in product(range(1, sides + 1), repeat=count)
    )
    assert formula.spread() == pytest.approx({value: n / sides**count for value, n in falls.items()})


@pytest.mark.parametrize(("text", "damage"), [("1M", 5), ("2M+2", 12), ("0.5M", 3), ("1M-1", 4)])
def test_a_damage_rating(text, damage):
    assert Damage.parse(text).of(5) == damage
    assert str(Damage.parse(text)) == text
