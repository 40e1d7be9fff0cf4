"""An item beside what it would take the place of."""

from collections.abc import Iterator

from msgspec import Struct

from game.content.schema.items import Item
from game.content.schema.verbs import Roll
from game.rules import gear
from game.rules.checks import check
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.state.actor import Actor

# Damage is compared for a middling hit, since 1M+2 beats 2M on a graze and loses on a good roll.
_NET, _ARMOR = 5, 4


class Difference(Struct, frozen=True):
    label: str
    new: str
    old: str
    better: int  # 1 if the new is better, -1 if it is worse


class Comparison(Struct, frozen=True):
    rival: str  # what is worn or held
    rows: tuple[Difference, ...]


def _figures(table: Table, actor: Actor, kind: Item) -> Iterator[tuple[str, str, float]]:
    """Each with its wording, and a worth that is higher when it is better."""
    if attack := kind.attack:
        if attack.damage:
            yield "Damage", str(attack.damage), attack.damage.of(_NET)
            armor = attack.armor.given(ar=_ARMOR) if attack.armor else _ARMOR
            through = max(0, attack.damage.of(_NET) - armor * ("worn" not in attack.ignores_layers))
            yield f"Good hit, AR {_ARMOR}", str(through), through
        if attack.skill:
            made = check(Scope(table, actor), Roll(skill=attack.skill))
            yield "Your roll", f"{made.bonus:+d}".replace("-", "−"), made.bonus
        if attack.reach == "ranged":
            hits = table.content.fire_type[attack.fire].hits if attack.fire else []
            yield "Burst", f"{min(hits)} to {max(hits)} hits" if hits else "none", max(hits, default=0)
            yield "Close range", f"{attack.close_range} m", attack.close_range
        yield "Hands", str(kind.hands), -kind.hands
    plain = [each for each in kind.modifiers if not each.when and not each.tags]
    armor = sum(m.add.value() for m in plain if m.query == "armor" and m.add and not m.add.names)
    if armor or kind.slot == "body":
        yield "Armor", f"AR {armor}", armor
    for pace in (m.set.value() for m in plain if m.query == "mr" and m.set and not m.set.names):
        yield "Movement", f"MR {pace}", pace
    yield "Weight", f"{kind.weight:g} kg", -kind.weight


def compare(table: Table, actor: Actor, name: str, item_id: int) -> Comparison | None:
    """With what the actor has in use in that slot: of weapons, one of the same reach if there is one."""
    kinds, new = table.content.item, table.content.item[name]
    own = actor.item(item_id)
    if new.slot not in ("hand", "body", "ride") or (own and own.kind == name and own.place != "pack"):
        return None
    used = [item for item in actor.items if item.place != "pack" and kinds[item.kind].slot == new.slot]
    if new.slot == "hand":
        used = [item for item in used if bool(kinds[item.kind].attack) == bool(new.attack)]

    def reach(kind: Item) -> str:
        return kind.attack.reach if kind.attack else ""

    rival = max(used, key=lambda item: reach(kinds[item.kind]) == reach(new), default=None)
    if rival is None:
        return None
    ours, theirs = (
        {label: (text, worth) for label, text, worth in _figures(table, actor, kind)}
        for kind in (new, kinds[rival.kind])
    )
    rows = []
    for label in dict.fromkeys([*ours, *theirs]):
        (text, worth), (old, old_worth) = ours.get(label, ("-", 0.0)), theirs.get(label, ("-", 0.0))
        rows.append(Difference(label, text, old, (worth > old_worth) - (worth < old_worth)))
    return Comparison(gear.named(table, rival), tuple(rows))
