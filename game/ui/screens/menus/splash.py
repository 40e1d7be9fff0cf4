"""The logo and the loading screen. They need only pygame, so they can be shown while the engine loads."""

from pygame import Rect

from game.ui import kit
from game.ui.render.title_scene import draw_title_scene

CREDIT = "An unofficial game. The rules of Waste World are by Bill King and Colin Chapman."


def draw_logo(canvas: kit.Canvas) -> Rect:
    """Draws the background and the logo. Returns the column under the logo."""
    draw_title_scene(canvas.surface)
    room = Rect(72, max(36, (canvas.rect.h - 720) // 3), 480, 0)
    room.h = canvas.rect.h - room.y - 50
    for word, colour in (("WASTE", "ink"), ("WORLD", "amber")):
        x, y = kit.cut_top(room, 70, 0).topleft
        canvas.text(word, (x + 3, y + 4), "logo", "ground")
        canvas.text(word, (x, y), "logo", colour)
    kit.cut_top(room, 10, 0)
    canvas.text(
        "A tactical roguelike. Every die is on the table.", kit.cut_top(room, 26, 22).topleft, "large"
    )
    canvas.text(CREDIT, (room.x, canvas.rect.bottom - 18), "small", "dim", anchor="bottomleft")
    return room


class Splash(kit.Screen):
    def draw(self, canvas: kit.Canvas) -> None:
        canvas.text("Loading…", draw_logo(canvas).topleft, "italic", "dim")
