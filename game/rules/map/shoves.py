"""Where a body goes when it is pushed or pulled, and what it meets there. Changes nothing.

The preview, the AI and the shove itself all use `course`, so the place shown is the place reached.
"""

from dataclasses import dataclass

from game.base.geometry import Tile, along
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map import breakage
from game.rules.map.pathfinding import airborne
from game.state.characters.actor import Actor


@dataclass(frozen=True, slots=True)
class Course:
    """How a shove ends. It is stopped by an `obstacle` or a `bystander`, or it `falls`, or none of these."""

    end: Tile
    obstacle: Tile | None = None  # a wall, an object or a steep bank
    bystander: Actor | None = None
    falls: bool = False  # over a ledge

    @property
    def slams(self) -> bool:
        return self.obstacle is not None or self.bystander is not None


def course(ctx: GameContext, actor: Actor, origin: Tile, metres: int) -> Course:
    """Follows a push away from `origin`, or a pull towards it if `metres` is negative."""
    grid, aloft, ledge = ctx.grid, airborne(ctx, actor), ctx.rules.scale.ledge * 10
    end = actor.tile
    for count in range(1, abs(metres) // ctx.rules.scale.tile + 1):
        tile = along(actor.tile, origin, count if metres < 0 else -count)
        if tile == end:
            continue
        # Whoever is pulled arrives beside the puller, and does not crash into it.
        if tile == origin or not ctx.map.ground.holds(tile):
            break
        rise = 0 if aloft else grid.floor(tile) - grid.floor(end)
        if not (aloft or grid.walkable(tile)) or rise >= ledge:
            return Course(end, obstacle=tile)
        if other := sides.occupant(ctx, tile):
            return Course(end, bystander=other)
        if -rise >= ledge:
            return Course(tile, falls=True)
        end = tile
    return Course(end)


def broken_by(ctx: GameContext, course: Course) -> breakage.Breakage:
    """What the body does to the obstacle that stops it, with all that follows."""
    struck = [course.obstacle] if course.obstacle else []
    return breakage.of_hits(ctx, struck, ctx.rules.combat.slam_force, ())
