"""Asks for confirmation before a command that is likely to kill the character."""

from game.protocol.commands import Command
from game.ui import kit
from game.ui.context import AppContext
from game.ui.widgets.log.sums import percent
from game.view.combat.odds.danger import DangerWarning

_TITLES = {
    "fire": "Into their fire",
    "ground": "Bad ground",
    "blast": "Too close",
    "strain": "Too weak",
    "thirst": "No water",
}


class DeathWarning:
    """Warns of a deadly risk.

    A kind of risk that the player has accepted is not raised again in the same round or, outside a fight, on
    the same day.
    """

    def __init__(self, app: AppContext) -> None:
        self._app = app
        self._accepted: tuple[str, int, int] | None = None

    def before(self, command: Command, proceed: kit.Action) -> None:
        """Calls `proceed` at once if the command needs no warning, and otherwise once the player accepts."""
        app = self._app
        peril = app.game.look.peril(command) if app.window.settings.warn_of_death else None
        if peril is None:
            proceed()
            return
        view = app.game.view()
        occasion = peril.kind, view.day, view.field.round if view.field else 0

        def accept() -> None:
            self._accepted = occasion
            proceed()

        if occasion == self._accepted:
            proceed()
        else:
            app.window.push(WarningScreen(peril, accept))


class WarningScreen(kit.Screen):
    """The warning dialog. Enter cancels, because Enter may be the key that gave the command."""

    overlay = True
    help_page = kit.HelpPage(
        "a warning", "The figure is worked out from the real odds. At 0 life force you drop, and may die."
    )

    def __init__(self, peril: DangerWarning, accept: kit.Action) -> None:
        self._peril, self._accept = peril, accept

    def draw(self, canvas: kit.Canvas) -> None:
        peril = self._peril
        buttons = [
            kit.Button("Do it anyway", "y", self._go_ahead),
            kit.Button("Think again", "escape", self.close, primary=True),
        ]
        tall = 232 + kit.paragraph_height(canvas, peril.text, 484)
        room = kit.dialog(canvas, _TITLES[peril.kind], (520, tall), buttons=buttons)
        canvas.ask(self._peril.kind, unasked=True)
        canvas.bind("enter", self.close)
        strip = kit.cut_top(room, 40, 4)
        figure = canvas.text(percent(peril.chance), strip.midleft, "title", "red", anchor="midleft")
        canvas.text("to be dropped", (figure.right + 10, strip.centery + 3), anchor="midleft")
        kit.cut_top(room, kit.paragraph(canvas, room, peril.text).h)
        canvas.text("These warnings can be turned off in the settings.", room.topleft, "small", "dim")

    def _go_ahead(self) -> None:
        self.close()
        self._accept()
