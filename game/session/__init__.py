"""A running game, as the window, the command line and scripts use it.

Start with `game.py`: a `Game` takes commands, gives views and saves itself. `autosave.py` and
`save_folder.py` manage the player's saves, `replay.py` plays a recorded game again, and `hall.py` lists
finished runs. The file format itself is in `game.saves`.
"""
