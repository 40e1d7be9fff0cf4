"""Ruling out many lines through smoke at once never rules out one that can be seen along."""

import random

import numpy as np
import pytest

from game.rules.perception.veiled_lines import Veil, surely_veiled
from game.rules.substances.sight import _Outline
from game.state.map.layers import TileLayer, key_of


@pytest.mark.parametrize(("side", "share", "depth"), [(50, 0.6, 3), (7, 1, 3), (20, 0.4, 1), (12, 0.7, 0)])
def test_no_open_line_is_ruled_out_and_most_veiled_ones_are(side, share, depth):
    picks = random.Random(side)
    smoke = [(x + 20, y + 20) for x, y in np.ndindex(side, side) if picks.random() < share]
    keys = np.array([key_of(tile) for tile in smoke], np.int32)
    layer = TileLayer("smoke", keys, np.ones(len(keys), np.uint16))
    tiles = [(picks.randrange(side + 40), picks.randrange(side + 40)) for _ in range(70)] + smoke[::40]
    outline = _Outline(layer)
    veiled = np.array([[outline.is_deeper(a, b, depth) for b in tiles] for a in tiles])
    ruled_out = surely_veiled([Veil(layer, depth)], tiles, tiles)
    assert not (ruled_out & ~veiled).any()
    assert ruled_out.sum() > veiled.sum() / 2
