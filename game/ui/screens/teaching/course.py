"""The tutorial's lessons: their order, and the screen that lists them."""

from functools import partial

from game.ui import kit
from game.ui.context import AppContext
from game.ui.widgets import help_rows


def lesson_order(app: AppContext) -> list[str]:
    """Returns the lessons' ids, in the order in which they are taught."""
    lessons = app.content.lesson
    return sorted(lessons, key=lambda name: lessons[name].order)


class CourseScreen(kit.Screen):
    overlay = True
    help_page = kit.HelpPage(
        "the tutorial", "Start from any lesson. Each leads on to the next.", help_rows.LIST
    )

    def __init__(self, app: AppContext) -> None:
        self._app, self._list = app, kit.ListState()

    def draw(self, canvas: kit.Canvas) -> None:
        app, names = self._app, lesson_order(self._app)
        lessons = [app.content.lesson[name] for name in names]
        room = kit.dialog(canvas, "Tutorial", (640, 216 + 34 * min(12, len(names))), on_close=self.close)
        about = "A few short fights, by the real rules and with real dice. Nothing is lost if you fall."
        kit.cut_top(room, kit.paragraph(canvas, room, about, colour="dim").h, 10)
        foot = kit.cut_bottom(room, kit.BUTTON_HEIGHT, 12)
        rows = [
            kit.Row(
                f"{n}.  {each.name}",
                f"further: {each.goal}" if each.further else each.goal,
                value_colour="dim",
            )
            for n, each in enumerate(lessons, 1)
        ]
        picked = kit.scroll_list(canvas, room, self._list, rows, row_height=34, empty="There are no lessons.")
        if picked is not None:
            start = partial(app.start_lesson, names[picked])
            label = f"Start from lesson {picked + 1}" if picked else "Start"
            kit.button_row(canvas, foot, [kit.Button(label, "enter", start, primary=True)], right=True)
