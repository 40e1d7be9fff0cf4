"""Draws the map of the tactical screen.

Start at `board.py`, which draws the layers in order: the ground (`backdrop.py`), overlays (`overlays.py`),
movement range (`reach.py`), characters and items (`figures.py`), and then labels. `motion.py` keeps the time
for animations.
"""
