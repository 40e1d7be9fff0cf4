"""The layers as the party knows them, and what they may become by the next round.

The party knows what lies on the ground that it has explored, as it knows the ground itself.
"""

from functools import lru_cache

import numpy as np

from game.base.masks import Mask
from game.base.memory import for_place
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.perception import charting
from game.rules.substances.bed import Bed
from game.rules.substances.mixture import Mixture
from game.rules.substances.tile_sets import among
from game.state.map.layers import Keys, Layers, TileLayer, coordinates


def explored(ctx: GameContext, keys: Keys) -> Mask:
    level = facts.level_inside(ctx)
    return level.seen[coordinates(keys)] > 0 if level else np.ones(len(keys), bool)


def only_explored(ctx: GameContext, layers: Layers) -> Layers:
    return tuple(filter(None, (_part(layer, explored(ctx, layer.keys)) for layer in layers)))


def _part(layer: TileLayer, kept: Mask) -> TileLayer | None:
    if kept.all():
        return layer
    return TileLayer(layer.status, layer.keys[kept], layer.rounds[kept], layer.clouds) if kept.any() else None


def known_layers(ctx: GameContext) -> Layers:
    """The layers on explored ground. They are the same objects for as long as nothing changes."""
    layers, level = ctx.map.layers, facts.level_inside(ctx)
    return _known(ctx, layers, level.seen.tobytes()) if layers and level else layers


@for_place
@lru_cache(maxsize=1)
def _known(ctx: GameContext, layers: Layers, _seen: bytes) -> Layers:
    return only_explored(ctx, layers)


def gained(before: Layers, after: Layers) -> Layers:
    """The parts of the later layers that the earlier ones do not cover."""
    old = {layer.status: layer.keys for layer in before}
    parts = (_part(new, ~among(new.keys, old[new.status])) if new.status in old else new for new in after)
    return tuple(filter(None, parts))


def coming(ctx: GameContext, layers: Layers, as_known: bool) -> Layers:
    """Every tile that the layers may have spread to once this round is over."""
    if not layers:
        return ()
    grid = charting.known_grid(ctx) if as_known else ctx.grid
    return _coming(ctx, layers, grid, (ctx.map.round, ctx.map.weather, grid.revision))


@for_place
@lru_cache(maxsize=4)
def _coming(ctx: GameContext, layers: Layers, grid: TerrainGrid, _conditions: object) -> Layers:
    mixture = Mixture(ctx.content, Bed(ctx, grid), layers)
    mixture.pass_round(ctx.map.round, certain=True)
    return gained(layers, mixture.layers)
