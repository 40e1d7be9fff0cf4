"""Generates the levels of sites, and the districts of towns."""

from game.mapgen.sites.level import generate_level

__all__ = ["generate_level"]
