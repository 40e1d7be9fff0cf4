"""Turns the game's offers into items for the action bar, each with a priority.

An offer's role decides its key, so a kind of action always has the same one. Offers that share a key become a
menu. `panels/bar_layout.py` decides where the items go, and `panels/bar.py` draws them.
"""

from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from game.protocol.commands import Explore, Work
from game.ui import kit
from game.ui.map_scene import Scene
from game.ui.screens.fight.aiming import Aiming
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.keys import KEYS, own_key
from game.ui.screens.fight.map_objects import level_offers
from game.ui.screens.fight.panels import pickup
from game.ui.screens.fight.panels.popup import ROW_KEYS, ActionItem, menu_button
from game.ui.widgets.log.sums import TipRow, percent, term_rows
from game.view.records import Offer, Role

_MENUS: dict[Role, tuple[str, str]] = {
    "escape": ("Escape", "e"), "reload": ("Reload", "r"), "power": ("Powers", "p"), "throw": ("Throw", "g"),
    "weapon": ("Weapons", "d"), "draw": ("Weapons", "d"), "gear": ("Gear", "q"), "take": ("Pick up", ","),
    "manoeuvre": ("Manoeuvres", "m"), "spread": ("Several foes", "shift+v"),
    "travel": ("Go to", "shift+t"),
    "terrain": ("Terrain", "shift+d"), "instruct": ("Orders", "shift+o"),
}  # fmt: skip
_ORDER: tuple[Role, ...] = (
    "escape", "reload", "fire", "single", "spread", "strike", "power", "throw", "weapon", "draw", "gear",
    "take", "play_out", "manoeuvre", "objective", "object", "terrain",
    "advance", "hold", "withdraw", "travel", "overwatch", "wait", "parley", "break_off",
    "instruct", "direct", "surrender", "take_back", "end",
)  # fmt: skip
_ALWAYS_LISTED: tuple[Role, ...] = ("power", "weapon", "draw", "manoeuvre", "instruct", "travel")
_EXPLORING_ROLES: tuple[Role, ...] = ("escape", "reload", "power", "draw", "gear", "take", "terrain", "end")
# These are on the bar as well when a foe who has not noticed the party is in sight.
_SNEAKING_ROLES: tuple[Role, ...] = ("fire", "single", "strike", "throw", "parley", "instruct")
# In a lesson, these are on the bar only when the coach asks for them.
_NOT_FOR_PUPILS: tuple[Role, ...] = ("play_out", "object", "travel")
_QUICK_POWERS = 4
HIGH_PRIORITY, MEDIUM_PRIORITY, LOW_PRIORITY, MENU_ONLY = range(4)
# The priority for the bar's spare room of an action that is available but has no fixed place.
_PRIORITIES: dict[Role, int] = {
    "escape": HIGH_PRIORITY,
    "reload": HIGH_PRIORITY,
    "objective": HIGH_PRIORITY,
    "object": HIGH_PRIORITY,
    "play_out": HIGH_PRIORITY,
    "take": MEDIUM_PRIORITY,
    "manoeuvre": LOW_PRIORITY,
    "travel": LOW_PRIORITY,
    "instruct": LOW_PRIORITY,
    "take_back": MEDIUM_PRIORITY,
}


class BarSlot(NamedTuple):
    """An item and its priority for the bar's spare room. A lower `need` wins; `MENU_ONLY` asks for none."""

    item: ActionItem
    need: int


def odds(scene: Scene, offer: Offer) -> str:
    """Returns a short line for a menu or tooltip: the offer's odds, its reach, or why it is useless."""
    if offer.role == "travel":
        return offer.cost
    preview = scene.odds(offer.command)
    if offer.reason or preview.reason or offer.aim == "tile":
        return f"reach {offer.reach} m" if offer.reach and not offer.reason else ""
    if preview.useless:
        return preview.useless
    if preview.forecasts:
        first = preview.forecasts[0]
        return f"{percent(first.hit)} to hit" + (f" · {first.mean:.1f} damage" if first.mean else "")
    parts = [] if preview.chance is None else [percent(preview.chance)]
    for shift in preview.shifts[:1]:
        whose = "its" if shift.theirs else "your"
        parts.append(f"{whose} damage {shift.before.mean:.1f} to {shift.after.mean:.1f}")
    parts += [push.result for push in preview.pushes[:1]]
    return " · ".join(parts) or offer.cost


def _tip(scene: Scene, offer: Offer) -> kit.Tooltip:
    if useless := scene.odds(offer.command).useless:
        return kit.Tooltip(offer.label, useless)
    rows: list[TipRow] = term_rows(scene.odds(offer.command).terms)
    return kit.Tooltip(
        offer.label, offer.text, [*rows, ("Odds", odds(scene, offer), "amber")] if rows else []
    )


def _item(controls: Controls, offer: Offer, key: str, primary: bool = False) -> ActionItem:
    scene = controls.scene
    button = kit.Button(offer.label, key, partial(controls.take, offer), primary, False, offer.reason or None)
    pictured = offer.role in ("power", "throw", "weapon", "draw", "gear", "take")
    icon = controls.app.sprites.symbol(offer.page) if pictured else None
    about = f"{offer.text} Key: {kit.key_label(own_key(offer))}." if offer.manoeuvre else offer.text
    return ActionItem(
        button, offer, (), partial(odds, scene, offer), partial(_tip, scene, offer), about, icon
    )


