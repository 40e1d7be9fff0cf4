"""Builds the view of fire, smoke, liquids and clouds, limited to the ground that the party has explored."""

from functools import lru_cache

from game.base.geometry import Tile
from game.base.memory import for_place
from game.content.library import Content
from game.rules.context import GameContext
from game.rules.substances import bed, hazards, knowledge, table
from game.rules.substances.tile_sets import SIDES
from game.state.characters.actor import Actor
from game.state.map.layers import Layers, TileLayer, coordinates
from game.view.records import CloudView, LayerView


@for_place
@lru_cache(maxsize=32)
def _layer_view(content: Content, layer: TileLayer, danger: float) -> LayerView:
    """It is cached so that a screen can tell by a view's identity whether to draw it afresh."""
    status, substance = content.status[layer.status], table.substance_of(content, layer.status)
    return LayerView(
        (substance or status).name,
        table.page_of(content, layer.status),
        status.art,
        *coordinates(layer.keys),
        layer.rounds,
        substance.glow if substance else 0,
        danger,
    )


def layer_views(ctx: GameContext, viewer: Actor, layers: Layers) -> tuple[LayerView, ...]:
    return tuple(
        _layer_view(ctx.content, each, hazards.danger_of(ctx, viewer, each.status)) for each in layers
    )


def threatened(ctx: GameContext, viewer: Actor, layers: Layers) -> tuple[LayerView, ...]:
    """Where those of the layers that harm the viewer may have spread by the next round."""
    coming = knowledge.coming(ctx, layers, as_known=True)
    return tuple(
        view for view in layer_views(ctx, viewer, knowledge.only_explored(ctx, coming)) if view.danger
    )


def cloud_views(ctx: GameContext, layers: Layers) -> tuple[CloudView, ...]:
    """Each area as it was laid, for as long as its middle is covered."""
    return tuple(
        CloudView(status.name, f"status.{layer.status}", status.art, cloud.tile, cloud.radius, rounds)
        for layer in layers
        for cloud in layer.clouds
        for status in [ctx.content.status[layer.status]]
        if (rounds := layer.rounds_at(cloud.tile))
    )


def wind(ctx: GameContext) -> Tile:
    return SIDES[bed.wind_side(ctx)] if bed.wind_strength(ctx) else (0, 0)
