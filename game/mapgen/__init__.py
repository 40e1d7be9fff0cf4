"""Procedural map generation. The same content and seed always give the same map.

`terrain/` makes the battlefield of an encounter from a biome. `sites/` makes the levels of sites and the
districts of towns. `overworld/` makes the campaign's world map. All work on NumPy arrays indexed [x, y], with
the helpers in `noise.py`, `rectangles.py` and `game/base/masks.py`.
"""
