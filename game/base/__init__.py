"""Helpers that know no game rule: formulas, random streams, geometry, masks, noise, files and folders.

This is the lowest layer. Any package may import it, and it imports nothing else from the game.
"""
