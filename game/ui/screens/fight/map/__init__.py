"""Draws the map of the tactical screen."""
