"""Compares an item with the one that it would replace."""

from collections.abc import Iterator

from msgspec import Struct

from game.base.words import counted
from game.content.schema.items import Item
from game.content.schema.rolls import Roll
from game.rules.checks import check
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.items import figures, gear, inventory_actions, market
from game.state.characters.actor import Actor, ItemInstance

# Damage is compared for a middling hit, since 1M+2 beats 2M on a graze and loses on a good roll.
_TYPICAL_SUCCESSES, _TYPICAL_AR = 5, 4
_WEIGHT = "Weight"


class Difference(Struct, frozen=True):
    label: str
    new: str
    old: str
    better: int  # 1 if the new is better, -1 if it is worse
    weight: bool = False  # the row compares what they weigh, and not what they do


class Comparison(Struct, frozen=True):
    rival: str  # the name of the item that it is compared with
    rows: tuple[Difference, ...]


def _figures(ctx: GameContext, actor: Actor, kind: Item) -> Iterator[tuple[str, str, float]]:
    """Yields (label, text, worth) for each figure of an item. A higher worth is better."""
    if attack := kind.attack:
        if attack.damage:
            yield "Damage", str(attack.damage), attack.damage.of(_TYPICAL_SUCCESSES)
            armor = attack.armor.given(ar=_TYPICAL_AR) if attack.armor else _TYPICAL_AR
            if "worn" in attack.ignores_layers:
                armor = 0
            through = max(0, attack.damage.of(_TYPICAL_SUCCESSES) - armor)
            yield f"Good hit, AR {_TYPICAL_AR}", str(through), through
        if attack.skill:
            made = check(Scope(ctx, actor), Roll(skill=attack.skill))
            yield "Your roll", f"{made.bonus:+d}".replace("-", "−"), made.bonus
        if attack.reach == "ranged":
            hits = ctx.content.fire_type[attack.fire].hits if attack.fire else []
            yield "Burst", f"{min(hits)} to {max(hits)} hits" if hits else "none", max(hits, default=0)
            yield "Close range", f"{attack.close_range} m", attack.close_range
        yield "Hands", str(kind.hands), -kind.hands
    plain = [each for each in kind.modifiers if not each.when and not each.tags]
    armor = sum(m.add.value() for m in plain if m.query == "armor" and m.add and not m.add.names)
    if armor or kind.slot == "body":
        yield "Armor", f"AR {armor}", armor
    for pace in (m.set.value() for m in plain if m.query == "mr" and m.set and not m.set.names):
        yield "Movement", f"MR {pace}", pace
    yield _WEIGHT, f"{kind.weight:g} kg", -kind.weight


def _purpose(kind: Item) -> tuple[str, str]:
    """A key that is equal for items that can be compared: a blade with a blade, and a gun with a gun."""
    return kind.slot, kind.attack.reach if kind.attack else ""


def _water(ctx: GameContext, kinds: list[Item]) -> int:
    """The days of water that a suit and its fittings give, or 0."""
    floors = (m.at_least for kind in kinds for m in kind.modifiers if m.query == "endurance")
    return max((days.value() for days in floors if days and not days.names), default=0)


def _known(ctx: GameContext, actor: Actor) -> list[ItemInstance]:
    """The items that are carried, within reach or in a shop."""
    trader = market.caravan(ctx)
    return [*actor.items, *inventory_actions.at_hand(ctx, actor), *(trader.stock if trader else ())]


def _with_fittings(ctx: GameContext, actor: Actor, name: str, item_id: int) -> list[Item]:
    """The content entries of an item and its fittings."""
    fittings = [ctx.content.item[item.kind] for item in _known(ctx, actor) if item.host == item_id]
    return [ctx.content.item[name], *fittings]


def compare(ctx: GameContext, actor: Actor, name: str, item_id: int) -> Comparison | None:
    """Compares an item with the actor's own for the same purpose: the one in use, or else one in the pack.

    Returns None if there is nothing to compare.
    """
    kinds, new = ctx.content.item, ctx.content.item[name]
    own = actor.item(item_id)
    if new.slot not in ("hand", "body", "ride") or (own and own.kind == name and own.place != "pack"):
        return None
    if new.slot == "hand":
        alike = [item for item in actor.items if _purpose(kinds[item.kind]) == _purpose(new)]
    else:
        alike = [item for item in actor.items if kinds[item.kind].slot == new.slot]
    others = [item for item in alike if item.id != item_id]
    rival = min(others, key=lambda item: item.place == "pack", default=None)
    if rival is None:
        return None
    known = _known(ctx, actor)
    item = next((item for item in known if item.id == item_id), ItemInstance(item_id, name))
    ours, theirs = (
        {label: (text, worth) for label, text, worth in _figures(ctx, actor, kind)}
        for kind in (figures.of(ctx.content, item, known), figures.of(ctx.content, rival, known))
    )
    rows = []
    for label in dict.fromkeys([*ours, *theirs]):
        (text, worth), (old, old_worth) = ours.get(label, ("-", 0.0)), theirs.get(label, ("-", 0.0))
        rows.append(Difference(label, text, old, (worth > old_worth) - (worth < old_worth), label == _WEIGHT))
    if new.slot == "body" and ctx.world.campaign and ctx.has(actor, "living"):
        days, old_days = (
            _water(ctx, _with_fittings(ctx, actor, *which))
            for which in ((name, item_id), (rival.kind, rival.id))
        )
        if days != old_days:
            shown = [counted(each, "day") if each else "-" for each in (days, old_days)]
            rows.append(Difference("Water", shown[0], shown[1], 1 if days > old_days else -1))
    return Comparison(gear.display_name(ctx, rival, known), tuple(rows))
