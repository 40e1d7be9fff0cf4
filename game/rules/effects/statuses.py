"""Applying, removing and expiring statuses.

A hold, such as a grapple, is a linked pair: the victim has one status, and the holder has the status that it
names as `holder`. Removing either removes both.
"""

from collections.abc import Collection

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent
from game.protocol.events import StatusChanged
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.sources import Source
from game.rules.effects.triggers import queue_triggers
from game.state.characters.actor import ActiveStatus, Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep


def resists(ctx: GameContext, actor: Actor, kind: str) -> bool:
    return not ctx.traits(actor).immune.isdisjoint(ctx.content.status[kind].tags)


def is_visible(ctx: GameContext, actor: Actor, kind: str) -> bool:
    """Whether the player can tell that someone in sight has a status."""
    if not ctx.content.status[kind].hidden or actor.side == PARTY:
        return True
    return actor.id in ctx.map.sides[PARTY].studied or any(ctx.has(a, "sees_possession") for a in ctx.party)


def apply(
    ctx: GameContext,
    actor: Actor,
    kind: str,
    rounds: int | None = None,
    level: int = 0,
    by: Actor | None = None,
    tile: Tile | None = None,
) -> None:
    """Gives the actor a status, replacing any of the same kind. If it stacks, the levels are added."""
    status, old = ctx.content.status[kind], actor.status(kind)
    eased = status.stacks and level <= 0
    if (rounds is not None and rounds <= 0) or actor.gone or (resists(ctx, actor, kind) and not eased):
        return
    if status.stacks:
        level += old.level if old else 0
    if eased:
        _lower_level(ctx, actor, kind, level)
        return
    side = sides.side_of(by) if by and "controlled" in status.grants else None
    if old and old.source != (by.id if by else None) and _is_hold(ctx, kind):
        # A hold links exactly two actors, so the old partner is released first.
        remove(ctx, actor, kind)
    new = actor.status(kind) is None
    gained = ActiveStatus(kind, rounds, level, by.id if by else None, side, tile)
    actor.statuses = [*(s for s in actor.statuses if s.kind != kind), gained]
    for step in ctx.world.stack:
        # The current phase counts towards the duration only if the status arrives as the phase opens.
        if isinstance(step, PhaseStep) and step.actor == actor.id:
            step.ageing = [other for other in step.ageing if other != kind]
            if step.stage == "opening":
                step.ageing.append(kind)
    if (new or status.stacks) and is_visible(ctx, actor, kind):
        name = f"{status.name} {level}" if status.stacks else status.name
        ctx.tell(StatusChanged(ctx.who(actor), name, f"status.{kind}", True, rounds), actor)
    queue_triggers(
        ctx, actor, "gained", sources=[Source("status", kind, status, level, status=actor.status(kind))]
    )
    if new and status.holder and by and by is not actor:
        apply(ctx, by, status.holder, by=actor)
    if by and "absent" in status.grants:
        actor.tile = by.tile
    if "yielded" in status.grants:
        release(ctx, actor)


def _lower_level(ctx: GameContext, actor: Actor, kind: str, level: int) -> None:
    if level <= 0:
        remove(ctx, actor, kind)
    else:
        actor.statuses = [replace(s, level=level) if s.kind == kind else s for s in actor.statuses]


def _is_hold(ctx: GameContext, kind: str) -> bool:
    every = ctx.content.status
    return bool(every[kind].holder) or any(status.holder == kind for status in every.values())


def remove(ctx: GameContext, actor: Actor, kind: str, expired: bool = False) -> None:
    old = actor.status(kind)
    if old is None:
        return
    status = ctx.content.status[kind]
    actor.statuses = [s for s in actor.statuses if s is not old]
    if kind == ctx.rules.roles.overwatch:
        actor.watching = None
    if actor.conscious:
        ctx.tell(StatusChanged(ctx.who(actor), status.name, f"status.{kind}", False), actor)
    source = [Source("status", kind, status, old.level, status=old)]
    if expired:
        queue_triggers(ctx, actor, "expired", sources=source)
    queue_triggers(ctx, actor, "ended", sources=source)
    partner = ctx.world.actors.get(old.source or 0)
    for linked in partner.statuses if partner and partner is not actor else ():
        paired = linked.kind == status.holder or ctx.content.status[linked.kind].holder == kind
        if partner and paired and linked.source == actor.id:
            remove(ctx, partner, linked.kind)


def remove_granting(ctx: GameContext, actor: Actor, *capabilities: str) -> None:
    for status in actor.statuses:
        if any(granted in capabilities for granted in ctx.content.status[status.kind].grants):
            remove(ctx, actor, status.kind)


def spend(ctx: GameContext, actor: Actor, tags: frozenset[str]) -> None:
    """Removes the statuses that a roll with these tags uses up."""
    for status in actor.statuses:
        if not tags.isdisjoint(ctx.content.status[status.kind].spent_by):
            remove(ctx, actor, status.kind)


def age(ctx: GameContext, actor: Actor, kinds: Collection[str]) -> None:
    """Takes one round off each timed status of these kinds, and removes those that run out."""
    for status in actor.statuses:
        if status.kind not in kinds or status.rounds is None:
            continue
        if status.rounds <= 1:
            remove(ctx, actor, status.kind, expired=True)
        else:
            older = replace(status, rounds=status.rounds - 1)
            actor.statuses = [older if s is status else s for s in actor.statuses]


def break_stretched_holds(ctx: GameContext) -> None:
    """Ends every tethered status whose holder is gone, unconscious or no longer adjacent."""
    for actor in ctx.index.group("tethered"):
        for status in actor.statuses:
            if ctx.content.status[status.kind].tethered:
                holder = ctx.world.actors.get(status.source or 0)
                if holder is None or not holder.conscious or not adjacent(holder.tile, actor.tile):
                    remove(ctx, actor, status.kind)


def release(ctx: GameContext, actor: Actor) -> None:
    """Ends what an actor was keeping up, and any hold on it or by it, when it falls, yields or leaves."""
    remove_granting(ctx, actor, "concentrating", "flying", "controlled", "asleep", "routed")
    actor.watching = None
    for other in ctx.index.in_order({actor, *ctx.index.group("affected_by", actor.id)}):
        for status in other.statuses:
            kept_up = status.side is not None or ctx.content.status[status.kind].holder
            if kept_up and actor.id in (status.source, other.id):
                remove(ctx, other, status.kind)


def end_of_fight(ctx: GameContext, actor: Actor) -> None:
    actor.order = None
    actor.statuses = [s for s in actor.statuses if ctx.content.status[s.kind].lasts == "always"]
