"""The orders that the player gives to companions who fight for themselves. The AI obeys `order_of`."""

from game.base.errors import Refusal
from game.protocol.commands import Instruct
from game.protocol.events import Noted
from game.rules.combat import sides
from game.rules.context import GameContext
from game.state.characters.actor import Actor, CompanionOrder
from game.state.map.local_map import PARTY

_REPLIES = {
    "hold": "{name} will hold that ground.",
    "follow": "{name} will stay beside you.",
    "cover": "{name} will cover you.",
    "attack": "{name} will go for {target}.",
    "free": "{name} will fight at will.",
}


def order_of(ctx: GameContext, actor: Actor) -> CompanionOrder | None:
    """Returns the order that a companion is under. One to attack lapses when its target is beaten or lost."""
    order = actor.order
    if order is None or actor.commanded or sides.side_of(actor) != PARTY:
        return None
    if order.kind == "attack" and not _is_known_foe(ctx, order.target):
        return None
    return order


def _is_known_foe(ctx: GameContext, target: int | None) -> bool:
    return any(foe.id == target for foe, _ in sides.known_foes(ctx, PARTY))


def listeners(ctx: GameContext, command: Instruct) -> list[Actor]:
    """Returns the companions who would take the order, or raises Refusal."""
    if ctx.map.fight is None and command.kind in ("attack", "cover"):
        raise Refusal("That order is given in a fight.")
    if command.companion is not None and command.companion not in ctx.world.party[1:]:
        raise Refusal("That is not one of your companions.")
    able = [
        companion
        for companion in ctx.party[1:]
        if command.companion in (None, companion.id)
        and not companion.commanded
        and sides.standing(ctx, companion)
        and sides.side_of(companion) == PARTY
    ]
    if not able:
        raise Refusal("No companion is there to take an order.")
    if (command.kind == "attack" or command.target is not None) and not _is_known_foe(ctx, command.target):
        raise Refusal("Pick a foe first.")
    return able


def give(ctx: GameContext, command: Instruct) -> None:
    target = ctx.seen_name(ctx.world.actors[command.target]) if command.target else ""
    for companion in listeners(ctx, command):
        if command.kind == "free":
            companion.order = None
        elif command.kind == "attack":
            companion.order = CompanionOrder("attack", target=command.target)
        else:
            companion.order = CompanionOrder(command.kind, companion.tile if command.kind == "hold" else None)
        ctx.map.plans.pop(companion.id, None)
        ctx.tell(Noted(_REPLIES[command.kind].format(name=companion.name, target=target)))
