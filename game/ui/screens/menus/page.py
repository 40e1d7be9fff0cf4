"""The frame that the full-screen menus share."""

from collections.abc import Sequence

from pygame import Rect

from game.ui import kit
from game.ui.render.title_scene import draw_title_scene


def page(
    canvas: kit.Canvas,
    title: str,
    lead: str,
    left: Sequence[kit.Button],
    right: Sequence[kit.Button],
    largest: tuple[int, int] = (1500, 900),
) -> Rect:
    """Draws a title with the `lead` text beside it, and buttons along the bottom.

    Returns the area between.
    """
    draw_title_scene(canvas.surface, 0.62)
    room = Rect((0, 0), largest).move_to(center=canvas.rect.center).clip(canvas.rect.inflate(-40, -32))
    head = kit.cut_top(room, 38, 10)
    x = canvas.text(title, head.midleft, "title", "amber", anchor="midleft").right + 20
    canvas.text(lead, (x, head.centery + 3), anchor="midleft", width=head.right - x)
    foot = kit.cut_bottom(room, kit.BUTTON_HEIGHT, 12)
    kit.button_row(canvas, foot, left)
    kit.button_row(canvas, foot, right, right=True)
    return room
