"""Keeping a useful weapon in hand."""

from collections.abc import Iterator

from game.base.geometry import span
from game.content.schema.items import HANDS
from game.content.schema.verbs import AttackSpec
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.items import figures, gear, inventory_actions, weapons
from game.state.characters.actor import Actor, ItemInstance


def _weapon_score(
    ctx: GameContext, actor: Actor, item: ItemInstance, attack: AttackSpec, metres: int, engaged: bool
) -> float:
    """Scores a weapon roughly for this range. The score only serves to choose what to draw."""
    unskilled = attack.skill is not None and attack.skill not in actor.skills and not attack.trained
    power = (attack.damage.of(4) if attack.damage else 1) / (4 if unskilled else 1)
    if attack.reach == "close":
        keeps_off = ctx.content.profile[actor.profile].keep_range > 0
        return power * (1.5 if engaged else 0.1 if keeps_off else 3)
    if not item.loaded and not inventory_actions.can_resupply(ctx, actor, item):
        return 0
    if engaged:
        return power if "pistol" in attack.tags and item.loaded else 0
    bursts = bool(attack.fire and ctx.content.fire_type[attack.fire].hits)
    reach = attack.range.value(Scope(ctx, actor))
    return (
        power * (2 if bursts else 1) * (1 if metres <= reach else 0.2 * reach / metres)
        + attack.close_range / 100
    )


def _arms(ctx: GameContext, actor: Actor) -> tuple[list[ItemInstance], list[ItemInstance]]:
    """What the actor holds, and the weapons in its pack."""
    in_hand = [item for item in actor.items if item.place in (*HANDS, "shoulder")]
    return in_hand, [
        item for item in actor.items if item.place == "pack" and ctx.content.item[item.kind].attack
    ]


def rearm(ctx: GameContext, actor: Actor, foe: Actor, metres: int, engaged: bool) -> Iterator[Command]:
    """Yields commands that would arm the actor better against a foe that far off, most urgent first."""
    if ctx.has(actor, "handless"):
        return
    overhead = not engaged and ctx.has(foe, "high") and not ctx.has(actor, "high")

    def score(item: ItemInstance) -> float:
        kind = figures.of(ctx.content, item, actor.items)
        if not kind.attack or kind.slot != "hand" or (overhead and kind.attack.reach == "close"):
            return 0
        return _weapon_score(ctx, actor, item, kind.attack, metres, engaged)

    ready = weapons.ready(ctx, actor)
    if engaged and any(w.close and not w.held and "bare_hands" not in w.attack.tags for w in ready):
        return  # it has claws or the like
    in_hand, spares = ctx.derived(actor, "arms", lambda: _arms(ctx, actor))
    held = max(map(score, in_hand), default=0)
    scores = {spare: score(spare) for spare in spares}
    if spares and max(scores.values()) > 1.6 * held:
        yield do.Equip(max(spares, key=scores.__getitem__).id, gear.main_hand(actor))
    if not engaged:
        yield from (do.Reload(w.item.id) for w in ready if w.empty and w.item)
        parked = [pile.item for pile in ctx.map.piles if pile.owner == actor.id]
        yield from (do.Take(item.id) for item in parked if ctx.content.item[item.kind].slot == "ride")
    if not held:
        yield from (do.Take(item.id) for item in inventory_actions.at_hand(ctx, actor) if score(item))
        dropped = [pile for pile in ctx.map.piles if pile.owner == actor.id and score(pile.item)]
        if dropped and not engaged and span(dropped[0].tile, actor.tile) <= 4:
            yield do.Move(dropped[0].tile)
