"""The records that pass between a game and whoever plays it.

A prompt (`prompts.py`) says what the game is waiting for. The player answers with a command (`commands.py`),
and gets back the events (`events.py`) that it caused. Saves and bots depend on the tags and field names here,
so they must not change.
"""
