"""The hunter's file on a bounty (`screen.py`), and what it adds to the chart and to the map (`marks.py`)."""
