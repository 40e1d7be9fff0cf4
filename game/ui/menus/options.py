"""The seed and the rules options for the next game."""

from functools import partial

from pygame import Rect

from game.ui import kit
from game.ui.app import App


def options_label(app: App) -> str:
    chosen = [f"seed {app.seed[:12]}"] * bool(app.seed) + [f"{len(app.options)} on"] * bool(app.options)
    return "Seed and rules" + (f" ({', '.join(chosen)})" if chosen else "")


class OptionsScreen(kit.Screen):
    overlay = True

    def __init__(self, app: App, on_change: kit.Action | None = None) -> None:
        self.app = app
        self.on_change = on_change
        self.before = (app.seed, list(app.options))
        self.seed = kit.FieldState(app.seed, max(40, len(app.seed)))
        self.list = kit.ListState()

    def draw(self, canvas: kit.Canvas) -> None:
        options = list(self.app.content.option.items())
        body = kit.dialog(canvas, "Seed and rules", (760, 560), on_close=self._done)
        canvas.text("Seed", kit.cut_top(body, 21, 4).topleft, "bold", "amber")
        hint = "Type any word or number. Left empty, every game is new."
        kit.text_field(canvas, kit.cut_top(body, 36, 16), self.seed, hint, on_change=self._set_seed)
        head = kit.cut_top(body, 21, 4)
        canvas.text("Readings of the rules", head.topleft, "bold", "amber")
        canvas.text("↑ ↓ choose · Enter switches", head.topright, "small", "dim", anchor="topright")

        def toggle(index: int) -> None:
            name, chosen = options[index][0], self.app.options
            self.app.options = [other for other in chosen if other != name] + [name] * (name not in chosen)
            self.list.index = index

        def draw_row(index: int, line: Rect) -> None:
            name, option = options[index]
            on, room = name in self.app.options, line.inflate(-24, -16)
            switch = kit.cut_right(room, 60, 16).move_to(height=30, centery=line.centery)
            canvas.text(option.name, kit.cut_top(room, 21, 2).topleft, "bold")
            kit.paragraph(canvas, room, option.text, "small", "dim")
            item = kit.Button("On" if on else "Off", "", partial(toggle, index), selected=on)
            kit.button(canvas, switch, item, centred=True)

        rows = [""] * len(options)
        kit.scroll_list(canvas, body, self.list, rows, on_activate=toggle, row_height=80, draw_row=draw_row)

    def _set_seed(self, text: str) -> None:
        self.app.seed = text.strip()

    def _done(self) -> None:
        self.close()
        if self.on_change and self.before != (self.app.seed, self.app.options):
            self.on_change()
