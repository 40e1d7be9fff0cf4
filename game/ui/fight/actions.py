"""The action bar and its pop-up menus. A role keeps its key in every fight."""

from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from game.ui import kit
from game.ui.fight.aiming import Aiming
from game.ui.fight.controls import Controls
from game.ui.fight.premises import level_offers
from game.ui.fight.scene import Scene
from game.ui.log.sums import TipRow, percent, term_rows
from game.view.records import Offer, Role

KEYS: dict[Role, str] = {
    "escape": "e", "reload": "r", "fire": "f", "single": "v", "strike": "s", "spread": "shift+v",
    "advance": "a", "hold": "h", "withdraw": "w", "overwatch": "o", "wait": ".", "parley": "t",
    "break_off": "k", "take_back": "backspace", "surrender": "shift+s", "end": "space",
}  # fmt: skip
_MENUS: dict[Role, tuple[str, str]] = {
    "escape": ("Escape", "e"), "reload": ("Reload", "r"), "power": ("Powers", "p"), "throw": ("Throw", "g"),
    "weapon": ("Weapons", "d"), "draw": ("Weapons", "d"), "gear": ("Gear", "q"), "take": ("Pick up", ","),
    "manoeuvre": ("Manoeuvres", "m"), "spread": ("Several foes", "shift+v"),
}  # fmt: skip
_MORE = ("More", "0")
_ORDER: tuple[Role, ...] = (
    "escape", "reload", "fire", "single", "spread", "strike", "power", "throw", "weapon", "draw", "gear",
    "take", "manoeuvre", "advance", "hold", "withdraw", "overwatch", "wait", "parley", "break_off",
    "direct", "surrender", "end", "take_back",
)  # fmt: skip
_RARE: tuple[Role, ...] = ("direct", "surrender")
_ALWAYS_LISTED: tuple[Role, ...] = ("power", "weapon", "draw", "manoeuvre", *_RARE)
_PEACEFUL: tuple[Role, ...] = ("escape", "reload", "power", "draw", "gear", "take")
_HEIGHT, _GAP, _ROW, _MENU_WIDTH = 30, 5, 27, 520
_ROW_KEYS = "123456789"


@dataclass(frozen=True)
class Slot:
    """A button of the bar: for one offer, for a menu of them, or for neither."""

    button: kit.Button
    offer: Offer | None = None
    menu: tuple[Offer, ...] = ()


def odds(scene: Scene, offer: Offer) -> str:
    preview = scene.preview(offer.command)
    if offer.reason or preview.reason or offer.aim == "tile":
        return f"reach {offer.reach} m" if offer.reach and not offer.reason else ""
    if preview.forecasts:
        first = preview.forecasts[0]
        return f"{percent(first.hit)} to hit" + (f" · {first.mean:.1f} damage" if first.mean else "")
    return "" if preview.chance is None else percent(preview.chance)


def _tip(scene: Scene, offer: Offer) -> kit.Tip:
    rows: list[TipRow] = term_rows(scene.preview(offer.command).terms)
    chance = odds(scene, offer)
    return kit.Tip(
        offer.label, offer.reason or offer.text, [*rows, ("Odds", chance, "amber")] if rows else []
    )


def _slot(controls: Controls, offer: Offer, key: str, primary: bool = False) -> Slot:
    scene = controls.scene
    chance = scene.preview(offer.command).chance if offer.role in ("escape", "parley", "break_off") else None
    label = offer.label if chance is None else f"{offer.label} {percent(chance)}"
    press = partial(controls.take, offer)
    return Slot(
        kit.Button(label, key, press, primary, False, offer.reason or None, _tip(scene, offer)), offer
    )


def _aiming_slots(controls: Controls, aiming: Aiming) -> list[Slot]:
    several = aiming.kind == "targets"
    foe = aiming.token and aiming.token.id in controls.scene.marks
    verb = aiming.title if aiming.offer else "Target this" if foe else "Move here"
    buttons = [
        kit.Button(verb, "enter", controls.confirm, primary=True),
        *([kit.Button("Add or remove this target", "space", aiming.toggle)] if several else []),
        kit.Button("Next", "tab", partial(controls.cycle, 1)),
        kit.Button("Cancel", "escape", controls.cancel),
    ]
    return [Slot(button) for button in buttons]


def slots(controls: Controls) -> list[Slot]:
    if controls.aiming:
        return _aiming_slots(controls, controls.aiming)
    scene = controls.scene
    offers = sorted(scene.offers(controls.target), key=lambda offer: _ORDER.index(offer.role))
    if scene.exploring:
        offers = [offer for offer in offers if offer.role in _PEACEFUL]
    best = None if scene.exploring else scene.best_attack(controls.target)
    groups: dict[tuple[str, str], list[Offer]] = {}
    for offer in offers:
        alone = (
            offer.role in KEYS
            and offer.role not in _RARE
            and not (offer.role == "take_back" and offer.reason)
        )
        name = _MENUS.get(offer.role) or (("", KEYS[offer.role]) if alone else _MORE)
        groups.setdefault(name, []).append(offer)
    found = [_slot(controls, offer, key, offer.role == "quest") for offer, key in level_offers(scene)]
    for (title, key), group in groups.items():
        first = group[0]
        held = [line for line in scene.sheet.statuses if any(line.page == offer.page for offer in group)]
        urgent = first.role in ("escape", "reload")
        if first.role == "escape" and held and not any(line.harmful for line in held):
            # What a welcome status offers, such as landing, is no emergency.
            title, urgent = held[0].name, False
        if first.role == "power" and not scene.exploring:
            numbered = zip(_ROW_KEYS[:4], group, strict=False)
            found += [_slot(controls, power, digit, power is best) for digit, power in numbered]
        if len(group) == 1 and first.role not in _ALWAYS_LISTED:
            found.append(_slot(controls, first, key, urgent or first is best))
        else:
            press, tip = partial(controls.open_menu, key, group), ", ".join(offer.label for offer in group)
            button = kit.Button(f"{title}…", key, press, urgent, controls.menu == key, tip=tip)
            found.append(Slot(button, menu=tuple(group)))
    return found