def _aiming_slots(controls: Controls, aiming: Aiming) -> list[BarSlot]:
    several = aiming.kind == "targets"
    foe = aiming.token and aiming.token.id in controls.scene.targetable
    verb = aiming.title if aiming.offer else "Target this" if foe else "Move here"
    buttons = [
        kit.Button(verb, "enter", controls.confirm, primary=True),
        *([kit.Button("Add or remove", "space", aiming.toggle)] if several else []),
        kit.Button("Next", "tab", partial(controls.cycle, 1)),
        kit.Button("Cancel", "escape", controls.cancel),
    ]
    return [BarSlot(ActionItem(button), HIGH_PRIORITY) for button in buttons]


def aim_key(offer: Offer) -> str:
    """The key that starts aiming this offer. Pressing it again confirms the aim."""
    return KEYS.get(offer.role) or _MENUS[offer.role][1]


def _priority(scene: Scene, group: list[Offer], in_a_lesson: bool) -> int:
    if all(offer.reason for offer in group):
        return MENU_ONLY
    if in_a_lesson and group[0].role in _NOT_FOR_PUPILS:
        return MENU_ONLY
    return HIGH_PRIORITY if scene.exploring else _PRIORITIES.get(group[0].role, MENU_ONLY)


def _spare_room(scene: Scene, manoeuvre: Offer) -> int:
    """A shove earns a button when there is something to shove the foe into."""
    if manoeuvre.manoeuvre != "shove" or manoeuvre.reason:
        return MENU_ONLY
    return HIGH_PRIORITY if any(push.harmful for push in scene.odds(manoeuvre.command).pushes) else MENU_ONLY


def _grouped(offers: list[Offer]) -> list[tuple[str, str, list[Offer]]]:
    """Groups the offers by key. Returns each group's menu title, key and offers."""
    groups: dict[object, tuple[str, str, list[Offer]]] = {}
    for offer in offers:
        title, key = _MENUS.get(offer.role) or (offer.label, KEYS.get(offer.role, ""))
        groups.setdefault(key or offer.command, (title, key, []))[2].append(offer)
    return list(groups.values())


def slots(controls: Controls) -> list[BarSlot]:
    """Returns every item that the action bar can offer at this moment."""
    if controls.aiming:
        return _aiming_slots(controls, controls.aiming)
    scene = controls.scene
    offers = sorted(
        scene.offers(controls.target), key=lambda offer: (_ORDER.index(offer.role), not offer.manoeuvre)
    )
    taken = {key for _, key in level_offers(scene)} if scene.exploring else set()
    if scene.exploring:
        roles = (*_EXPLORING_ROLES, *_SNEAKING_ROLES) if scene.foes else _EXPLORING_ROLES
        offers = [offer for offer in offers if offer.role in roles and KEYS.get(offer.role) not in taken]
        # An object within reach is worked through its prompt, like any feature.
        offers = [offer for offer in offers if not isinstance(offer.command, Work)]
    suggested = None if scene.exploring else controls.suggested_action(controls.target)
    # Offers that are only sometimes there go last, so that the other buttons do not shift.
    place_offers = sorted(
        level_offers(scene),
        key=lambda pair: pair[0].role not in ("explore", "halt", "leave") or pair[0].command == Explore(),
    )
    found = [
        BarSlot(_item(controls, offer, key, offer.role == "quest"), HIGH_PRIORITY)
        for offer, key in place_offers
    ]
    for title, usual_key, group in _grouped(offers):
        # A menu whose key the place is using, as the goal uses that of the grenades, goes without one.
        key = "" if usual_key in taken else usual_key
        first = group[0]
        statuses = [line for line in scene.sheet.statuses if any(line.page == offer.page for offer in group)]
        if first.role == "escape" and statuses and not any(line.harmful for line in statuses):
            # Ending a helpful status, such as by landing, should not be titled "Escape".
            title = statuses[0].name
        quick = group[:_QUICK_POWERS] if first.role == "power" and not scene.exploring else []
        found += [
            BarSlot(_item(controls, power, digit, power == suggested), MENU_ONLY)
            for digit, power in zip(ROW_KEYS, quick, strict=False)
        ]
        if first.role == "take":
            item = pickup.pickup_button(controls, title, key)
        elif len(group) == 1 and first.role not in _ALWAYS_LISTED:
            item = _item(controls, first, key, first == suggested)
            if first.role in ("escape", "parley", "break_off") and (chance := item.detail()):
                item = replace(item, button=replace(item.button, label=f"{first.label} {chance}"), detail=str)
        else:
            menu = [
                _item(controls, offer, digit, offer == suggested)
                for offer, digit in zip(group, chain(ROW_KEYS, repeat("")), strict=False)
            ]
            item = menu_button(controls, title, key, menu, suggested in group and suggested not in quick)
            # The best action is never only in a menu, and the common manoeuvres have keys of their own.
            found += [
                BarSlot(_item(controls, offer, own_key(offer), offer == suggested), _spare_room(scene, offer))
                for offer in group
                if offer.manoeuvre
            ]
            if suggested and suggested.manoeuvre:
                item = replace(item, button=replace(item.button, primary=False))
            elif suggested and item.button.primary:
                found.append(BarSlot(_item(controls, suggested, "", primary=True), HIGH_PRIORITY))
        if first.role == "advance" and len(scene.targetable) > 1:
            cycle = kit.Button("Next target", "tab", partial(controls.cycle, 1))
            found.append(BarSlot(ActionItem(cycle, about="Aim at another foe."), MENU_ONLY))
        found.append(BarSlot(item, _priority(scene, group, controls.app.game.look.tutorial() is not None)))
    return found
