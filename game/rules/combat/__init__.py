"""Attacks and their odds, sides, morale, and what may be done in a phase."""
