"""Signs of an intruder: bodies, things that have been broken or forced, and lamps that have gone out."""

from game.base.geometry import Tile
from game.protocol.events import Cause
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.state.characters.vigil import Trace

# Signs of one kind that are this many metres apart, or less, count as one.
_SAME_PLACE = 6


def leave(ctx: GameContext, tile: Tile, cause: Cause) -> None:
    """Leaves a sign on the level for its people to find. On open ground it does nothing."""
    level = facts.level_inside(ctx)
    if level is None:
        return
    if not any(old.cause == cause and ctx.metres(old.tile, tile) <= _SAME_PLACE for old in level.traces):
        level.traces.append(Trace(tile, cause))


def clear(ctx: GameContext, tile: Tile, cause: Cause) -> None:
    """Takes a sign away again, as when a lamp comes back on."""
    if level := facts.level_inside(ctx):
        level.traces = [trace for trace in level.traces if trace != Trace(tile, cause)]
