"""Help for whichever screen is on top: a key and a button on every screen, and the page that they open."""

from pygame import Rect

from game.ui import kit
from game.ui.screens.teaching.wording import with_key_caps, with_plain_keys
from game.ui.widgets.help_rows import EVERYWHERE
from game.ui.window import Window

_BUTTON_SIZE, _NAME_WIDTH = 20, 230


class HelpLayer:
    def __init__(self, window: Window) -> None:
        self._window = window

    def update(self, seconds: float) -> bool:
        return False

    def open(self) -> None:
        self._window.push(HelpScreen(self._window.screens[-1].help_page))

    def _on_question_mark(self) -> None:
        """Opens help, unless the top screen uses the key itself, as the rebinding dialog does."""
        if not self._window.screens[-1].on_key("?"):
            self.open()

    def draw(self, canvas: kit.Canvas) -> None:
        screens = self._window.screens
        if not screens or isinstance(screens[-1], HelpScreen):
            return
        canvas.frame.keys.setdefault("?", self._on_question_mark)
        canvas.bind("f1", self.open)
        box = Rect(0, 0, _BUTTON_SIZE, _BUTTON_SIZE).move_to(topright=(canvas.rect.right - 1, 1))
        canvas.fill(box, "hover" if canvas.hovered(box) else "raised", _BUTTON_SIZE // 2)
        canvas.outline(box, "amber", _BUTTON_SIZE // 2)
        canvas.text("?", box.center, "small_bold", "amber", anchor="center")
        canvas.hotspot(box, self.open, f"Help for this screen ({kit.key_label('f1')})", focusable=False)


class HelpScreen(kit.Screen):
    overlay = rebindable = True

    def __init__(self, topic: kit.HelpPage) -> None:
        self._topic, self._scroll = topic, kit.ScrollState()

    def draw(self, canvas: kit.Canvas) -> None:
        topic, width = self._topic, 860
        rows = [
            (with_plain_keys(name), with_key_caps(meaning)) for name, meaning in (*topic.rows, *EVERYWHERE)
        ]
        about = with_key_caps(topic.about)
        top = kit.paragraph_height(canvas, about, width) + 12
        heights = [
            max(
                kit.paragraph_height(canvas, name, _NAME_WIDTH, "bold"),
                kit.paragraph_height(canvas, meaning, width - _NAME_WIDTH - 12),
            )
            + 5
            for name, meaning in rows
        ]
        tall = top + sum(heights) + 14
        room = kit.dialog(canvas, f"Help: {topic.title}", (width + 52, tall + 90), on_close=self.close)
        for key in ("?", "f1"):
            canvas.bind(key, self.close)
        with kit.scroll_area(canvas, room, self._scroll, tall) as body:
            body.w = width
            kit.paragraph(canvas, kit.cut_top(body, top, 0), about)
            for place, ((name, meaning), height) in enumerate(zip(rows, heights, strict=True)):
                if place == len(topic.rows):
                    rule = kit.cut_top(body, 14, 0)
                    canvas.line(rule.midleft, rule.midright)
                row = kit.cut_top(body, height, 0)
                kit.paragraph(canvas, kit.cut_left(row, _NAME_WIDTH, 12), name, "bold", "amber")
                kit.paragraph(canvas, row, meaning, colour="ink" if place < len(topic.rows) else "dim")
