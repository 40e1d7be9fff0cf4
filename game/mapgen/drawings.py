"""Reads the drawings of scenery, for battlefields and for sites."""

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.streams import Stream
from game.content.library import Content
from game.content.schema.combat.scenery import Scenery, Standing

Marks = NDArray[np.str_]  # the characters of a drawn map, indexed [x, y]


def marks_of(rows: list[str]) -> Marks:
    return np.array([list(row) for row in rows]).T


def tiles_marked(marks: Marks, mark: str, corner: Tile = (0, 0)) -> list[Tile]:
    """Where a mark lies when the drawing's top left is at `corner`."""
    return [(corner[0] + x, corner[1] + y) for x, y in np.argwhere(marks == mark).tolist()]


def facing(scenery: Scenery, east: float, south: float, stream: Stream) -> Marks:
    """The drawing, perhaps mirrored, and turned so that its left to right lies nearest to that direction."""
    marks = marks_of(scenery.rows)[:, :: stream.pick((1, -1))]
    if abs(east) >= abs(south):
        return marks if east >= 0 else marks[::-1]
    return marks.T if south >= 0 else marks.T[:, ::-1]


def deck(content: Content, biome_id: str, place: Standing, stream: Stream) -> list[str]:
    """The ids of the scenery that suits a place in a biome, shuffled by weight."""
    anywhere = place == "den" or not content.biome[biome_id].indoors
    left = [
        name
        for name, scenery in content.scenery.items()
        if scenery.place == place and (biome_id in scenery.biomes if scenery.biomes else anywhere)
    ]
    drawn = []
    while left:
        drawn.append(stream.weighted(left, [content.scenery[name].weight for name in left]))
        left.remove(drawn[-1])
    return drawn
