"""Repairs a generated map so that it can be walked.

Afterwards the walkable tiles form one region, very long obstacles have gaps in them, and no two obstacles
touch only at a corner.
"""

import numpy as np

from game.base.distances import distance_map, path_downhill
from game.base.masks import Mask, largest, regions
from game.mapgen.terrain.draft import MapDraft

LONGEST_BARRIER = 40  # tiles
_SMALLEST_POCKET = 4  # anything smaller is filled, not opened
_DIGGING = 30  # the path cost of digging through a blocked tile, where an open tile costs 1


def make_walkable(draft: MapDraft, breach: int) -> None:
    """Makes all the repairs. Tiles that are opened get the terrain code `breach`.

    The steps that fill tiles come first. Every later step only opens tiles, so none undoes another.
    """
    _close_corners(draft)
    _fill_pockets(draft)
    blocked = draft.blocked()
    still_blocked = blocked.copy()
    _break_barriers(still_blocked)
    join_regions(still_blocked)
    open_corners(still_blocked)
    draft.terrain[blocked & ~still_blocked] = breach


def _corners(blocked: Mask) -> tuple[Mask, Mask]:
    """The 2 by 2 squares blocked only on their falling diagonal, and only on their rising one."""
    nw, ne, sw, se = blocked[:-1, :-1], blocked[1:, :-1], blocked[:-1, 1:], blocked[1:, 1:]
    return nw & se & ~ne & ~sw, ne & sw & ~nw & ~se


def _close_corners(draft: MapDraft) -> None:
    falling, rising = _corners(draft.blocked())
    west, east = draft.terrain[:-1, :-1], draft.terrain[1:, :-1]
    east[falling] = west[falling]
    west[rising] = east[rising]


def open_corners(blocked: Mask) -> None:
    """Unblock one tile of each pair that touches only at a corner."""
    while True:
        falling, rising = _corners(blocked)
        if not (falling.any() or rising.any()):
            return
        blocked[:-1, :-1] &= ~falling
        blocked[1:, :-1] &= ~rising


def _fill_pockets(draft: MapDraft) -> None:
    labels = regions(~draft.blocked())
    tiny = (np.bincount(labels.ravel()) < _SMALLEST_POCKET).take(labels) & (labels > 0)
    for place in np.flatnonzero(tiny).tolist():
        x, y = divmod(place, tiny.shape[1])
        # Tiles come west to east, so the western neighbour is barred or already filled.
        if x > 0:
            draft.terrain[x, y] = draft.terrain[x - 1, y]


def _break_barriers(blocked: Mask) -> None:
    """Cut across the middle of each long obstacle until none is left."""
    while True:
        places = np.flatnonzero(blocked)
        labels = regions(blocked).take(places)
        tiles = np.stack(np.divmod(places[np.argsort(labels, kind="stable")], blocked.shape[1]), axis=1)
        sizes = np.bincount(labels)
        ends, cuts = np.cumsum(sizes), 0
        for label in np.flatnonzero(sizes > LONGEST_BARRIER):
            own = tiles[ends[label] - sizes[label] : ends[label]]
            extent = np.ptp(own, axis=0)
            if extent.max() >= LONGEST_BARRIER:
                along = own[:, extent.argmax()]
                cut = own[np.abs(along - (along.min() + along.max()) // 2 - 0.5) < 1]
                blocked[cut[:, 0], cut[:, 1]] = False
                cuts += 1
        if not cuts:
            return


def join_regions(blocked: Mask) -> None:
    """Digs from each smaller region to the largest, through as few blocked tiles as possible."""
    labels = regions(~blocked)
    main = largest(labels)
    strays = np.argwhere(~blocked & ~main)
    _, firsts = np.unique(labels[strays[:, 0], strays[:, 1]], return_index=True)
    for x, y in strays[firsts].tolist():
        reach = 12
        while not main[window := np.s_[max(x - reach, 0) : x + reach, max(y - reach, 0) : y + reach]].any():
            reach *= 2
        distance = distance_map(main[window], np.where(blocked[window], _DIGGING, 1), 1, 0)
        path = path_downhill(distance, (min(x, reach), min(y, reach)), diagonal=False)
        blocked[window][path[:, 0], path[:, 1]] = False
