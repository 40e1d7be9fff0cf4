"""The menus around a game: the title, saved games, the hall of runs, the pause menu and the obituary.

`page.py` draws the frame that full-screen menus share.
"""
