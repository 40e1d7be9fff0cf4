"""Reads the mods from disk again, so that a modder can try a change in the arena."""

from game.base.errors import GameError
from game.content.loading import load_content
from game.session.game import Game
from game.ui import kit
from game.ui.context import AppContext


class ReloadFailed(kit.Screen):
    overlay = True
    help_page = kit.HelpPage(
        "reloading", "The content on disk has an error. Mend the line that is named, and reload."
    )

    def __init__(self, app: AppContext, problems: str) -> None:
        self.app, self.problems = app, problems
        self.scroll = kit.ScrollState()

    def draw(self, canvas: kit.Canvas) -> None:
        buttons = [
            kit.Button("Carry on as before", "escape", self.close),
            kit.Button("Try again", "f5", self._again, primary=True),
        ]
        body = kit.dialog(canvas, "The content did not reload", (900, 420), buttons=buttons)
        kit.text_area(canvas, body, self.scroll, self.problems.replace("\n", "\n\n"))

    def _again(self) -> None:
        self.close()
        reload_arena(self.app)


def reload_arena(app: AppContext) -> bool:
    """Reloads the content, and restarts any running arena fight on the same seed.

    If the content is broken, it shows the problems, changes nothing and returns False.
    """
    try:
        content = load_content(app.mods)
        game = None
        if app.playing and app.arena:
            game = Game.new(app.game.seed, options=app.options, arena=app.arena, content=content)
    except GameError as error:
        app.window.push(ReloadFailed(app, str(error)))
        return False
    app.use_mods(app.mods, content)
    if game:
        app.start(game)
    app.window.toast("Content reloaded.")
    return True
