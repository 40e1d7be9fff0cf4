"""How a bot fights.

Start at `fighting.py`, which has the plain rules. The careful bot builds on them in `thinking.py`, and
`mashing.py` is the masher's way.
"""
