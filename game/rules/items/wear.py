"""Wearing gear out, and mending it."""

from game.base.words import mid_sentence
from game.content.schema.items import HANDS
from game.content.schema.verbs import Wear
from game.protocol.events import Noted
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.items import gear
from game.state.characters.actor import Actor, ItemInstance


def pieces(verb: Wear, scope: Scope, actor: Actor) -> list[ItemInstance]:
    """The items that a `wear` verb means. Bare hands, and what comes in stacks, never wear."""
    ctx = scope.ctx
    items = [item for item in actor.items if not gear.stacks(ctx, item)]
    if verb.gear == "any":
        return sorted((item for item in items if item.place != "pack" or item.wear), key=lambda i: -i.wear)
    if verb.gear == "armor":
        return [item for item in items if item.place == "body"]
    if actor is scope.actor:
        used = scope.used or (scope.source and scope.source.item)
        return [item for item in items if used and item.id == used.id]
    return [item for item in items if item.place in HANDS and ctx.content.item[item.kind].attack][:1]


def spread(ctx: GameContext, actor: Actor, items: list[ItemInstance], amount: int) -> None:
    """Adds wear, or mends it if the amount is negative. Each item in turn takes as much as it can."""
    for item in items:
        wear = max(0, min(ctx.rules.combat.most_wear, item.wear + amount))
        if wear == item.wear:
            continue
        amount -= wear - item.wear
        gear.change(actor, item, wear=wear)
        news = "is worn" if wear > item.wear else "is partly mended" if wear else "is mended"
        text = f"{actor.name}'s {mid_sentence(ctx.content.item[item.kind].name)} {news}"
        ctx.tell(Noted(text + (f": \N{MINUS SIGN}{wear}." if wear else "."), f"item.{item.kind}"), actor)
