"""The screens that set a game up.

`settings.py` edits the player's settings, `mods.py` chooses mods, `options.py` sets the seed and the rule
options, and `arena.py` sets up a single fight.
"""
