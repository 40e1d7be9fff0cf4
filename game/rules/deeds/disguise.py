"""Wearing a faction's colours: whom they fool, from how near, and what gives them away."""

from game.content.schema.items import HANDS
from game.protocol.events import Noted
from game.rules.campaign import rooms
from game.rules.checks import Check, check
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope
from game.state.characters.actor import Actor, Guise


def worn(ctx: GameContext, actor: Actor) -> Guise | None:
    """The actor's disguise. It is over as soon as its status has gone, whatever removed that."""
    guise = actor.guise
    return guise if guise and actor.status(ctx.content.deed[guise.deed].status or "") else None


def flaw(ctx: GameContext, actor: Actor, deed: str) -> str:
    """Why the disguise that a deed gives would fool nobody as things are. Empty if it would hold."""
    if ctx.has(actor, "dragging"):
        return "It fools nobody while you drag someone."
    for item in actor.items:
        kind = ctx.content.item[item.kind]
        if item.place in HANDS and kind.attack and kind.attack.skill in ctx.content.deed[deed].betrayed_by:
            return f"It fools nobody until you put away: {kind.name}."
    return ""


def fools(ctx: GameContext, watcher: Actor, sneak: Actor) -> bool:
    """Whether the watcher takes the sneak for a friend at a glance. One with a grudge knows the face."""
    guise = worn(ctx, sneak)
    if guise is None or watcher.faction != guise.faction or watcher.grudge:
        return False
    return not flaw(ctx, sneak, guise.deed)


def tested_within(ctx: GameContext, watcher: Actor) -> int:
    """The metres from which a watcher looks twice.

    A leader knows everyone, the stirred trust nobody, and those in a guarded room know who may pass it.
    """
    rules, room = ctx.rules.stealth, rooms.at(ctx, watcher.tile)
    on_guard = room is not None and ctx.content.room[room.purpose].posts > 0
    strict = on_guard or watcher.alertness != "unwary" or ctx.has(watcher, "leader")
    return rules.far if strict else rules.close


def passing(ctx: GameContext, sneak: Actor) -> Check:
    """The roll of someone in disguise against a close look."""
    assert sneak.guise is not None
    roll = ctx.content.deed[sneak.guise.deed].passing
    assert roll is not None
    return check(Scope(ctx, sneak), roll)


def take_off(ctx: GameContext, actor: Actor) -> None:
    if guise := worn(ctx, actor):
        statuses.remove(ctx, actor, ctx.content.deed[guise.deed].status or "")
    actor.guise = None


def blow(ctx: GameContext, actor: Actor, by: Actor) -> None:
    """Ends a disguise that someone has seen through."""
    if guise := worn(ctx, actor):
        text = f"Your disguise is blown: {ctx.seen_name(by)} has seen through it."
        ctx.tell(Noted(text, f"deed.{guise.deed}", warning=True))
        take_off(ctx, actor)
