"""The rules of the game: what is allowed, what the odds are, and what an action does to the world.

Nearly every function takes a `GameContext`, so start with `context.py`. `d20.py` and `checks.py` build and
roll checks, and `effects` turns content into modifiers and verbs. Nothing here asks the player a question or
decides whose turn it is: `game/flow` does that.
"""
