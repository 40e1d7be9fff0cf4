"""Shows each tip once, when it first applies, on a card that uses no keys and closes by itself."""

from functools import partial
from typing import TYPE_CHECKING
from weakref import ref

from pygame import Rect

from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.teaching.wording import with_key_caps

if TYPE_CHECKING:
    from game.content.schema.modes.teaching import Cue
    from game.view.records import View

_WIDTH, _PAD, _SIDEBAR, _TOP = 440, 12, 372, 14
# A tip counts as read after the first time, and stays longer for each letter. The third separates two tips.
_READ_SECONDS, _SECONDS_PER_LETTER, _SECONDS_BETWEEN = 3.0, 0.09, 6.0


class TipLayer:
    def __init__(self, app: AppContext) -> None:
        self._app = app
        self.shown: str | None = None
        self._due: list[str] = []
        self._view: View | None = None
        self._screen: ref[kit.Screen] | None = None  # weak, or a map that is gone would stay in memory
        self._age = self._until_next = 0.0

    def _applicable_tips(self, view: "View") -> list[str]:
        """Returns the ids of the unseen tips that fit the situation. There are none in the tutorial."""
        from game.view import cues

        app, game = self._app, self._app.game
        seen = app.window.settings.tips_seen
        unseen = {name: tip for name, tip in game.content.tip.items() if name not in seen}
        if not unseen or game.look.tutorial():
            return []
        campaign = app.campaign if view.mode == "campaign" and (view.camp or view.field) else None
        now: set[Cue] = game.look.cues(view, campaign)
        now |= cues.command_cues(game.journal[-1].command, app.told) if game.journal else set()
        rules = cues.rules_at_work(app.told)
        return [
            name
            for name, tip in unseen.items()
            if (now.issuperset(tip.on) if tip.on else f"rule.{tip.rule}" in rules)
        ]

    def dismiss(self) -> None:
        """Hides the current tip. If it was up too briefly to be read, it can be shown again."""
        window = self._app.window
        if self.shown and self._age >= _READ_SECONDS:
            self._mark_seen()
        self.shown, self._until_next = None, _SECONDS_BETWEEN
        window.redraw()

    def _mark_seen(self) -> None:
        window = self._app.window
        if self.shown and self.shown not in window.settings.tips_seen:
            window.settings.tips_seen.append(self.shown)
            window.save_settings()

    def _close(self) -> None:
        self._mark_seen()
        self.dismiss()

    def _turn_off(self) -> None:
        self._app.window.settings.tips = False
        self._app.window.save_settings()
        self.dismiss()

    def update(self, seconds: float) -> bool:
        app, window, before = self._app, self._app.window, self.shown
        if not (app.playing and window.settings.tips and window.screens and window.screens[0].rebindable):
            self.shown, self._view = None, None
            return before is not None
        if not self._screen or self._screen() is not window.screens[0]:
            self._screen = ref(window.screens[0])
            self.dismiss()
            self._until_next = 0
        if (view := app.game.view()) is not self._view:
            prompt_changed = self._view is not None and type(self._view.prompt) is not type(view.prompt)
            self._view, self._due = view, self._applicable_tips(view)
            if prompt_changed and self.shown and self.shown not in self._due:
                self.dismiss()
        if len(window.screens) > 1:
            return False
        self._age, self._until_next = self._age + seconds, self._until_next - seconds
        if self.shown:
            if self._age >= _READ_SECONDS:
                self._mark_seen()
            if self._age > _READ_SECONDS + _SECONDS_PER_LETTER * len(app.content.tip[self.shown].text):
                self.dismiss()
        elif self._until_next <= 0:
            self.shown = next((name for name in self._due if name not in window.settings.tips_seen), None)
            self._age = 0
        return self.shown != before

    def draw(self, canvas: kit.Canvas) -> None:
        app = self._app
        tip = app.content.tip.get(self.shown) if self.shown and app.playing else None
        if tip is None or len(app.window.screens) > 1:
            return
        text = with_key_caps(tip.text)
        spot = app.window.screens[0].tip_spot
        box = Rect(canvas.rect.w - _SIDEBAR - _WIDTH, _TOP, _WIDTH if spot is None else spot.w, 0)
        height = kit.paragraph_height(canvas, text, box.w - 2 * _PAD)
        box.h = height + 46 + 2 * _PAD
        if spot is not None:
            # Cover the whole spot if little would be left, as a sliver of it would look like a glitch.
            box.h = spot.h if box.h < spot.h < 2 * box.h else box.h
            box.bottomright = spot.bottomright
        room = canvas.panel(box, "teal", "raised", _PAD)
        canvas.hotspot(box, self._close, focusable=False)
        head = kit.cut_top(room, 24, 0)
        canvas.text("×", kit.cut_right(head, 14).topright, "bold", "dim", anchor="topright")
        canvas.text(f"Tip: {tip.name}", head.topleft, "bold", "teal", width=head.w)
        kit.paragraph(canvas, kit.cut_top(room, height, 5), text)
        if tip.rule:
            link = kit.TextRun("Read the rule", "dim", on_click=partial(app.open_codex, f"rule.{tip.rule}"))
            kit.runs(canvas, [link], room.topleft, "small")
        off = kit.TextRun("No more tips", "dim", on_click=self._turn_off)
        kit.runs(canvas, [off], (room.right - canvas.text_width(off.text, "small"), room.y), "small")
