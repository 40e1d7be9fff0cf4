"""Directions and distances are exact, so that a seed gives one game on every system."""

import math
from itertools import product

import pytest

from game.base.geometry import DIRECTIONS, bearing, shifted, span, within_angle

HERE = (7, 11)
AROUND = [(HERE[0] + x, HERE[1] + y) for x, y in product(range(-30, 31), repeat=2) if x or y]


def test_a_bearing_is_the_nearest_of_the_eight():
    for x, y in AROUND:
        assert bearing(HERE, (x, y)) == round(math.atan2(x - HERE[0], HERE[1] - y) / (math.pi / 4)) % 8
    assert bearing(HERE, HERE) == 0


def test_both_edges_of_a_right_angled_arc_are_within_it_whichever_way_it_faces():
    for ahead in AROUND:
        x, y = ahead[0] - HERE[0], ahead[1] - HERE[1]
        for side in (1, -1):
            edge, beyond = ((HERE[0] + 9 * x - n * side * y, HERE[1] + 9 * y + n * side * x) for n in (9, 10))
            assert within_angle(HERE, ahead, edge, 45)
            assert not within_angle(HERE, ahead, beyond, 45)


@pytest.mark.parametrize(
    ("degrees", "count"), [(0, 1), (44, 1), (45, 3), (90, 5), (135, 7), (179, 7), (180, 8)]
)
def test_an_arc_of_any_width_takes_in_its_edges(degrees, count):
    tiles = [shifted(HERE, way, 3) for way in range(len(DIRECTIONS))]
    assert {sum(within_angle(HERE, ahead, tile, degrees) for tile in tiles) for ahead in tiles} == {count}


def test_equal_distances_are_equal_to_the_last_digit():
    for x, y in product(range(0, 700, 7), range(100)):
        assert span((0, 0), (x, y)) == math.sqrt(x * x + y * y)
