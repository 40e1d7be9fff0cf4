"""The ground as the player knows it.

A field in the open is known whole. In a site or a town only the explored tiles are known, and nothing
that the player is shown or told may depend on the others.
"""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.memory import for_place
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.map.line_of_sight import TerrainGrid
from game.state.characters.actor import Actor
from game.state.map.ground import Ground


def unexplored(ctx: GameContext) -> NDArray[np.bool_] | None:
    """The tiles that the party has never seen, or None if there are none."""
    level = facts.level_inside(ctx)
    return level.seen == 0 if level and not level.seen.all() else None


def is_explored(ctx: GameContext, tile: Tile) -> bool:
    level = facts.level_inside(ctx)
    return level is None or bool(level.seen[tile])


def is_charted(ctx: GameContext, actor: Actor, tile: Tile) -> bool:
    """Whether the actor knows what is on a tile. Only the player's characters need to explore."""
    return not actor.commanded or is_explored(ctx, tile)


def known_grid(ctx: GameContext) -> TerrainGrid:
    """Returns the terrain grid with every unexplored tile replaced by flat, bare floor."""
    hidden = unexplored(ctx)
    return ctx.grid if hidden is None else _guess(ctx, ctx.map.ground, hidden.tobytes())


@for_place
@lru_cache(maxsize=1)
def _guess(ctx: GameContext, ground: Ground, packed: bytes) -> TerrainGrid:
    hidden = np.frombuffer(packed, bool).reshape(ground.size)
    floor = ctx.content.biome[ground.biome].floor
    # The palette is made afresh, or it would tell which kinds of terrain are still to be found.
    palette = sorted({floor, *(ground.palette[code] for code in np.unique(ground.terrain[~hidden]))})
    codes = np.array([palette.index(name if name in palette else floor) for name in ground.palette], np.uint8)
    terrain, elevation = codes[ground.terrain], ground.elevation.copy()
    terrain[hidden], elevation[hidden] = palette.index(floor), elevation[~hidden].min(initial=0)
    damage = {number: taken for number, taken in ground.damage.items() if not hidden.flat[number]}
    known = replace(ground, palette=palette, terrain=terrain, elevation=elevation, damage=damage)
    return TerrainGrid(known, ctx.content.terrain)
