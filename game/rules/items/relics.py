"""Charges, and finding out what a relic is.

An unknown relic is an ordinary item of its own, a look, which `finds.looks` pairs with a relic for each seed.
So no name, price or page can give it away: the relic is not in the world until it has been identified.
"""

from game.base.errors import Refusal
from game.base.words import mid_sentence
from game.content.schema.effects import Action
from game.content.schema.verbs import Identify
from game.protocol.events import Noted
from game.rules.context import GameContext
from game.rules.items import finds, gear, inventory_actions
from game.state.characters.actor import Actor, ItemInstance


def charges_left(ctx: GameContext, actor: Actor, item: ItemInstance | None) -> int:
    """`item` may be out of date, as it is in a trigger that has been waiting."""
    now = actor.item(item.id) if item else None
    return max(0, ctx.content.item[now.kind].charges - now.drained) if now else 0


def drain(ctx: GameContext, actor: Actor, item: ItemInstance | None) -> bool:
    """Uses one charge. Returns False if there was none."""
    left = charges_left(ctx, actor, item)
    if item and left:
        gear.change(actor, item, drained=ctx.content.item[item.kind].charges - left + 1)
    return left > 0


def check_action(ctx: GameContext, actor: Actor, item: ItemInstance | None, action: Action) -> None:
    """Raises Refusal if the action lacks the charge or the fee that it takes, or has nothing to restore."""
    if action.drains and not charges_left(ctx, actor, item):
        raise Refusal("It has no charge left.")
    if action.recharges and not (item and item.drained):
        raise Refusal("It is fully charged.")
    for verb in action.do if item and ctx.content.item[item.kind].look else ():
        if isinstance(verb, Identify) and verb.fee > ctx.hero.credits:
            raise Refusal(f"That costs {verb.fee}C, and you have {ctx.hero.credits}C.")


def identify(ctx: GameContext, actor: Actor, look: ItemInstance | None, verb: Identify) -> None:
    held = actor.item(look.id) if look else None
    if held is None or not ctx.content.item[held.kind].look:
        return
    was = mid_sentence(ctx.content.item[held.kind].name)
    name = next((relic for relic, each in finds.looks(ctx).items() if each == held.kind), None)
    gear.take_one(ctx, actor, held)
    if name is None:
        # A mod has given this look out, or the deck has shrunk since it was found.
        ctx.tell(Noted(f"The {was} is a forgery, and falls to pieces.", loss=True))
        return
    kind = ctx.content.item[name]
    asleep = kind.relic is not None and kind.relic.asleep
    relic = ItemInstance(ctx.world.new_id(), name, drained=kind.charges if asleep else 0, stolen=held.stolen)
    if verb.wears:
        inventory_actions.receive(ctx, actor, [relic])
    else:
        gear.add(ctx, actor, relic)
    if fee := min(verb.fee, ctx.hero.credits):
        ctx.hero.credits -= fee
        ctx.tell(Noted(f"You pay {fee}C.", loss=True))
    ctx.tell(Noted(f"The {was} is a relic of the Ancients: {kind.name}.", f"item.{name}"))
    ctx.tell(Noted(kind.full_text, f"item.{name}"))
