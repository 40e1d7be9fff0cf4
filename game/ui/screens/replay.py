"""Plays back a recorded game on the game's own screens, under a control panel that takes all input."""

from pygame import Rect

from game.session.replay import Replay
from game.ui import kit
from game.ui.context import AppContext

SPEEDS = (0.5, 1, 2, 4, 8, 16, 64)
_SECONDS_PER_COMMAND = 0.6  # at normal speed
_MAX_COMMANDS_PER_FRAME = 4
_WIDTH = 318


class ReplayScreen(kit.Screen):
    overlay = True
    help_page = kit.HelpPage(
        "a replay", "A saved run, played back command by command. Watching changes nothing."
    )

    def __init__(self, app: AppContext, replay: Replay) -> None:
        self.app, self.replay = app, replay
        self.paused, self.speed = False, SPEEDS.index(1)
        self._waited = 0.0

    def begin(self) -> None:
        self.app.watching = True
        self.app.start(self.replay.game)
        self.app.window.push(self)

    def update(self, seconds: float) -> bool:
        moving = self.app.window.screens[0].update(seconds)
        if self.paused or self.replay.over or self.app.window.busy:
            return moving
        self._waited += seconds * SPEEDS[self.speed]
        due, self._waited = divmod(self._waited, _SECONDS_PER_COMMAND)
        for _ in range(min(int(due), _MAX_COMMANDS_PER_FRAME)):
            self._advance()
        return moving or due > 0

    def draw(self, canvas: kit.Canvas) -> None:
        replay, over = self.replay, "The replay is over." if self.replay.over else None
        buttons = [
            kit.Button(
                "Play" if self.paused else "Pause", "space", self._pause, primary=not over, disabled=over
            ),
            kit.Button("Step", "right", self._step, disabled=over),
            kit.Button("Slower", "down", lambda: self._change_speed(-1)),
            kit.Button("Faster", "up", lambda: self._change_speed(1)),
            kit.Button("Restart", "home", self._rewind),
            kit.Button("Leave", "escape", self.app.to_title),
        ]
        # The panel covers the minimap, so that the log can still be read.
        room = _WIDTH - 24
        keys = kit.button_row_height(canvas, room, buttons)
        note = kit.paragraph_height(canvas, replay.difference, room) + 8 if replay.difference else 0
        box = Rect(0, 0, _WIDTH, 66 + note + keys).move_to(
            bottomright=canvas.rect.inflate(-12, -12).bottomright
        )
        body = canvas.panel(box, "red" if replay.difference else "amber", pad=12)
        head = kit.cut_top(body, 21, 4)
        state = "Ended" if over else "Paused" if self.paused else f"Speed ×{SPEEDS[self.speed]:g}"
        canvas.text(f"Replay · {replay.played} of {replay.length}", head.topleft, "bold")
        canvas.text(state, head.topright, "bold", "amber", anchor="topright")
        kit.bar(canvas, kit.cut_top(body, 6, 10), replay.played / max(1, replay.length), "amber")
        kit.button_row(canvas, kit.cut_bottom(body, keys, 0), buttons)
        kit.paragraph(canvas, body, replay.difference, colour="red")

    def _advance(self) -> None:
        """Plays one command. If that replaced the stack of screens, this overlay is put back on top."""
        if not self.replay.over:
            self.replay.step(self.app.submit)
        if self not in self.app.window.screens:
            self.app.window.push(self)

    def _pause(self) -> None:
        self.paused = not self.paused

    def _step(self) -> None:
        self.paused = True
        self._advance()

    def _change_speed(self, change: int) -> None:
        self.speed = min(max(self.speed + change, 0), len(SPEEDS) - 1)

    def _rewind(self) -> None:
        self.replay.rewind()
        self.begin()
