"""The menus around a game: the title, saved games, the hall of runs, the pause menu and the obituary.

`routing.py` picks the main screen for a running game, and `page.py` draws the frame that full-screen menus
share.
"""
