"""The screen that reports an unexpected error in the game itself."""

from game.session.error_reports import write_report
from game.ui import kit
from game.ui.context import AppContext


class FaultScreen(kit.Screen):
    help_page = kit.HelpPage(
        "an error", "This is the game's fault. The report that is named has what is needed to mend it."
    )

    def __init__(self, app: AppContext, message: str) -> None:
        self.app, self.message = app, message
        self.scroll = kit.ScrollState()

    def draw(self, canvas: kit.Canvas) -> None:
        app = self.app
        buttons = [kit.Button("Title", "t", app.to_title), kit.Button("Quit", "q", self.app.window.quit)]
        prose: list[str | kit.TextRun] = [self.message]
        if app.playing and not app.watching:
            buttons.insert(0, kit.Button("Carry on", "enter", lambda: app.follow(afresh=True), primary=True))
            saved = " and is saved" if app.game.save_path else ""
            prose.append(f"\n\nYour game stands as it did after your last finished move{saved}.")
            prose.append(
                kit.TextRun(
                    " The report holds the seed and your moves; wasteworld replay plays it back.", "dim"
                )
            )
        body = kit.dialog(canvas, "Something went wrong", (760, 340), buttons=buttons)
        canvas.ask(self.message, unasked=True)
        kit.text_area(canvas, body, self.scroll, prose, keys=False)


def show_fault(app: AppContext, error: Exception) -> None:
    """Writes an error report and shows the error screen. If that screen is already up, raises the error."""
    if any(isinstance(screen, FaultScreen) for screen in app.window.screens):
        raise error
    app.window.reset(FaultScreen(app, write_report(error, app.game if app.playing else None)))
