"""Paints the ground of an encounter, at any zoom."""

from game.ui.ground.painter import GroundPainter
from game.ui.ground.survey import GroundLike

__all__ = ["GroundLike", "GroundPainter"]
