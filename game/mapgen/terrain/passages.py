"""Makes a map fit to walk: one region, no endless barrier, no gap that is only a corner."""

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.base.distances import spread
from game.mapgen.noise import Mask
from game.mapgen.terrain.draft import MapDraft

LONGEST_BARRIER = 40
_SMALLEST_POCKET = 4  # anything smaller is filled, not opened
_DIGGING = 30  # the cost of a barred tile to a passage, in open tiles

Labels = NDArray[np.int32]


def regions(mask: Mask) -> Labels:
    """Number the parts of the mask that join edge to edge. Tiles outside it get 0."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(mask.shape) * mask
    touching = np.flatnonzero(mask[1:] & mask[:-1] & (starts[1:] | starts[:-1]))
    left, right = runs.take(touching), runs.take(touching + mask.shape[1])
    root = np.arange(int(runs.max()) + 1, dtype=np.int32)
    while (root[left] != root[right]).any():
        a, b = root[left], root[right]
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while (root[root] != root).any():
            root = root[root]
    return root.take(runs)


def largest(labels: Labels) -> Mask:
    sizes = np.bincount(labels.ravel())
    sizes[0] = 0
    return np.asarray(labels == sizes.argmax())


def mend(draft: MapDraft, breach: int) -> None:
    """Filling comes first. Every later step only opens tiles, so none undoes another."""
    _close_corners(draft)
    _fill_pockets(draft)
    barred = draft.barred()
    kept = barred.copy()
    _break_barriers(kept)
    _join_regions(kept)
    open_corners(kept)
    draft.terrain[barred & ~kept] = breach


def _corners(barred: Mask) -> tuple[Mask, Mask]:
    """The 2 by 2 squares barred only on their falling diagonal, and only on their rising one."""
    nw, ne, sw, se = barred[:-1, :-1], barred[1:, :-1], barred[:-1, 1:], barred[1:, 1:]
    return nw & se & ~ne & ~sw, ne & sw & ~nw & ~se


def _close_corners(draft: MapDraft) -> None:
    falling, rising = _corners(draft.barred())
    west, east = draft.terrain[:-1, :-1], draft.terrain[1:, :-1]
    east[falling] = west[falling]
    west[rising] = east[rising]


def open_corners(barred: Mask) -> None:
    """Unbar one tile of each pair that touches only at a corner."""
    while True:
        falling, rising = _corners(barred)
        if not (falling.any() or rising.any()):
            return
        barred[:-1, :-1] &= ~falling
        barred[1:, :-1] &= ~rising


def _fill_pockets(draft: MapDraft) -> None:
    labels = regions(~draft.barred())
    tiny = (np.bincount(labels.ravel()) < _SMALLEST_POCKET).take(labels) & (labels > 0)
    for place in np.flatnonzero(tiny).tolist():
        x, y = divmod(place, tiny.shape[1])
        # Tiles come west to east, so the western neighbour is barred or already filled.
        if x > 0:
            draft.terrain[x, y] = draft.terrain[x - 1, y]


def _break_barriers(barred: Mask) -> None:
    """Cut across the middle of each long obstacle until none is left."""
    while True:
        places = np.flatnonzero(barred)
        labels = regions(barred).take(places)
        tiles = np.stack(np.divmod(places[np.argsort(labels, kind="stable")], barred.shape[1]), axis=1)
        sizes = np.bincount(labels)
        ends, cuts = np.cumsum(sizes), 0
        for label in np.flatnonzero(sizes > LONGEST_BARRIER):
            own = tiles[ends[label] - sizes[label] : ends[label]]
            extent = np.ptp(own, axis=0)
            if extent.max() >= LONGEST_BARRIER:
                along = own[:, extent.argmax()]
                cut = own[np.abs(along - (along.min() + along.max()) // 2 - 0.5) < 1]
                barred[cut[:, 0], cut[:, 1]] = False
                cuts += 1
        if not cuts:
            return


def _join_regions(barred: Mask) -> None:
    """Dig from each lesser region towards the largest, through as little as possible."""
    labels = regions(~barred)
    main = largest(labels)
    strays = np.argwhere(~barred & ~main)
    _, firsts = np.unique(labels[strays[:, 0], strays[:, 1]], return_index=True)
    for x, y in strays[firsts].tolist():
        reach = 12
        while not main[window := np.s_[max(x - reach, 0) : x + reach, max(y - reach, 0) : y + reach]].any():
            reach *= 2
        distance = spread(main[window], np.where(barred[window], _DIGGING, 1), 1, 0)
        path = tcod.path.hillclimb2d(distance, (min(x, reach), min(y, reach)), True, False)
        barred[window][path[:, 0], path[:, 1]] = False
