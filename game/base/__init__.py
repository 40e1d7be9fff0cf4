"""Dice, formulas, random streams, geometry and folders: everything that knows no rule."""
