"""The campaign as the player knows it. `records.py` has the records, and `builders.py` fills them in."""
