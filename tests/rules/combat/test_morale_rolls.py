"""Leverage in a parley, and the codes that keep someone in a fight."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Checked
from tests.scene import Scene, only, person, terms


@pytest.mark.parametrize(
    ("picture", "aware", "leverage"),
    [
        ("ab....C", True, {"You outnumber them": 2}),
        ("a....BC", True, {"Outnumbered": -2}),
        ("a.....C", False, {"You have the drop on them": 2}),
    ],
)
def test_numbers_and_surprise_count_in_a_parley(content, picture, aware, leverage):
    s = Scene(content, picture, aware=aware, **{mark: person() for mark in picture if mark.isalpha()})
    assert terms(only(s.do(s.a, do.Parley(), [2]), Checked).roll) == leverage


@pytest.mark.parametrize(
    ("code", "dice", "outcome"),
    [
        ("code_of_honor", [13], None),
        ("code_of_honor", [14, 19], "escaped"),
        ("code_of_honor_samurai", [19], "escaped"),
        ("code_of_honor_wastelander", [19], "escaped"),
    ],
)
def test_only_the_personal_code_balks_at_leaving_a_friend(content, code, dice, outcome):
    s = Scene(content, "ab........C", a=person(disadvantages=[code]), b=person(lf=0), C=person())
    s.do(s.a, do.BreakOff(), dice)
    assert s.fight.outcome == outcome
