"""The graphical front end: screens, drawing, animation and sound.

`main.py` opens the window, `window.py` runs the event loop and the stack of screens, and `context.py` holds
the running game. The screens in `screens` are built from the toolkit in `kit` and the shared panels in
`widgets`, and open each other by the routes of `navigation.py`. `render` makes the pictures and `audio` makes
the sound.

Screens draw the game's view and submit commands to it. They never import the rules or the game state.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
