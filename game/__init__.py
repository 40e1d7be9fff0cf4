"""Waste World, the roguelike."""
