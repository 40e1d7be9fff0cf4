"""The flow of a game: what happens next, and when the player is asked.

Unfinished work is a stack of step records (`game/state/steps.py`). `runner.py` runs the top step again and
again until one returns a prompt, and then passes the player's command back to that step. A step's function
may push further steps, and calls `ctx.finish` when its own step is done. The rules that the steps apply are
in `game.rules`. Start at `runner.py`.
"""
