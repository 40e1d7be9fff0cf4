"""Working a thing on the map. `prompt.py` is the small panel beside it, and `marks.py` draws on the map."""
