"""The people of a place: whom they count as an enemy, how they spend the day, and what lasts between visits.

Start with `hostility.py` and `routines.py`.
"""
