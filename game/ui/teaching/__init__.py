"""What teaches the game: the tutorial, tips, help and warnings."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.app import App


def attach(app: "App") -> None:
    """Puts tips and help over every screen."""
    from game.ui.teaching.help import HelpLayer
    from game.ui.teaching.tips import TipLayer

    app.window.layers += [TipLayer(app), HelpLayer(app.window)]
