"""The tactical map as the player knows it.

`field.py` builds the map's view and `overlays.py` its shading. `previews.py` gives the exact odds of a
command, on which `ranking.py` bases its advice and `danger.py` its warnings. `downfall.py` splits the hero's
fall into pages.
"""
