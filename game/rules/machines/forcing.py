"""People who are after the party undo a wedged or locked door that stands in their way."""

from game.base.distances import FAR
from game.base.geometry import Tile, adjacent
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.machines import mending
from game.rules.map import breakage, changes
from game.rules.people import walking
from game.rules.stealth import noise
from game.state.characters.actor import Actor

# The mark of terrain that someone has put in the way, and whose `worked` takes it out of the way again.
BARRICADE = "barricade"


def pass_round(ctx: GameContext) -> None:
    """Whoever is stirred undoes a barricade beside them, or makes for one if their way is barred."""
    stirred = [
        a for state in ("suspicious", "searching", "fighting") for a in ctx.index.group("alertness", state)
    ]
    barricades = noise.marked_tiles(ctx.grid, BARRICADE) if stirred else []
    for actor in stirred if barricades else ():
        if mending.is_handy(ctx, actor):
            _make_a_way(ctx, actor, [tile for tile in barricades if _can_undo(ctx, actor, tile)])


def _can_undo(ctx: GameContext, actor: Actor, tile: Tile) -> bool:
    terrain = ctx.grid.kind(tile)
    return BARRICADE in terrain.marks and bool(
        terrain.worked and not Scope(ctx, actor).unmet(terrain.worked.needs)
    )


def _make_a_way(ctx: GameContext, actor: Actor, barricades: list[Tile]) -> None:
    if beside := next((tile for tile in barricades if adjacent(actor.tile, tile)), None):
        changes.carry_out(ctx, breakage.of_working(ctx, beside, actor), actor)
    elif actor.bystander and actor.alert_tile and _metres(ctx, actor, actor.alert_tile) >= FAR:
        nearest = min(barricades, key=lambda tile: _metres(ctx, actor, tile), default=None)
        if nearest and _metres(ctx, actor, nearest) < FAR:
            actor.alert_tile = nearest


def _metres(ctx: GameContext, actor: Actor, goal: Tile) -> int:
    return int(walking.distances_to(ctx, goal)[actor.tile])
