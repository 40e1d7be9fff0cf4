"""The layers as the party knows them, and what they may become by the next round.

A field in the open is known whole, with whatever lies on it. On a level, the party knows what it has a line
to, and remembers the rest as it last saw it, less the rounds that have passed. `look` keeps that up to date.
"""

from functools import lru_cache

import numpy as np

from game.base.masks import Mask
from game.base.memory import for_place
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.perception import charting
from game.rules.perception.viewshed import viewshed
from game.rules.substances.bed import Bed
from game.rules.substances.mixture import Mixture
from game.rules.substances.tile_sets import among, longest
from game.state.map.layers import Keys, Layers, TileLayer, coordinates
from game.state.map.local_map import PARTY


def explored(ctx: GameContext, keys: Keys) -> Mask:
    level = facts.level_inside(ctx)
    return level.seen[coordinates(keys)] > 0 if level else np.ones(len(keys), bool)


def only_explored(ctx: GameContext, layers: Layers) -> Layers:
    return tuple(filter(None, (_part(layer, explored(ctx, layer.keys)) for layer in layers)))


def _part(layer: TileLayer, kept: Mask) -> TileLayer | None:
    if kept.all():
        return layer
    return TileLayer(layer.status, layer.keys[kept], layer.rounds[kept], layer.clouds) if kept.any() else None


def in_view(ctx: GameContext, keys: Keys) -> Mask:
    """Which of the tiles the party can tell the present state of."""
    level = facts.level_inside(ctx)
    if level is None:
        return np.ones(len(keys), bool)
    places, seen = coordinates(keys), np.zeros(len(keys), bool)
    for member in ctx.index.group("awake", PARTY):
        seen |= viewshed(ctx.grid, member.tile)[places]
    return seen & explored(ctx, keys)


def known_layers(ctx: GameContext) -> Layers:
    """The layers as the party knows them. They are the same objects for as long as nothing changes."""
    return ctx.map.seen_layers if facts.level_inside(ctx) else ctx.map.layers


def look(ctx: GameContext) -> None:
    """Notes what lies on the part of a level that is in view. Call it after a move or a change."""
    local_map = ctx.world.map
    if local_map is None or not (local_map.layers or local_map.seen_layers) or not facts.level_inside(ctx):
        return
    real, recalled = (
        {each.status: each for each in both} for both in (local_map.layers, local_map.seen_layers)
    )
    # They are sorted, or their order would tell which was laid first out of sight.
    found = (_as_seen(ctx, real.get(status), recalled.get(status)) for status in sorted(real | recalled))
    local_map.seen_layers = tuple(filter(None, found))


def _as_seen(ctx: GameContext, real: TileLayer | None, recalled: TileLayer | None) -> TileLayer | None:
    """One layer as it is where the party sees it, and as it is remembered elsewhere."""
    present = _part(real, in_view(ctx, real.keys)) if real else None
    past = _part(recalled, ~in_view(ctx, recalled.keys)) if recalled else None
    parts = [part for part in (present, past) if part]
    if not parts:
        return None
    keys, rounds = longest(np.concatenate([p.keys for p in parts]), np.concatenate([p.rounds for p in parts]))
    clouds = tuple(dict.fromkeys(cloud for p in parts for cloud in p.clouds if p.rounds_at(cloud.tile)))
    same = recalled and np.array_equal(keys, recalled.keys) and np.array_equal(rounds, recalled.rounds)
    return recalled if same else TileLayer(parts[0].status, keys, rounds, clouds)


def fade(ctx: GameContext) -> None:
    """Takes a round off what the party remembers, so that a fire left behind is taken to burn out."""
    if ctx.map.seen_layers:
        mixture = Mixture(ctx.content, Bed(ctx, ctx.grid), ctx.map.seen_layers)
        mixture.fade(ctx.map.round)
        ctx.map.seen_layers = mixture.layers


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
