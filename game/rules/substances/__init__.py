"""Fire, smoke, gas and liquids on the map. Their rules are the content's `[substance]` and `[reaction]`.

Start with `mixture.py`, which works out what happens and changes nothing. `spilling.py` puts its results into
the world, and `forecasts.py` reads the same results for previews. `hazards.py` and `sight.py` answer
questions about what lies on the map.
"""
