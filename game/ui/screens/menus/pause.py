"""The pause menu."""

from functools import partial

from game.ui import kit, navigation
from game.ui.context import AppContext


class PauseScreen(kit.Screen):
    overlay = True
    help_page = kit.HelpPage(
        "the menu", "Nothing happens while you are away. A run is saved after every command."
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.menu = kit.MenuState()

    def draw(self, canvas: kit.Canvas) -> None:
        app, view = self.app, self.app.game.view()
        saved = view.mode != "arena"
        items = [
            kit.Button("Resume", "escape", self.close),
            kit.Button("Codex", "x", app.open_codex),
            *([] if saved else [kit.Button("Rematch", "r", app.again)]),
            kit.Button("Settings", "o", partial(app.open, navigation.SettingsRoute())),
            kit.Button("Save and quit to title" if saved else "Quit to title", "t", app.to_title),
            kit.Button("Save and quit" if saved else "Quit", "q", self.app.window.quit),
        ]
        body = kit.dialog(canvas, "Paused", (400, 138 + 45 * len(items)))
        note = "The run is saved as you play." if saved else "Arena fights are not saved."
        canvas.text(f"Seed {view.seed}", kit.cut_bottom(body, 18, 0).topleft, "small", "dim", width=body.w)
        canvas.text(note, kit.cut_bottom(body, 18).topleft, "small", "dim")
        kit.menu(canvas, body, self.menu, items)
