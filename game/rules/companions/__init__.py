"""The campaign's named companions, going alone, and the people in a rolled hero's past.

Start with `roster.py`, which says who is who. `hiring.py` deals them to bars and takes them on, `limits.py`
holds the lines that they will not cross, and `knacks.py` what they can do in scenes.
"""
