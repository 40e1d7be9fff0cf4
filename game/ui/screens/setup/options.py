"""The seed and the rules options for the next game."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.ui import kit
from game.ui.context import AppContext

_CHECKPOINTS = (
    "Death puts the party back as it last stood in a town, while the world goes on. "
    "Otherwise death is final, and a successor may take up the story."
)


class _Switch(NamedTuple):
    name: str
    text: str
    on: bool
    toggle: kit.Action


def options_label(app: AppContext, campaign: bool = False) -> str:
    """Returns the label of the button that opens this screen, with a summary of what is chosen."""
    chosen = []
    if app.seed:
        chosen.append(f"seed {app.seed[:12]}")
    if app.options:
        chosen.append(f"{len(app.options)} on")
    if app.checkpoints and campaign:
        chosen.append("checkpoints")
    return "Seed and rules" + (f" ({', '.join(chosen)})" if chosen else "")


class OptionsScreen(kit.Screen):
    overlay = True
    help_page = kit.HelpPage(
        "seed and rules", "One seed gives one world. The options are other readings of the rules."
    )

    def __init__(
        self, app: AppContext, on_change: kit.Action | None = None, *, campaign: bool = False
    ) -> None:
        self.app = app
        self.on_change, self.campaign = on_change, campaign
        self.before = (app.seed, list(app.options), app.checkpoints)
        self.seed = kit.FieldState(app.seed, max(40, len(app.seed)))
        self.list = kit.ListState()

    def draw(self, canvas: kit.Canvas) -> None:
        app = self.app
        switches = [
            _Switch(option.name, option.text, name in app.options, partial(self._toggle, name))
            for name, option in app.content.option.items()
        ]
        if self.campaign:
            switches.insert(
                0, _Switch("Checkpoints", _CHECKPOINTS, app.checkpoints, self._toggle_checkpoints)
            )
        body = kit.dialog(canvas, "Seed and rules", (760, 640), on_close=self._done)
        canvas.text("Seed", kit.cut_top(body, 21, 4).topleft, "bold", "amber")
        hint = "Type any word or number. Left empty, every game is new."
        kit.text_field(canvas, kit.cut_top(body, 36, 16), self.seed, hint, on_change=self._set_seed)
        head = kit.cut_top(body, 21, 4)
        canvas.text("Readings of the rules", head.topleft, "bold", "amber")
        canvas.text("↑ ↓ choose · Enter switches", head.topright, "small", "dim", anchor="topright")

        def toggle(index: int) -> None:
            switches[index].toggle()
            self.list.index = index

        def draw_row(index: int, line: Rect) -> None:
            option = switches[index]
            on, room = option.on, line.inflate(-24, -16)
            switch = kit.cut_right(room, 60, 16).move_to(height=30, centery=line.centery)
            canvas.text(option.name, kit.cut_top(room, 21, 2).topleft, "bold")
            kit.paragraph(canvas, room, option.text, "small", "dim")
            item = kit.Button("On" if on else "Off", "", partial(toggle, index), selected=on)
            kit.button(canvas, switch, item, centred=True)

        rows = [""] * len(switches)
        kit.scroll_list(canvas, body, self.list, rows, on_activate=toggle, row_height=80, draw_row=draw_row)

    def _toggle(self, name: str) -> None:
        chosen = self.app.options
        self.app.options = [other for other in chosen if other != name] if name in chosen else [*chosen, name]

    def _toggle_checkpoints(self) -> None:
        self.app.checkpoints = not self.app.checkpoints

    def _set_seed(self, text: str) -> None:
        self.app.seed = text.strip()

    def _done(self) -> None:
        self.close()
        if self.on_change and self.before != (self.app.seed, self.app.options, self.app.checkpoints):
            self.on_change()
