"""Estimates what a weapon would do in a character's hands, against given foes at given ranges.

The estimate counts the weapon's parts, the character's skill, and whatever else they wear that changes an
attack, such as an implant, a relic or a change. It is far cheaper than the exact odds, which need a fight.
"""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple
from weakref import WeakKeyDictionary

from game.bots.situation import Situation
from game.content.library import Content
from game.content.schema.effects import Modifier
from game.content.schema.items import Item
from game.content.schema.verbs import AttackSpec
from game.view.records import ItemView, Sheet

UNSKILLED = -6  # the level assumed for a skill that a character lacks
LONG_RANGE = -4
# The ranges at which fights happen, in metres, and the share of shots at each.
RANGES = {8: 0.35, 20: 0.35, 40: 0.2, 100: 0.1}
# What a defence takes off an attack's successes, and how often.
DEFENCES = {0: 0.5, 3: 0.25, 8: 0.25}
GAITS = {"still": 0.7, "walked": 0.3}
FALL_WORTH = 8  # in LF, on top of what the foe loses
SIDE_EFFECT = 1.15  # multiplies the score of a weapon that also burns, freezes, poisons or fells
KINDS_WEIGHED = 6
_MOST_CACHED = 20_000


class Target(NamedTuple):
    ar: int
    lf: int
    machine: bool
    metres: int
    share: float  # of the attacks that will be made


Targets = tuple[Target, ...]

_SCORES: WeakKeyDictionary[Content, dict[object, float]] = WeakKeyDictionary()
_MET: WeakKeyDictionary[Situation, Targets] = WeakKeyDictionary()


def skill_level(member: Sheet, skill: str | None) -> int:
    page = f"skill.{skill}"
    return next((line.level for line in member.skills if line.page == page), UNSKILLED)


def foes_met(situation: Situation) -> Targets:
    """The foes that have taken the most killing so far, each at every usual range."""
    if situation not in _MET:
        toil = [(count * (foe.lf + 2 * foe.ar), foe) for foe, count in situation.look.foes_met()]
        toil = sorted(toil, reverse=True)[:KINDS_WEIGHED]
        whole = sum(amount for amount, _ in toil)
        _MET[situation] = tuple(
            Target(foe.ar, foe.lf, foe.machine, metres, round(amount / whole, 2) * share)
            for amount, foe in toil
            for metres, share in RANGES.items()
        ) or (Target(5, 10, False, 20, 1),)
    return _MET[situation]


def hard_cases(situation: Situation) -> list[Targets]:
    """The cases that may call for a second gun: the thickest armor met, and the longest range."""
    met = foes_met(situation)
    return [
        (max(met, key=lambda foe: foe.ar)._replace(metres=20, share=1),),
        (met[0]._replace(metres=max(RANGES), share=1),),
    ]


def foes_in_sight(situation: Situation) -> Targets:
    """The nearest foes of the fight under way, if there is one."""
    tokens = situation.view.field.tokens if situation.view.field else ()
    foes = [t for t in tokens if t.side and t.state == "active" and t.alertness in (None, "fighting")][:3]
    if not foes:
        return ()
    machines = {f"creature.{foe.kind}" for foe, _ in situation.look.foes_met() if foe.machine}
    return tuple(
        Target(
            foe.ar.value,
            foe.max_lf,
            foe.page in machines,
            next((metres for metres in RANGES if foe.metres <= metres), max(RANGES)),
            1 / len(foes),
        )
        for foe in foes
    )


def parts_of(member: Sheet, item: ItemView) -> list[str]:
    return [other.page.partition(".")[2] for other in member.items if other.host == item.id]


def armor_against(attack: AttackSpec, armor: int) -> int:
    if "worn" in attack.ignores_layers:
        return 0
    return attack.armor.given(ar=armor) if attack.armor else armor


def score(situation: Situation, member: Sheet, name: str, parts: list[str], targets: Targets) -> float:
    """What a phase with the weapon is worth, in LF. `name` and `parts` are content ids."""
    content, kind = situation.content, situation.content.item[name]
    if kind.attack is None or kind.attack.damage is None:
        return 0
    worn = tuple(item.page for item in member.items if item.place != "pack")
    skill = member.scores["dx"] + skill_level(member, kind.attack.skill)
    key = name, *parts, worn, skill, member.scores["st"], targets
    scores = _SCORES.setdefault(content, {})
    if key not in scores:
        if len(scores) > _MOST_CACHED:
            scores.clear()
        modifiers = [m for each in (name, *parts) for m in content.item[each].modifiers if m.own]
        modifiers += [m for page in worn for m in content.item[page.partition(".")[2]].modifiers if not m.own]
        modifiers = [m for m in modifiers if m.query in ("check", "damage") and m.add and not m.add.names]
        weapon = situation.look.as_fitted(name, parts)
        scores[key] = sum(
            target.share * _against(content, weapon, modifiers, skill, member.scores["st"], target)
            for target in targets
        )
    return scores[key]


def _added(modifiers: Sequence[Modifier], query: str, tags: set[str], target: Target) -> int:
    """The sum of the modifiers that are sure to apply. The only condition known to hold is a machine foe."""
    return sum(
        m.add.value()
        for m in modifiers
        if m.add
        and m.query == query
        and not m.skills
        and tags.issuperset(m.tags)
        and tags.isdisjoint(m.unless)
        and all(target.machine and when.who == "other" and when.has == "machine_body" for when in m.when)
    )


def _against(
    content: Content, weapon: Item, modifiers: Sequence[Modifier], skill: int, strength: int, target: Target
) -> float:
    attack = weapon.attack
    assert attack is not None and attack.damage is not None
    tags = {"attack", attack.reach, *attack.tags}
    if attack.reach == "ranged":
        out_of_range = not attack.range.names and target.metres > attack.range.value()
        if out_of_range or (target.machine and "mind" in attack.tags):
            return 0
        if target.metres > attack.close_range:
            skill += LONG_RANGE
            tags |= {"long_range", "beyond_close_range"}
    extra = (strength if attack.reach == "close" else 0) - armor_against(attack, target.ar)
    extra += _added(modifiers, "damage", tags, target)
    fire = content.fire_type[attack.fire] if attack.fire else None
    hits = tuple(fire.hits) if fire and fire.hits else (1,)
    worth = 0.0
    for gait, share in GAITS.items():
        bonus = skill + _added(modifiers, "check", {*tags, gait}, target)
        amounts = tuple(attack.damage.of(margin) + extra for margin in range(1, bonus + 11))
        worth += share * _worth(amounts, hits, target.lf)
    if fire and fire.dry_face and not fire.dry_needs_fumble:
        # One burst in this many empties the gun, and a reload takes a phase.
        worth *= len(hits) / (len(hits) + 1)
    return worth * (SIDE_EFFECT if attack.on_hit or attack.on_wound else 1)


@lru_cache(maxsize=_MOST_CACHED)
def _worth(amounts: tuple[int, ...], hits: tuple[int, ...], lf: int) -> float:
    """`amounts` has the damage of one hit for each margin. Damage beyond the foe's LF is wasted."""
    each = [
        fmean(lf + FALL_WORTH if n * amount >= lf else max(0, n * amount) for n in hits) for amount in amounts
    ]
    return sum(share * sum(each[: max(0, len(each) - cut)][-20:]) for cut, share in DEFENCES.items()) / 20
