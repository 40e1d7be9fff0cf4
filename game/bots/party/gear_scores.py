"""Rough scores for weapons and armor, for use when there is no foe to preview an attack on."""

from statistics import fmean
from weakref import WeakKeyDictionary

from game.bots.party import weapon_scores
from game.bots.party.weapon_scores import Targets, skill_level
from game.bots.situation import Situation
from game.content.library import Content
from game.content.schema.items import Item
from game.view.records import ItemView, Sheet

USUAL_ARMOR = 5
# Roughly the mean damage of bare hands.
UNARMED_DAMAGE = 1.0
# How many times as good a weapon must be: to replace the old one, to be carried as a second gun, and to be
# drawn in the middle of a fight.
REPLACE, SECOND, DRAW = 1.08, 1.5, 1.6

_DAMAGE_CACHE: WeakKeyDictionary[Content, dict[tuple[int, int, int, int], float]] = WeakKeyDictionary()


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
    armor = weapon_scores.armor_against(attack, armor)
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


def item_score(situation: Situation, member: Sheet, item: ItemView, targets: Targets = ()) -> float:
    """How good the item is for this member, by default against the foes met so far.

    Scores are comparable only within a role.
    """
    kind = situation.kind(item)
    if kind.slot == "body":
        return suit_score(member, kind)
    name, parts = item.page.partition(".")[2], weapon_scores.parts_of(member, item)
    return weapon_scores.score(situation, member, name, parts, targets or weapon_scores.foes_met(situation))


def suit_score(member: Sheet, kind: Item) -> float:
    """Armor that needs a skill helps a trained wearer, and hinders anyone else."""
    return armor_score(kind) + (0 if not kind.skill else 2 if skill_level(member, kind.skill) > 0 else -5)


def best(situation: Situation, member: Sheet, wanted: str, targets: Targets = ()) -> ItemView | None:
    """The member's best item of the wanted role. In a tie, an equipped item wins."""
    owned = [item for item in member.items if role(situation.kind(item)) == wanted]
    if len(owned) < 2:
        return owned[0] if owned else None
    return max(owned, key=lambda item: (item_score(situation, member, item, targets), item.place != "pack"))


def _edge(situation: Situation, member: Sheet, gun: ItemView, over: ItemView) -> float:
    """How many times as good one gun is as another, in the hard case that favours it most."""
    return max(
        item_score(situation, member, gun, case)
        / max(UNARMED_DAMAGE, item_score(situation, member, over, case))
        for case in weapon_scores.hard_cases(situation)
    )


def second_gun(situation: Situation, member: Sheet) -> ItemView | None:
    """The gun that is worth carrying for what the best one cannot do, if the member has one."""
    first = best(situation, member, "gun")
    others = [item for item in member.items if is_gun(situation.kind(item)) and item is not first]
    if first is None or not others:
        return None
    second = max(others, key=lambda gun: _edge(situation, member, gun, first))
    return second if _edge(situation, member, second, first) >= SECOND else None


def upgrade(situation: Situation, member: Sheet, item: ItemView) -> float:
    """How much the item would improve on the member's gear. One point is worth about a point of armor."""
    kind = situation.kind(item)
    if not (wanted := role(kind)):
        helps = kind.slot == "worn" and all(situation.kind(i) is not kind for i in member.items)
        return armor_score(kind) if helps else 0
    old = best(situation, member, wanted)
    was, would_be = item_score(situation, member, old) if old else 0, item_score(situation, member, item)
    if wanted == "armor":
        return would_be - was
    if would_be <= UNARMED_DAMAGE / 4:
        return 0
    return (would_be - REPLACE * was) / max(UNARMED_DAMAGE, was) * (5 if wanted == "gun" else 0.5)


def gain(situation: Situation, member: Sheet, item: ItemView) -> float:
    """What the item is worth to the member: as an upgrade or, if it is none, as a second gun."""
    value = upgrade(situation, member, item)
    first = best(situation, member, "gun")
    if value > 0 or first is None or not is_gun(situation.kind(item)):
        return value
    second = second_gun(situation, member)
    bar = REPLACE * _edge(situation, member, second, first) if second else SECOND
    edge = _edge(situation, member, item, first)
    return min(1.5, 0.5 + edge - bar) if edge > bar else value


def usable(item: ItemView) -> bool:
    """Whether the item is loaded or can be reloaded."""
    return item.loaded or item.reloads != 0


def main_weapon(situation: Situation, member: Sheet) -> ItemView | None:
    """The weapon to fight with: the best gun that has ammunition, unless a blade is far better.

    In a fight it is the best against the foes in sight, and the one in hand is favoured.
    """
    arms = [item for item in member.items if role(situation.kind(item)) in ("gun", "blade") and usable(item)]
    if len(arms) < 2:
        return arms[0] if arms else None
    in_sight = weapon_scores.foes_in_sight(situation)

    def worth(item: ItemView) -> tuple[float, bool]:
        value, held = item_score(situation, member, item), item.place != "pack"
        if in_sight:
            # The usual score still counts a little, since foes move and others may come.
            value = item_score(situation, member, item, in_sight) + value / 3
        if held and situation.view.field and situation.view.field.hunted:
            value *= DRAW
        return value * (3 if is_gun(situation.kind(item)) else 1), held

    return max(arms, key=worth)


def offence(situation: Situation, member: Sheet, armor: int) -> float:
    """The member's mean damage in a phase against this armor, with a minimum for fists and powers."""
    weapon = main_weapon(situation, member)
    innate = UNARMED_DAMAGE * (1 + len(member.powers)) * USUAL_ARMOR / (USUAL_ARMOR + armor)
    return max(innate, mean_damage(situation, member, situation.kind(weapon), armor) if weapon else 0)
