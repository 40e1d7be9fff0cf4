"""Rough worth of weapons and armor, for when there is no foe to preview an attack on."""

from statistics import fmean
from weakref import WeakKeyDictionary

from game.bots.situation import Situation
from game.content.library import Content
from game.content.schema.items import Item
from game.view.records import ItemView, Sheet

USUAL_ARMOR = 5
UNSKILLED = -6
# About what bare hands can do.
FEEBLE = 1.0

_PUNCHES: WeakKeyDictionary[Content, dict[tuple[int, int, int, int], float]] = WeakKeyDictionary()


def skill_level(member: Sheet, skill: str | None) -> int:
    page = f"skill.{skill}"
    return next((int(line.detail) for line in member.skills if line.page == page), UNSKILLED)


def punch(now: Situation, member: Sheet, kind: Item, armor: int = USUAL_ARMOR) -> float:
    """Mean damage in a phase, against that armor and no defence."""
    attack = kind.attack
    if attack is None or attack.damage is None:
        return 0
    key = id(kind), member.scores["dx"] + skill_level(member, attack.skill), member.scores["st"], armor
    known = _PUNCHES.setdefault(now.content, {})
    if key not in known:
        known[key] = _punch(now.content, kind, *key[1:])
    return known[key]


def _punch(content: Content, kind: Item, bonus: int, strength: int, armor: int) -> float:
    attack = kind.attack
    assert attack is not None and attack.damage is not None
    fixed = [m.add for m in kind.modifiers if m.query == "check" and m.add and not m.add.names]
    bonus += min([0, *(add.value() for add in fixed)])
    muscle = strength if attack.reach == "close" else 0
    armor = 0 if "worn" in attack.ignores_layers else attack.armor.given(ar=armor) if attack.armor else armor
    damage = sum(max(0, attack.damage.of(margin) + muscle - armor) for margin in range(1, bonus + 11)) / 20
    hits = content.fire_type[attack.fire].hits if attack.fire else []
    return damage * (fmean(hits) if hits else 1)


def is_gun(kind: Item) -> bool:
    return kind.slot == "hand" and kind.attack is not None and kind.attack.reach == "ranged"


def is_blade(kind: Item) -> bool:
    return kind.slot == "hand" and kind.attack is not None and kind.attack.reach == "close"


def plating(kind: Item) -> float:
    """Armor against everything, less a little for each drawback."""
    plain = [m for m in kind.modifiers if m.add and not m.add.names and not m.when]
    armor = sum(m.add.value() for m in plain if m.add and m.query == "armor" and not m.tags)
    drawbacks = sum(m.add.value() < 0 for m in plain if m.add)
    return armor - 0.4 * drawbacks


def role(kind: Item) -> str:
    """Of each role, a fighter needs only the best."""
    return "gun" if is_gun(kind) else "blade" if is_blade(kind) else "armor" if kind.slot == "body" else ""


def merit(now: Situation, member: Sheet, kind: Item) -> float:
    if kind.slot == "body":
        # A suit does much for someone who is trained in it, and hobbles anyone else.
        return plating(kind) + (0 if not kind.skill else 2 if skill_level(member, kind.skill) > 0 else -5)
    short = is_gun(kind) and kind.attack is not None and kind.attack.close_range < 15
    return punch(now, member, kind) * (0.7 if short else 1)


def best(now: Situation, member: Sheet, wanted: str) -> ItemView | None:
    owned = [item for item in member.items if role(now.kind(item)) == wanted]
    return max(
        owned, key=lambda item: (merit(now, member, now.kind(item)), item.place != "pack"), default=None
    )


def gain(now: Situation, member: Sheet, kind: Item) -> float:
    """How much better off the member would be with it: about a point for each point of armor."""
    if not (wanted := role(kind)):
        helps = kind.slot == "worn" and all(now.kind(i) is not kind for i in member.items)
        return plating(kind) if helps else 0
    old = best(now, member, wanted)
    was, would_be = merit(now, member, now.kind(old)) if old else 0, merit(now, member, kind)
    if wanted == "armor":
        return would_be - was
    return (
        (would_be - 1.2 * was) / max(FEEBLE, was) * (3 if wanted == "gun" else 0.5) * (would_be > FEEBLE / 4)
    )


def usable(item: ItemView) -> bool:
    return item.loaded or item.reloads != 0


def main_weapon(now: Situation, member: Sheet) -> ItemView | None:
    """A gun with ammunition, unless a blade is far better."""
    arms = [item for item in member.items if role(now.kind(item)) in ("gun", "blade") and usable(item)]

    def worth(item: ItemView) -> tuple[float, bool]:
        kind = now.kind(item)
        return merit(now, member, kind) * (3 if is_gun(kind) else 1), item.place != "pack"

    return max(arms, key=worth, default=None)


def offence(now: Situation, member: Sheet, armor: int) -> float:
    weapon = main_weapon(now, member)
    innate = FEEBLE * (1 + len(member.powers)) * USUAL_ARMOR / (USUAL_ARMOR + armor)
    return max(innate, punch(now, member, now.kind(weapon), armor) if weapon else 0)
