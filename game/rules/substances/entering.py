"""Sets off the `entered` triggers of what an actor has just come into, however it was moved."""

import numpy as np

from game.base.geometry import Tile
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.sources import Source
from game.rules.effects.triggers import queue_triggers
from game.rules.substances.tile_sets import among
from game.state.characters.actor import Actor
from game.state.map.layers import Layers, key_of


def enter(ctx: GameContext, actor: Actor, way: list[Tile]) -> bool:
    """Returns whether anything was set off. `way` starts at the tile that the actor left."""
    waiting = len(ctx.pending)
    if ctx.map.layers and sides.on_ground_level(ctx, actor):
        entered = [
            Source("status", name, ctx.content.status[name]) for name in entered_on(ctx.map.layers, way)
        ]
        queue_triggers(ctx, actor, "entered", sources=entered)
    return len(ctx.pending) > waiting


def entered_on(layers: Layers, way: list[Tile]) -> list[str]:
    """The statuses of the layers that a way comes into, each once. One that it starts in does not count."""
    if not layers:
        return []
    # Keys are sorted by x, so this leaves out the layers that lie wholly to the east or the west.
    first, last = key_of(min(way)), key_of(max(way))
    near = [layer for layer in layers if layer.keys.item(0) <= last and first <= layer.keys.item(-1)]
    if not near:
        return []
    keys = np.array([key_of(tile) for tile in way], np.int32)
    return [layer.status for layer in near if not (on := among(keys, layer.keys))[0] and on.any()]
