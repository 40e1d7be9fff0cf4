"""Paints the ground of an encounter, at any zoom."""
