"""Generates the levels of sites, and the districts of towns.

Start at `level.py`, which runs the stages in order on a `LevelPlan` (`plan.py`). A site with an
`interior` is built by `rooms/`, and `furnishing.py` furnishes each room. For any other, a layout function
from `outdoors.py`, `interiors.py`, `caves.py` or `districts.py` draws the walls and floors. Then
`entrances.py`, `set_pieces.py`, `furniture.py`, `lairs.py` and `dens.py` fill the level.
"""

from game.mapgen.sites.level import generate_level

__all__ = ["generate_level"]
