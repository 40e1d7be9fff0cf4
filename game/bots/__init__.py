"""Bots that play whole campaigns, knowing only what a player is shown.

A bot keeps nothing between commands. It decides from the view, the content and the game's journal, with
dice drawn from the seed and the journal's length, so a saved run carries on exactly as it would have.
Each module yields wishes, best first, and the first that the game accepts is the bot's command.
"""
