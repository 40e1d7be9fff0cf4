"""Putting actors on tiles without walking: leaps, shoves, and keeping two off one tile."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from game.base.geometry import Tile
from game.protocol.events import Moved, Pace
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.triggers import queue_triggers
from game.rules.map import changes, shoves
from game.rules.map.pathfinding import free_tile
from game.rules.perception import senses
from game.rules.substances import entering
from game.state.characters.actor import Actor


@contextmanager
def as_if_at(actors: Sequence[Actor], tile: Tile) -> Iterator[None]:
    """Puts the actors on a tile for the length of the block, so that the rules can be asked about it."""
    before = [actor.tile for actor in actors]
    for actor in actors:
        actor.tile = tile
    try:
        yield
    finally:
        for actor, old in zip(actors, before, strict=True):
            actor.tile = old


def carried_by(ctx: GameContext, actor: Actor) -> list[Actor]:
    return [
        other
        for other in ctx.index.group("affected_by", actor.id)
        for status in other.statuses
        if status.source == actor.id and "carried" in ctx.content.status[status.kind].grants
    ]


def set_down(ctx: GameContext, actor: Actor, tile: Tile) -> None:
    """Moves an actor, and whomever it carries."""
    for each in (actor, *carried_by(ctx, actor)):
        each.tile = tile


def leap(ctx: GameContext, actor: Actor, tile: Tile, shoved: bool = False) -> None:
    start, shown = actor.tile, ctx.shown(actor)
    set_down(ctx, actor, tile)
    senses.refresh(ctx, actor)
    if shown and ctx.shown(actor) and start != tile:
        gait: Pace = "shoved" if shoved else "leap"
        ctx.tell(Moved(ctx.who(actor), (start, tile), ctx.metres(start, tile), gait))
    entering.enter(ctx, actor, [start, tile])
    statuses.break_stretched_holds(ctx)


def shove(ctx: GameContext, actor: Actor, origin: Tile, metres: int, by: Actor | None = None) -> None:
    """Pushes an actor away from `origin`, or towards it if `metres` is negative, into whatever is there."""
    course = shoves.course(ctx, actor, origin, metres)
    leap(ctx, actor, course.end, shoved=True)
    for victim in (actor, course.bystander):
        if victim and victim.conscious and (course.slams or course.falls):
            queue_triggers(ctx, victim, "fell" if course.falls else "slammed", by)
    changes.carry_out(ctx, shoves.broken_by(ctx, course), by)


def separate_overlapping(ctx: GameContext) -> None:
    """Moves apart actors who share a tile, as happens when one wakes, surfaces or is let go."""
    sharing = ctx.index.sharing_tiles()
    if not sharing:
        return
    taken: set[Tile] = set()
    for actor in ctx.lacking(sharing, "absent", "underground", "carried"):
        if actor.tile in taken:
            set_down(ctx, actor, free_tile(ctx, actor.tile))
            senses.refresh(ctx, actor)
        taken.add(actor.tile)


def within(ctx: GameContext, centre: Tile, radius: int) -> list[Actor]:
    """Who is caught by a blast. A wall between them and its centre shields them."""
    return [
        actor
        for actor in sides.within(ctx, centre, radius)
        if actor.gone is None and sides.on_ground_level(ctx, actor) and ctx.grid.clear(centre, actor.tile)
    ]