def places(canvas: kit.Canvas, width: int, items: list[Slot]) -> list[Rect]:
    found, x, y = [], 0, 0
    for slot in items:
        own = slot.button.width(canvas) - 6
        if x and x + own > width:
            x, y = 0, y + _HEIGHT + _GAP
        found.append(Rect(x, y, own, _HEIGHT))
        x += own + _GAP
    return found


def _button(canvas: kit.Canvas, box: Rect, item: kit.Button) -> None:
    """The toolkit's button with less padding, so that the bar takes less from the map."""
    kit.button(canvas, box, replace(item, label="", key=""))
    canvas.bind(item.key, item.press)
    faint = "faint" if item.disabled else None
    key = canvas.text(
        kit.key_label(item.key), (box.x + 10, box.centery), "bold", faint or "amber", anchor="midleft"
    )
    canvas.text(item.label, (key.right + 7, box.centery), "body", faint or "ink", anchor="midleft")


def draw_bar(canvas: kit.Canvas, rect: Rect, controls: Controls, items: list[Slot]) -> Offer | None:
    """Returns the offer that the player is considering, if there is one."""
    considered, opened = None, None
    live = [slot.offer for slot in items if slot.offer and not slot.offer.reason]
    if live and controls.focus is not None:
        considered = live[controls.focus % len(live)]
        canvas.bind("enter", partial(controls.take, considered))
        canvas.bind("escape", controls.cancel)
    focused = considered
    for slot, place in zip(items, places(canvas, rect.w, items), strict=True):
        box = place.move(rect.topleft)
        _button(canvas, box, slot.button)
        if focused and slot.offer is focused:
            canvas.outline(box.inflate(4, 4), "ink")
        elif canvas.hovered(box) and not focused:
            considered = slot.offer
        if slot.menu and slot.button.selected:
            opened = slot, box
        for offer in slot.menu:
            if offer.role in KEYS and offer.role not in _MENUS:
                canvas.bind(KEYS[offer.role], partial(controls.take, offer))
    if aiming := controls.aiming:
        hint = (rect.x + 2, rect.y + _HEIGHT + 10)
        canvas.text(f"{aiming.hint} Shift with a step key goes five times as far.", hint, "body", "dim")
        if key := aiming.offer and (KEYS.get(aiming.offer.role) or _MENUS[aiming.offer.role][1]):
            canvas.bind(key, controls.confirm)
    if opened:
        return _draw_menu(canvas, opened[0].menu, opened[1].move_to(y=rect.y), controls, rect.right)
    return considered


def _draw_menu(
    canvas: kit.Canvas, offers: tuple[Offer, ...], over: Rect, controls: Controls, right: int
) -> Offer:
    fit = min(len(offers), (over.y - 130) // _ROW)
    box = Rect(0, 0, _MENU_WIDTH, fit * _ROW + 62).move_to(bottomleft=(over.x, over.y - 12))
    box.right = min(box.right, right)
    room = canvas.panel(box, "amber", pad=7)

    def move(step: int) -> None:
        controls.row = (controls.row + step) % len(offers)

    canvas.hotspot(box, on_wheel=lambda turn: move(-turn), focusable=False)
    for key in _ROW_KEYS:
        canvas.frame.keys.pop(key, None)
    first, considered = max(0, controls.row - fit + 1), offers[controls.row]
    for number, offer in list(enumerate(offers))[first : first + fit]:
        row, press = kit.cut_top(room, _ROW, 0), partial(controls.take, offer)
        if canvas.hovered(row):
            considered = offer
        if canvas.hovered(row) or number == controls.row:
            canvas.fill(row, "hover" if canvas.hovered(row) else "chosen", 4)
        if key := _ROW_KEYS[number : number + 1]:
            canvas.bind(key, press)
            canvas.text(
                key, (row.x + 8, row.centery), "bold", "faint" if offer.reason else "amber", anchor="midleft"
            )
        ink = "faint" if offer.reason else "ink"
        label = canvas.text(offer.label, (row.x + 28, row.centery), "body", ink, anchor="midleft", width=260)
        detail, colour = (offer.reason, "faint") if offer.reason else (odds(controls.scene, offer), "teal")
        end = (row.right - 8, row.centery)
        canvas.text(detail, end, "small", colour, anchor="midright", width=row.right - label.right - 24)
        canvas.hotspot(row, press)
    canvas.line((room.x, room.y + 4), (room.right, room.y + 4))
    with canvas.clip(room):
        about = considered.reason or considered.text or considered.label
        kit.paragraph(canvas, room.inflate(-16, -18), about, "small", "dim")
    canvas.hotspot(room, tip=about, focusable=False)
    for key, step in (("up", -1), ("kp8", -1), ("down", 1), ("kp2", 1)):
        canvas.bind(key, partial(move, step))
    canvas.bind("enter", partial(controls.take, offers[controls.row]))
    canvas.bind("escape", controls.cancel)
    return considered
