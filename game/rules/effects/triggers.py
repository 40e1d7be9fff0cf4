"""Queues the triggers that a moment sets off. They wait in `ctx.pending` until `verbs.py` runs them."""

from collections.abc import Iterable

from game.base.geometry import Tile
from game.content.schema.vocabulary import Moment
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.effects.sources import Source
from game.state.characters.actor import Actor, ItemInstance


def queue_triggers(
    ctx: GameContext,
    actor: Actor,
    moment: Moment,
    other: Actor | None = None,
    sources: Iterable[Source] | None = None,
    used: ItemInstance | None = None,
    tile: Tile | None = None,
) -> None:
    """Queues the actor's triggers for a moment. If `sources` is given, only their triggers are queued."""
    if sources is None:
        sources = ctx.traits(actor).with_triggers
    for source in sources:
        for trigger in source.effect.triggers:
            if trigger.on == moment:
                scope = Scope(ctx, actor, other or applier(ctx, source), source, tile, used=used)
                ctx.pending.append((trigger, scope))


def applier(ctx: GameContext, source: Source) -> Actor | None:
    """Returns the actor who applied the source, if it is a status."""
    if source.status is None or source.status.source is None:
        return None
    return ctx.world.actors.get(source.status.source)
