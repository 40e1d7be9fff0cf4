"""Where each button of the action bar goes.

In a fight, the usual actions have fixed places, which depend only on the window's width and the party's
powers. An action that cannot be done keeps its place, and is grey. So a second click never lands on another
action. Occasional actions, such as picking something up, use the spare room, in the lower row first.
An urgent one that finds none, such as an objective's next step, lies over grey buttons.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from pygame import Rect

from game.ui import kit
from game.ui.screens.fight.actions import HIGH_PRIORITY, MENU_ONLY, BarSlot
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.keys import KEYS
from game.ui.screens.fight.panels import popup
from game.ui.screens.fight.panels.popup import ActionItem

ROW, GAP, ICON = 30, 4, 24
MORE_KEY = "0"
_LEAST_SPARE = 160


class ButtonPlace(NamedTuple):
    """A fixed place on the bar, reserved for the action with this key."""

    key: str
    widest_label: str  # the longest label that it usually has
    label: str = ""  # `label` and `reason` are shown, greyed, when no such action is on offer
    reason: str = ""


class Placed(NamedTuple):
    item: ActionItem
    box: Rect


_POWERS = ButtonPlace("p", "Powers…", "Powers…", "You have no power to use.")
_MANOEUVRES = ButtonPlace("m", "Manoeuvres…", "Manoeuvres…", "You can make no manoeuvre.")
_UPPER = (
    ButtonPlace("f", "Fire burst", "Fire", "You hold no gun."),
    ButtonPlace(
        "v",
        "Single shot",
        "Single shot",
        "You hold no gun that can choose between a burst and a single shot.",
    ),
    ButtonPlace("s", "Charge", "Strike", "You have nothing to strike with."),
    ButtonPlace("r", "Reload", "Reload", "You hold no empty gun."),
    _POWERS,
    ButtonPlace("d", "Weapons…", "Weapons…", "You have no other weapon."),
    ButtonPlace("g", "Smoke grenade (2) …", "Throw", "You have no grenade."),
)
_LOWER = (
    ButtonPlace("a", "Advance"),
    ButtonPlace("h", "Hold and fire"),
    ButtonPlace("k", "Break off 100%"),
    ButtonPlace("t", "Parley 100%"),
    ButtonPlace("backspace", "Take back"),
)
# The keys of the lower row while exploring. Those that are only sometimes there come last.
_EXPLORING_KEYS = ("space", "f", "v", "s", "p", "d", "q", ",", "r", "e")


def _width(canvas: kit.Canvas, item: ActionItem) -> int:
    return item.button.width(canvas) - 4 + (ICON if item.icon else 0)


def _fill_places(
    canvas: kit.Canvas, room: Rect, places: Sequence[ButtonPlace], items: dict[str, ActionItem], reserved: int
) -> list[Placed]:
    """Fills as many fixed places as fit, leaving `reserved` width free. Pops placed items from `items`."""
    placed = []
    for place in places:
        absent = ActionItem(kit.Button(place.label, place.key, lambda: None, disabled=place.reason))
        width = _width(canvas, ActionItem(replace(absent.button, label=place.widest_label)))
        if width > room.w - reserved:
            break
        placed.append(Placed(items.pop(place.key, absent), kit.cut_left(room, width, GAP)))
    return placed


def _flow(
    canvas: kit.Canvas, room: Rect, items: Sequence[ActionItem], squeeze_first: bool = False
) -> list[Placed]:
    """Places items left to right until one does not fit. `squeeze_first` narrows the first to fit."""
    placed: list[Placed] = []
    for item in items:
        width = _width(canvas, item)
        if width > room.w and (placed or not squeeze_first):
            break
        placed.append(Placed(item, kit.cut_left(room, min(width, room.w), GAP)))
    return placed


def _in_a_fight(
    canvas: kit.Canvas, upper: Rect, lower: Rect, controls: Controls, slots: Sequence[BarSlot]
) -> list[Placed]:
    items = {item.button.key: item for item, _ in slots}
    has_powers = any(member.powers for member in controls.scene.view.party)
    # A psyker needs the rest of the upper row for its powers.
    places = _UPPER if has_powers else [*(place for place in _UPPER if place is not _POWERS), _MANOEUVRES]
    placed = _fill_places(canvas, upper, places, items, 0)
    placed += _flow(canvas, upper, [item for key, item in items.items() if key.isdigit()])
    end = items.pop(KEYS["end"])
    last = Placed(end, kit.cut_right(lower, _width(canvas, end), GAP))
    placed += _fill_places(canvas, lower, _LOWER, items, _LEAST_SPARE)

    def highlighted(item: ActionItem) -> bool:
        return item.button.primary or item.button.key in controls.taught_keys

    unplaced = [slot for slot in slots if not any(slot.item is each.item for each in (*placed, last))]
    unplaced.sort(key=lambda slot: (not highlighted(slot.item), slot.need))
    wanted = [item for item, need in unplaced if highlighted(item) or need != MENU_ONLY]
    spare = _flow(canvas, lower, wanted, squeeze_first=True)
    spare += _flow(canvas, upper, wanted[len(spare) :])
    urgent = [item for item, need in unplaced if highlighted(item) or need == HIGH_PRIORITY]
    for item in urgent:
        if not any(item is each.item for each in spare):
            placed = _in_place_of_grey(canvas, placed, item)
    return [*placed, *spare, last]


def _in_place_of_grey(canvas: kit.Canvas, placed: list[Placed], item: ActionItem) -> list[Placed]:
    """Gives an item the shortest run of grey buttons that holds it, or failing that the widest run."""
    runs = [
        (start, end, placed[start].box.union(placed[end - 1].box))
        for start, end in combinations(range(len(placed) + 1), 2)
        if all(each.item.button.disabled and each.box.y == placed[start].box.y for each in placed[start:end])
    ]
    if not runs:
        return placed
    width = _width(canvas, item)
    start, end, box = min(runs, key=lambda run: (max(0, width - run[2].w), run[2].w))
    return [*placed[:start], Placed(item, box), *placed[end:]]


def arrange(canvas: kit.Canvas, rect: Rect, controls: Controls, slots: Sequence[BarSlot]) -> list[Placed]:
    """Places the bar's items. Those that find no room go in a More menu at the end of the lower row."""
    # Nothing is on offer while the last shots of a lesson are still playing.
    if not slots:
        return []
    upper, lower = rect.move_to(h=ROW), rect.move_to(y=rect.y + ROW + GAP, h=ROW)
    more = kit.cut_right(lower, _width(canvas, popup.menu_button(controls, "More", MORE_KEY, ())), GAP)
    if controls.aiming:
        placed = _flow(canvas, upper, [item for item, _ in slots])
    elif controls.scene.exploring:
        wanted = [item for item, need in slots if need != MENU_ONLY]
        placed = _flow(canvas, upper, [item for item in wanted if item.button.key not in _EXPLORING_KEYS])
        placed += _flow(
            canvas, lower, [item for key in _EXPLORING_KEYS for item in wanted if item.button.key == key]
        )
    else:
        placed = _in_a_fight(canvas, upper, lower, controls, slots)
    rest = [item for item, _ in slots if not any(item is each.item for each in placed)]
    for item in rest:
        canvas.bind(item.button.key, item.button.press)
    # Powers and manoeuvres have menus of their own.
    if listed := [i for i in rest if not (i.button.key.isdigit() or (i.offer and i.offer.manoeuvre))]:
        placed.append(Placed(popup.menu_button(controls, "More", MORE_KEY, listed), more))
    return placed
