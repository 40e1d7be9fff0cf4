"""The tactical map as the player knows it.

`field.py` builds the map's view and `overlays.py` its shading. `odds/previews.py` gives the exact odds of a
command, on which `odds/ranking.py` bases its advice and `odds/danger.py` its warnings. `downfall.py` splits
the hero's fall into pages.
"""
