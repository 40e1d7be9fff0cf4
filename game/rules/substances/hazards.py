"""How dangerous the substances on a tile are to an actor, in LF for a phase spent there.

The figure is a substance's `danger`, and 0 for someone whom it cannot touch, such as a sealed suit in gas.
It guides paths and the AI, and is never shown as odds. The player's characters go by what the party knows.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.masks import Mask
from game.base.memory import for_place
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.effects.sources import Source
from game.rules.substances import knowledge, table
from game.state.characters.actor import Actor
from game.state.map.layers import TileLayer, coordinates

# The danger of a harmful cloud that is no substance, and so has no figure of its own.
PLAIN_CLOUD = 3.0
# The share of a substance's danger that counts on a tile where it may be by the next round.
THREATENED = 0.5
# Less danger than this is not worth giving up a position for.
WORTH_AVOIDING = 1.0


def danger_of(ctx: GameContext, actor: Actor, status: str) -> float:
    """What a phase in a layer of this status costs the actor."""
    kind, substance = ctx.content.status[status], table.substance_of(ctx.content, status)
    danger = substance.danger if substance else PLAIN_CLOUD if kind.harmful else 0.0

    def is_touched() -> bool:
        if not sides.on_ground_level(ctx, actor) or not ctx.traits(actor).immune.isdisjoint(kind.tags):
            return False
        scope = Scope(ctx, actor, source=Source("status", status, kind))
        parts = [
            *(trigger.when for trigger in kind.triggers),
            *(modifier.when for modifier in kind.modifiers),
        ]
        return not parts or not all(map(scope.unmet, parts))

    return danger if danger and ctx.derived(actor, ("touched by", status), is_touched) else 0.0


def dangerous_layers(ctx: GameContext, actor: Actor) -> list[tuple[TileLayer, float]]:
    """Each layer that the actor has reason to keep out of, now or by the next round, with its danger."""
    return [
        (layer, share * danger)
        for layer, share in _present_and_coming(ctx, actor)
        if (danger := danger_of(ctx, actor, layer.status))
    ]


def _present_and_coming(ctx: GameContext, actor: Actor) -> list[tuple[TileLayer, float]]:
    """The layers that the actor knows of and where they may spread, each with its share of the danger."""
    if not ctx.map.layers:
        return []
    layers = knowledge.known_layers(ctx) if actor.commanded else ctx.map.layers
    coming = knowledge.coming(ctx, layers, actor.commanded)
    return [(layer, 1.0) for layer in layers] + [(layer, THREATENED) for layer in coming]


def danger_at(ctx: GameContext, actor: Actor, tile: Tile) -> float:
    """The danger of one tile. For many, call `dangerous_layers` once, or use `danger_grid`."""
    return sum(danger for layer, danger in dangerous_layers(ctx, actor) if layer.rounds_at(tile))


def danger_grid(ctx: GameContext, actor: Actor, window: tuple[slice, slice]) -> NDArray[np.float32] | None:
    """The danger of each tile in a window of the map, such as `np.s_[4:9, 0:5]`. None if all are safe."""
    layers = _present_and_coming(ctx, actor)
    if not layers:
        return None
    (left, right, _), (top, bottom, _) = map(slice.indices, window, ctx.map.ground.size)
    grid = None
    for layer, share in layers:
        x, y, mask = _as_mask(layer)
        x0, x1, y0, y1 = (
            max(left, x),
            min(right, x + mask.shape[0]),
            max(top, y),
            min(bottom, y + mask.shape[1]),
        )
        # Most layers are far off, which is quicker to find out than whether they harm this actor.
        danger = share * danger_of(ctx, actor, layer.status) if x0 < x1 and y0 < y1 else 0
        if danger and (part := mask[x0 - x : x1 - x, y0 - y : y1 - y]).any():
            grid = np.zeros((right - left, bottom - top), np.float32) if grid is None else grid
            grid[x0 - left : x1 - left, y0 - top : y1 - top] += part * np.float32(danger)
    return grid


@for_place
@lru_cache(maxsize=16)
def _as_mask(layer: TileLayer) -> tuple[int, int, Mask]:
    """The corner of the rectangle round a layer, and its tiles in that. A whole round's paths share it."""
    xs, ys = coordinates(layer.keys)
    left, top = int(xs[0]), int(ys.min())
    mask = np.zeros((xs[-1] - left + 1, ys.max() - top + 1), bool)
    mask[xs - left, ys - top] = True
    return left, top, mask
