"""The hero's quiet deeds on a level: takedowns, captives, bodies, lures, spying and disguise.

`plans.py` says whether a deed can be done and at what odds, and `outcomes.py` makes it happen.
"""
