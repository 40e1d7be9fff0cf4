"""Meeting a mark: on a level (`presence.py`), in a fight (`showdown.py`) and in the open (`trail.py`)."""
