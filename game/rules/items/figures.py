"""An item's figures, worked out from its definition, its parts and its condition.

`of` is the one place that does so. The rules, the previews and the AI meet its result as the effect of an
item's `Source`, and sheets and prices ask for it directly.
"""

from collections.abc import Iterable, Sequence
from math import fsum
from weakref import WeakKeyDictionary

from game.base.formula import Formula
from game.base.words import mid_sentence
from game.content.library import Content
from game.content.schema.items import Item, PartSpec
from game.content.schema.verbs import AttackSpec
from game.state.characters.actor import ItemInstance

# Equal items share one record, because the rules cache their work by an attack's identity.
_BUILT: WeakKeyDictionary[Content, dict[object, Item]] = WeakKeyDictionary()


def fitted_to(among: Iterable[ItemInstance], item: ItemInstance) -> list[ItemInstance]:
    return [other for other in among if other.host == item.id]


def of(content: Content, item: ItemInstance, among: Sequence[ItemInstance] = ()) -> Item:
    """The definition of one of an item, as it is now. `among` holds whatever is fitted to it.

    Its attack is as its parts have changed it, and its weight and cost include theirs. A part's other effects
    stay on the part, so that a roll's terms name it.
    """
    kind, fitted = content.item[item.kind], fitted_to(among, item)
    if not (fitted or item.wear or item.level):
        return kind
    parts = [of(content, each, among) for each in fitted]
    built = _BUILT.setdefault(content, {})
    key = (item.kind, item.level, item.wear, *map(id, parts))
    if key not in built:
        sound = max(0, 100 - item.wear * content.road.wear_percent)
        own_cost = (kind.cost + sum(kind.level_costs[: item.level])) * sound // 100
        changes = {
            "attack": _attack(kind, [each.part for each in parts if each.part]),
            "weight": fsum(each.weight for each in (kind, *parts)),
            "cost": own_cost + sum(each.cost for each in parts),
        }
        built[key] = kind.model_copy(update=changes)
    return built[key]


def prefixed(name: str, parts: Iterable[PartSpec | None]) -> str:
    """An item's name with its parts' adjectives, such as "Silenced incendiary shotgun"."""
    words = [part.prefix for part in parts if part and part.prefix]
    if not words:
        return name
    return f"{' '.join(words).capitalize()} {mid_sentence(name)}"


def _attack(kind: Item, parts: list[PartSpec]) -> AttackSpec | None:
    attack = kind.attack
    if attack is None or not parts:
        return attack
    for part in parts:
        attack = _changed(attack, part)
    # The cards of a fight have room for two adjectives.
    return attack.model_copy(update={"name": attack.name or prefixed(kind.name, parts[:2])})


def _changed(attack: AttackSpec, part: PartSpec) -> AttackSpec:
    changes: dict[str, object] = {
        "tags": [*attack.tags, *(tag for tag in part.attack_tags if tag not in attack.tags)],
        "on_hit": [*attack.on_hit, *part.on_hit],
        "on_wound": [*attack.on_wound, *part.on_wound],
        "close_range": attack.close_range * part.range_percent // 100,
    }
    if not attack.range.names:
        changes["range"] = Formula.parse(attack.range.value() * part.range_percent // 100)
    if part.noise is not None:
        changes["noise"] = _noise(attack, part)
    if part.fire and attack.fire:
        changes["fire"] = part.fire
    if part.armor and attack.armor is None:
        changes["armor"] = part.armor
    return attack.model_copy(update=changes)


def _noise(attack: AttackSpec, part: PartSpec) -> int | None:
    """A part that muffles never makes a quiet weapon louder, and a loud part never quietens one."""
    if attack.noise is None or part.noise is None:
        return part.noise
    return min(attack.noise, part.noise) if part.muffles else max(attack.noise, part.noise)
