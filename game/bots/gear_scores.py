"""Rough scores for weapons and armor, for use when there is no foe to preview an attack on."""

from statistics import fmean
from weakref import WeakKeyDictionary

from game.bots.situation import Situation
from game.content.library import Content
from game.content.schema.items import Item
from game.view.records import ItemView, Sheet

USUAL_ARMOR = 5
UNSKILLED = -6  # the level assumed for a skill that a character lacks
# Roughly the mean damage of bare hands.
UNARMED_DAMAGE = 1.0

_DAMAGE_CACHE: WeakKeyDictionary[Content, dict[tuple[int, int, int, int], float]] = WeakKeyDictionary()


def skill_level(member: Sheet, skill: str | None) -> int:
    page = f"skill.{skill}"
    return next((line.level for line in member.skills if line.page == page), UNSKILLED)


def mean_damage(situation: Situation, member: Sheet, kind: Item, armor: int = USUAL_ARMOR) -> float:
    """The item's mean damage in one phase, against a target that has this armor and does not defend."""
    attack = kind.attack
    if attack is None or attack.damage is None:
        return 0
    key = id(kind), member.scores["dx"] + skill_level(member, attack.skill), member.scores["st"], armor
    cache = _DAMAGE_CACHE.setdefault(situation.content, {})
    if key not in cache:
        cache[key] = _compute_mean_damage(situation.content, kind, *key[1:])
    return cache[key]


def _compute_mean_damage(content: Content, kind: Item, bonus: int, strength: int, armor: int) -> float:
    attack = kind.attack
    assert attack is not None and attack.damage is not None
    fixed = [m.add for m in kind.modifiers if m.query == "check" and m.add and not m.add.names]
    bonus += min([0, *(add.value() for add in fixed)])
    strength_bonus = strength if attack.reach == "close" else 0
    armor = 0 if "worn" in attack.ignores_layers else attack.armor.given(ar=armor) if attack.armor else armor
    damage = (
        sum(max(0, attack.damage.of(margin) + strength_bonus - armor) for margin in range(1, bonus + 11)) / 20
    )
    hits = content.fire_type[attack.fire].hits if attack.fire else []
    return damage * (fmean(hits) if hits else 1)


def is_gun(kind: Item) -> bool:
    return kind.slot == "hand" and kind.attack is not None and kind.attack.reach == "ranged"


def is_blade(kind: Item) -> bool:
    return kind.slot == "hand" and kind.attack is not None and kind.attack.reach == "close"


def armor_score(kind: Item) -> float:
    """The armor that the item gives against every attack, less a little for each penalty that it carries."""
    plain = [m for m in kind.modifiers if m.add and not m.add.names and not m.when]
    armor = sum(m.add.value() for m in plain if m.add and m.query == "armor" and not m.tags)
    drawbacks = sum(m.add.value() < 0 for m in plain if m.add)
    return armor - 0.4 * drawbacks


def role(kind: Item) -> str:
    """Returns "gun", "blade", "armor" or "". A fighter needs only the best item of each role."""
    return "gun" if is_gun(kind) else "blade" if is_blade(kind) else "armor" if kind.slot == "body" else ""


def item_score(situation: Situation, member: Sheet, kind: Item) -> float:
    """How good the item is for this member. Scores are comparable only within a role."""
    if kind.slot == "body":
        # Armor that needs a skill helps a trained wearer, and hinders anyone else.
        return armor_score(kind) + (0 if not kind.skill else 2 if skill_level(member, kind.skill) > 0 else -5)
    short = is_gun(kind) and kind.attack is not None and kind.attack.close_range < 15
    return mean_damage(situation, member, kind) * (0.7 if short else 1)


def best(situation: Situation, member: Sheet, wanted: str) -> ItemView | None:
    """The member's best item of the wanted role. In a tie, an equipped item wins."""
    owned = [item for item in member.items if role(situation.kind(item)) == wanted]
    return max(
        owned,
        key=lambda item: (item_score(situation, member, situation.kind(item)), item.place != "pack"),
        default=None,
    )


def gain(situation: Situation, member: Sheet, kind: Item) -> float:
    """How much the item would improve on the member's gear. One point is worth about a point of armor."""
    if not (wanted := role(kind)):
        helps = kind.slot == "worn" and all(situation.kind(i) is not kind for i in member.items)
        return armor_score(kind) if helps else 0
    old = best(situation, member, wanted)
    was, would_be = (
        item_score(situation, member, situation.kind(old)) if old else 0,
        item_score(situation, member, kind),
    )
    if wanted == "armor":
        return would_be - was
    if would_be <= UNARMED_DAMAGE / 4:
        return 0
    return (would_be - 1.2 * was) / max(UNARMED_DAMAGE, was) * (3 if wanted == "gun" else 0.5)


def usable(item: ItemView) -> bool:
    """Whether the item is loaded or can be reloaded."""
    return item.loaded or item.reloads != 0


def main_weapon(situation: Situation, member: Sheet) -> ItemView | None:
    """The weapon to fight with: the best gun that has ammunition, unless a blade is far better."""
    arms = [item for item in member.items if role(situation.kind(item)) in ("gun", "blade") and usable(item)]

    def worth(item: ItemView) -> tuple[float, bool]:
        kind = situation.kind(item)
        return item_score(situation, member, kind) * (3 if is_gun(kind) else 1), item.place != "pack"

    return max(arms, key=worth, default=None)


def offence(situation: Situation, member: Sheet, armor: int) -> float:
    """The member's mean damage in a phase against this armor, with a minimum for fists and powers."""
    weapon = main_weapon(situation, member)
    innate = UNARMED_DAMAGE * (1 + len(member.powers)) * USUAL_ARMOR / (USUAL_ARMOR + armor)
    return max(innate, mean_damage(situation, member, situation.kind(weapon), armor) if weapon else 0)
