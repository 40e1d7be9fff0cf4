"""Laying the raw tables of each mod over those of the mods before it."""
