import numpy as np
import pytest

from game.base.masks import grown, largest, regions, shifted


def drawn(*rows):
    return np.array([[mark == "#" for mark in row] for row in rows])


PARTS = drawn("#.#.#", "#.#.#", "###..", "...##")


@pytest.mark.parametrize("layout", [np.ascontiguousarray, np.asfortranarray])
def test_regions_join_by_edges_and_are_numbered_in_index_order(layout):
    """The generators take regions in this order, so another would change a seed's maps."""
    assert regions(layout(PARTS)).tolist() == [
        [1, 0, 1, 0, 2],
        [1, 0, 1, 0, 2],
        [1, 1, 1, 0, 0],
        [0, 0, 0, 3, 3],
    ]


def test_more_regions_than_fit_in_two_bytes_stay_apart():
    board = np.indices((400, 400)).sum(axis=0) % 2 == 0
    assert len(np.unique(regions(board)[board])) == board.sum()


def test_the_largest_region_is_never_the_background():
    assert (largest(regions(PARTS)) == drawn("#.#..", "#.#..", "###..", ".....")).all()


def test_growing_takes_diagonals_and_stops_at_the_edge():
    corner = drawn("#...", "....", "....", "....")
    assert (grown(corner, 2) == drawn("###.", "###.", "###.", "....")).all()
    assert corner.sum() == 1


def test_shifting_does_not_wrap():
    assert (shifted(drawn("#.#", "..#"), 1, 1) == drawn("...", ".#.")).all()
    assert not shifted(PARTS, -9, 0).any()
