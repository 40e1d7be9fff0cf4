"""A level's machines. Start with `power.py`, which says what is live and what follows from that.

`operating.py` is the verb that works a machine, and `mending.py` sends a dweller to undo it.
`keys.py` and `forcing.py` are how dwellers get through doors.
"""
