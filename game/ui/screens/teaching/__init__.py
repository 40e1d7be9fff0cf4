"""The parts of the interface that teach the game.

`course.py` lists the tutorial's lessons, and `coach.py` guides the player through one. `tips.py` explains
each rule when it first comes up, `help.py` shows the top screen's `help_page`, and `warning.py`
asks before a command that is likely to be fatal. Lessons and tips are content, read from TOML.
"""

from game.ui.context import AppContext
from game.ui.screens.teaching.help import HelpLayer
from game.ui.screens.teaching.tips import TipLayer


def attach(app: AppContext) -> None:
    """Adds the tip and help layers, which are drawn over every screen."""
    app.window.layers += [TipLayer(app), HelpLayer(app.window)]
