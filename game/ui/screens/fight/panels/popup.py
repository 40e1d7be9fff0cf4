"""The pop-up menus of the tactical screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect, Surface

from game.ui import kit
from game.ui.screens.fight.controls import Controls, MenuPlace
from game.view.records import Offer

ROW_KEYS = "123456789"
_ROW, _WIDTH, _ABOUT = 27, 500, 48
_CLEARANCE = 100, 60  # the room to leave round a menu for a figure and its labels


@dataclass(frozen=True)
class ActionItem:
    """Something to press, on the bar or in a menu. It may take an offer, or open a menu of its own."""

    button: kit.Button
    offer: Offer | None = None
    menu: Sequence["ActionItem"] = ()
    # `detail` and `tip` are functions because they may need a preview, which is put off until they are shown.
    detail: Callable[[], str] = str
    tip: Callable[[], kit.Tooltip] | None = None
    about: str = ""  # the description at the foot of a menu
    icon: Surface | None = None


def menu_button(
    controls: Controls, title: str, key: str, menu: Sequence[ActionItem], lit: bool = False
) -> ActionItem:
    """Returns a button that opens the menu, at its highlighted row or else its first enabled one."""
    usable = [row for row, item in enumerate(menu) if not item.button.disabled]
    first = next((row for row in usable if menu[row].button.primary), usable[0] if usable else 0)
    names = ", ".join(item.button.label.rstrip("…") for item in menu)
    press = partial(controls.open_menu, key, first)
    return ActionItem(kit.Button(f"{title}…", key, press, lit, tip=names), menu=menu, about=names)


def _choose(controls: Controls, item: ActionItem) -> None:
    if not (item.menu or item.button.disabled):
        controls.menu = ""
    item.button.press()


def _draw_row(canvas: kit.Canvas, row: Rect, item: ActionItem, indent: int) -> None:
    button, x = item.button, row.x + indent
    faint = "faint" if button.disabled else None
    canvas.text(
        kit.key_label(button.key), (row.x + 8, row.centery), "bold", faint or "amber", anchor="midleft"
    )
    if item.icon:
        canvas.sprite(item.icon, (x, row.y + 2, _ROW - 4, _ROW - 4))
        x += _ROW
    colour = faint or ("amber" if button.primary else "ink")
    label = canvas.text(button.label, (x, row.centery), "body", colour, anchor="midleft", width=240)
    end, spare = (row.right - 8, row.centery), row.right - label.right - 24
    canvas.text(
        button.disabled or item.detail(), end, "small", faint or "teal", anchor="midright", width=spare
    )


def _clear_of_the_fight(canvas: kit.Canvas, box: Rect, bounds: Rect, controls: Controls) -> Rect:
    """Slides the menu to where it hides the fewest fighters. If it still hides any, the map moves aside.

    The place is kept while the menu is open, so that it does not slide from under the mouse.
    """
    if (kept := controls.menu_place) and kept.wanted == box:
        return kept.box
    scene, camera = controls.scene, controls.camera
    target = scene.targetable.get(controls.target or 0)
    tiles = [scene.here, *(each.tile for each in (*scene.friends, *scene.foes, target) if each)]
    points = [point for point in map(camera.point, tiles) if camera.area.collidepoint(point)]

    def hidden(place: Rect) -> int:
        return sum(canvas.pixels(place.inflate(_CLEARANCE)).collidepoint(point) for point in points)

    best = min((box, box.move_to(left=bounds.left), box.move_to(right=bounds.right)), key=hidden)
    in_the_way = hidden(best) > 0
    if in_the_way:
        # At one side, it leaves the most room for the fight.
        best = box.move_to(left=bounds.left)
        canvas.animate()
    controls.menu_place = MenuPlace(box, best, in_the_way)
    return best


def draw_menu(
    canvas: kit.Canvas,
    menu: Sequence[ActionItem],
    bottom_left: tuple[int, int],
    bounds: Rect,
    controls: Controls,
) -> Offer | None:
    """Draws an open menu and binds its keys. Returns the offer of the hovered or selected row."""
    fit = max(1, min(len(menu), (bottom_left[1] - bounds.y - _ABOUT - 14) // _ROW))
    box = Rect(0, 0, _WIDTH, fit * _ROW + _ABOUT + 14).move_to(bottomleft=bottom_left)
    box.right = min(box.right, bounds.right)
    box = _clear_of_the_fight(canvas, box, bounds, controls)
    room = canvas.panel(box, "amber", pad=7)
    controls.row %= len(menu)

    def move(step: int) -> None:
        controls.row = (controls.row + step) % len(menu)

    canvas.hotspot(box, on_wheel=lambda turn: move(-turn), focusable=False)
    for key in ROW_KEYS:
        canvas.frame.keys.pop(key, None)
    for item in menu:
        canvas.bind(item.button.key, partial(_choose, controls, item))
    indent = 18 + max(canvas.text_width(kit.key_label(item.button.key), "bold") for item in menu)
    first, considered = max(0, controls.row - fit + 1), menu[controls.row]
    for number, item in list(enumerate(menu))[first : first + fit]:
        row = kit.cut_top(room, _ROW, 0)
        if canvas.hovered(row):
            considered = item
        if canvas.hovered(row) or number == controls.row:
            canvas.fill(row, "hover" if canvas.hovered(row) else "chosen", 4)
        _draw_row(canvas, row, item, indent)
        canvas.hotspot(row, partial(_choose, controls, item))
    canvas.line((room.x, room.y + 4), (room.right, room.y + 4))
    if fit < len(menu):
        place = f"{controls.row + 1} of {len(menu)}"
        canvas.text(place, kit.cut_right(room, 64).midright, "small", "amber", anchor="midright")
    about, note = considered.button.disabled or considered.about, room.inflate(-16, -18)
    if kit.paragraph_height(canvas, about, note.w, "small") > 2 * canvas.line_height("small"):
        canvas.text(about, note.topleft, "small", "dim", width=note.w)
    else:
        kit.paragraph(canvas, note, about, "small", "dim")
    for key, step in (("up", -1), ("kp8", -1), ("down", 1), ("kp2", 1)):
        canvas.bind(key, partial(move, step))
    canvas.bind("enter", partial(_choose, controls, menu[controls.row]))
    canvas.bind("escape", controls.cancel)
    return considered.offer
