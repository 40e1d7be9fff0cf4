"""Operations on masks, which are boolean grids that stand for sets of tiles.

Map generation, the rules and the renderer share these. Nothing wraps round the edge of a grid.
"""

import cc3d
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    """The mask shifted by (dx, dy). Tiles that come in from beyond the edge are false."""
    width, height = mask.shape
    slid = np.zeros_like(mask)
    if abs(dx) < width and abs(dy) < height:
        slid[max(dx, 0) : width + min(dx, 0), max(dy, 0) : height + min(dy, 0)] = mask[
            max(-dx, 0) : width - max(dx, 0), max(-dy, 0) : height - max(dy, 0)
        ]
    return slid


def grown(mask: Mask, tiles: int = 1) -> Mask:
    """The mask dilated: every tile within that many steps of it, diagonal steps included."""
    # These slices are about 15 times as fast as SciPy's dilation, and need no import of 24 MiB.
    for _ in range(tiles):
        wide = mask.copy()
        wide[1:] |= mask[:-1]
        wide[:-1] |= mask[1:]
        mask = wide.copy()
        mask[:, 1:] |= wide[:, :-1]
        mask[:, :-1] |= wide[:, 1:]
    return mask


def regions(mask: Mask) -> NDArray[np.integer]:
    """Labels the connected parts of the mask. Diagonals do not connect, and tiles outside the mask get 0."""
    # Labels are numbered in memory order, so the layout is fixed to keep a seed's maps the same.
    return cc3d.connected_components(np.ascontiguousarray(mask), connectivity=4)


def largest(labels: NDArray[np.integer]) -> Mask:
    """The tiles of the largest labelled region."""
    sizes = np.bincount(labels.ravel())
    sizes[0] = 0
    return np.asarray(labels == sizes.argmax())
