"""What can be done now, as items for the action bar, and how much each matters. A role keeps its key."""

from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from game.ui import kit
from game.ui.fight import pickup
from game.ui.fight.aiming import Aiming
from game.ui.fight.controls import Controls
from game.ui.fight.popup import ROW_KEYS, Item, opener
from game.ui.fight.premises import level_offers
from game.ui.fight.scene import Scene
from game.ui.log.sums import TipRow, percent, term_rows
from game.view.records import Offer, Preview, Role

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
_ORDER: tuple[Role, ...] = (
    "escape", "reload", "fire", "single", "spread", "strike", "power", "throw", "weapon", "draw", "gear",
    "take", "manoeuvre", "advance", "hold", "withdraw", "overwatch", "wait", "parley", "break_off",
    "direct", "surrender", "take_back", "end",
)  # fmt: skip
_ALWAYS_LISTED: tuple[Role, ...] = ("power", "weapon", "draw", "manoeuvre")
_PEACEFUL: tuple[Role, ...] = ("escape", "reload", "power", "draw", "gear", "take")
_QUICK_POWERS = 4
VITAL, USEFUL, HANDY, TUCKED = range(4)


class Slot(NamedTuple):
    """When the bar is short of room, the least needed go first. What is `TUCKED` is never on it."""

    item: Item
    need: int


def odds(scene: Scene, offer: Offer) -> str:
    preview = scene.odds(offer.command)
    if offer.reason or preview.reason or offer.aim == "tile":
        return f"reach {offer.reach} m" if offer.reach and not offer.reason else ""
    if preview.forecasts:
        first = preview.forecasts[0]
        return f"{percent(first.hit)} to hit" + (f" · {first.mean:.1f} damage" if first.mean else "")
    return "" if preview.chance is None else percent(preview.chance)


def _tip(scene: Scene, offer: Offer) -> kit.Tip:
    rows: list[TipRow] = term_rows(scene.odds(offer.command).terms)
    return kit.Tip(offer.label, offer.text, [*rows, ("Odds", odds(scene, offer), "amber")] if rows else [])


def _item(controls: Controls, offer: Offer, key: str, primary: bool = False) -> Item:
    scene = controls.scene
    button = kit.Button(offer.label, key, partial(controls.take, offer), primary, False, offer.reason or None)
    pictured = offer.role in ("power", "throw", "weapon", "draw", "gear", "take")
    icon = controls.app.sprites.symbol(offer.page) if pictured else None
    return Item(button, offer, (), partial(odds, scene, offer), partial(_tip, scene, offer), offer.text, icon)


def _aiming_slots(controls: Controls, aiming: Aiming) -> list[Slot]:
    several = aiming.kind == "targets"
    foe = aiming.token and aiming.token.id in controls.scene.marks
    verb = aiming.title if aiming.offer else "Target this" if foe else "Move here"
    buttons = [
        kit.Button(verb, "enter", controls.confirm, primary=True),
        *([kit.Button("Add or remove", "space", aiming.toggle)] if several else []),
        kit.Button("Next", "tab", partial(controls.cycle, 1)),
        kit.Button("Cancel", "escape", controls.cancel),
    ]
    return [Slot(Item(button), VITAL) for button in buttons]


def again_key(offer: Offer) -> str:
    """The key that began aiming it, which also lets fly."""
    return KEYS.get(offer.role) or _MENUS[offer.role][1]


def _to_drop(preview: Preview) -> float:
    return max((forecast.down for forecast in preview.forecasts), default=0)


def _need(scene: Scene, group: list[Offer], best: Offer | None) -> int:
    role = group[0].role
    if all(offer.reason for offer in group):
        return USEFUL if group[0] is best else TUCKED
    if scene.exploring or role in ("escape", "reload", "end") or (best in group and role != "power"):
        return VITAL
    if any(offer.role == "draw" and not offer.reason for offer in group):
        # With no gun to fire, what is in the pack may be better than what is in hand.
        return TUCKED if best and best.role in ("fire", "single", "power") and not best.reason else USEFUL
    shot = scene.preview(best.command) if best else None
    if role == "strike" and shot and _to_drop(scene.preview(group[0].command)) > _to_drop(shot):
        return USEFUL
    far = not (shot and shot.forecasts) or bool(shot and shot.note)
    wanted: dict[Role, int] = {
        "fire": VITAL, "single": USEFUL, "power": VITAL, "throw": USEFUL, "take_back": USEFUL, "take": HANDY,
        "break_off": USEFUL, "parley": HANDY, "advance": USEFUL if far else TUCKED,
        "overwatch": TUCKED if scene.foes else USEFUL,
    }  # fmt: skip
    return wanted.get(role, TUCKED)


def _grouped(offers: list[Offer]) -> list[tuple[str, str, list[Offer]]]:
    """Offers that share a key, with their menu's title and that key."""
    groups: dict[object, tuple[str, str, list[Offer]]] = {}
    for offer in offers:
        title, key = _MENUS.get(offer.role) or (offer.label, KEYS.get(offer.role, ""))
        groups.setdefault(key or offer.command, (title, key, []))[2].append(offer)
    return list(groups.values())


def slots(controls: Controls) -> list[Slot]:
    if controls.aiming:
        return _aiming_slots(controls, controls.aiming)
    scene = controls.scene
    offers = sorted(scene.offers(controls.target), key=lambda offer: _ORDER.index(offer.role))
    if scene.exploring:
        offers = [offer for offer in offers if offer.role in _PEACEFUL]
    best = None if scene.exploring else scene.best_attack(controls.target)
    found = [Slot(_item(controls, o, key, o.role == "quest"), VITAL) for o, key in level_offers(scene)]
    for title, key, group in _grouped(offers):
        first, need = group[0], _need(scene, group, best)
        held = [line for line in scene.sheet.statuses if any(line.page == offer.page for offer in group)]
        urgent = first.role in ("escape", "reload")
        if first.role == "escape" and held and not any(line.harmful for line in held):
            # What a welcome status offers, such as landing, is no emergency.
            title, urgent = held[0].name, False
        if first.role == "power" and not scene.exploring:
            found += [
                Slot(_item(controls, power, digit, power is best), _power_need(power, best))
                for digit, power in zip(ROW_KEYS[:_QUICK_POWERS], group, strict=False)
            ]
        if first.role == "take":
            item = pickup.opener(controls, title, key)
        elif len(group) == 1 and first.role not in _ALWAYS_LISTED:
            item = _item(controls, first, key, urgent or first is best)
            if first.role in ("escape", "parley", "break_off") and (chance := item.detail()):
                item = replace(item, button=replace(item.button, label=f"{first.label} {chance}"), detail=str)
        else:
            menu = [_item(controls, *pair) for pair in zip(group, chain(ROW_KEYS, repeat("")), strict=False)]
            item = opener(controls, title, key, menu, urgent)
        if first.role == "advance" and len(scene.marks) > 1:
            cycle = kit.Button("Next target", "tab", partial(controls.cycle, 1))
            found.append(Slot(Item(cycle, about="Aim at another foe."), USEFUL))
        found.append(Slot(item, need))
    return found


def _power_need(power: Offer, best: Offer | None) -> int:
    return VITAL if power is best else TUCKED if power.reason else HANDY
