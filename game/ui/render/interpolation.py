"""Turns one value for each tile into one for each pixel, for the ground and the overworld alike.

With the weights for each axis, `east @ values @ south.T` is the smoothly blended picture.
"""

import numpy as np

from game.base.noise import Field

_FAINTEST = 1e-4  # smaller weights are dropped, so that a tile affects only the pixels near it


def blend_weights(tiles: int, tile_px: int, blur: float, border: int = 0) -> Field:
    """Returns the weight of each tile in each pixel along one axis, for a blur that many tiles wide.

    There are `border` more tiles at each end, which have no pixels but are blended into the others.
    """
    pixels = (np.arange(tiles * tile_px)[:, None] + 0.5) / tile_px - 0.5 + border
    weights = np.exp(-(((pixels - np.arange(tiles + 2 * border)) / blur) ** 2))
    weights[weights < _FAINTEST] = 0
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)
