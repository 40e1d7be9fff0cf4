"""The "quiet" policy: the careful bot, but it prefers stealth, talk, machinery and capture to killing.

`choosing.py` answers questions, `timing.py` picks the hour for a site, `prowling.py` goes through one by the
ways that `ways.py` finds, and `sparing.py` handles a fight that could not be avoided. Everything else, such
as shopping and the choice of quests, is the careful bot's.
"""
