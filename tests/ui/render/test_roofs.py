"""Dust and mist are drawn over open ground only."""

import numpy as np
from pygame import Rect, Surface

from game.ui.render.effects.weather import outdoors_only
from game.ui.render.maps.camera import Camera


def test_what_is_drawn_outdoors_leaves_roofed_tiles_as_they_were():
    roofs, camera, surface = np.zeros((8, 8), bool), Camera((8, 8)), Surface((400, 400))
    roofs[2:4, 1:3] = roofs[3, 5:] = True
    camera.place(Rect(0, 0, 400, 400), 1)
    camera.tile_px = 24
    with outdoors_only(surface, camera, roofs):
        surface.fill("white")
    for tile in np.ndindex(roofs.shape):
        assert (surface.get_at(round(camera.point(tile))).r == 0) == roofs[tile], tile
