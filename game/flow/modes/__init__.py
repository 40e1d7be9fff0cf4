"""The Long Road and the tutorial, and what the Long Road and the campaign share.

The shared parts are `camp.py`, for the commands given in a camp or a shop, and `meetings.py`, which stages an
encounter or a raid.
"""
