"""What teaches the game: the tutorial, tips, help and warnings."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.context import AppContext


def attach(app: "AppContext") -> None:
    """Puts tips and help over every screen."""
    from game.ui.screens.teaching.help import HelpLayer
    from game.ui.screens.teaching.tips import TipLayer

    app.window.layers += [TipLayer(app), HelpLayer(app.window)]
