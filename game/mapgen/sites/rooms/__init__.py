"""Builds the levels of sites that have an `interior`: a few furnished rooms round a keep that holds the goal.

Start at `building.py`, which runs the stages in order. A layout from `shapes.py` paints the rooms' outlines,
and `chambers.py` walls them and finds where they can be joined. `purposes.py` says what each is for, and
`openings.py` cuts the doors and the other ways into the keep. `people.py` and `circuits.py` come last.
"""
