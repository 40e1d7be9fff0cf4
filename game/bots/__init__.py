"""Bots that play whole campaigns, knowing only what a player is shown.

A bot keeps no state between commands. For each decision it builds a `Situation` from the view, the content
and the game's journal. Its random numbers come from the seed and the journal's length, so a saved run carries
on exactly as it would have.

Most functions here are generators of candidate commands, best first. The first candidate that the game
accepts is the bot's command. Start at `policies.py`, which picks the module to ask for each kind of prompt.
`combat/` fights, `party/` looks after gear and people, and `quiet/` is the quiet policy. `results/` plays
whole runs and adds up their statistics.
"""
