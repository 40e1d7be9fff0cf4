"""The verbs that put someone in another place or another moment: `travel`, `swap` and `extra_phase`."""

from msgspec.structs import replace

from game.base.geometry import DIRECTIONS, Tile, bearing
from game.content.schema.verbs import Travel
from game.protocol.events import Noted
from game.rules.campaign import levels
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.map import positioning
from game.rules.map.pathfinding import free_tile
from game.rules.perception import senses
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY


def travel(verb: Travel, scope: Scope) -> None:
    ctx, actor, tile = scope.ctx, scope.actor, scope.tile
    if verb.back:
        spot = scope.source.status.tile if scope.source and scope.source.status else None
        tile = free_tile(ctx, spot) if spot and spot != actor.tile else None
    elif verb.through and tile:
        tile = _far_side(ctx, actor, tile, verb.through)
    if tile is None:
        return
    if not verb.eye:
        _arrive(ctx, actor, tile)
        return
    actor.statuses = [
        replace(status, tile=tile) if "remote_eye" in ctx.content.status[status.kind].grants else status
        for status in actor.statuses
    ]
    senses.refresh(ctx)


def _far_side(ctx: GameContext, actor: Actor, wall: Tile, metres: int) -> Tile | None:
    """The first free ground past a tile, in a straight line from the actor."""
    dx, dy = DIRECTIONS[bearing(actor.tile, wall)]
    tile = wall[0] + dx, wall[1] + dy
    while ctx.map.ground.holds(tile) and ctx.metres(actor.tile, tile) <= metres:
        if ctx.grid.walkable(tile) and not sides.occupant(ctx, tile):
            return tile
        tile = tile[0] + dx, tile[1] + dy
    ctx.tell(Noted("There is no room on the far side."), actor)
    return None


def _arrive(ctx: GameContext, actor: Actor, tile: Tile) -> None:
    positioning.leap(ctx, actor, tile)
    if actor.commanded and (level := levels.current(ctx)):
        levels.reveal_visible(ctx, level, sides.members(ctx, PARTY))


def swap(ctx: GameContext, one: Actor, other: Actor) -> None:
    """Either may be in the air over a wall, so each comes down on the nearest ground."""
    here, there = (
        each if ctx.grid.walkable(each) else free_tile(ctx, each) for each in (one.tile, other.tile)
    )
    positioning.leap(ctx, other, here)
    _arrive(ctx, one, there)


def extra_phase(ctx: GameContext, actor: Actor) -> None:
    if ctx.map.fight and not ctx.map.fight.outcome:
        ctx.map.queue.insert(0, actor.id)
