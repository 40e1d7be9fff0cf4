"""Keeping a useful weapon in hand."""

from collections.abc import Iterator

from game.base.geometry import span
from game.content.schema.items import HANDS
from game.content.schema.verbs import Attack
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules import gear, handling, sides, weapons
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.state.actor import Actor, Possession


def _merit(table: Table, actor: Actor, item: Possession, attack: Attack, metres: int, engaged: bool) -> float:
    """A rough rank: enough to choose what to draw."""
    unskilled = attack.skill is not None and attack.skill not in actor.skills and not attack.trained
    power = (attack.damage.of(4) if attack.damage else 1) / (4 if unskilled else 1)
    if attack.reach == "close":
        keeps_off = table.content.profile[actor.profile].keep_range > 0
        return power * (1.5 if engaged else 0.1 if keeps_off else 3)
    if not item.loaded and not handling.can_resupply(table, actor, item):
        return 0
    if engaged:
        return power if "pistol" in attack.tags and item.loaded else 0
    bursts = bool(attack.fire and table.content.fire_type[attack.fire].hits)
    reach = attack.range.value(Scope(table, actor))
    return (
        power * (2 if bursts else 1) * (1 if metres <= reach else 0.2 * reach / metres)
        + attack.close_range / 100
    )


def rearm(table: Table, actor: Actor, foe: Actor, metres: int) -> Iterator[Command]:
    """What would leave it better armed against a foe that far off, the most pressing first."""
    if table.has(actor, "handless"):
        return
    engaged = bool(sides.engaged_with(table, actor))
    overhead = not engaged and table.has(foe, "high") and not table.has(actor, "high")

    def merit(item: Possession) -> float:
        kind = table.content.item[item.kind]
        if not kind.attack or kind.slot != "hand" or (overhead and kind.attack.reach == "close"):
            return 0
        return _merit(table, actor, item, kind.attack, metres, engaged)

    held = max((merit(item) for item in actor.items if item.place in (*HANDS, "shoulder")), default=0)
    built_in = [
        w for w in weapons.ready(table, actor) if w.close and not w.held and "bare_hands" not in w.attack.tags
    ]
    if engaged and built_in:
        return
    spare = max((item for item in actor.items if item.place == "pack"), key=merit, default=None)
    if spare and merit(spare) > 1.6 * held:
        yield do.Equip(spare.id, gear.main_hand(actor))
    if not engaged:
        yield from (do.Reload(w.item.id) for w in weapons.ready(table, actor) if w.empty and w.item)
    if not engaged:
        parked = [pile.item for pile in table.fight.piles if pile.owner == actor.id]
        yield from (do.Take(item.id) for item in parked if table.content.item[item.kind].slot == "ride")
    if not held:
        yield from (do.Take(item.id) for item in handling.at_hand(table, actor) if merit(item))
        dropped = [pile for pile in table.fight.piles if pile.owner == actor.id and merit(pile.item)]
        if dropped and not engaged and span(dropped[0].tile, actor.tile) <= 4:
            yield do.Move(dropped[0].tile)
