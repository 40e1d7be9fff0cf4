"""The country just past the edge of a field."""

import numpy as np
from pygame import Rect

from game.ui.render.ground.country import Excerpt

SIZE, STRIP = (64, 48), Rect(-12, 0, 12, 48)


def test_the_first_tiles_past_the_edge_do_not_mirror_the_field():
    numbers = np.arange(64 * 48).reshape(SIZE)
    mirrored = Excerpt(STRIP, SIZE, True).pick(numbers)[::-1] == numbers[:12]
    assert mirrored[1:].mean() < 0.02


def test_a_road_runs_on_past_the_edge_with_nothing_on_it():
    paved = np.zeros(SIZE, bool)
    paved[:, 20:23] = True
    strip = Excerpt(STRIP, SIZE, True, paved)
    assert strip.pick(paved)[-5:, 20:23].all() and strip.cleared[-5:, 20:23].all()
    assert not strip.bare[-5:, 20:23].any()
